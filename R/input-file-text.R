#' @return Character vector: all lines.
#' @noRd
read_lines <- function(source) {
  path <- source$path
  start <- paste(readBin(path, "raw", 2), collapse = "")
  if (start %in% c("fffe", "feff")) {
    abort_file(source, "It is text in UTF-16.", "Save it as UTF-8.")
  }
  # R takes a gzip stream that breaks off for a whole one. A second stream put
  # behind it can be read only if the first is whole.
  compressed <- start == "1f8b"
  if (compressed) {
    path <- local_scratch(source, function(copy) {
      stopifnot(file.copy(source$path, copy, copy.mode = FALSE))
      ending <- gzfile(copy, "ab")
      writeLines(c("", "end"), ending)
      close(ending)
      # gzfile() does not tell of a failed write. This is the stream's length.
      stopifnot(file.size(copy) >= file.size(source$path) + 25)
    })
  }
  connection <- withr::local_connection(file(path))
  lines <- read_or_abort(
    scan(
      connection, "",
      sep = "\n", quote = "", na.strings = character(),
      blank.lines.skip = FALSE, quiet = TRUE, encoding = "UTF-8"
    ),
    source, "It is damaged, cut short, or not text in UTF-8 (such as UTF-16)."
  )
  if (compressed && !identical(utils::tail(lines, 1), "end")) {
    abort_file(source, "Its gzip data are cut short.", kind = "file_damaged")
  }
  lines <- utils::head(lines, length(lines) - compressed)
  i <- match(FALSE, validUTF8(lines))
  if (!is.na(i)) {
    abort_file(source, "Line {i} is not text in UTF-8.", "Save it as UTF-8.")
  }
  # R drops a byte order mark only in some locales.
  lines <- c(sub("^\ufeff", "", utils::head(lines, 1)), lines[-1])
  join_quoted_breaks(lines, source)
}

#' Join the lines that a line break within quotation marks divides
#' @inheritParams parse_table
#' @noRd
join_quoted_breaks <- function(lines, source) {
  odd <- nchar(gsub("[^\"]+", "", lines, perl = TRUE)) %% 2 == 1
  if (!any(is_like(lines[odd], "(^|[\t;,| ])\""))) {
    return(lines)
  }
  for (ends in split(which(odd), (seq_len(sum(odd)) + 1) %/% 2)) {
    span <- min(ends):max(ends)
    joined <- paste(lines[span], collapse = "\n")
    quoted <- strsplit(joined, "\"", fixed = TRUE)[[1]][c(FALSE, TRUE)]
    # Two stray marks would swallow the points between them.
    values <- "[\t;,| ][-.0-9]+[\t;,| ]+-?[0-9].*\n"
    abort_file_if(
      length(ends) == 1 || any(is_like(quoted, values)), source,
      "Line {span[[1]]} has a lone quotation mark.",
      "Remove the mark, or write a name such as 5\" as \"5\"\"\"."
    )
    lines[span] <- c(joined, character(diff(ends)))
  }
  lines
}

#' @param lines Character vector. It gains the lines' numbers as names.
#' @param role String, as for `read_if_path()`.
#' @return A data frame, with the header's names or else V1, V2 and so on.
#' @noRd
parse_table <- function(lines, role, source) {
  check_reader_installed("data.table", source)
  names(lines) <- seq_along(lines)
  lines <- lines[is_like(lines, "[^\\s,;|\"]")]
  if (length(lines) == 0) abort_file(source, "It holds only blank lines.")
  minus <- "(^|[\t;,| \"]|\\d[eE])[\u2212\u2013](?=[.0-9])"
  lines <- with_plain_header(gsub(minus, "\\1-", lines, perl = TRUE), source)
  layout <- find_layout(lines, role, source)
  top <- find_header(lines, layout, role, source)
  inform_if(
    top$titles > 0, "file_title",
    "Left out {count_of(top$titles, 'line')} above the table in reading
     {source$title}, starting with {quote_line(lines[[1]])}."
  )
  body <- lines[seq_along(lines) > top$titles + !is.null(top$names)]
  # Names of rows stay as they are written, even such as 10317.000100.
  corner <- seq_along(top$names) == 1 & top$names == ""
  layout$verbatim[which(corner | grepl("^#?[FIS]ID$", top$names))] <- TRUE
  table <- parse_rows(body, layout, role, source)
  names(table) <- top$names %||% names(table)
  empty <- vapply(table, function(x) all(is_blank(x)), NA)
  one_axis <- role == "embedding" & sum(layout$numeric) == 1
  abort_file_if(
    any(empty & one_axis, empty[[1]] & top$names[1] != ""), source,
    "Column {which.max(empty)} is empty: are names or an axis lost?",
    "Fill it in, or remove it."
  )
  # A separator at the end of each line makes no second column of labels.
  last <- ncol(table)
  trailing <- all(last > 1, empty[[last]], top$names[last] == "")
  if (role == "labels" && trailing) table[-last] else table
}

#' Parse all points or none. Left to guess, fread() skips lines without a word
#' @inheritParams parse_table
#' @param layout List, from `find_layout()`.
#' @noRd
parse_rows <- function(lines, layout, role, source) {
  if (length(lines) == 0) abort_file(source, "It has a header, but no rows.")
  # fread() is only ever given this path, which is neither command nor URL.
  path <- local_scratch(source, \(x) writeLines(lines, x, useBytes = TRUE))
  as_text <- which(layout$verbatim | role == "labels")
  size <- c(length(lines), layout$width)
  objection <- first_objection(table <- data.table::fread(
    file = path, sep = layout$sep, dec = layout$dec, header = FALSE, skip = 0,
    colClasses = list(character = as_text), integer64 = "character",
    na.strings = c("NA", if (role != "labels") ""), keepLeadingZeros = TRUE,
    logical01 = FALSE, encoding = "UTF-8", data.table = FALSE,
    showProgress = FALSE, verbose = FALSE, nThread = 1
  ))
  if (!is.null(objection) || any(dim(table) != size)) {
    abort_uneven(lines, layout, source)
  }
  text <- which(vapply(table, is.character, NA))
  table[text] <- lapply(table[text], restore_column)
  table
}

#' Make numbers of text if that loses nothing: not of 007, nor of 16 digits
#' @param x Character vector.
#' @noRd
restore_column <- function(x) {
  if (all(is.na(x) | is_like(x, "^(0|-?[1-9][0-9]{0,14})$"))) {
    return(as.double(x))
  }
  # fread() keeps the doubled quotes that stand for one, and quoted spaces.
  trimws(gsub("\"\"", "\"", x, fixed = TRUE), whitespace = "[\\h]")
}

#' Refuse the first line that has too few or too many fields
#' @inheritParams parse_rows
#' @noRd
abort_uneven <- function(lines, layout, source) {
  text <- withr::local_connection(textConnection(gsub("\n", " ", lines)))
  widths <- suppressWarnings(
    utils::count.fields(text, sub(" ", "", layout$sep), "\"", comment.char = "")
  )
  i <- match(FALSE, widths[seq_along(lines)] %in% layout$width)
  if (is.na(widths[i])) {
    abort_file(source, "Its quotation marks do not enclose whole fields.")
  }
  abort_file(
    source, "Line {names(lines)[[i]]} has {count_of(widths[[i]], 'field')},
    where others have {layout$width}: {quote_line(lines[[i]])}.",
    "Each point needs one whole line. Is this a note, or is the file cut short?"
  )
}

#' @param line String, of which the start is quoted.
#' @noRd
quote_line <- function(line) {
  quote_text(paste0(substr(line, 1, 50), if (nchar(line) > 50) "..."))
}
