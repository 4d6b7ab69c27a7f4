#' Bring the rows of an embedding into the order of the data's
#' @param space,data Spaces.
#' @param call Environment.
#' @return `space`.
#' @noRd
match_rows <- function(space, data, call) {
  check_same_count(space, data, call)
  rows <- find_data_rows(space, data, call)
  if (is.null(rows)) space else reorder_space(space, rows)
}

#' Find the data's rows by name, or say why their positions are used
#' @param space,data Spaces, or lists of just their `names`, `keys` and `label`.
#' @param call Environment.
#' @return A permutation, or `NULL` to go by position.
#' @noRd
find_data_rows <- function(space, data, call) {
  shared <- find_shared_names(row_keys(space), row_keys(data))
  if (!is.null(shared)) {
    space$names <- shared$names
    data$names <- shared$wanted
  }
  if (is.null(space$names) || is.null(data$names)) {
    warn_shuffled_numbers(space, data, call)
    return(NULL)
  }
  if (identical(space$names, data$names)) {
    return(NULL)
  }
  rows <- match_names(space$names, data$names, space$label, data$label, call)
  if (is.null(rows)) {
    inform_embedqc(
      c(
        "Matched the rows of {space$label} to {data$label} by position: they
         have no row name in common.",
        i = "They start with {list_names(space$names[[1]])} and
             {list_names(data$names[[1]])}."
      ),
      "position"
    )
  }
  rows
}

#' All that could name the rows of a space, the likeliest first
#' @param space A space.
#' @return A list of character vectors and `NULL`.
#' @noRd
row_keys <- function(space) {
  # Row numbers change with every merge or save, and barcodes do not.
  if (!is.null(space$keys) && all(reads_as_number(space$names))) {
    return(c(space$keys, list(space$names)))
  }
  c(list(space$names), space$keys)
}

#' Choose the names that two sides have in common
#' @param keys,data_keys Lists from `row_keys()`.
#' @return A list of `names` and the data's, `wanted`; `NULL` if there is no
#'   choice or nothing in common.
#' @noRd
find_shared_names <- function(keys, data_keys) {
  if (length(keys) == 1 && length(data_keys) == 1) {
    return(NULL)
  }
  for (wanted in data_keys) {
    for (names in keys) {
      if (any(wanted %in% names)) {
        return(list(names = names, wanted = wanted))
      }
    }
  }
  NULL
}

#' Find the data's rows among names that are not identical to the data's
#' @param names,wanted Character vectors of one length: `wanted` is the data's.
#' @param label,data_label Strings: their owners.
#' @param call Environment.
#' @return A permutation, or `NULL` if the names are unrelated.
#' @noRd
match_names <- function(names, wanted, label, data_label, call) {
  related <- any(wanted %in% names)
  rows <- if (related) {
    find_reordering(names, wanted)
  } else {
    # As the header of a file, "AAAC-1" comes back from read.csv() as "AAAC.1".
    find_reordering(syntactic_names(names), syntactic_names(wanted))
  }
  if (!is.null(rows)) {
    inform_embedqc(
      "Matched {label} to the rows of {data_label} by name: the order differs.",
      "matched"
    )
  } else if (related) {
    abort_unmatched(names, wanted, label, data_label, call)
  }
  rows
}

#' @param x `NULL` or a character vector, in any encoding or a wrong one.
#' @noRd
syntactic_names <- function(x) {
  make.names(iconv(enc2utf8(as.character(x)), "UTF-8", "ASCII", sub = "byte"))
}

#' @param names,wanted `NULL` or character vectors.
#' @return The permutation that turns `names` into `wanted`; `NULL` if there is
#'   none, more than one, or no need for one.
#' @noRd
find_reordering <- function(names, wanted) {
  rows <- match(wanted, names)
  complete <- length(names) == length(wanted) && !anyNA(rows)
  if (complete && !anyDuplicated(rows) && is.unsorted(rows)) rows
}

