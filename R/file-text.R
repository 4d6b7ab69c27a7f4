# Tables in text files. fread() parses the values, but is told the layout: its
# own guesses skip lines and make points of headers without a word.

#' @param source A source.
#' @param role String, as for `read_if_path()`.
#' @return A data frame, a matrix or a `dist`.
#' @noRd
read_text <- function(source, role) {
  check_reader_installed("data.table", source)
  lines <- read_lines(source)
  filled <- grepl("[^\\s,;|\"]", lines, perl = TRUE)
  if (!any(filled)) {
    abort_file(source, "It holds only blank lines.", "file_format")
  }
  text <- list(lines = lines[filled], numbers = which(filled))
  layout <- find_layout(text, role, source)
  top <- find_header(text, layout, role, source)
  body <- seq_along(text$lines) >= top$first_point
  plink_ids <- count_plink_ids(top$names, layout, source)
  # Row names stay as they are written, even such as 10317.000100.
  ids <- max(plink_ids, has_row_names(top$names, layout))
  layout$verbatim[seq_len(ids)] <- TRUE
  table <- parse_rows(lapply(text, `[`, body), layout, role, source)
  names(table) <- top$names %||% names(table)
  if (plink_ids > 0) {
    table <- join_plink_ids(table, plink_ids)
  }
  if (role == "labels") {
    return(drop_trailing_blank(table))
  }
  as_distances_if_square(table, source)
}

#' Drop the empty column that a separator at the end of each line makes
#'
#' Not for coordinates, where it may be a lost axis and must draw a message.
#'
#' @param table Data frame.
#' @noRd
drop_trailing_blank <- function(table) {
  last <- ncol(table)
  blank <- last > 1 && all(is_blank(table[[last]]))
  unnamed <- names(table)[[last]] %in% c("", paste0("V", last))
  if (blank && unnamed) table[-last] else table
}

#' Does a header show that the first column names the rows?
#' @param names `NULL` without a header, or a character vector.
#' @param layout List, from `find_layout()`.
#' @noRd
has_row_names <- function(names, layout) {
  length(names) > 1 && (names[[1]] == "" || lists_row_names(names, layout))
}

#' @param source A source.
#' @return Character vector: all lines.
#' @noRd
read_lines <- function(source) {
  path <- source$path
  # R takes a gzip stream that breaks off for a whole one. A second stream put
  # behind it can be read only if the first is whole.
  compressed <- starts_with_bytes(path, c(0x1f, 0x8b))
  if (compressed) {
    path <- withr::local_tempfile()
    file.copy(source$path, path, copy.mode = FALSE)
    ending <- gzfile(path, "ab")
    writeLines(c("", "end"), ending)
    close(ending)
  }
  connection <- withr::local_connection(file(path))
  lines <- read_or_abort(
    scan(
      connection, "",
      sep = "\n", quote = "", na.strings = character(),
      blank.lines.skip = FALSE, quiet = TRUE, encoding = "UTF-8"
    ),
    source, "It is damaged, cut short, or not text in UTF-8."
  )
  if (compressed) {
    if (!identical(utils::tail(lines, 1), "end")) {
      abort_file(source, "Its compressed data are cut short.", "file_damaged")
    }
    lines <- lines[-length(lines)]
  }
  invalid <- which(!validUTF8(lines))
  if (length(invalid) > 0) {
    abort_file(
      source,
      c(
        "Line {invalid[[1]]} is not text in UTF-8.",
        "Save the table with the encoding UTF-8."
      ),
      "file_format"
    )
  }
  # R drops a byte order mark only in some locales.
  c(sub("^\ufeff", "", utils::head(lines, 1)), lines[-1])
}

