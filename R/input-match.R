# The one matcher of rows. A `side` and the `data` are spaces, or lists of just
# their `n`, `names`, `keys`, `label` and `bare`.

#' Bring the rows of an embedding into the order of the data's
#' @param space,data Spaces.
#' @param others `NULL` if `space` was made from `data` as they are now, or else
#'   the list of all spaces that are matched to them.
#' @noRd
match_rows <- function(space, data, others = NULL) {
  if (is.null(others) && is.null(space$names) && space$n == data$n) {
    return(space)
  }
  rows <- find_data_rows(space, data, others)
  if (is.null(rows)) {
    return(space)
  } else if (space$metric != "precomputed") {
    space$values <- space$values[rows, , drop = FALSE]
  } else if (length(rows) == space$n) {
    space$rows <- rows
  } else {
    check_allocation(
      8 * space$n^2, paste("Taking some points of", space$label),
      "Compute the distances of the data's points only."
    )
    space$values <- as.matrix(space$values)[rows, rows]
    space$kind <- "matrix"
  }
  space$n <- length(rows)
  space["names"] <- list(space$names[rows])
  space$reordered <- is.unsorted(rows)
  space
}

#' Find the row of `side` for each of the data's, or refuse to
#' @param side,data See above.
#' @param partial Flag: may `side` lack some of the data's rows?
#' @inheritParams match_rows
#' @return Row numbers of `side`, or `NULL` to go by position.
#' @noRd
find_data_rows <- function(side, data, others = NULL, partial = FALSE) {
  pair <- shared_names(row_keys(side), row_keys(data), partial)
  if (is.null(pair$rows) && side$n != data$n) {
    abort_row_counts(side, data)
  } else if (is.null(pair)) {
    return(rows_without_names(side, data, others))
  } else if (identical(pair$names, pair$wanted)) {
    return(NULL)
  } else if (is.null(pair$rows)) {
    abort_unmatched(pair$names, pair$wanted, side, data)
  }
  # A side may have been numbered afresh after the other was sorted.
  numbered <- side$n == data$n && is_numbering(pair$names) &&
    (is.null(side$keys) || is.null(data$keys))
  fitted <- if (numbered) rows_by_fit(side, data, pair$rows)
  if (is.null(fitted)) inform_matched(pair, side, data)
  fitted %||% pair$rows
}

#' @param pair List from `shared_names()`.
#' @inheritParams find_data_rows
#' @noRd
inform_matched <- function(pair, side, data) {
  found <- which(!is.na(pair$rows))
  example <- c(pair$names[[pair$rows[[found[[1]]]]]], pair$wanted[[found[[1]]]])
  extra <- side$n - length(unique(pair$rows[found]))
  inform_embedqc(
    "matched", "Matched {side$label} to the rows of {data$label} by name.",
    i = if (!identical(example[[1]], example[[2]])) {
      "{list_names(example[1])} is taken to be {list_names(example[2])}."
    },
    i = if (extra > 0) {
      "Left out {count_of(extra, 'point')} not found in {data$label}."
    }
  )
}

#' All that could name the rows of a side, the likeliest first
#' @inheritParams find_data_rows
#' @return A list of character vectors.
#' @noRd
row_keys <- function(side) {
  names <- if (!is.null(side$names)) list(side$names)
  # Row numbers change with every merge or save, and barcodes do not.
  numbered <- !anyNA(as_number(side$names))
  keys <- unique(if (numbered) c(side$keys, names) else c(names, side$keys))
  # A saved result may hold names as they were given.
  lapply(keys, repair_text)
}

#' Choose the names that two sides have in common
#' @param keys,data_keys Lists from `row_keys()`.
#' @inheritParams find_data_rows
#' @return `NULL` if there are none. Else a list of `names`, the data's
#'   (`wanted`), and `rows`: `NULL` if they can't be matched.
#' @noRd
shared_names <- function(keys, data_keys, partial) {
  for (wanted in data_keys) {
    for (names in keys) {
      overlap <- any(wanted %in% names)
      rows <- find_respelled(names, wanted, overlap) %||%
        if (partial) find_some(names, wanted, overlap)
      if (any(overlap, !is.null(rows))) {
        return(list(names = names, wanted = wanted, rows = rows))
      }
    }
  }
}

#' @inheritParams find_data_rows
#' @noRd
abort_row_counts <- function(side, data) {
  turned <- c(isTRUE(data$dims == side$n), isTRUE(side$dims == data$n))
  # If both would do, points more likely outnumber columns.
  blame_data <- if (all(turned)) data$n < side$n else turned[[1]]
  abort_embedqc(
    "row_count",
    "The row counts differ: {data$label} has {format_count(data$n)} and
     {side$label} has {format_count(side$n)}.",
    i = if (any(turned)) {
      "Points must be rows, and {if (blame_data) data$label else side$label}
       has as many columns: transpose it{advice(' with `t()`', '')}."
    } else if (side$n == 1) {
      advice(
        "Pass the column itself, not its name.",
        "Give the table's file, and name its column with an option."
      )
    } else {
      "Drop from one the rows that the other lacks, and check that no header
       or total was read as a point, and no point as a header."
    }
  )
}

#' @param names,wanted Character vectors: the names of `side` and of `data`.
#' @inheritParams find_data_rows
#' @noRd
abort_unmatched <- function(names, wanted, side, data) {
  repeated <- unique(c(wanted[duplicated(wanted)], names[duplicated(names)]))
  only <- list(setdiff(wanted, names), setdiff(names, wanted))
  unshared <- sprintf(
    "%s only in %s: %s.", format_count(lengths(only)),
    c(data$label, side$label), vapply(only, list_names, "", 3)
  )
  abort_embedqc(
    "row_names",
    "Can't match {side$label} to the rows of {data$label}: they share
     {count_of(length(intersect(names, wanted)), 'name')} in
     {count_of(length(names), 'row')}.",
    x = if (length(repeated) > 0) "Duplicated: {list_names(repeated, 3)}.",
    plain_bullets(unshared[lengths(only) > 0], "x"),
    i = "Give both the same unique names.",
    position_advice(if (is.null(side$bare)) data else side)
  )
}

#' @param side The side whose names should go.
#' @noRd
position_advice <- function(side) {
  plain_bullets(paste0(
    "If the rows are already in the same order, ",
    if (is.null(side$bare) || advice(FALSE, TRUE)) {
      paste("remove the names or numbers of the rows from", side$label)
    } else {
      paste0("pass `", side$bare, "` to match them by position")
    }, "."
  ))
}
