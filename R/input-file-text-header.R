# The rule for titles, the header and points, which ?embedqc_files states.

#' @inheritParams parse_rows
#' @return A list of the header's `names` (or `NULL`) and the count of `titles`.
#' @noRd
find_header <- function(lines, layout, role, source) {
  top <- lapply(utils::head(unname(lines), 200), split_line, layout$sep)
  whole <- lengths(top) == layout$width
  has_number <- function(fields) any(is_number_field(fields[layout$numeric]))
  valued <- whole & vapply(top, has_number, NA)
  counts <- vapply(top, count_names, 0, layout) * whole * (cumsum(valued) == 0)
  i <- which.max(if (any(counts > 0)) counts else valued)
  names <- if (counts[[i]] > 0) sub("^# +", "", top[[i]])
  # Names that repeat or leave gaps may be of groups, above columns' numbers.
  grouped <- anyDuplicated(names) | "" %in% names[-1]
  numbered <- grouped & counts_rows(unlist(top[i + 1])[-1])
  second <- c(which(counts > 0 & seq_along(top) > i), (i + 1)[numbered])
  if (role == "labels" || !any(layout$numeric)) {
    names <- unless_class(names, lines[-seq_len(i)], layout, source)
  } else if (length(second) > 0) {
    abort_file(
      source, "Line {names(lines)[second[[1]]]} looks like a row of units or a
      second header.", "Keep one line of names above the points.",
      kind = "file_ambiguous"
    )
  }
  short <- if (is.null(names)) pad_header(top[seq_len(i)], layout, source)
  if (is.null(short) && valued[[i]]) {
    names <- numbers_header(lines[i], top[valued], layout, role, source)
  }
  names <- c(short, names)
  above <- top[seq_len(i - 1 - !is.null(short))]
  titles <- !is.null(names) | vapply(above, cannot_be_point, NA, layout)
  list(names = names, titles = sum(cumprod(titles)))
}

#' How many columns does a line name? A title fills only the first
#' @param fields Character vector: one line.
#' @param layout List, from `find_layout()`.
#' @noRd
count_names <- function(fields, layout) {
  worded <- !any(layout$numeric) || any(is_word_field(fields[layout$numeric]))
  corner <- fields[[1]] == "" && !layout$fractional[[1]]
  columns <- if (sum(layout$filled) > 1) which(layout$filled)[-1] else TRUE
  (worded || corner) * sum(!is_blank(fields[columns]))
}

#' Without a header, a line that may be a damaged point stays, to be reported
#' @inheritParams count_names
#' @noRd
cannot_be_point <- function(fields, layout) {
  if (length(fields) == layout$width) {
    return(layout$numeric[[1]] && is_word_field(fields[[1]]))
  }
  startsWith(fields[[1]], "#") || !any(is_number_field(fields))
}

#' Complete a header that leaves out the row names or an empty last column
#' @param top List of the lines' fields, down to the first point's.
#' @inheritParams parse_rows
#' @noRd
pad_header <- function(top, layout, source) {
  fields <- unlist(top[length(top) - 1])
  point <- top[[length(top)]]
  named <- !any(is_number_field(fields)) | counts_rows(fields)
  short <- length(fields) > 0 & length(fields) == layout$width - 1
  if (!all(named, short, point[[1]] != "")) {
    return(NULL)
  }
  whole <- layout$numeric & !layout$fractional
  abort_file_if(
    layout$sep == "," && identical(whole, c(TRUE, TRUE)), source,
    "The comma in {quote_text(paste(point, collapse = ','))} may mark decimals
     or divide two columns.",
    "Use a point, or name both columns.", kind = "file_ambiguous"
  )
  trailing <- !layout$filled[[layout$width]]
  if (trailing) c(fields, "") else if (layout$keyed) c("", fields)
}

#' @param line One of the lines: the first with numbers.
#' @param rows List: the fields of that line and of the next such lines.
#' @inheritParams parse_rows
#' @return Its fields if it is the header, or `NULL`.
#' @noRd
numbers_header <- function(line, rows, layout, role, source) {
  fields <- rows[[1]]
  ids <- vapply(rows[-1], `[[`, "", 1)
  numbers <- fields[is_number_field(fields)]
  square <- length(unique(ids)) > 1 & all(ids %in% fields[-1])
  if (all(square, !is_number_field(fields[[1]]))) {
    return(c("", fields[-1]))
  }
  alone <- function(test) test(fields) && !any(vapply(rows[-1], test, NA))
  unlike <- any(is_word_field(fields[layout$numeric])) || alone(function(x) {
    x <- x[layout$fractional]
    all(length(x) > 1, is_like(x, "^[0-9]+$"), !anyDuplicated(x))
  })
  corner <- all(fields[[1]] == "", ids != "", !layout$fractional[[1]])
  from_zero <- identical(numbers, as.character(seq_along(numbers) - 1))
  if (all(corner, unlike | counts_rows(numbers))) {
    return(fields)
  }
  if (from_zero && unlike) {
    return(inferred_header(fields, "it numbers the columns", source))
  }
  ordered <- from_zero | alone(function(x) rises(x[layout$numeric]))
  abort_file_if(
    any(corner, unlike, ordered & role != "labels"), source,
    "Line {names(line)} may be a header or a point: {quote_line(line)}.",
    "If it is the header, give the columns names that are not numbers. If it is
     a point, add such a header above it.", kind = "file_ambiguous"
  )
}

#' Do numbers rise as years or wavelengths do, and as few points do by chance?
#' @param x Character vector.
#' @noRd
rises <- function(x) {
  steps <- diff(as_number(x[is_number_field(x)]))
  years <- all(steps == 1, !is_like(x, "[.,]"))
  even <- years | length(steps) > 1 & all(steps == steps[1])
  isTRUE(all(length(steps) > 0, steps > 0, even | length(steps) > 6))
}

#' @param names `NULL` or a character vector: what may be the header of labels.
#' @inheritParams parse_rows
#' @return `names`, or `NULL` if one is found again in its column.
#' @noRd
unless_class <- function(names, lines, layout, source) {
  if (is.null(names) || names[[1]] == "") {
    return(names)
  }
  below <- parse_rows(lines, layout, "labels", source)
  telling <- names != "" & (layout$numeric | !any(layout$numeric))
  if (!any(mapply(`%in%`, names[telling], below[telling]))) {
    inferred_header(names, "no other line has these values", source)
  }
}

#' @param names Character vector, which is returned.
#' @param reason String.
#' @noRd
inferred_header <- function(names, reason, source) {
  inform_embedqc(
    "file_header",
    "Took {list_names(names, 3)} for the header of {source$title}: {reason}."
  )
  names
}
