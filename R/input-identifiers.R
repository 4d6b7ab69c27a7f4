# Numeric columns that are not coordinates. Read as one, a column of identifiers
# would outweigh the real ones in every distance.

# What read.csv(), readr, fread() and pandas call a column without a header.
pandas_header <- "^Unnamed(: |[.][.])0([.][0-9]+)?$"
blank_header <- paste0("^(V1|[.]{3}[0-9]+|X([.][0-9]+)?)?$|", pandas_header)
# Names that say that a column identifies points or groups of them.
id_header <- paste0(
  "(?i)^(index|idx|rn|row.?(id|names?|num(ber)?)|[FI]ID|labels?|class)$",
  "|^(leiden|louvain)$|(^|[._ ])(id|clusters?)$|(?-i)[a-z]I[Dd]$"
)

#' Find the row numbers that write.csv() or pandas added, a column at each save
#' @param columns Named list: the columns of a data frame.
#' @param numeric Logical vector: which of them hold numbers?
#' @return Their positions.
#' @noRd
find_saved_numbers <- function(columns, numeric) {
  is_saved <- function(i) {
    x <- columns[[i]]
    names <- names(columns)[i + 0:1]
    if (sum(numeric) - i < 2 || !may_be_saved_numbering(x, names)) {
      all(is_like(names[[1]], blank_header), is.null(dim(x))) && counts_rows(x)
    } else if (is_like(names[[1]], "^[XV]")) {
      # People call a coordinate X or V1, so those need the strongest evidence.
      is_whole(x) && !anyDuplicated(x)
    } else {
      # Resampling repeats some numbers, and stacking tables starts them again.
      mean(duplicated(x)) < 0.5 || mean(diff(x) > 0) > 0.75
    }
  }
  is_kept <- function(i) i >= sum(numeric) || !numeric[[i]] || !is_saved(i)
  i <- Position(is_kept, seq_along(columns))
  union(seq_len(i - 1), which(numeric & is_like(names(columns), pandas_header)))
}

#' @param x Plain vector or matrix of numbers: a leading column.
#' @param names Character vector: its name and the next column's.
#' @noRd
may_be_saved_numbering <- function(x, names) {
  series <- "^(X [YZ]|V1 V([2-9]|[1-9][0-9]+)|X.1 X.2|[.]{3}\\d [.]{3}\\d| )$"
  placed <- is_like(names[[1]], blank_header) & is.numeric(x) &
    is.null(dim(x)) & !is_like(paste(names[[1]], names[[2]]), series)
  # R numbers a row that was drawn twice 7 and 7.1.
  placed && isTRUE(all(x >= 0)) && mean(trunc(x) %in% x) > 0.5
}

#' Find the leading columns of a table that look like identifiers
#'
#' These are whole numbers, up to the last column in which all differ, with at
#' least two columns after it and fractions in all of those.
#'
#' @param x Plain matrix of numbers.
#' @param before Whole number: how many columns came before one of unique text.
#' @return Their positions.
#' @noRd
find_leading_ids <- function(x, before = 0) {
  # The two ends rule out nearly every matrix, so that few columns are copied.
  possible <- is_whole(x[, 1]) && !is_whole(x[, ncol(x)])
  whole <- if (possible) Filter(function(j) is_whole(x[, j]), seq_len(ncol(x)))
  leading <- all(whole == seq_along(whole)) && ncol(x) - length(whole) >= 2
  ends_ids <- function(j) j == before || !anyDuplicated(x[, j])
  seq_len(max(0, if (leading) Filter(ends_ids, whole)))
}

