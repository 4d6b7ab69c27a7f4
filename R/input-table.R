# In these functions `label` is what messages call the table.

#' Take the coordinates and the row names out of a data frame
#' @param x Data frame.
#' @param label String.
#' @param call Environment.
#' @param distances Flag: should `x` hold distances?
#' @return A matrix, with the row names of `x` even if they are automatic.
#' @noRd
table_to_matrix <- function(x, label, call, distances) {
  check_size(nrow(x), ncol(x), label, call)
  columns <- rlang::set_names(as.list(x), rlang::names2(x))
  empty <- vapply(columns, function(v) is.atomic(v) && all(is_blank(v)), NA)
  numeric <- vapply(columns, holds_numbers, NA) & !empty
  text <- vapply(columns, is_text_column, NA) & !empty
  columns[numeric] <- lapply(columns[numeric], as_plain_numbers)
  check_header_row(columns, label, call)

  square <- distances && sum(numeric) == nrow(x)
  saved <- if (!square) find_saved_numbers(columns, numeric)
  numeric[saved] <- FALSE
  first <- setdiff(seq_along(columns), saved)[1]
  for (i in which(text)) {
    check_text_column(columns, i, i == first, label, call)
  }
  if (!any(numeric)) {
    abort_embedqc(
      c(
        "There are no numeric columns in {label}, only {list_names(names(x))}.",
        i = "If it comes from a file, check the separator, the decimal mark and
             any lines above the header."
      ),
      "type", call
    )
  }
  id <- find_name_column(x, text, first)

  # The plain case of a first column of unique names needs no comment.
  silent <- if (isTRUE(id == first) && !anyDuplicated(x[[id]])) id
  other <- setdiff(which(!numeric & !empty), c(saved, silent))
  inform_left_out(names(columns), saved, other, which(empty), id, label)

  # Of several saved numberings, the last is the oldest.
  naming <- c(id, if (counts_rows(attr(x, "row.names"))) rev(saved))
  names <- if (length(naming) > 0) columns[[naming[[1]]]] else rownames(x)
  warn_total_row(names[nrow(x)], label, call)
  widths <- vapply(columns[numeric], NCOL, integer(1))
  values <- unlist(columns[numeric], use.names = FALSE)
  dim(values) <- c(nrow(x), sum(widths))
  dimnames(values) <- list(number_text(names), rep(names(widths), widths))
  values
}

#' Catch the header ",0,1" of pandas, which fread() takes for a point
#' @param columns Named list: the columns of a data frame.
#' @param label String.
#' @param call Environment.
#' @noRd
check_header_row <- function(columns, label, call) {
  indexed <- isTRUE(is_blank(columns[[1]][1]))
  numbers <- if (indexed) columns[-1] else columns
  first <- vapply(numbers, function(v) if (is.numeric(v)) v[[1]] else NA, 0)
  if (!identical(names(columns), paste0("V", seq_along(columns))) ||
    length(columns) < 2 || !isTRUE(all(first == seq_along(first) - 1))) {
    return(invisible())
  }
  message <- c(
    "The first row of {label} counts 0, 1, ..., as a header from pandas does.",
    i = "If it is not a point, read the file with {.code header = TRUE}."
  )
  if (indexed) {
    abort_embedqc(message, "header", call)
  } else if (!all(vapply(numbers, is_whole, NA))) {
    warn_embedqc(message, "header", call)
  }
}

#' @param name Vector or factor of length 1: the last row's name.
#' @param label String.
#' @param call Environment.
#' @noRd
warn_total_row <- function(name, label, call) {
  pattern <- "^((grand )?totals?|sum|mean|average):?$"
  if (grepl(pattern, as_ascii(name), ignore.case = TRUE)) {
    warn_embedqc(
      "The last row of {label} is called {list_names(name)}, but counts as a
       point. If it sums up the others, remove it.",
      "total_row", call
    )
  }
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
find_name_column <- function(x, text, first) {
  own <- attr(x, "row.names")
  if (is.character(own) && !all(grepl("^[0-9]+$", own, useBytes = TRUE))) {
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
#' @param x Data frame.
#' @return A list of character vectors; `NULL` if there is none.
#' @noRd
table_keys <- function(x) {
  keys <- lapply(Filter(is_text_column, as.list(x)), kept_names)
  keys <- Filter(function(key) !is.null(key) && !anyDuplicated(key), keys)
  if (length(keys) > 0) unname(keys)
}

#' @param names Character vector: all column names.
#' @param saved,other,empty Integer vectors: the columns left out, by reason.
#' @param id `NULL`, or the number of the column that names the rows.
#' @param label String.
#' @noRd
inform_left_out <- function(names, saved, other, empty, id, label) {
  count <- length(c(saved, other, empty))
  if (count == 0) {
    return(invisible())
  }
  inform_embedqc(
    c(
      "Left out {count_of(count, 'column')} of {label}.",
      i = if (length(saved) > 0) "Row numbers: {list_names(names[saved])}.",
      i = if (length(other) > 0) "Not numeric: {list_names(names[other], 10)}.",
      i = if (length(empty) > 0) "Empty: {list_names(names[empty])}.",
      i = if (any(id %in% other)) "{list_names(names[id])} names the rows."
    ),
    "columns"
  )
}
