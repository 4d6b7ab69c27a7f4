# Numeric columns that are not coordinates. Read as one, a column of row numbers
# would outweigh the real ones in every distance.

#' Is this what read.csv(), readr, fread() or pandas calls an empty header?
#' @param name String.
#' @noRd
is_blank_header <- function(name) {
  pattern <- "^(V1|\\.{3}[0-9]+|X(\\.[0-9]+)?)?$"
  grepl(pattern, name, useBytes = TRUE) || is_pandas_header(name)
}

#' Is this what pandas calls its saved index?
#' @param name Character vector.
#' @noRd
is_pandas_header <- function(name) {
  grepl("^Unnamed(: |\\.\\.)0(\\.[0-9]+)?$", name, useBytes = TRUE)
}

#' @param x Plain vector or matrix of numbers.
#' @noRd
is_whole <- function(x) {
  isTRUE(all(x == trunc(x)))
}

#' Could these be the row numbers of a table, sorted or subsetted?
#' @param x Plain vector or matrix of numbers.
#' @noRd
holds_row_numbers <- function(x) {
  resembles_row_numbers(x) && is_whole(x) && !anyDuplicated(x)
}

#' Could they be those of stacked tables, or of a resampled one (7, 7.1)?
#' @param x Plain vector or matrix of numbers.
#' @noRd
resembles_row_numbers <- function(x) {
  is.numeric(x) && is.null(dim(x)) && !anyNA(x) && all(x >= 0) &&
    mean(trunc(x) %in% x) > 0.5
}

#' Find the columns that write.csv() or pandas added, one at each save
#' @param columns Named list: the columns of a data frame.
#' @param numeric Logical vector: which of them hold numbers?
#' @return Their numbers.
#' @noRd
find_index_columns <- function(columns, numeric) {
  count <- 0
  while (count + 1 < sum(numeric) && numeric[[count + 1]]) {
    if (!is_index_column(columns[[count + 1]], names(columns)[count + 1:2])) {
      break
    }
    count <- count + 1
  }
  union(seq_len(count), which(numeric & is_pandas_header(names(columns))))
}

#' @param x Plain vector or matrix of numbers: a leading column.
#' @param names Character vector: its name and the next column's.
#' @noRd
is_index_column <- function(x, names) {
  if (!is_blank_header(names[[1]]) || !is.null(dim(x))) {
    return(FALSE)
  }
  if (starts_series(names)) {
    return(counts_rows(x))
  }
  # People call a coordinate X or V1, but never one of these.
  names[[1]] %in% c("", "...1") || is_pandas_header(names[[1]]) ||
    holds_row_numbers(x)
}

#' Is the first name one of a series, as in X, Y or V1, V2?
#' @param names Character vector of at least two column names.
#' @noRd
starts_series <- function(names) {
  firsts <- c("X", "X", "V1", "X.1", "...1", "...2", "")
  seconds <- c("Y", "Z", "V2", "X.2", "...2", "...3", "")
  names[[2]] %in% seconds[firsts %in% names[[1]]]
}

#' Warn of named columns that seem to number the rows, or groups of them
#' @param x Plain matrix of numbers.
#' @param label String.
#' @param call Environment.
#' @noRd
warn_row_numbers <- function(x, label, call) {
  names <- colnames(x)
  if (length(names) < 2 || nrow(x) < 3) {
    return(invisible())
  }
  # Two rows rule out nearly every column, so that few are read in full.
  spans_rows <- x[nrow(x), ] == nrow(x) - (x[1, ] == 0) & x[1, ] %in% 0:1
  # cbind(1:n, y) leaves an empty name without any file being involved.
  named <- !names %in% c("", NA)
  suspects <- c(
    if (named[[1]] && is_doubtful_index(x[, 1], names)) 1,
    which(is_pandas_header(names)),
    Filter(function(i) counts_rows(x[, i]), which(named & spans_rows))
  )
  ids <- Filter(function(i) is_whole(x[, i]), which(is_id_header(names)))
  for (name in unique(names[c(suspects, ids)])) {
    repeats <- !name %in% names[suspects] && anyDuplicated(x[, name])
    content <- if (repeats) "identifiers" else "row numbers"
    warn_kept_column(name, content, label, call)
  }
}

#' @param x Vector of numbers: the first column.
#' @param names Character vector of at least two column names.
#' @noRd
is_doubtful_index <- function(x, names) {
  is_blank_header(names[[1]]) && !starts_series(names) &&
    resembles_row_numbers(x)
}

#' Warn of numeric columns whose names and values are those of classes
#' @param columns Named list of plain vectors and matrices of numbers.
#' @param label String.
#' @param call Environment.
#' @noRd
warn_class_columns <- function(columns, label, call) {
  if (length(columns) < 2) {
    return(invisible())
  }
  classes <- "^(label|class|leiden|louvain|(.*[._ ])?cluster)s?$"
  for (i in grep(classes, names(columns), TRUE, useBytes = TRUE)) {
    if (is_whole(columns[[i]])) {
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
      i = "Remove it, unless it is a measurement."
    ),
    "kept_column", call
  )
}