#' Let the columns that hold the other side's identifiers name the rows instead
#' @param space,other Spaces from `read_space()`.
#' @noRd
name_by_column <- function(space, other) {
  # A guess must leave both sides two columns.
  guessed <- if (isTRUE(min(space$dims, other$dims) > 2)) rev(other$ids)
  keys <- unique(c(other$keys, lapply(guessed, function(j) other$values[, j])))
  named <- find_id_columns(space, other$names)
  found <- unique(c(
    unlist(lapply(keys, find_id_columns, space = space)),
    Filter(function(j) !may_be_ranking(space$values[, j], space, other), named)
  ))
  leading <- any(found %in% space$ids)
  out <- sort(union(found, if (leading) space$ids))
  if (length(out) %in% c(0, space$dims)) {
    return(space)
  }
  ids <- number_text(space$values[, found[[1]]])
  # Points may be named after a coordinate, or numbered like a count of days.
  measured <- space$dims - length(out) < 2 | (space$numbered & !leading)
  if (measured && identical(ids, space$names)) {
    return(space)
  }
  inform_embedqc(
    "Left out {cli::qty(length(out))}column{?s}
     {describe_index(out, colnames(space$values))} of {space$label}:
     the other input has the same identifiers, so they name the rows.",
    "columns"
  )
  space$keys <- c(list(ids), space$keys)
  if (!anyNA(as_number(space$names))) {
    space["names"] <- list(kept_names(ids))
  }
  space$values <- space$values[, -out, drop = FALSE]
  space$dims <- ncol(space$values)
  space$ids <- NULL
  space
}

#' Does a column match the row numbers left by a sort only as any ranking would?
#' @param x Numeric vector: a column of `space` that holds the names of `other`.
#' @inheritParams name_by_column
#' @noRd
may_be_ranking <- function(x, space, other) {
  repeats <- function(side) identical(number_text(x), side$names)
  is_numbering(x) && if (space$is_map) {
    other$numbered && (space$dims < 3 || counts_rows(x))
  } else {
    is_numbering(space$names) && !repeats(space) && !repeats(other)
  }
}

#' The columns that hold these identifiers, or the like of more or fewer points
#' @param space A space.
#' @param ids `NULL`, or a character or numeric vector.
#' @noRd
find_id_columns <- function(space, ids) {
  x <- space$values
  if (space$kind != "dense" || is.na(as_number(ids[1])[1])) {
    return(integer())
  }
  ids <- as_number(ids)
  holds_ids <- function(j) {
    !anyNA(x[, j]) && !anyDuplicated(x[, j]) &&
      sum(x[, j] %in% ids) == min(nrow(x), length(ids))
  }
  # One row rules out nearly every column, so that few are read in full.
  Filter(holds_ids, which(x[1, ] %in% ids | nrow(x) > length(ids)))
}

#' Warn of the columns that remain although they look like identifiers
#' @param space A space from `read_space()`.
#' @param call Environment.
#' @noRd
warn_kept_columns <- function(space, call) {
  x <- space$values
  names <- colnames(x)
  if (space$kind != "dense" || length(names) < 2) {
    return(invisible())
  }
  # cbind(1:n, y) leaves an empty name without any file being involved.
  named <- !is_blank(names)
  # The sum rules out nearly every column, so that few are copied.
  numbers <- which(named & colSums(x) %in% choose(nrow(x) + 0:1, 2))
  # Data may hold large counts, but a map's axes are all of one kind.
  is_id <- function(j) is_whole(x[, j]) && is_nearly_unique(x[, j])
  distinct <- if (space$is_map) Filter(is_id, which(named))
  kept <- sort(unique(c(
    space$ids, if (named[[1]]) find_leading_ids(x),
    find_id_columns(space, space$names), which(is_like(names, pandas_header)),
    if (named[[1]] && may_be_saved_numbering(x[, 1], names)) 1,
    if (ncol(x) - length(distinct) >= 2) distinct,
    Filter(function(j) counts_rows(x[, j]), numbers),
    Filter(function(j) is_whole(x[, j]), which(is_like(names, id_header)))
  )))
  if (length(kept) > 0) {
    warn_embedqc(
      "In {space$label}, {cli::qty(length(kept))}column{?s}
       {describe_index(kept, names)} may hold identifiers, row numbers or
       classes, which can outweigh all coordinates. Remove what is not a
       measurement, and give identifiers as row names.",
      "kept_column", call
    )
  }
}

#' @param x Plain vector or matrix of numbers.
#' @noRd
is_whole <- function(x) {
  isTRUE(x[1] == trunc(x[1]) && all(x == trunc(x)))
}
