# How a text table is divided into fields, judged from a sample of its lines.

#' @inheritParams parse_table
#' @return A list of `sep`, `dec`, `width`, `keyed` (can the first column name
#'   the rows?) and, with a flag for each column, `filled`, `numeric`,
#'   `fractional` (mostly with decimals) and `verbatim` (to be kept as text).
#' @noRd
find_layout <- function(lines, role, source) {
  sample <- lines[unique(round(seq(1, length(lines), length.out = 50)))]
  # The first is in no text, and stands for a single column.
  separators <- c("\037", "\t", ";", ",", "|", " ")
  splits <- lapply(separators, split_sample, lines = sample)
  best <- which.max(unlist(Map(split_merit, splits, separators, role)))
  cells <- splits[[best]]
  number <- is_number_field(cells)
  numeric <- colSums(number) >= pmax(1, colSums(is_word_field(cells)))
  decimals <- colSums(number & is_like(cells, "[.,]"))
  fractional <- numeric & decimals > colSums(number) / 2
  # Whether fread() converts dates and times depends on its version.
  fragile <- is_like(cells, "^[0-9]{16,}$|^[0-9]+-[0-9]+-[0-9]")
  values <- if (role != "labels") cells[, numeric][number[, numeric]]
  list(
    sep = separators[[best]], width = ncol(cells), numeric = numeric,
    dec = find_decimal_mark(values, separators[[best]], source),
    keyed = !anyDuplicated(cells[, 1]) && !fractional[[1]],
    filled = colSums(cells != "") > 0, fractional = fractional,
    verbatim = colSums(fragile) > 0 & decimals == 0
  )
}

#' @param line String.
#' @param sep String: one character. A space stands for any run of them.
#' @return Character vector: the fields, without quotes and outer spaces.
#' @noRd
split_line <- function(line, sep) {
  trimws(suppressWarnings(scan(
    text = line, what = "", sep = sub(" ", "", sep), quote = "\"", quiet = TRUE,
    na.strings = character(), strip.white = TRUE, blank.lines.skip = FALSE
  )))
}

#' A character matrix of those lines that have the commonest width
#' @noRd
split_sample <- function(lines, sep) {
  fields <- lapply(lines, split_line, sep)
  widths <- lengths(fields)
  # Titles come first, so of equally common widths the last one counts.
  seen <- unique(rev(widths))
  width <- seen[[which.max(tabulate(match(widths, seen)))]]
  unname(do.call(rbind, fields[widths == width]))
}

#' How well does a separator divide the lines? 0 if not at all
#'
#' Tabs are hardly ever text. Of the rest, the right one leaves the most digits
#' in whole fields, as in `1,5;2,5`. Labels may have spaces, and no numbers.
#'
#' @param cells Character matrix, from `split_sample()`.
#' @noRd
split_merit <- function(cells, sep, role) {
  if (ncol(cells) == 1 || sep == "\t") {
    if (ncol(cells) == 1) 0 else Inf
  } else if (role != "labels") {
    1 + sum(nchar(cells[is_number_field(cells)]))
  } else {
    as.double(sep != " " || !anyDuplicated(cells[, -ncol(cells)]))
  }
}

#' @param numbers `NULL` or a character vector: a sample of the numbers.
#' @noRd
find_decimal_mark <- function(numbers, sep, source) {
  commas <- grep(",", numbers, fixed = TRUE, value = TRUE)
  if (sep == "," || length(commas) <= sum(grepl(".", numbers, fixed = TRUE))) {
    return(".")
  }
  abort_file_if(
    all(grepl("^[-+]?[1-9][0-9]{0,2},[0-9]{3}$", commas)), source,
    "The comma in {quote_text(commas[1])} may mark decimals or thousands.",
    "Save the numbers with a decimal point and no other mark.",
    kind = "file_ambiguous"
  )
  ","
}

#' Tests of fields. A word could name a column
#' @param x Character vector or matrix.
#' @noRd
is_number_field <- function(x) {
  number <- "[-+]?([0-9]+([.,][0-9]+|[.])?|[.][0-9]+)(e[-+]?[0-9]+)?"
  is_like(x, paste0("(?i)^(", number, "|true|false)$"))
}

is_word_field <- function(x) {
  missing <- "^([-+]?(nan|inf(inity)?)|#?n/?a|#[a-z/0]+[!?]|null|none|[-.?]*)$"
  !is_number_field(x) & !is_like(x, paste0("(?i)", missing)) & !is.na(x)
}
