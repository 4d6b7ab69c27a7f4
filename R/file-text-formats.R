# Tables whose format says more than their values do: PLINK's and QIIME's.

#' Count the leading columns that PLINK uses for family and individual
#' @param names `NULL` without a header, or a character vector.
#' @param layout List, from `find_layout()`.
#' @param source A source.
#' @return 0, 1 or 2.
#' @noRd
count_plink_ids <- function(names, layout, source) {
  if (layout$width < 3) {
    return(0)
  }
  if (is.null(names)) {
    eigenvec <- grepl("[.]eigenvec([.]gz)?$", source$path, ignore.case = TRUE)
    return(if (eigenvec && !layout$fractional[[2]]) 2 else 0)
  }
  names <- sub("^#", "", names[1:2])
  if (identical(names, c("FID", "IID"))) 2 else as.double(names[[1]] == "IID")
}

#' Turn PLINK's identifiers into one column of text
#' @param table Data frame.
#' @param count 1 or 2, from `count_plink_ids()`.
#' @noRd
join_plink_ids <- function(table, count) {
  ids <- id_text(table[[count]])
  # An individual's identifier need only be unique within its family.
  if (count == 2 && anyDuplicated(ids)) {
    ids <- paste(id_text(table[[1]]), ids, sep = "_")
  }
  list2DF(c(list(IID = ids), table[-seq_len(count)]))
}

#' @param x Vector: a column of identifiers, from `parse_rows()`.
#' @noRd
id_text <- function(x) {
  if (is.numeric(x)) sprintf("%.15g", x) else x
}

#' Recognize a table whose columns are named after its rows, as QIIME writes it
#' @param table Data frame.
#' @param source A source.
#' @return A `dist` if the values can be nothing else, a square matrix if they
#'   may be, and otherwise `table`.
#' @noRd
as_distances_if_square <- function(table, source) {
  if (ncol(table) != nrow(table) + 1) {
    return(table)
  }
  ids <- id_text(table[[1]])
  columns <- match(ids, names(table)[-1]) + 1
  numeric <- all(vapply(table, is.numeric, NA)[-1])
  if (anyNA(columns) || anyDuplicated(columns) || !numeric) {
    return(table)
  }
  values <- as.matrix(table[columns])
  dimnames(values) <- list(ids, ids)
  if (isTRUE(all(diag(values) == 0, values >= 0, values == t(values)))) {
    inform_embedqc(
      "Read {source$title} as distances: its columns are named after its rows,
       and it is symmetric with a zero diagonal.",
      "file_distances"
    )
    return(stats::as.dist(values))
  }
  inform_embedqc(
    c(
      "Read {source$title} as a square matrix: its columns are named after its
       rows, but it is not symmetric with a zero diagonal.",
      i = "It counts as coordinates unless its metric is {.val precomputed}."
    ),
    "file_distances"
  )
  values
}
