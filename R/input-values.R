# Checks of the numbers in coordinates and distances. None copies clean data.

#' @param space A space from `read_space()`.
#' @noRd
check_space <- function(space) {
  if (space$metric == "precomputed") {
    check_distances(space)
  } else {
    check_finite(space)
  }
  if (space$metric %in% c("cosine", "correlation")) {
    check_flat_rows(space)
  }
  space$role <- NULL
  space
}

#' Is a matrix to be read as distances? Refuse one that only looks so
#' @param x A base matrix or a dgCMatrix.
#' @param metric List from `check_metric()`.
#' @inheritParams read_table
#' @noRd
holds_distances <- function(x, metric, role, label) {
  stated <- identical(metric$name, "precomputed")
  if (any(nrow(x) != ncol(x), nrow(x) < 3, !stated & !is.null(metric$name))) {
    return(stated)
  }
  distances <- stated || resembles_distances(x)
  check_square(x, distances, role, label)
  inform_if(
    distances && !stated, "distances",
    "Read {label} as distances: it is symmetric with a zero diagonal."
  )
  distances
}

#' @param x A square base matrix or dgCMatrix.
#' @noRd
resembles_distances <- function(x) {
  if (is.matrix(x)) {
    return(cpp_find_nonfinite(x)$count == 0 && cpp_resembles_distances(x))
  }
  isTRUE(all(Matrix::diag(x) == 0, x@x >= 0, length(x@x) > 0)) &&
    Matrix::isSymmetric(x, checkDN = FALSE)
}

#' Refuse a graph of neighbors, and similarities
#' @inheritParams holds_distances
#' @param distances Flag: would it be read as distances?
#' @noRd
check_square <- function(x, distances, role, label) {
  own <- x[cbind(seq_len(nrow(x)), seq_len(nrow(x)))]
  some <- as.matrix(x[seq(1, nrow(x), length.out = min(nrow(x), 20)), ])
  # Neighbors' distances leave most pairs out, as zeros.
  graph <- all(own == 0, some >= 0, rowSums(some > 0) > 1) &
    mean(some == 0) > 0.5
  gaps <- !is.matrix(x) && length(x@x) < nrow(x) * (nrow(x) - 1)
  top <- max(some)
  similar <- signif(top, 6) %in% c(1, 100) && all(abs(own / top - 1) < 1e-6)
  arg <- if (role == "map") "embedding_metric" else "metric"
  hint <- c(i = "If its rows are coordinates, set {.arg {arg}} to euclidean.")
  abort_if(
    isTRUE(graph) || distances && gaps, "graph",
    "Only some pairs of points have a distance in {label}, as in a graph of
     neighbors, and ranks need all. Give the coordinates in which the neighbors
     were found.", hint
  )
  abort_if(
    isTRUE(similar && (distances || !all(some %in% 0:1))), "similarities",
    "There are similarities in {label}: its diagonal is {round(top)} and nothing
     is larger.",
    i = advice(
      "Pass {.code as.dist({round(top)} - {role})}.",
      "Subtract each value from that, to give distances."
    ), hint
  )
}

#' @inheritParams check_space
#' @noRd
check_finite <- function(space) {
  x <- space$values
  count <- cpp_find_nonfinite(if (is.matrix(x)) x else x@x)$count
  if (count == 0) {
    return(invisible())
  }
  row_sums <- if (is.matrix(x)) rowSums else Matrix::rowSums
  rows <- which(!is.finite(row_sums(x)))
  row <- Find(function(i) !all(is.finite(x[i, ])), rows)
  column <- which.min(is.finite(x[row, ]))
  abort_embedqc(
    "nonfinite",
    "Found {count_of(count, 'missing or infinite value')} in {space$label},
     in {count_of(length(rows), 'row')}.",
    x = "The first is {format(x[row, column])}, in
         row {describe_index(row, rownames(x))},
         column {describe_index(column, colnames(x))}.",
    i = if (nrow(x) == ncol(x)) {
      "For distances, set the metric to {.val precomputed}."
    },
    i = if (space$role == "map") {
      "UMAP leaves such rows for disconnected points. A method that diverged
       leaves them too, and must be run again."
    },
    i = advice(
      "To drop them, set {.code keep <- is.finite(rowSums({space$role}))} from
       the numeric columns. With rows in one order, pass
       {.code data[keep, ]} and {.code map[keep, ]}; of distances take
       {.code [keep, keep]}, of a single-cell object {.code [, keep]}.",
      "Remove those rows from every file."
    )
  )
}

#' @inheritParams check_space
#' @noRd
check_distances <- function(space) {
  x <- space$values
  square <- space$kind == "matrix"
  faults <- cpp_find_nondistances(x, square)
  if (faults$count > 0) {
    # The scan goes row by row, and a row of a `dist` holds only later points.
    ends <- cumsum(as.double(space$n) - seq_len(space$n) * !square)
    row <- which.max(ends >= faults$first)
    column <- space$n - (ends[[row]] - faults$first)
    value <- if (square) x[row, column] else .subset2(x, faults$first)
    abort_embedqc(
      "distances",
      "Found {count_of(faults$count, 'missing or negative distance')} in
       {space$label}. The first is {format(value)}, in
       row {describe_index(row, space$names)},
       column {describe_index(column, space$names)}.",
      i = "Every pair needs a distance from 0 to {.code Inf}. Convert any
           similarities, and set rounding errors below 0 to 0."
    )
  }
}

#' Refuse rows to which a metric gives no distance
#' @inheritParams check_space
#' @noRd
check_flat_rows <- function(space) {
  x <- space$values
  zero <- space$metric == "cosine"
  rows <- cpp_flat_rows(x, zero)
  found <- count_of(length(rows), if (zero) "zero row" else "constant row")
  abort_if(
    length(rows) > 0, "flat_row",
    "The {space$metric} distance is undefined for {found} of {space$label},
     first for row {describe_index(rows[[1]], rownames(x))}. Remove such rows
     from the data and from every embedding, or choose another metric."
  )
}
