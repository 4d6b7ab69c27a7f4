# Telling labels, which may be left out of a table, from numbers that were read
# as text, which may not.

#' Refuse a text column that holds numbers
#' @param columns Named list: the columns of a data frame.
#' @param i Whole number: a character or factor column.
#' @param leading Flag: does it stand where row names do?
#' @param numbers List: the numeric columns.
#' @inheritParams as_point_matrix
#' @noRd
check_text_column <- function(columns, i, leading, numbers, label, call) {
  column <- columns[[i]]
  rows <- seq(1, length(column), length.out = min(length(column), 1000))
  if (!resembles_numbers(as_ascii(column[round(rows)]))) {
    return(invisible())
  }
  text <- as_ascii(column)
  filled <- !is_blank(text)
  # Identifiers made of digits have leading zeros, one width or a telling name.
  named <- is_like(names(columns)[[i]], paste0(blank_header, "|", id_header))
  one_width <- all(nchar(text) == nchar(text[[1]]))
  ids <- leading && all(is_like(text, "^[0-9]+$")) && !anyDuplicated(text) &&
    any(named, is_like(text, "^0."), counts_rows(text), one_width)
  if (!ids && !holds_classes(text[filled], is.factor(column), numbers)) {
    row <- c(which(filled & is.na(as_number(text))), which(filled))[[1]]
    abort_embedqc(
      c(
        "Column {describe_index(i, names(columns))} of {label} holds numbers as
         text, such as {list_names(column[row])} in row {row}.",
        i = "For a coordinate, check the file's separator, decimal mark
             ({.fn read.csv2}) and {.arg na.strings}, or apply
             {.fn as.character} and {.fn as.numeric}.",
        i = "Remove any other column.",
        i = if (is.character(column)) "Labels may stay as a {.fn factor}."
      ),
      "text_numbers", call
    )
  }
}

#' Trim text, and write "?" for each run of other characters than ASCII's
#' @param x Character vector or factor, in any encoding or a wrong one.
#' @noRd
as_ascii <- function(x) {
  trimws(gsub("[^\t -~]+", "?", as.character(x), perl = TRUE, useBytes = TRUE))
}

#' Are many of these numbers as people write them, or several left joined?
#' @param x Character vector from `as_ascii()`.
#' @noRd
resembles_numbers <- function(x) {
  x <- x[!is_blank(x)]
  before <- "^[-+(<>~'=\"$? ]*([A-Z]{3} )?"
  number <- "(\\d+((,\\d\\d)*[ ,.'?]\\d{3})*([.,]\\d*)?|[.,]\\d+)"
  # "24h" is likely a label; "24 h" and "2.5cm" are likely measurements.
  unit <- "( [A-Za-z?/]{1,5}|(?<=[.,]\\d|[.,]\\d\\d)[A-Za-z?]{1,3})?"
  one <- paste0(before, number, "([eEdD][-+]?\\d+)?", unit, "[-%)\"$?* ]*$")
  several <- "(^|[;\t|])-?[0-9.,]+[;\t|]-?\\d|\\d[.]\\d+[ ,]+-?\\d+[.]"
  numbers <- is_like(x, one) | is_like(x, several)
  # Labels are often whole numbers, but hardly ever decimals.
  decimals <- numbers & is_like(x, "[0-9][.,][0-9]")
  any(numbers) && (mean(numbers) >= 0.5 || mean(decimals) >= 0.1)
}

#' Do a column's numbers stand for classes, such as clusters or doses?
#' @param text Character vector from `as_ascii()`, without blanks.
#' @param is_factor Flag: was the column a factor?
#' @inheritParams check_text_column
#' @noRd
holds_classes <- function(text, is_factor, numbers) {
  values <- unique(text)
  whole <- grepl("^-?[0-9]+( [A-Za-z]+)?$", values)
  few <- length(values) <= length(text) / 2
  simple <- few && all(whole | grepl("^[A-Za-z]", values))
  words <- text[is.na(as_number(text))]
  if (is_factor) {
    # `stringsAsFactors = TRUE` also makes factors of measurements, if they have
    # decimal commas or one stray value.
    faulty <- length(words) == 1 | any(grepl("^[-+]?[0-9.]+,[0-9]+$", values))
    levels <- simple | length(values) <= min(50, length(text) / 4)
    all(whole) || (levels && !faulty)
  } else if (length(words) > 0) {
    # One word among numbers, or a few stray ones, likely mark missing values.
    simple && length(unique(words)) > 1 && anyDuplicated(words)
  } else {
    # Beside counts, or a single axis, whole numbers are likely one more.
    simple && length(values) <= 100 && sum(!vapply(numbers, is_whole, NA)) >= 2
  }
}
