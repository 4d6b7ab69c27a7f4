# How a text table is divided into fields, judged from a sample of its lines.

#' @param text List of `lines`, none blank, and their `numbers` in the file.
#' @param role String, as for `read_if_path()`.
#' @param source A source.
#' @return A list of `sep`, `dec`, `width` (the number of fields), `cells` (a
#'   character matrix of sampled rows) and, with a flag for each column,
#'   `numeric`, `fractional` (do most of them have decimals?) and `verbatim`
#'   (must it be kept as text?).
#' @noRd
find_layout <- function(text, role, source) {
  count <- length(text$lines)
  sample <- text$lines[unique(round(seq(1, count, length.out = 50)))]
  separators <- c("\t", ";", ",", "|", " ")
  splits <- lapply(separators, split_sample, lines = sample)
  merits <- unlist(Map(split_merit, splits, separators, role))
  if (all(merits == 0)) {
    # fread() takes a line break as the separator of a single column.
    sep <- "\n"
    cells <- split_sample(sample, sep)
  } else {
    sep <- separators[[which.max(merits)]]
    cells <- splits[[which.max(merits)]]
  }
  numbers <- colSums(is_number_field(cells))
  numeric <- numbers > 0 & numbers >= colSums(is_word_field(cells))
  decimals <- colSums(is_number_field(cells) & matches_field(cells, "[.,]"))
  long <- matches_field(cells, "^[0-9]{16,}$")
  # Whether fread() converts dates and times depends on its version.
  dated <- matches_field(cells, "^[0-9]+-[0-9]+-[0-9]")
  list(
    sep = sep, width = ncol(cells), cells = cells, numeric = numeric,
    dec = find_decimal_mark(cells[, numeric], sep, role, source),
    fractional = numeric & decimals > numbers / 2,
    verbatim = colSums(long | dated) > 0 & decimals == 0
  )
}

#' @param line String.
#' @param sep String: one character. A space stands for any run of them.
#' @return Character vector: the fields, without quotes and outer spaces.
#' @noRd
split_line <- function(line, sep) {
  # An unclosed quotation is reported later, with the number of its line.
  fields <- suppressWarnings(scan(
    text = line, what = "", sep = sub(" ", "", sep), quote = "\"",
    na.strings = character(), strip.white = TRUE, blank.lines.skip = FALSE,
    quiet = TRUE
  ))
  trimws(fields)
}

#' @param lines Character vector.
#' @param sep String.
#' @return A character matrix of those lines that have the commonest width.
#' @noRd
split_sample <- function(lines, sep) {
  fields <- lapply(lines, split_line, sep)
  widths <- lengths(fields)
  # Titles come first, so of equally common widths the last one counts.
  seen <- unique(rev(widths))
  width <- seen[[which.max(tabulate(match(widths, seen)))]]
  do.call(rbind, fields[widths == width])
}

#' How well does a separator divide the lines?
#'
#' The right one leaves the most digits in whole fields: `1,5;2,5` has one good
#' reading. Labels may have no numbers, and may well have spaces.
#'
#' @param cells Character matrix, from `split_sample()`.
#' @param sep,role Strings.
#' @return A number; 0 if `sep` is no separator.
#' @noRd
split_merit <- function(cells, sep, role) {
  if (ncol(cells) == 1) {
    0
  } else if (role != "labels") {
    1 + sum(nchar(cells[is_number_field(cells)]))
  } else {
    as.double(sep != " " || !anyDuplicated(cells[, -ncol(cells)]))
  }
}

#' @param fields Character vector or matrix: a sample of the numeric columns.
#' @param sep,role Strings.
#' @param source A source.
#' @noRd
find_decimal_mark <- function(fields, sep, role, source) {
  numbers <- fields[is_number_field(fields)]
  commas <- grep(",", numbers, fixed = TRUE, value = TRUE)
  points <- grep(".", numbers, fixed = TRUE, value = TRUE)
  if (sep == "," || role == "labels" || length(commas) <= length(points)) {
    return(".")
  }
  if (all(grepl("^[-+]?[1-9][0-9]{0,2},[0-9]{3}$", commas))) {
    abort_file(
      source,
      c(
        "The comma in {list_names(commas[1])} may mark decimals or thousands.",
        "Save the numbers with a decimal point, and no mark for thousands."
      ),
      "file_ambiguous"
    )
  }
  ","
}

#' Tests of fields, which keep the shape of `x`
#' @param x Character vector or matrix.
#' @param pattern String: a regular expression.
#' @noRd
matches_field <- function(x, pattern) {
  structure(grepl(pattern, x, ignore.case = TRUE, perl = TRUE), dim = dim(x))
}

#' @rdname matches_field
#' @noRd
is_number_field <- function(x) {
  matches_field(x, "^[-+]?([0-9]+([.,][0-9]+|[.])?|[.][0-9]+)(e[-+]?[0-9]+)?$")
}

#' @rdname matches_field
#' @noRd
is_whole_field <- function(x) {
  matches_field(x, "^[0-9]+$")
}

#' A word could name a column: it is neither a number nor a missing value
#' @rdname matches_field
#' @noRd
is_word_field <- function(x) {
  missing <- "^([-+]?(nan|inf(inity)?)|#?n/?a|#[a-z/0]+[!?]|null|none|[-.?]*)$"
  !is_number_field(x) & !matches_field(x, missing)
}
