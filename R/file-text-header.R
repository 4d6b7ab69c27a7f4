# Which of a text table's first lines are titles, the header and points. Where
# the lines themselves do not tell, reading stops.

#' @param text List of `lines`, none blank, and their `numbers` in the file.
#' @param layout List, from `find_layout()`.
#' @param role String, as for `read_if_path()`.
#' @param source A source.
#' @return A list of `names` (`NULL` without a header) and `first_point`, an
#'   index into `text$lines`.
#' @noRd
find_header <- function(text, layout, role, source) {
  top <- split_top(text$lines, layout)
  header <- if (any(layout$numeric)) {
    header_over_numbers(top, text, layout, role, source)
  } else {
    header_over_words(top, text, layout, source)
  }
  check_not_one_column(top, layout, source)
  if (is.null(header)) {
    # A line that may be a damaged point stays, and is reported as one.
    is_title <- vapply(top, function(fields) {
      if (length(fields) == layout$width) {
        is_padded_title(fields) && layout$numeric[[1]] &&
          is_word_field(fields[[1]])
      } else {
        startsWith(fields[[1]], "#") || !any(is_number_field(fields))
      }
    }, NA)
    first_point <- match(FALSE, is_title, nomatch = 1)
    titles <- seq_len(first_point - 1)
    names <- NULL
  } else {
    first_point <- header + 1
    titles <- seq_len(header - 1)
    names <- pad_header(top[[header]], layout)
  }
  if (length(titles) > 0) {
    inform_embedqc(
      "Left out {count_of(length(titles), 'line')} above the table in reading
       {source$title}, starting with {quote_line(text$lines[[1]])}.",
      "file_title"
    )
  }
  list(names = names, first_point = first_point)
}

#' Split the lines down to the first that has values where the others do
#' @param lines Character vector.
#' @param layout List, from `find_layout()`.
#' @return A list of character vectors.
#' @noRd
split_top <- function(lines, layout) {
  top <- list()
  for (line in utils::head(lines, 1000)) {
    fields <- split_line(line, layout$sep)
    top <- c(top, list(fields))
    if (length(fields) == layout$width) {
      numbers <- is_number_field(fields[layout$numeric])
      if (any(numbers) || (length(numbers) == 0 && !is_padded_title(fields))) {
        break
      }
    }
  }
  top
}

#' Is this one cell of a spreadsheet, saved with the empty cells beside it?
#' @param fields Character vector.
#' @noRd
is_padded_title <- function(fields) {
  length(fields) > 1 && all(fields[-1] == "")
}

#' Give a header a name for each column
#' @param fields Character vector.
#' @param layout List, from `find_layout()`.
#' @return A character vector; `NULL` if `fields` cannot be the header.
#' @noRd
pad_header <- function(fields, layout) {
  cells <- layout$cells
  first <- cells[, 1]
  if (length(fields) == layout$width) {
    fields
  } else if (length(fields) != layout$width - 1) {
    NULL
  } else if (all(cells[, layout$width] == "")) {
    c(fields, "")
  } else if (!anyDuplicated(first) &&
    (!layout$numeric[[1]] || all(is_whole_field(first)))) {
    # write.table() gives the column of row names no field in the header.
    c("", fields)
  }
}

#' Find the header of a table that has numeric columns
#' @param top List, from `split_top()`.
#' @inheritParams find_header
#' @return An index into `top`, or `NULL`.
#' @noRd
header_over_numbers <- function(top, text, layout, role, source) {
  last <- length(top)
  fields <- top[[last]]
  if (length(fields) != layout$width) {
    return(NULL)
  }
  merits <- vapply(top[-last], header_merit, 0, layout)
  # Under a full header, a line with an empty first field is a point.
  full <- any(merits > layout$width - 1)
  if (!full && is_cornered_header(fields, layout)) {
    return(last)
  }
  if (any(merits > 0)) {
    best <- which.max(merits)
    # Numbered clusters may begin with one called "noise".
    is_class <- role == "labels" && class_recurs(top[[best]], text, layout)
    return(if (!is_class) best)
  }
  verdict <- judge_numbers(fields, layout, role)
  switch(verdict,
    point = NULL,
    header = {
      inform_header(text, last, "it numbers the columns", source)
      last
    },
    unclear = abort_file(
      source,
      c(
        "Line {text$numbers[[last]]} may be a header or a point:
         {quote_line(text$lines[[last]])}.",
        "Begin the table with a header whose names are not numbers."
      ),
      "file_ambiguous"
    )
  )
}

#' How much does a line above the points look like their header?
#' @param fields Character vector.
#' @param layout List, from `find_layout()`.
#' @return A number; 0 if it cannot be the header.
#' @noRd
header_merit <- function(fields, layout) {
  names <- pad_header(fields, layout)
  if (is.null(names) || is_padded_title(fields)) {
    return(0)
  }
  named <- any(is_word_field(names[layout$numeric])) ||
    is_cornered_header(names, layout)
  named * (sum(fields != "") + (length(fields) == layout$width) / 2)
}

