# Telling labels, which may be left out of a table, from numbers that were read
# as text, which may not.

#' Refuse a text column that holds numbers
#' @param columns Named list: the columns of a data frame.
#' @param i Whole number: a character or factor column.
#' @param leading Flag: does it stand where row names do?
#' @param label String: what messages call the table.
#' @param call Environment.
#' @noRd
check_text_column <- function(columns, i, leading, label, call) {
  column <- columns[[i]]
  rows <- seq(1, length(column), length.out = min(length(column), 1000))
  glance <- as_ascii(column[round(rows)])
  glance <- glance[!is_blank(glance)]
  numbers <- is_number_text(glance)
  # Labels are often whole numbers, but hardly ever decimals.
  decimals <- numbers & grepl("[0-9][.,][0-9]", glance)
  if (!any(numbers) || (mean(numbers) < 0.5 && mean(decimals) < 0.1)) {
    return(invisible())
  }
  text <- as_ascii(column)
  if (holds_classes(text[!is_blank(text)], is.factor(column)) ||
    (leading && holds_digit_ids(text, names(columns)[[i]]))) {
    return(invisible())
  }
  unread <- which(!is_blank(text) & !reads_as_number(text))
  row <- c(unread, which(!is_blank(text)))[[1]]
  abort_embedqc(
    c(
      "Column {describe_index(i, names(columns))} of {label} holds numbers as
       text, such as {list_names(column[row])} in row {row}.",
      i = if (length(unread) > 0) {
        "Coordinates must be plain numbers. If they come from a file, check the
         separator, the decimal mark ({.fn read.csv2}) and {.arg na.strings}."
      } else {
        "For a coordinate, apply {.fn as.character} and {.fn as.numeric}."
      },
      i = "Remove any other column, or make labels a {.fn factor}."
    ),
    "text_numbers", call
  )
}

#' Trim text, and write "?" for each run of other characters than ASCII's
#' @param x Character vector or factor, in any encoding or a wrong one.
#' @noRd
as_ascii <- function(x) {
  trimws(gsub("[^\t -~]+", "?", as.character(x), perl = TRUE, useBytes = TRUE))
}

#' Is it a number as people write them, or several that a separator left joined?
#' @param x Character vector from `as_ascii()`.
#' @noRd
is_number_text <- function(x) {
  before <- "^[-+(<>~'=\"$? ]*([A-Z]{3} )?"
  number <- "(\\d+((,\\d\\d)*[ ,.'?]\\d{3})*([.,]\\d*)?|[.,]\\d+)"
  # "24h" is likely a label; "24 h" and "2.5cm" are likely measurements.
  unit <- "( [A-Za-z?/]{1,5}|(?<=[.,]\\d|[.,]\\d\\d)[A-Za-z?]{1,3})?"
  one <- paste0(before, number, "([eEdD][-+]?\\d+)?", unit, "[-%)\"$?* ]*$")
  several <- "(^|[;\t|])-?[0-9.,]+[;\t|]-?\\d|\\d[.]\\d+[ ,]+-?\\d+[.]"
  grepl(one, x, perl = TRUE) | grepl(several, x, perl = TRUE)
}

#' Do a column's numbers stand for classes, such as clusters or doses?
#' @param text Character vector from `as_ascii()`, without blanks.
#' @param is_factor Flag: was the column a factor?
#' @noRd
holds_classes <- function(text, is_factor) {
  values <- unique(text)
  whole <- grepl("^-?[0-9]+( [A-Za-z]+)?$", values)
  few <- length(values) <= length(text) / 2
  simple <- few && all(whole | grepl("^[A-Za-z]", values))
  if (!is_factor) {
    # One word among numbers is more likely a missing value than a class.
    words <- sum(!reads_as_number(values))
    return(simple && words != 1 && (words > 1 || length(values) <= 100))
  }
  # `stringsAsFactors = TRUE` also makes factors of measurements, if they have
  # decimal commas or one stray value.
  faulty <- sum(!reads_as_number(text)) == 1 ||
    any(grepl("^[-+]?[0-9.]+,[0-9]+$", values))
  all(whole) ||
    (!faulty && (simple || length(values) <= min(50, length(text) / 4)))
}

#' Are these identifiers made of digits, such as "007"?
#' @param text Character vector from `as_ascii()`.
#' @param name String: the column's name.
#' @noRd
holds_digit_ids <- function(text, name) {
  all(grepl("^[0-9]+$", text)) && !anyDuplicated(text) &&
    (any(grepl("^0.", text)) || counts_rows(text) || is_id_header(name) ||
      is_blank_header(name) || length(unique(nchar(text))) == 1)
}
