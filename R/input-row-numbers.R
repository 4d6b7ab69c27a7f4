# Numeric columns that are not coordinates. Read as one, a column of row numbers
# would outweigh the real ones in every distance.

#' Is this what read.csv(), readr, fread() or pandas calls an empty header?
#' @param name String.
#' @noRd
is_blank_header <- function(name) {
  pattern <- "^(V1|\\.{3}[0-9]+|(X|Unnamed(: |\\.\\.)0)(\\.[0-9]+)?)?$"
  grepl(pattern, name, useBytes = TRUE)
}

#' Could these be the row numbers of a table, sorted or subsetted?
#' @param x Plain vector or matrix of numbers.
#' @noRd
holds_row_numbers <- function(x) {
  is.numeric(x) && is.null(dim(x)) && !anyNA(x) &&
    all(x >= 0 & x <= .Machine$integer.max & x == trunc(x)) && !anyDuplicated(x)
}

#' Find the leading columns that write.csv() or pandas added, one at each save
#' @param columns Named list: the columns of a data frame.
#' @param numeric Logical vector: which of them hold numbers?
#' @return Their numbers. At least one numeric column is not among them.
#' @noRd
find_index_columns <- function(columns, numeric) {
  count <- 0
  while (count + 1 < sum(numeric) && numeric[[count + 1]]) {
    rest <- names(columns)[seq(count + 1, length(columns))]
    x <- columns[[count + 1]]
    is_index <- is_blank_header(rest[[1]]) && holds_row_numbers(x) &&
      (counts_rows(x) || !starts_series(rest))
    if (!is_index) {
      break
    }
    count <- count + 1
  }
  seq_len(count)
}

#' Is the first name one of a series, as in X, Y or V1, V2?
#' @param names Character vector of at least two column names.
#' @noRd
starts_series <- function(names) {
  following <- c(V1 = "V2", X.1 = "X.2", ...1 = "...2", ...2 = "...3")
  (names[[1]] == "X" && all(names %in% c("X", "Y", "Z"))) ||
    names[[2]] %in% c(following[names[[1]]], if (names[[1]] == "") "")
}

#' @param x Plain matrix of numbers.
#' @param label String.
#' @param call Environment.
#' @noRd
warn_row_numbers <- function(x, label, call) {
  name <- colnames(x)[1]
  # cbind(1:n, y) leaves an empty name without any file being involved.
  suspect <- ncol(x) > 1 && isTRUE(nzchar(name)) && is_blank_header(name)
  if (!suspect || !holds_row_numbers(x[, 1])) {
    return(invisible())
  }
  if (counts_rows(x[, 1]) || !starts_series(colnames(x))) {
    warn_kept_column(name, "row numbers", label, call)
  }
}

#' Warn of numeric columns whose names and values are those of ids or classes
#' @param columns Named list of plain vectors and matrices of numbers.
#' @param label String.
#' @param call Environment.
#' @noRd
warn_annotation_columns <- function(columns, label, call) {
  if (length(columns) < 2) {
    return(invisible())
  }
  for (i in which(is_id_header(names(columns)))) {
    if (holds_row_numbers(columns[[i]])) {
      warn_kept_column(names(columns)[[i]], "row numbers", label, call)
    }
  }
  classes <- "^(label|class|leiden|louvain|(.*[._ ])?cluster)s?$"
  for (i in grep(classes, names(columns), TRUE, useBytes = TRUE)) {
    if (isTRUE(all(columns[[i]] %% 1 == 0))) {
      warn_kept_column(names(columns)[[i]], "class numbers", label, call)
    }
  }
}

#' @param name Character vector of column names.
#' @noRd
is_id_header <- function(name) {
  pattern <- "(?i:^(index|idx|rn|row.?(id|names?|num(ber)?))$|(^|[._ ])id$)"
  grepl(paste0(pattern, "|[a-z]I[Dd]$"), name, perl = TRUE, useBytes = TRUE)
}

#' @param name,label Strings.
#' @param content String: what the column seems to hold.
#' @param call Environment.
#' @noRd
warn_kept_column <- function(name, content, label, call) {
  warn_embedqc(
    c(
      "Column {list_names(name)} of {label} looks like {content}, but counts
       as a coordinate and may outweigh the others.",
      i = "Remove it or, if it is a measurement, rename it."
    ),
    "kept_column", call
  )
}
