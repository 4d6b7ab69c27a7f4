# Telling labels, which may be left out of a table, from numbers that were read
# as text, which may not.

#' Refuse columns that are taken but hold no numbers, and numbers that are lost
#' @inheritParams doubtful_columns
#' @noRd
check_taken <- function(table, taken) {
  # Beside a series or a choice, no other column could have been a coordinate.
  stem <- names(Filter(function(j) setequal(j, taken), table$series))
  closed <- !is.null(table$choice) || any(if (table$role == "map") {
    length(stem) > 0 && !all(is_like(names(table$columns), made_up_header))
  } else {
    is_like(stem, component_stem)
  })
  text <- which(table$kinds == "text")
  for (i in text[text %in% taken | !closed]) {
    check_text_column(table, i, i %in% taken)
  }
  lost <- taken[table$kinds[taken] %in% c("text", "other", "empty")]
  names <- names(table$columns)[if (length(taken) == 0) TRUE else lost]
  abort_if(
    length(names) > 0, "type",
    "There are no coordinates in {cli::qty(length(names))}column{?s}
     {list_names(names)} of {table$label}. In a file, check the separator, the
     decimal mark and the header's line."
  )
}

#' Refuse a text column that holds numbers
#' @inheritParams check_taken
#' @param i Whole number: a character or factor column.
#' @param taken Flag: is it meant as a coordinate?
#' @noRd
check_text_column <- function(table, i, taken) {
  column <- table$columns[[i]]
  rows <- seq(1, length(column), length.out = min(length(column), 1000))
  if (!resembles_numbers(as_ascii(column[round(rows)]))) {
    return(invisible())
  }
  text <- as_ascii(column)
  filled <- !is_blank(text)
  # Identifiers made of digits have leading zeros, one width or a telling name.
  name <- names(table$columns)[[i]]
  digits <- all(is_like(text, "^[0-9]+$")) && i %in% table$keys
  marked <- any(
    is_like(name, blank_header), is_like(text, "^0."), counts_rows(text),
    i == 1 & all(nchar(text) == nchar(text[[1]]))
  )
  square <- all(text %in% names(table$columns))
  ids <- any(digits & marked, square, is_like(name, id_header))
  numbers <- table$columns[table$numeric]
  classes <- holds_classes(text[filled], is.factor(column), numbers)
  if (taken || !(ids || classes)) {
    # Show the oddest value: a word, or else one with the rarer decimal mark.
    rarer <- is_like(text, if (mean(is_like(text, ",")) > 0.5) "[.]" else ",")
    words <- filled & !is_number_field(text)
    row <- c(which(words), which(rarer), which(filled))[[1]]
    abort_embedqc(
      "text_numbers",
      "Column {describe_index(i, names(table$columns))} of {table$label} holds
       numbers as text, such as {list_names(column[row])} in row {row}.",
      i = advice(
        "For a coordinate, check the file's separator, decimal mark
         ({.fn read.csv2}) and {.arg na.strings}, or apply
         {.fn as.character} and {.fn as.numeric}. Remove any other column;
         labels may stay as a {.fn factor}.",
        "For a coordinate, write plain numbers. Leave out any other column by
         naming the rest in --{table$role}-columns."
      )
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
#' @param numbers List: the numeric columns.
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
