# Matching rows. `space` and `data` are spaces, or lists of just their `n`,
# `names`, `keys` and `label`.

#' Bring the rows of an embedding into the order of the data's
#' @param space,data Spaces.
#' @param call Environment.
#' @param others List of all the spaces that are matched to `data`.
#' @return `space`.
#' @noRd
match_rows <- function(space, data, call, others = list()) {
  rows <- find_data_rows(space, data, call, others)
  if (is.null(rows) && space$n != data$n) {
    abort_row_counts(space, data, call)
  } else if (is.null(rows)) {
    return(space)
  } else if (space$metric != "precomputed") {
    space$values <- space$values[rows, , drop = FALSE]
  } else if (length(rows) == space$n) {
    space$rows <- rows
  } else {
    check_allocation(
      8 * space$n^2, paste("Taking some points of", space$label),
      "Compute the distances of the data's points only.", call
    )
    space$values <- as.matrix(space$values)[rows, rows]
    space$kind <- "matrix"
  }
  space$n <- length(rows)
  space["names"] <- list(space$names[rows])
  space
}

#' Find the data's rows by name, or say why their positions are used
#' @inheritParams match_rows
#' @return Row numbers of `space`, or `NULL` to go by position.
#' @noRd
find_data_rows <- function(space, data, call, others) {
  found <- match_keys(row_keys(space), row_keys(data))
  if (is.null(found$rows)) {
    if (space$n == data$n && is.null(found)) {
      warn_by_position(space, data, call, others)
    } else if (space$n == data$n && !identical(found$names, found$wanted)) {
      abort_unmatched(found$names, found$wanted, space, data, call)
    }
    return(NULL)
  }
  extra <- space$n - data$n
  example <- c(found$names[[found$rows[[1]]]], found$wanted[[1]])
  inform_embedqc(
    c(
      "Matched {space$label} to the rows of {data$label} by name.",
      i = if (is.unsorted(found$rows)) "Their order differs.",
      i = if (!identical(example[[1]], example[[2]])) {
        "{list_names(example[1])} is taken to be {list_names(example[2])}."
      },
      i = if (extra > 0) {
        "Left out {count_of(extra, 'point')} not found in {data$label}."
      }
    ),
    "matched"
  )
  found$rows
}

#' All that could name the rows of a space, the likeliest first
#' @param space A space.
#' @return A list of character vectors.
#' @noRd
row_keys <- function(space) {
  names <- if (!is.null(space$names)) list(space$names)
  # Row numbers change with every merge or save, and barcodes do not.
  numbered <- !is.null(space$keys) && !anyNA(as_number(space$names))
  keys <- unique(if (numbered) c(space$keys, names) else c(names, space$keys))
  # A saved result may hold names as they were given.
  lapply(keys, repair_text)
}

#' Choose the names that two sides have in common
#' @param keys,data_keys Lists from `row_keys()`.
#' @return `NULL` if there are none. Else a list of `names`, the data's
#'   (`wanted`), and `rows`: `NULL` if they are identical or can't be matched.
#' @noRd
match_keys <- function(keys, data_keys) {
  pairs <- unlist(recursive = FALSE, lapply(data_keys, function(wanted) {
    lapply(keys, function(names) list(names = names, wanted = wanted))
  }))
  pair <- Find(function(pair) any(pair$wanted %in% pair$names), pairs)
  if (!is.null(pair)) {
    same <- identical(pair$names, pair$wanted)
    pair$rows <- if (!same) find_respelled(pair$names, pair$wanted)
    return(pair)
  }
  for (pair in pairs) {
    pair$rows <- find_trimmed(pair$names, pair$wanted) %||%
      find_respelled(pair$names, pair$wanted)
    if (!is.null(pair$rows)) {
      return(pair)
    }
  }
}

#' @inheritParams match_rows
#' @noRd
abort_row_counts <- function(space, data, call) {
  turned <- c(isTRUE(data$dims == space$n), isTRUE(space$dims == data$n))
  # If both would do, points more likely outnumber columns.
  blame_data <- if (all(turned)) data$n < space$n else turned[[1]]
  abort_embedqc(
    c(
      "The row counts differ: {data$label} has {format_count(data$n)} and
       {space$label} has {format_count(space$n)}.",
      i = if (any(turned)) {
        "Points must be rows, and {if (blame_data) data$label else space$label}
         has as many columns: transpose it with {.code t()}."
      } else {
        "Drop from one the rows that the other lacks, and check that no header
         or total was read as a point, and no point as a header."
      }
    ),
    "row_count", call
  )
}

#' @param names,wanted Character vectors: the names of `space` and of `data`.
#' @inheritParams match_rows
#' @noRd
abort_unmatched <- function(names, wanted, space, data, call) {
  repeated <- unique(c(wanted[duplicated(wanted)], names[duplicated(names)]))
  only <- list(setdiff(wanted, names), setdiff(names, wanted))
  unshared <- sprintf(
    "%s only in %s: %s.", format_count(lengths(only)),
    c(data$label, space$label), vapply(only, list_names, "", 3)
  )
  abort_embedqc(
    c(
      "Can't match {space$label} to the rows of {data$label}: they share
       {count_of(length(intersect(names, wanted)), 'name')} in
       {count_of(length(names), 'row')}.",
      x = if (length(repeated) > 0) "Duplicated: {list_names(repeated, 3)}.",
      plain_bullets(unshared[lengths(only) > 0], "x"),
      i = "Give both the same unique names or, if the order is already the
           same, remove the names from one."
    ),
    "row_names", call
  )
}

#' Warn when names speak against matching by position
#'
#' Shuffled row numbers cannot settle the order: the data may have been shuffled
#' too and numbered afresh. Shuffled data pass in silence, since an embedding
#' made from them ordinarily has no names or automatic ones.
#'
#' @inheritParams match_rows
#' @noRd
warn_by_position <- function(space, data, call, others) {
  other <- Find(function(other) !is.null(other$names), others)
  unrelated <- !is.null(space$names) && !is.null(data$names)
  doubt <- if (unrelated) {
    "They have no row name in common, and start with
     {list_names(space$names[1])} and {list_names(data$names[1])}. If both are
     in the same order, remove the names from one. If not, give both the same."
  } else if (is_numbering(space$names)) {
    "Their numbers run {list_names(space$names, 3)}. If the order is right,
     remove them. If not, sort the rows by these numbers."
  } else if (is.unsorted(find_each(space$names, other$names))) {
    "But {other$label} and {space$label} hold the same row names in different
     orders. Give {data$label} row names."
  }
  if (!is.null(doubt)) {
    message <- "Matched the rows of {space$label} to {data$label} by position."
    kind <- if (unrelated) "position" else "row_order"
    warn_embedqc(c(message, i = doubt), kind, call)
  }
}
