#' Take the coordinates and the row names out of a data frame
#' @param x Data frame.
#' @inheritParams as_point_matrix
#' @param distances Flag: should `x` hold distances?
#' @return A list of a space's `values`, `keys` and `ids`. Only distances keep
#'   row names that just count the rows.
#' @noRd
read_table <- function(x, label, call, distances) {
  check_size(nrow(x), ncol(x), label, call)
  columns <- rlang::set_names(as.list(x), rlang::names2(x))
  filled <- !vapply(columns, function(v) is.atomic(v) && all(is_blank(v)), NA)
  numeric <- vapply(columns, holds_numbers, NA) & filled
  is_text <- function(v) (is.character(v) || is.factor(v)) && is.null(dim(v))
  text <- unname(which(vapply(columns, is_text, NA) & filled))
  columns[numeric] <- lapply(columns[numeric], as_plain_numbers)
  check_header_row(columns, label, call)

  square <- distances && sum(numeric) == nrow(x)
  saved <- if (!square) find_saved_numbers(columns, numeric)
  numeric[saved] <- FALSE
  first <- setdiff(seq_along(columns), saved)[1]
  for (i in text) {
    check_text_column(columns, i, i == first, columns[numeric], label, call)
  }
  if (!any(numeric)) {
    abort_embedqc(
      "There are no numeric columns in {label}, only {list_names(names(x))}. In
       a file, check the separator, the decimal mark and the header's line.",
      "type", call
    )
  }
  # The other side may know the rows by any column of distinct text.
  distinct <- Filter(function(i) !anyDuplicated(x[[i]]), text)
  id <- find_name_column(x, intersect(first, text), distinct)

  # The plain case of a first column of unique names needs no comment.
  silent <- intersect(id[id == first], distinct)
  other <- setdiff(which(!numeric & filled), c(saved, silent))
  empty <- which(!filled)
  out <- list(`Row numbers` = saved, `Not numeric` = other, Empty = empty)
  inform_left_out(out, names(columns), intersect(id, other), label)

  names <- table_row_names(x, columns[id], columns[saved], label, call)
  widths <- vapply(columns[numeric], NCOL, integer(1))
  values <- unlist(columns[numeric], use.names = FALSE)
  dim(values) <- c(nrow(x), sum(widths))
  names <- if (distances || !counts_rows(names)) number_text(names)
  dimnames(values) <- list(names, rep(names(widths), widths))
  keys <- Filter(length, lapply(unname(columns[distinct]), kept_names))
  before <- sum(which(numeric) < distinct[1], na.rm = TRUE)
  list(
    values = values, keys = if (length(keys) > 0) keys,
    ids = if (!distances) find_leading_ids(values, before)
  )
}

#' @param out Named list of column numbers, by the reason for leaving them out.
#' @param names Character vector: of all columns.
#' @param id Integer vector: the one among them that names the rows, if any.
#' @param label String.
#' @noRd
inform_left_out <- function(out, names, id, label) {
  out <- lapply(out[lengths(out) > 0], function(j) names[j])
  if (length(out) > 0) {
    inform_embedqc(
      c(
        "Left out {count_of(sum(lengths(out)), 'column')} of {label}.",
        list_bullets(out),
        i = if (length(id) > 0) "{list_names(names[id])} names the rows."
      ),
      "columns"
    )
  }
}

#' Catch the header ",0,1" of pandas, which fread() takes for a point
#' @param columns Named list: the columns of a data frame.
#' @inheritParams as_point_matrix
#' @noRd
check_header_row <- function(columns, label, call) {
  indexed <- isTRUE(is_blank(columns[[1]][1]))
  numbers <- Filter(is.numeric, if (indexed) columns[-1] else columns)
  first <- vapply(numbers, function(v) as.double(v[[1]]), 0)
  if (!identical(names(columns), paste0("V", seq_along(columns))) ||
    length(first) + indexed < 2 ||
    !isTRUE(all(first == seq_along(first) - 1))) {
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

#' Choose a table's row names, and doubt a last row that is called a total
#' @param x Data frame.
#' @param id,saved Lists of its columns of names and of saved row numbers.
#' @inheritParams as_point_matrix
#' @noRd
table_row_names <- function(x, id, saved, label, call) {
  own <- attr(x, "row.names")
  # Of several saved numberings, the last is the oldest.
  names <- c(id, if (counts_rows(own)) rev(saved), list(own))[[1]]
  last <- names[nrow(x)]
  if (grepl("^((grand )?totals?|sum|mean|average):?$", as_ascii(last), TRUE)) {
    warn_embedqc(
      "The last row of {label} is called {list_names(last)}, but counts as a
       point. If it sums up the others, remove it.",
      "total_row", call
    )
  }
  names
}

#' Find the text column that names the rows
#' @param x Data frame.
#' @param first Integer vector: the first column after row numbers, if text.
#' @param distinct Integer vector: the columns of unique text.
#' @return A column number, or `NULL`.
#' @noRd
find_name_column <- function(x, first, distinct) {
  own <- attr(x, "row.names")
  if (is.character(own) && !all(is_like(own, "^[0-9]+$"))) {
    return(NULL)
  }
  # A few repeated barcodes must lead to the error about duplicated names, not
  # to matching by position.
  Find(function(i) is_nearly_unique(x[[i]]), first) %||%
    if (length(distinct) == 1) distinct
}
