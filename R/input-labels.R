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
  data <- list(
    n = data$n, names = data$names, keys = data$keys, label = "the data"
  )
  named <- !is.null(store) && rlang::is_string(x)
  if (named && (x %in% store$columns || !is_path(x))) {
    check_known(x, list(`Metadata columns` = store$columns), arg, call)
    x <- for_reference_cells(store$column(x), store, data)
  }
  x <- read_if_path(x, "labels", paste0("`", arg, "`"), call)
  given <- if (length(dim(x)) == 2) {
    split_label_table(as.data.frame(x), data, arg, call)
  } else {
    # Names that repeat much come from a look-up such as `types[cluster]`.
    list(values = x, names = if (is_nearly_unique(names(x))) names(x))
  }
  types <- c("logical", "integer", "double", "complex", "character")
  if (!typeof(given$values) %in% types || length(dim(given$values)) > 1) {
    abort_argument(x, "a vector or factor with one class per point", arg, call)
  }
  x <- unname(match_labels(given, data, arg, call, others))
  missing <- which(is_blank(x))
  if (length(missing) > 0) {
    abort_embedqc(
      "{.arg {arg}} has {count_of(length(missing), 'missing value')}, the first
       for row {describe_index(missing[[1]], data$names)}. Give those points a
       class of their own, such as {.val unknown}.",
      "labels", call
    )
  }
  as_classes(x)
}

#' Find the labels of a table, and the identifiers that they belong to
#' @param x Data frame.
#' @inheritParams as_labels
#' @return A list of `values`, `names` and `keys`, as in a space.
#' @noRd
split_label_table <- function(x, data, arg, call) {
  columns <- as.list(x)
  if (length(columns) > 1 && is_like(names(x)[[1]], blank_header)) {
    saved <- counts_rows(columns[[1]]) ||
      (length(columns) == 3 && is.numeric(columns[[1]]))
    columns <- if (saved) columns[-1] else columns
  }
  if (length(columns) == 1) {
    return(list(values = columns[[1]], names = rownames(x)))
  }
  keys <- lapply(unname(columns), function(key) repair_text(number_text(key)))
  distinct <- which(!vapply(keys, anyDuplicated, 0))
  if (length(columns) != 2 || length(distinct) == 0) {
    abort_embedqc(
      "As a table, {.arg {arg}} must have two columns: identifiers that all
       differ, and their labels. It has {list_known(names(x))}.",
      "argument", call
    )
  }
  known <- unlist(row_keys(data))
  shared <- vapply(keys[distinct], function(key) sum(key %in% known), 0)
  id <- distinct[[which.max(shared)]]
  list(values = columns[[3 - id]], names = keys[[id]], keys = keys[id])
}

#' @param given List of `values`, and of `names` and `keys` as in a space.
#' @inheritParams as_labels
#' @return The values of the data's points, in their order.
#' @noRd
match_labels <- function(given, data, arg, call, others) {
  labels <- list(
    n = length(given$values), names = kept_names(given$names),
    keys = given$keys, label = paste0("`", arg, "`")
  )
  rows <- find_data_rows(labels, data, call, others)
  if (!is.null(rows)) {
    return(given$values[rows])
  }
  if (labels$n != data$n) {
    abort_embedqc(
      c(
        "{.arg {arg}} must have one value for each of the
         {format_count(data$n)} points, not {format_count(labels$n)}.",
        i = if (labels$n == 1) "Pass the column itself, not its name."
      ),
      "labels", call
    )
  }
  if (!is.null(labels$names) && length(row_keys(data)) == 0) {
    inform_embedqc(
      "Matched {.arg {arg}} to the points by position, not by name: the data
       have no row names.",
      "position"
    )
  }
  given$values
}

#' Like `factor()`, which would merge the values that it prints alike
#' @param x Vector or factor, without missing values.
#' @noRd
as_classes <- function(x) {
  if (is.factor(x)) {
    levels(x) <- repair_text(levels(x))
  } else if (is.character(x)) {
    x <- repair_text(x)
  } else if (rlang::is_bare_double(x)) {
    # Fractions that differ by a rounding error, as 0.1 + 0.2 and 0.3, are one.
    x <- ifelse(x == trunc(x), x, signif(x, 15))
  }
  values <- sort(unique(x))
  if (!anyDuplicated(as.character(values))) {
    return(factor(x, ordered = FALSE))
  }
  text <- make.unique(format(values, digits = 17, trim = TRUE))
  factor(match(unclass(x), unclass(values)), labels = text)
}
