#' Turn one class per point into a factor in the order of the data's rows
#' @param x Any object.
#' @param n Whole number: the count of points.
#' @param row_names `NULL` or a character vector: the data's.
#' @param arg String.
#' @param call Environment.
#' @return A factor without `NA`, names or unused levels.
#' @noRd
as_labels <- function(x, n, row_names = NULL, arg = "labels",
                      call = caller_env()) {
  check_given(x, arg, call)
  if (length(dim(x)) == 2 && ncol(x) == 1) {
    x <- stats::setNames(x[, 1, drop = TRUE], rownames(x))
  }
  if (!is.atomic(x) || is.null(x) || length(dim(x)) > 1) {
    abort_argument(x, "a vector or factor with one class per point", arg, call)
  }
  if (length(x) != n) {
    abort_embedqc(
      c(
        "{.arg {arg}} must have one value for each of the {format_count(n)}
         points, not {format_count(length(x))}.",
        i = if (rlang::is_string(x)) "Pass the column itself, not its name."
      ),
      "labels", call
    )
  }
  x <- match_labels(x, row_names, arg, call)
  # read.csv() reads an empty cell of a text column as "", not as NA.
  labels <- factor(unname(x), ordered = FALSE)
  missing <- which(is.na(x) | as.character(labels) %in% c("", NA))
  if (length(missing) > 0) {
    abort_embedqc(
      c(
        "{.arg {arg}} has {count_of(length(missing), 'missing value')}, the
         first for row {describe_index(missing[[1]], row_names)}.",
        i = "Give those points a class of their own, such as {.val unknown}."
      ),
      "labels", call
    )
  }
  labels
}

#' Reorder labels that are named after the points
#' @param x Vector or factor.
#' @inheritParams as_labels
#' @noRd
match_labels <- function(x, row_names, arg, call) {
  # Repeated names come from a look-up such as `types[cluster]`, not from rows.
  by_point <- !is.null(row_names) && !is.null(names(x)) &&
    !anyDuplicated(names(x)) && !counts_rows(names(x))
  if (!by_point || identical(names(x), row_names)) {
    return(x)
  }
  label <- paste0("`", arg, "`")
  rows <- match_names(names(x), row_names, label, "the data", call)
  if (is.null(rows)) x else x[rows]
}
