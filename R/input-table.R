#' Take the coordinates and the row names out of a data frame
#' @param x Data frame.
#' @param label String: what messages call `x`.
#' @param call Environment.
#' @param distances Flag: should `x` hold distances?
#' @return A matrix, with the row names of `x` even if they are automatic.
#' @noRd
table_to_matrix <- function(x, label, call, distances) {
  columns <- as.list(x)
  names(columns) <- rlang::names2(x)
  empty <- vapply(columns, is_empty_column, NA) & nrow(x) > 0
  numeric <- vapply(columns, holds_numbers, NA) & !empty
  text <- vapply(columns, is_text_column, NA) & !empty
  columns[numeric] <- lapply(columns[numeric], as_plain_numbers)

  square <- distances && sum(numeric) == nrow(x)
  index <- if (!square) find_index_columns(columns, numeric)
  numeric[index] <- FALSE
  first <- setdiff(seq_along(columns), index)[1]
  for (i in which(text)) {
    check_text_column(columns, i, i == first, label, call)
  }
  if (!any(numeric)) {
    abort_no_numbers(x, label, call)
  }
  id <- find_id_column(x, text, first)

  # The plain case of a first column of unique names needs no comment.
  silent <- if (isTRUE(id == first) && !anyDuplicated(x[[id]])) id
  other <- setdiff(which(!numeric & !empty), c(index, silent))
  inform_left_out(names(columns), index, other, which(empty), id, label)

  # Of several saved numberings, the last is the oldest.
  naming <- c(id, if (counts_rows(attr(x, "row.names"))) rev(index))
  row_names <- if (length(naming) > 0) columns[[naming[[1]]]] else rownames(x)
  warn_total_row(utils::tail(row_names, 1), label, call)
  values <- bind_columns(columns[numeric], row_names)
  if (!distances) {
    warn_row_numbers(values, label, call)
    warn_class_columns(columns[numeric], label, call)
  }
  values
}

#' @param name Vector or factor of length 0 or 1: the last row's name.
#' @param label String.
#' @param call Environment.
#' @noRd
warn_total_row <- function(name, label, call) {
  pattern <- "^((grand )?totals?|sum|mean|average):?$"
  if (any(grepl(pattern, as_ascii(name), ignore.case = TRUE))) {
    warn_embedqc(
      c(
        "The last row of {label} is called {list_names(name)}, but counts as a
         point.",
        i = "If it sums up the others, remove it."
      ),
      "total_row", call
    )
  }
}

#' @param x A column of a data frame.
#' @noRd
is_empty_column <- function(x) {
  is.atomic(x) && length(x) > 0 && is_blank(x[1]) && all(is_blank(x))
}

#' @param x A column of a data frame.
#' @noRd
is_text_column <- function(x) {
  (is.character(x) || is.factor(x)) && is.null(dim(x))
}

#' Find the text column that names the rows
#' @param x Data frame.
#' @param text Logical vector: which columns hold text?
#' @param first Whole number: the first column after any row numbers.
#' @return A column number, or `NULL`.
#' @noRd
find_id_column <- function(x, text, first) {
  own_names <- attr(x, "row.names")
  if (is.character(own_names) && !all(grepl("^[0-9]+$", own_names))) {
    return(NULL)
  }
  # A few repeated barcodes must lead to the error about duplicated names, not
  # to matching by position.
  if (text[[first]] && length(unique(x[[first]])) > 0.9 * nrow(x)) {
    return(first)
  }
  distinct <- Filter(function(i) !anyDuplicated(x[[i]]), unname(which(text)))
  if (length(distinct) == 1) distinct
}

#' Every column that could name the rows, for the other side to choose from
#' @param x Any object.
#' @return A list of character vectors; `NULL` if there is none.
#' @noRd
table_keys <- function(x) {
  if (!inherits(x, c("data.frame", "DataFrame"))) {
    return(NULL)
  }
  keys <- lapply(Filter(is_text_column, as.list(x)), as.character)
  keys <- Filter(function(key) !anyDuplicated(key) && !counts_rows(key), keys)
  if (length(keys) > 0) unname(keys)
}

#' @param columns Named list of plain vectors and matrices of numbers.
#' @param row_names Vector or factor.
#' @noRd
bind_columns <- function(columns, row_names) {
  widths <- vapply(columns, NCOL, integer(1))
  if (is.numeric(row_names)) {
    row_names <- sprintf("%.15g", row_names)
  }
  values <- unlist(columns, use.names = FALSE)
  dim(values) <- c(length(row_names), sum(widths))
  dimnames(values) <- list(as.character(row_names), rep(names(columns), widths))
  values
}

#' @param names Character vector: all column names.
#' @param index,other,empty Integer vectors: the columns left out, by reason.
#' @param id `NULL`, or the number of the column that names the rows.
#' @param label String.
#' @noRd
inform_left_out <- function(names, index, other, empty, id, label) {
  count <- length(c(index, other, empty))
  if (count == 0) {
    return(invisible())
  }
  inform_embedqc(
    c(
      "Left out {count_of(count, 'column')} of {label}.",
      i = if (length(index) > 0) "Row numbers: {list_names(names[index])}.",
      i = if (length(other) > 0) "Not numeric: {list_names(names[other], 10)}.",
      i = if (length(empty) > 0) "Empty: {list_names(names[empty])}.",
      i = if (any(id %in% other)) "{list_names(names[id])} names the rows."
    ),
    "columns"
  )
}

#' @param x Data frame.
#' @param label String.
#' @param call Environment.
#' @noRd
abort_no_numbers <- function(x, label, call) {
  check_has_columns(x, label, call)
  check_point_count(nrow(x), label, call)
  abort_embedqc(
    c(
      "There are no numeric columns in {label}, only {list_names(names(x))}.",
      i = "If it comes from a file, check the separator, the decimal mark and
           any lines above the header."
    ),
    "type", call
  )
}
