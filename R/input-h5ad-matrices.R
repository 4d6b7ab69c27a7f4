# Matrices in .h5ad files: dense, sparse by row or by column, a data frame, or,
# before anndata 0.7, a field in the records of `obsm`.

#' @inheritParams local_hdf5
#' @return A list of `name`, `form`, `shape` and what that form needs; `NULL` if
#'   the entry is no matrix.
#' @noRd
describe_h5ad_matrix <- function(file, name) {
  object <- local_hdf5(file, name)
  if (inherits(object, "H5D")) {
    shape <- hdf5_shape(object)
    return(if (length(shape) %in% 1:2) {
      text <- inherits(object$get_type(), "H5T_STRING")
      list(name = name, form = "dense", shape = c(shape, 1)[1:2], text = text)
    })
  }
  either <- function(new, old) {
    hdf5_attribute(object, new) %||% hdf5_attribute(object, old)
  }
  form <- sub("_matrix$", "", either("encoding-type", "h5sparse_format"))
  if (any(form %in% c("csr", "csc"))) {
    shape <- as.double(either("shape", "h5sparse_shape"))
    list(name = name, form = form, shape = shape[1:2])
  } else if (any(form == "dataframe")) {
    table <- describe_h5ad_table(file, name)
    c(table, list(form = "table", shape = c(table$rows, length(table$columns))))
  }
}

#' @param file An `H5File`.
#' @return A list of descriptions, named by the keys of `obsm`.
#' @noRd
describe_obsm <- function(file) {
  obsm <- if (file$path_valid("obsm")) local_hdf5(file, "obsm")
  if (!inherits(obsm, "H5D")) {
    keys <- rlang::set_names(hdf5_children(file, "obsm"))
    describe <- function(key) describe_h5ad_matrix(file, paste0("obsm/", key))
    return(Filter(length, lapply(keys, describe)))
  }
  fields <- hdf5_fields(obsm)
  Map(function(type, key) {
    width <- if (inherits(type, "H5T_ARRAY")) prod(type$get_array_dims()) else 1
    shape <- c(hdf5_shape(obsm), width)
    list(name = "obsm", form = "dense", shape = shape, field = key)
  }, fields, names(fields))
}

#' @param entry List, from `describe_h5ad_matrix()`.
#' @param rows,columns Whole numbers: the shape it must have.
#' @noRd
check_h5ad_shape <- function(entry, rows, columns = entry$shape[[2]]) {
  if (!isTRUE(all(entry$shape == c(rows, columns), entry$shape < 2^31))) {
    stop_entry(
      entry$name, "claims", format_shape(entry$shape), "values, not",
      paste0(format_shape(c(rows, columns)), ".")
    )
  }
}

#' @param file An `H5File`.
#' @param entry List, from `describe_h5ad_matrix()`.
#' @param columns `NULL` for all, or the numbers of the columns to read.
#' @return A matrix, a sparse matrix or a data frame, with cells in rows.
#' @noRd
read_h5ad_matrix <- function(file, entry, columns = NULL) {
  if (entry$form == "table") {
    names <- rlang::set_names(entry$columns[columns %||% TRUE])
    return(list2DF(lapply(names, \(x) read_h5ad_column(file, entry, x))))
  } else if (entry$form != "dense") {
    return(read_h5ad_sparse(file, entry, columns))
  }
  width <- if (is.null(columns)) entry$shape[[2]] else length(columns)
  check_h5ad_size(entry, 8 * entry$shape[[1]] * width)
  values <- read_hdf5(file, entry$name, columns = columns, field = entry$field)
  if (!holds_numbers(values)) {
    stop_entry(entry$name, "does not hold numbers.")
  }
  by_row <- is.null(entry$field)
  matrix(as_plain_numbers(values), entry$shape[[1]], byrow = by_row)
}

#' Refuse an assay past the memory limit. Reductions grow only with the cells.
#' @inheritParams read_h5ad_matrix
#' @param bytes Number.
#' @noRd
check_h5ad_size <- function(entry, bytes) {
  what <- paste("Reading the file's entry", quote_text(entry$name))
  advice <- "A reduction, or fewer features, would need less."
  if (!startsWith(entry$name, "obsm")) check_allocation(bytes, what, advice)
}

#' Read a sparse matrix in blocks, of which only the chosen columns are kept
#' @inheritParams read_h5ad_matrix
#' @param block Whole number: how many stored values to read at a time.
#' @noRd
read_h5ad_sparse <- function(file, entry, columns, block = 2^20) {
  path <- function(part) paste0(entry$name, "/", part)
  size <- function(part) prod(hdf5_shape(local_hdf5(file, path(part))))
  by_row <- entry$form == "csr"
  shape <- if (by_row) entry$shape else rev(entry$shape)
  starts <- as.double(read_hdf5(file, path("indptr")))
  count <- utils::tail(starts, 1)
  if (!isTRUE(all(
    length(starts) == shape[[1]] + 1, starts[1] == 0, !is.unsorted(starts),
    count <= c(size("data"), size("indices"))
  ))) {
    stop_entry(entry$name, "has pointers that do not fit its shape and values.")
  }
  read <- function(part, first, last) {
    # R would let the spent blocks pile up to the size of the matrix.
    if (first > 1) gc(full = FALSE)
    values <- as_plain_numbers(read_hdf5(file, path(part), c(first, last)))
    fits <- part == "data" || min(values) >= 0 && max(values) < shape[[2]]
    if (!isTRUE(fits)) stop_entry(entry$name, "has damaged indices.")
    values
  }
  check <- function(count) check_h5ad_size(entry, 12 * count)
  check(if (is.null(columns)) count else 0)
  cpp_gather_columns(entry$shape, by_row, starts, columns, read, block, check)
}
