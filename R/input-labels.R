#' Turn one class per point into a factor in the order of the data's rows
#' @inheritParams check_that
#' @param data A space or a result: its `n`, `names` and `keys` are read.
#' @param others List of the spaces that were matched to `data`.
#' @param store `NULL`, or the cell store whose columns `x` may name.
#' @return A factor without `NA`, names or unused levels.
#' @noRd
as_labels <- function(x, data, arg, others = list(), store = NULL) {
  data <- data[intersect(c("n", "names", "keys", "bare"), names(data))]
  data$label <- "the data"
  stored <- identical(x, Find(length, store$classes))
  named <- !is.null(store) && rlang::is_string(x)
  if (named && (x %in% store$columns || !is_path(x))) {
    check_known(x, list(`Metadata columns` = store$columns), arg)
    x <- for_reference_cells(store$column(x), store, data)
    stored <- TRUE
  }
  side <- read_labels(x, data, arg)
  rows <- if (!stored || side$n != data$n) {
    find_data_rows(side, data, others)
  }
  x <- unname(side$labels[rows %||% TRUE])
  missing <- which(is_blank(x))
  abort_if(
    length(missing) > 0, "labels",
    "{.arg {arg}} has {count_of(length(missing), 'missing value')}, the first
     for row {describe_index(missing[[1]], data$names)}. Give those points a
     class of their own, such as {.val unknown}."
  )
  as_classes(x)
}

#' @inheritParams as_labels
#' @return A side, as `find_data_rows()` takes it, with its `labels`.
#' @noRd
read_labels <- function(x, data, arg) {
  label <- paste0("`", arg, "`")
  given <- read_if_path(x, "labels", label)
  side <- if (length(dim(given)) == 2) {
    split_label_table(as_table(given), data, arg)
  } else {
    # Names that repeat much come from a look-up such as `types[cluster]`.
    names <- if (is_nearly_unique(names(given))) kept_names(names(given))
    list(labels = given, names = names, bare = sprintf("unname(%s)", arg))
  }
  types <- c("logical", "integer", "double", "complex", "character")
  flat <- typeof(side$labels) %in% types && length(dim(side$labels)) < 2
  check_that(given, flat, "a vector or factor with one class per point", arg)
  if (is_path(x) && is.character(side$labels)) {
    side$labels <- as_typed_labels(side$labels, label)
  }
  c(side, list(n = length(side$labels), label = label, follows_data = TRUE))
}

#' Find the labels of a table, and the identifiers that they belong to
#' @param x Data frame.
#' @inheritParams as_labels
#' @noRd
split_label_table <- function(x, data, arg) {
  table <- describe_table(x, arg, paste0("`", arg, "`"), list(data))
  columns <- which(!table$kinds %in% c("saved", "empty"))
  distinct <- columns[vapply(x[columns], is_nearly_unique, NA)]
  known <- unlist(row_keys(data))
  shared <- vapply(x[distinct], \(key) sum(number_text(key) %in% known), 0)
  id <- if (length(columns) > 1) distinct[which.max(shared)]
  table$keys <- union(id, table$keys)
  j <- chosen_columns(table) %||% setdiff(columns, id)
  if (length(j) != 1) {
    abort_columns(
      "Can't tell which column of {table$label} holds the labels. It has
       {list_known(names(x))}.",
      as.list(j[order(j %in% distinct)]), table
    )
  }
  bare <- sprintf("%s[[%d]]", arg, j)
  c(table_rows(table, j), list(labels = x[[j]], bare = bare))
}

#' Make one label of those in a file that look the same
#' @param x Character vector.
#' @inheritParams as_point_matrix
#' @noRd
as_typed_labels <- function(x, label) {
  x <- utf8::utf8_normalize(repair_text(x))
  x <- trimws(gsub("\\h+", " ", x, perl = TRUE))
  classes <- unique(x)
  folded <- utf8::utf8_normalize(classes, map_case = TRUE)
  alike <- classes[folded %in% folded[anyDuplicated(folded)]]
  abort_if(
    length(alike) > 0, "labels",
    "Some labels in {label} differ only in case: {list_names(alike)}. Spell
     them alike or, if they are different classes, {advice('read the file
     yourself and pass the table', 'rename one')}."
  )
  x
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
