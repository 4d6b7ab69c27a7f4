# Checks of the numbers in coordinates and distances. None copies clean data.

#' The second half of `as_space()`
#' @param space A space from `read_space()`.
#' @param call Environment.
#' @return A space.
#' @noRd
check_space <- function(space, call) {
  if (space$metric == "precomputed") {
    check_distances(space, call)
  } else {
    check_finite(space, call)
    check_flat_rows(space, call)
    warn_kept_columns(space, call)
    warn_distances(space, call)
  }
  space[c("ids", "metric_arg", "metric_given")] <- NULL
  space
}

#' @inheritParams check_space
#' @noRd
check_finite <- function(space, call) {
  x <- space$values
  faults <- cpp_find_nonfinite(if (is.matrix(x)) x else x@x)
  if (faults$count == 0) {
    return(invisible())
  }
  if (is.matrix(x)) {
    cell <- reading_cell(faults$first, ncol(x))
    rows <- sum(!is.finite(rowSums(x)))
  } else {
    stored <- which(!is.finite(x@x))
    first <- stored[[which.min(x@i[stored])]]
    cell <- c(x@i[[first]] + 1, findInterval(first - 1, x@p))
    rows <- length(unique(x@i[stored]))
  }
  value <- x[cell[[1]], cell[[2]]]
  is_map <- identical(space$metric_arg, "embedding_metric")
  faulty <- if (is_map) "map" else "data"
  abort_embedqc(
    c(
      "Found {count_of(faults$count, 'missing or infinite value')} in
       {space$label}, in {count_of(rows, 'row')}.",
      x = "The first is {format(value)}, in
           row {describe_index(cell[[1]], rownames(x))},
           column {describe_index(cell[[2]], colnames(x))}.",
      i = if (nrow(x) == ncol(x)) distances_advice(space$metric_arg),
      i = if (is_map) {
        "UMAP leaves such rows for points that are disconnected from all others.
         A method that diverged leaves them too, and must be run again."
      },
      i = "To drop these rows, set {.code keep <- is.finite(rowSums({faulty}))}
           from the numeric columns, and pass {.code data[keep, ]} and
           {.code map[keep, ]}. Of a single-cell object, take {.code [, keep]}."
    ),
    "nonfinite", call
  )
}

#' @inheritParams check_space
#' @noRd
check_distances <- function(space, call) {
  x <- space$values
  square <- space$kind == "matrix"
  faults <- cpp_find_nondistances(x, square)
  if (faults$count == 0) {
    return(if (square) warn_similarities(space, call))
  }
  if (square) {
    pair <- reading_cell(faults$first, ncol(x))
    value <- x[pair[[1]], pair[[2]]]
  } else {
    before <- dist_offsets(space$n)
    row <- findInterval(faults$first - 1, before)
    pair <- c(row, row + faults$first - before[[row]])
    value <- .subset2(x, faults$first)
  }
  abort_embedqc(
    c(
      "Found {count_of(faults$count, 'missing or negative distance')} in
       {space$label}.",
      x = "The first is {format(value)}, in
           row {describe_index(pair[[1]], space$names)},
           column {describe_index(pair[[2]], space$names)}.",
      i = if (is.na(value)) {
        "Every pair needs a distance; {.code Inf} stands for the farthest."
      } else {
        "Turn similarities into distances first, and remove rounding errors
         with {.code x[x < 0] <- 0}."
      }
    ),
    "distances", call
  )
}

#' @inheritParams check_space
#' @noRd
warn_similarities <- function(space, call) {
  if (isTRUE(all(diag(space$values) == 1)) && max(space$values) == 1) {
    warn_embedqc(
      c(
        "Reading {space$label} as distances, though it looks like similarities:
         its diagonal is 1 and nothing is larger.",
        i = "If larger means closer, pass {.code 1 - x}."
      ),
      "similarities", call
    )
  }
}

#' Refuse rows to which a metric gives no distance
#' @inheritParams check_space
#' @noRd
check_flat_rows <- function(space, call) {
  if (!space$metric %in% c("cosine", "correlation")) {
    return(invisible())
  }
  x <- space$values
  zero <- space$metric == "cosine"
  rows <- if (is.matrix(x)) {
    cpp_flat_rows(x, zero)
  } else {
    cpp_flat_sparse_rows(x@i, x@x, nrow(x), ncol(x), zero)
  }
  if (length(rows) > 0) {
    what <- if (zero) "zero row" else "constant row"
    abort_embedqc(
      c(
        "The {space$metric} distance is undefined for
         {count_of(length(rows), what)} of {space$label}.",
        x = "The first is row {describe_index(rows[[1]], rownames(x))}.",
        i = "Remove such rows from the data and from every embedding, or choose
             another metric."
      ),
      "flat_row", call
    )
  }
}

#' @inheritParams check_space
#' @noRd
warn_distances <- function(space, call) {
  x <- space$values
  if (space$metric_given || nrow(x) != ncol(x)) {
    return(invisible())
  }
  resembles <- if (is.matrix(x)) {
    cpp_resembles_distances(x)
  } else {
    all(Matrix::diag(x) == 0) && length(x@x) > 0 && min(x@x) >= 0 &&
      Matrix::isSymmetric(x, checkDN = FALSE)
  }
  if (resembles) {
    warn_embedqc(
      c(
        "Reading {space$label} as coordinates, though it looks like distances:
         it is square and symmetric with a zero diagonal.",
        i = distances_advice(space$metric_arg)
      ),
      "distances", call
    )
  }
}

#' Say, in cli's markup, how to have a square matrix read as distances
#' @inheritParams as_space
#' @noRd
distances_advice <- function(metric_arg) {
  setting <- sprintf("set {.code %s = \"precomputed\"} or ", metric_arg)
  paste0("For distances, ", setting, "pass it through {.fn as.dist}.")
}

#' The row and column of a place in a matrix that is read row by row
#' @param place,columns Whole numbers.
#' @noRd
reading_cell <- function(place, columns) {
  c((place - 1) %/% columns, (place - 1) %% columns) + 1
}

#' How many values of a `dist` come before those of each point's later partners
#' @param n Whole number: its points.
#' @noRd
dist_offsets <- function(n) {
  cumsum(c(0, seq(n - 1, 1)))
}