#' @param space A space.
#' @param rows Integer vector: a permutation.
#' @noRd
reorder_space <- function(space, rows) {
  if (space$metric == "precomputed") {
    space$rows <- rows
  } else {
    space$values <- space$values[rows, , drop = FALSE]
  }
  space$names <- space$names[rows]
  space
}

#' @param space,data Spaces.
#' @param call Environment.
#' @noRd
check_same_count <- function(space, data, call) {
  if (space$n == data$n) {
    return(invisible())
  }
  turned <- c(isTRUE(data$dims == space$n), isTRUE(space$dims == data$n))
  hint <- if (any(turned)) {
    # If both would do, points more likely outnumber columns.
    blame_data <- if (all(turned)) data$n < space$n else turned[[1]]
    "Points must be rows, and {if (blame_data) data$label else space$label} has
     as many columns: transpose it with {.code t()}."
  } else if (abs(space$n - data$n) == 1) {
    "Both must hold the same points. Does one file lack a header, or end in a
     row of totals?"
  } else {
    "Both must hold the same points: drop from one the rows that the other
     lacks."
  }
  abort_embedqc(
    c(
      "The row counts differ: {data$label} has {format_count(data$n)} and
       {space$label} has {format_count(space$n)}.",
      i = hint
    ),
    "row_count", call
  )
}

#' @inheritParams match_names
#' @noRd
abort_unmatched <- function(names, wanted, label, data_label, call) {
  repeated <- unique(c(wanted[duplicated(wanted)], names[duplicated(names)]))
  only_data <- setdiff(wanted, names)
  only_here <- setdiff(names, wanted)
  abort_embedqc(
    c(
      "Can't match {label} to the rows of {data_label}: they share
       {count_of(length(intersect(names, wanted)), 'name')} in
       {count_of(length(names), 'row')}.",
      x = if (length(repeated) > 0) "Duplicated: {list_names(repeated, 3)}.",
      x = if (length(only_data) > 0) {
        "{format_count(length(only_data))} only in {data_label}:
         {list_names(only_data, 3)}."
      },
      x = if (length(only_here) > 0) {
        "{format_count(length(only_here))} only in {label}:
         {list_names(only_here, 3)}."
      },
      i = "Give both the same unique names or, if the order is already the
           same, remove the names from one."
    ),
    "row_names", call
  )
}

#' Warn when row numbers tell that only the embedding was sorted or shuffled
#'
#' The names cannot settle it: the data may have been shuffled too and numbered
#' afresh. Shuffled data pass in silence, since an embedding made from them
#' ordinarily has no names or automatic ones.
#'
#' @param space,data Spaces, at most one of them with names.
#' @param call Environment.
#' @noRd
warn_shuffled_numbers <- function(space, data, call) {
  numbers <- suppressWarnings(as.numeric(space$names))
  if (counts_rows(sort(numbers, na.last = TRUE))) {
    warn_embedqc(
      c(
        "Matched the rows of {space$label} to {data$label} by position, but
         those of {space$label} were reordered: their numbers run
         {list_names(space$names, 3)}.",
        i = "If both are in the same order, remove these names. If not, sort
             by them, as in {.code x[order(as.integer(rownames(x))), ]}."
      ),
      "row_order", call
    )
  }
}

#' Warn when the data have no names, and other inputs name the rows differently
#' @param spaces List of spaces, or of their `names` and `label`.
#' @param data A space.
#' @param call Environment.
#' @noRd
warn_conflicting_orders <- function(spaces, data, call) {
  if (!is.null(data$names)) {
    return(invisible())
  }
  named <- Filter(function(space) !is.null(space$names), spaces)
  for (space in named[-1]) {
    if (!is.null(find_reordering(space$names, named[[1]]$names))) {
      return(warn_embedqc(
        c(
          "Matched rows by position, but {named[[1]]$label} and {space$label}
           hold the same row names in different orders: one must be wrong.",
          i = "Give {data$label} row names, so that rows are matched by name."
        ),
        "row_order", call
      ))
    }
  }
}