#' Parse the lines that hold points: all of them, or none
#' @param text List of `lines` and their `numbers` in the file.
#' @param layout List, from `find_layout()`.
#' @param role String.
#' @param source A source.
#' @return A data frame with a row for each line.
#' @noRd
parse_rows <- function(text, layout, role, source) {
  if (length(text$lines) == 0) {
    abort_file(source, "It has a header, but no rows.", "file_format")
  }
  # fread() is only ever given this path, which is neither command nor URL.
  path <- withr::local_tempfile()
  writeLines(text$lines, path, useBytes = TRUE)
  as_text <- which(layout$verbatim | role == "labels")
  table <- withCallingHandlers(
    read_or_abort(
      data.table::fread(
        file = path, sep = layout$sep, dec = layout$dec, header = FALSE,
        skip = 0, colClasses = list(character = as_text),
        na.strings = c("NA", if (role != "labels") ""),
        integer64 = "character", keepLeadingZeros = TRUE, logical01 = FALSE,
        encoding = "UTF-8", data.table = FALSE, showProgress = FALSE,
        verbose = FALSE, nThread = 1
      ),
      source, "Its lines do not make a table."
    ),
    embedqc_error = function(error) check_widths(text, layout, source)
  )
  if (nrow(table) != length(text$lines) || ncol(table) != layout$width) {
    check_widths(text, layout, source)
    abort_file(
      source,
      c(
        "Its {format_count(length(text$lines))} lines of values do not give as
         many rows of {layout$width} columns.",
        "Check its quotation marks."
      ),
      "file_format"
    )
  }
  for (column in setdiff(which(layout$fractional), as_text)) {
    check_numbers(table[[column]], column, text, layout, source)
  }
  table[] <- lapply(table, function(x) {
    if (is.character(x)) restore_column(x) else x
  })
  table
}

#' Refuse a column of measurements that one odd value has turned into text
#' @param x Vector: the column as fread() read it.
#' @param column Whole number: its place.
#' @inheritParams parse_rows
#' @noRd
check_numbers <- function(x, column, text, layout, source) {
  if (!is.character(x)) {
    return(invisible())
  }
  other_mark <- grepl(if (layout$dec == ".") "," else ".", x, fixed = TRUE)
  i <- match(TRUE, !is.na(x) & (other_mark | !is_number_field(x)))
  if (!is.na(i)) {
    abort_file(
      source,
      c(
        "Line {text$numbers[[i]]} has {quote_line(x[[i]])} in column {column},
         which otherwise holds numbers.",
        "Write plain numbers with {quote_text(layout$dec)} for decimals, and
         without units or marks for thousands."
      ),
      "file_format"
    )
  }
}

#' Finish a column that fread() left as text
#'
#' Whole numbers become numbers if that loses nothing: not 007, and not an
#' identifier of more digits than a double holds.
#'
#' @param x Character vector.
#' @noRd
restore_column <- function(x) {
  if (all(is.na(x) | grepl("^(0|-?[1-9][0-9]{0,14})$", x, perl = TRUE))) {
    return(as.double(x))
  }
  # fread() keeps the doubled quotes that stand for one, and quoted spaces.
  trimws(gsub("\"\"", "\"", x, fixed = TRUE), whitespace = "[\\h]")
}

#' Refuse the first line that has too few or too many fields
#' @inheritParams parse_rows
#' @noRd
check_widths <- function(text, layout, source) {
  connection <- withr::local_connection(textConnection(text$lines))
  widths <- utils::count.fields(
    connection, sub(" ", "", layout$sep),
    quote = "\"", comment.char = ""
  )
  i <- match(FALSE, widths %in% layout$width)
  if (is.na(i)) {
    return(invisible())
  }
  problem <- if (is.na(widths[[i]])) {
    "Line {text$numbers[[i]]} opens a quotation that it does not close."
  } else {
    "Line {text$numbers[[i]]} has {count_of(widths[[i]], 'field')}, where others
     have {layout$width}."
  }
  abort_file(
    source,
    c(
      problem, "It reads {quote_line(text$lines[[i]])}.",
      "Each point needs one whole line. Remove any notes, and check that the
       file was not cut short."
    ),
    "file_format"
  )
}

#' @param line String.
#' @noRd
quote_line <- function(line) {
  quote_text(paste0(substr(line, 1, 50), if (nchar(line) > 50) "..."))
}