#' Is this a header whose first field, above the row names, names no column?
#'
#' So pandas writes `,0,1`, and QIIME the samples of a distance matrix.
#'
#' @inheritParams header_merit
#' @noRd
is_cornered_header <- function(fields, layout) {
  names <- fields[-1]
  if (is_number_field(fields[[1]]) || all(names == "")) {
    return(FALSE)
  }
  if (lists_row_names(fields, layout)) {
    return(TRUE)
  }
  if (fields[[1]] != "" || any(other_rows(fields, layout)[, 1] == "")) {
    return(FALSE)
  }
  !any(layout$numeric[-1]) || counts_rows(names[is_number_field(names)]) ||
    stands_out_as_whole(fields, layout)
}

#' Does a line repeat the first column, as the header of a square table does?
#' @inheritParams header_merit
#' @noRd
lists_row_names <- function(fields, layout) {
  ids <- other_rows(fields, layout)[, 1]
  length(ids) > 1 && !anyDuplicated(ids) && all(ids %in% fields[-1])
}

#' Judge a first line that has numbers where the points have
#' @inheritParams header_merit
#' @param role String.
#' @return `"point"`, `"header"` or `"unclear"`.
#' @noRd
judge_numbers <- function(fields, layout, role) {
  numbers <- fields[is_number_field(fields)]
  from_zero <- identical(numbers, as.character(seq_along(numbers) - 1))
  mixed <- any(is_word_field(fields[layout$numeric]))
  if (role == "labels" && !mixed) {
    return("point")
  }
  if (mixed || stands_out_as_whole(fields, layout)) {
    return(if (from_zero) "header" else "unclear")
  }
  others_named <- all(is_word_field(other_rows(fields, layout)[, 1]))
  doubtful <- any(from_zero, fields[[1]] == "" & others_named)
  if (doubtful) "unclear" else "point"
}

#' Has a line distinct whole numbers where all other rows have fractions?
#' @inheritParams header_merit
#' @noRd
stands_out_as_whole <- function(fields, layout) {
  others <- other_rows(fields, layout)
  fractions <- is_number_field(others) & !matches_field(others, "^-?[0-9]+$")
  columns <- layout$numeric & colSums(fractions) > 0
  sum(columns) > 1 && all(is_whole_field(fields[columns])) &&
    !anyDuplicated(fields[columns]) &&
    all(rowSums(fractions[, columns, drop = FALSE]) > 0)
}

#' The sampled rows that have values, but for one line
#' @inheritParams header_merit
#' @noRd
other_rows <- function(fields, layout) {
  cells <- layout$cells
  valued <- rowSums(is_number_field(cells)) > 0
  cells[valued & colSums(t(cells) != fields) > 0, , drop = FALSE]
}

#' Find the header of a table of text: a class recurs, and a name does not
#' @inheritParams header_over_numbers
#' @noRd
header_over_words <- function(top, text, layout, source) {
  last <- length(top)
  fields <- top[[last]]
  if (length(fields) != layout$width) {
    return(NULL)
  }
  if (fields[[1]] == "") {
    return(last)
  }
  if (class_recurs(fields, text, layout)) {
    short <- last > 1 && length(top[[last - 1]]) == layout$width - 1
    return(if (short) last - 1)
  }
  inform_header(text, last, "its last value is on no other line", source)
  last
}

#' Is this a whole line, with a last value in which another line ends too?
#' @param fields Character vector: one line.
#' @inheritParams find_header
#' @noRd
class_recurs <- function(fields, text, layout) {
  if (length(fields) != layout$width || fields[[1]] == "") {
    return(FALSE)
  }
  class <- utils::tail(fields[fields != ""], 1)
  pattern <- sprintf(
    "(^|[%1$s])[ \"]*\\Q%2$s\\E[ \"%1$s]*$",
    layout$sep, gsub("\\E", "\\E\\\\E\\Q", class, fixed = TRUE)
  )
  sum(grepl(pattern, text$lines, perl = TRUE)) > 1
}

#' @param text List, as for `find_header()`.
#' @param i Whole number: an index into `text$lines`.
#' @param reason String.
#' @param source A source.
#' @noRd
inform_header <- function(text, i, reason, source) {
  inform_embedqc(
    "Took {quote_line(text$lines[[i]])} for the header in reading
     {source$title}: {reason}.",
    "file_header"
  )
}

#' Refuse `1,5` under a single name, which may be one number or two
#' @inheritParams header_over_numbers
#' @noRd
check_not_one_column <- function(top, layout, source) {
  last <- length(top)
  pair <- layout$sep == "," && layout$width == 2 && all(layout$numeric)
  if (!pair || last == 1 || length(top[[last - 1]]) > 1) {
    return(invisible())
  }
  if (all(matches_field(layout$cells, "^-?[0-9]+$"))) {
    abort_file(
      source,
      c(
        "The comma in {quote_text(paste(top[[last]], collapse = ','))} may mark
         decimals or divide two columns.",
        "Save the numbers with a decimal point, or name both columns."
      ),
      "file_ambiguous"
    )
  }
}
