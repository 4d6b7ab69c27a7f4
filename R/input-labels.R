#' Turn one class per point into a factor in the order of the data's rows
#' @param x Any object.
#' @param data A space or a result: its `n`, `names` and `keys` are read.
#' @param arg String.
#' @param call Environment.
#' @param others List of the spaces that were matched to `data`.
#' @param store `NULL`, or the cell store whose columns `x` may name.
#' @return A factor without `NA`, names or unused levels.
#' @noRd
as_labels <- function(x, data, arg, call, others = list(), store = NULL) {
  check_given(x, arg, call)
  x <- if (rlang::is_string(x) && x %in% store$columns) {
    for_reference_cells(store$column(x), store, data)
  } else {
    read_if_path(x, "labels", paste0("`", arg, "`"), call)
  }
  if (rlang::is_string(x) && !is.null(store)) {
    abort_unknown_name(x, list(`Metadata columns` = store$columns), arg, call)
  }
  if (length(dim(x)) == 2 && ncol(x) == 1) {
    x <- stats::setNames(x[, 1, drop = TRUE], rownames(x))
  }
  if (!is.atomic(x) || is.null(x) || length(dim(x)) > 1) {
    abort_argument(x, "a vector or factor with one class per point", arg, call)
  }
  if (length(x) != data$n) {
    abort_embedqc(
      c(
        "{.arg {arg}} must have one value for each of the
         {format_count(data$n)} points, not {format_count(length(x))}.",
        i = if (rlang::is_string(x)) "Pass the column itself, not its name."
      ),
      "labels", call
    )
  }
  x <- match_labels(x, data, arg, call, others)
  labels <- factor(unname(x), ordered = FALSE)
  missing <- which(is_blank(x))
  if (length(missing) > 0) {
    abort_embedqc(
      c(
        "{.arg {arg}} has {count_of(length(missing), 'missing value')}, the
         first for row {describe_index(missing[[1]], data$names)}.",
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
match_labels <- function(x, data, arg, call, others) {
  # Repeated names come from a look-up such as `types[cluster]`, not from rows.
  if (is.null(names(x)) || anyDuplicated(names(x)) || counts_rows(names(x))) {
    return(x)
  }
  labels <- list(names = names(x), label = paste0("`", arg, "`"))
  data <- list(names = data$names, keys = data$keys, label = "the data")
  rows <- find_data_rows(labels, data, call)
  if (!is.null(rows)) {
    return(x[rows])
  }
  named <- Find(function(space) !is.null(space$names), others)
  warn_conflicting_orders(list(named, labels), data, call)
  x
}

#' Which values are missing? read.csv() reads an empty text as "", not as `NA`
#' @param x Vector or factor.
#' @noRd
is_blank <- function(x) {
  if (is.character(x) || is.factor(x)) x %in% c("", NA) else is.na(x)
}
