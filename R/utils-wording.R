# Pieces of sentences, as plain text to interpolate.

#' @param x Character vector.
#' @noRd
quote_text <- function(x) {
  encodeString(as.character(x), quote = "\"")
}

#' Quote the first few of some names
#' @param x Character vector.
#' @param most Whole number: how many to show.
#' @noRd
list_names <- function(x, most = 5) {
  shown <- paste(quote_text(utils::head(x, most)), collapse = ", ")
  if (length(x) <= most) {
    return(shown)
  }
  paste(shown, "and", format_count(length(x) - most), "more")
}

#' @param names `NULL` or a character vector: the names to choose from.
#' @noRd
list_known <- function(names) {
  if (length(names) == 0) "none" else list_names(names, 50)
}

#' Make bullets for cli of sentences whose braces are text
#' @param text Character vector.
#' @param bullet String: the kind of bullet.
#' @noRd
plain_bullets <- function(text, bullet = "i") {
  escaped <- gsub("([{}])", "\\1\\1", text)
  rlang::set_names(escaped, rep(bullet, length(text)))
}

#' Make a bullet of each kind of names
#' @param x Named list of character vectors.
#' @noRd
list_bullets <- function(x) {
  plain_bullets(paste0(names(x), ": ", lapply(x, list_known), "."))
}

#' Write "1 row" or "1,200 rows"
#' @param n Whole number.
#' @param noun String, in the singular.
#' @noRd
count_of <- function(n, noun) {
  paste0(format_count(n), " ", noun, if (n != 1) "s")
}

#' Write column numbers as the command takes them, such as "2:5,7"
#' @param j Vector of whole numbers.
#' @noRd
index_text <- function(j) {
  runs <- split(j, cumsum(c(TRUE, diff(j) != 1)))
  runs <- lapply(runs, function(x) paste(unique(range(x)), collapse = ":"))
  paste(runs, collapse = ",")
}

# The same as R takes them.
index_code <- function(j) sub("(.*,.*)", "c(\\1)", index_text(j))

#' Write the numbers of rows or columns, with their names if those say more
#' @param i Vector of whole numbers.
#' @param names `NULL` or a character vector.
#' @noRd
describe_index <- function(i, names) {
  number <- sprintf("%.0f", i)
  name <- as.character(names)[i]
  named <- paste0(number, " (", quote_text(name), ")")
  toString(ifelse(is_blank(name) | name == number, number, named))
}

#' Which values are missing? read.csv() reads an empty text as "", not as `NA`
#' @param x Vector or factor.
#' @noRd
is_blank <- function(x) {
  if (is.character(x) || is.factor(x)) x %in% c("", NA) else is.na(x)
}

#' @param text Character vector.
#' @noRd
squish <- function(text) gsub("\\s+", " ", text)

capitalize <- function(text) sub("^([a-z])", "\\U\\1", text, perl = TRUE)

#' @param text Character vector of paragraphs.
#' @param ... Passed to `strwrap()`.
#' @noRd
wrap_lines <- function(text, ...) {
  strwrap(text, getOption("width"), ...)
}

#' Names as they stand in a sentence: quoted, unless they are plain numbers
#' @param names A factor.
#' @noRd
quote_groups <- function(names) {
  names <- as.character(names)
  ifelse(grepl("^[0-9]+$", names, useBytes = TRUE), names, quote_text(names))
}

#' Write "a, b and c", or four of them "and 5 more"
#' @param items Character vector. Repeats are written once, but count as more.
#' @noRd
list_some <- function(items) {
  more <- paste(format_count(length(items) - 4), "more")
  items <- unique(items)
  items <- if (length(items) > 5) c(items[1:4], more) else items
  nested <- any(grepl(" and ", items, fixed = TRUE, useBytes = TRUE))
  marks <- if (nested) c("; ", "; and ") else c(", ", " and ")
  first <- paste(utils::head(items, -1), collapse = marks[[1]])
  paste0(first, if (length(items) > 1) marks[[2]], utils::tail(items, 1))
}
