# Telling labels, which may be left out of a table, from numbers that were read
# as text, which may not. Patterns work on bytes, so that a file read in the
# wrong encoding still gets its proper message.

#' Refuse a text column that holds numbers
#' @param columns Named list: the columns of a data frame.
#' @param i Whole number: a character or factor column.
#' @param leading Flag: does it stand where row names do?
#' @param label String.
#' @param call Environment.
#' @noRd
check_text_column <- function(columns, i, leading, label, call) {
  column <- columns[[i]]
  glance <- as_ascii(column[spread_rows(length(column))])
  glance <- glance[!is_missing_mark(glance)]
  numbers <- is_number_text(glance) | is_unsplit_text(glance)
  # Labels are often whole numbers, but hardly ever decimals.
  decimals <- numbers & grepl("[0-9][.,][0-9]", glance)
  if (!any(numbers) || (mean(numbers) < 0.5 && mean(decimals) < 0.1)) {
    return(invisible())
  }
  text <- as_ascii(column)
  if (holds_classes(text, is.factor(column))) {
    return(invisible())
  }
  if (leading && holds_digit_ids(text, names(columns)[[i]])) {
    return(invisible())
  }
  unread <- which(!is.na(text) & !reads_as_number(text))
  row <- c(unread[text[unread] != ""], 1)[[1]]
  abort_embedqc(
    c(
      "Column {describe_index(i, names(columns))} of {label} holds numbers as
       text, such as {list_names(column[row])} in row {row}.",
      i = explain_text_number(text[[row]], row, is.factor(column)),
      i = if (is.factor(column)) {
        "If the column is not a coordinate, remove it."
      } else {
        "If the column holds labels, convert it with {.fn factor} or remove it."
      }
    ),
    "text_numbers", call
  )
}

#' Enough rows to judge a column by, whatever its length
#' @param n Whole number.
#' @noRd
spread_rows <- function(n) {
  round(seq(1, n, length.out = min(n, 1000)))
}

#' Trim text, and write "?" for each run of other characters than ASCII's
#' @param x Character vector or factor.
#' @noRd
as_ascii <- function(x) {
  trimws(gsub("[^\t -~]+", "?", as.character(x), perl = TRUE, useBytes = TRUE))
}

#' @param x Character vector from `as_ascii()`.
#' @noRd
is_missing_mark <- function(x) {
  marks <- c("", "na", "n/a", "n.a.", "nan", "null", "none", "nd", "n.d.")
  is.na(x) | tolower(x) %in% marks | grepl("^([-.?]+|#[A-Z/0]+[!?]?)$", x)
}

#' Is it a number as people and spreadsheets write them?
#' @param x Character vector from `as_ascii()`, in which "?" may stand for a
#'   minus sign, a currency or a narrow space.
#' @noRd
is_number_text <- function(x) {
  before <- "[-+(<>~'=\"$? ]*([A-Z]{3} )?"
  digits <- "(\\d+([ ,.'?]\\d{2,3})*[ ,.'?]\\d{3}|\\d+)"
  number <- sprintf("(%s([.,]\\d*)?|[.,]\\d+)([eEdD][-+]?\\d+)?", digits)
  # "24h" is likely a label; "24 h" and "2.5cm" are likely measurements.
  unit <- "( [A-Za-z?/]{1,5}|(?<=[.,]\\d|[.,]\\d\\d)[A-Za-z?]{1,3})?"
  pattern <- paste0("^", before, number, unit, "[-%)\"$?* ]*$")
  date <- grepl("^\\d{1,4}\\.\\d\\d\\.\\d{2,4}$", x)
  grepl(pattern, x, perl = TRUE) & !date
}

#' Is it several numbers that a wrong separator left in one field?
#' @param x Character vector from `as_ascii()`.
#' @noRd
is_unsplit_text <- function(x) {
  grepl("(^|[;\t|])-?[0-9.,]+[;\t|]-?[0-9]|[0-9]\\.[0-9]+[ ,]+-?[0-9]+\\.", x)
}

#' Do a column's numbers stand for classes, such as clusters or doses?
#' @param text Character vector from `as_ascii()`.
#' @param is_factor Flag: was the column a factor?
#' @noRd
holds_classes <- function(text, is_factor) {
  text <- text[!is.na(text)]
  values <- unique(text)
  whole <- grepl("^-?[0-9]+( [A-Za-z]+)?$", values)
  if (is_factor && all(whole)) {
    return(TRUE)
  }
  # `stringsAsFactors = TRUE` also makes factors of measurements, if they have
  # decimal commas or one stray value, such as a row of units.
  faulty <- sum(!reads_as_number(text)) == 1 ||
    any(grepl("^[-+]?[0-9.]+,[0-9]+$", values))
  if (faulty || length(values) > length(text) / 4) {
    return(FALSE)
  }
  words <- grepl("^[A-Za-z]", values) & !is_missing_mark(values)
  if (is_factor) {
    return(length(values) <= 50 || all(whole | words))
  }
  all(whole | words) && names_classes(text[!reads_as_number(text)])
}

#' Are these several classes, and not a mark for missing values or a unit?
#' @param text Character vector: a column's values other than plain numbers.
#' @noRd
names_classes <- function(text) {
  values <- unique(text)
  one_unit <- length(unique(sub("^-?[0-9]+ ", "", values))) == 1
  anyDuplicated(text) && length(values) > 1 &&
    (!one_unit || length(values) <= 10)
}

#' @param x Character vector from `as_ascii()`.
#' @noRd
reads_as_number <- function(x) {
  !is.na(suppressWarnings(as.numeric(x)))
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

#' Name the likely reason why a value was read as text
#' @param value String from `as_ascii()`.
#' @param row Whole number: its row.
#' @param is_factor Flag: was the column a factor?
#' @return A string in cli's markup.
#' @noRd
explain_text_number <- function(value, row, is_factor) {
  if (reads_as_number(value) || is.na(value)) {
    paste0(
      "Convert it with ", if (is_factor) "{.fn as.character} and then ",
      "{.fn as.numeric}."
    )
  } else if (is_unsplit_text(value)) {
    "The file seems to have another separator: read it with {.fn read.csv2} or
     {.fn read.delim}, or set {.arg sep}."
  } else if (grepl("^[-+]?[0-9.]*,[0-9]+([eE][-+]?[0-9]+)?$", value)) {
    "For decimal commas, read the file with {.fn read.csv2} or
     {.code dec = \",\"}. If commas separate thousands, remove them."
  } else if (is_number_text(value)) {
    "Write plain numbers: without thousands separators or units, and with a
     leading {.code -} if negative."
  } else if (row <= 3) {
    "If that is a row of units or a second header, skip it when reading the
     file. If it marks a missing value, name it in {.arg na.strings}."
  } else {
    "If that marks a missing value, name it in {.arg na.strings} when reading
     the file. Otherwise correct or remove the row."
  }
}
