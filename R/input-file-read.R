#' Turn a file's path into the object that the file holds
#'
#' Data, each embedding and all kinds of labels pass through here before they
#' are checked. An object may pass more than once.
#'
#' @param x Any object. What is not a path comes back as it is.
#' @param role String: `"data"`, `"embedding"` or `"labels"`.
#' @inheritParams as_point_matrix
#' @noRd
read_if_path <- function(x, role, label) {
  if (!is_path(x)) {
    return(x)
  }
  source <- new_source(x, label)
  check_readable(source)
  content <- switch(file_kind(x),
    text = parse_table(read_lines(source), role, source),
    xlsx = parse_table(read_workbook(source, role), role, source),
    parquet = read_parquet(source),
    h5ad = read_h5ad(source, role),
    npy = read_npy(source),
    rds = read_rds(source),
    abort_file(
      source, "Its name does not end like that of a file that can be read.",
      "These can: .h5ad, .npy, .rds, .parquet, .xlsx, and text in .csv, .tsv,
       .txt, .eigenvec, .evec, .sscore or .vec, which may be followed by .gz."
    )
  )
  columns <- attr(x, "embedqc_columns")
  tabular <- is_table(content) || is.matrix(content) ||
    is_embedding_list(content)
  abort_file_if(
    !is.null(columns) && !tabular, source,
    "Columns were named for it, but it holds no table or matrix.",
    "Of a single-cell object, choose them with {.arg reference} and
     {.arg reference_dims}."
  )
  with_columns(content, columns)
}

#' Mark a path or a table with the columns that an option of the command names
#' @param columns `NULL`, or a string such as "PC1:PC20,batch" or "2:3".
#' @noRd
with_columns <- function(x, columns) {
  if (is.null(columns)) x else structure(x, embedqc_columns = columns)
}

#' Is this a path, and not the name of a reduction or a column?
#' @noRd
is_path <- function(x) {
  rlang::is_string(x) && is.null(dim(x)) &&
    (file_kind(x) != "other" || is_like(x, "/") || utils::file_test("-f", x))
}

#' @param path String.
#' @return The name of a format, or `"other"`.
#' @noRd
file_kind <- function(path) {
  endings <- c(
    text = "(csv|tsv|txt|eigenvec|evec|sscore|vec)([.]gz)?", h5ad = "h5ad",
    npy = "npy", rds = "rds", xlsx = "xlsx", parquet = "(parquet|pq)",
    zarr = "zarr([.]zip|/)?"
  )
  found <- vapply(sprintf("(?i)[.]%s$", endings), is_like, NA, x = path)
  c(names(endings)[found], "other")[[1]]
}

check_readable <- function(source) {
  path <- source$path
  if (!file.exists(path)) {
    advice <- if (is_like(path, "://")) {
      "Addresses are not fetched. Download the file first."
    } else {
      "The working directory is {quote_text(getwd())}."
    }
    abort_file(source, "There is no such file.", advice, kind = "file_missing")
  } else if (file_kind(path) == "zarr") {
    abort_file(
      source, "It is a Zarr store, and those are not read.",
      "In Python, save it with
       {.code anndata.read_zarr(path).write_h5ad(\"cells.h5ad\")}."
    )
  } else if (dir.exists(path)) {
    abort_file(source, "It is a folder, not a file.")
  } else if (file.access(path, 4) != 0) {
    abort_file(source, "Reading it is not permitted.", kind = "file_missing")
  } else if (file.size(path) == 0) {
    abort_file(source, "The file is empty.", kind = "file_damaged")
  }
}

read_rds <- function(source) {
  x <- read_or_abort(
    suppressWarnings(readRDS(source$path)), source,
    "It is damaged, cut short, or not from {.fn saveRDS}."
  )
  if (is.null(x) || rlang::is_string(x)) {
    abort_file(source, "It holds only {describe_value(x)}.")
  }
  x
}
