# Checks of the numbers in coordinates and distances. None copies clean data.

#' The second half of `as_space()`
#' @param space A space from `read_space()`.
#' @param call Environment.
#' @return A space.
#' @noRd
check_space <- function(space, call) {
  x <- space$values
  if (space$metric == "precomputed") {
    check_distances(space, call)
  } else {
    check_finite(space, call)
    check_flat_rows(space, call)
    warn_kept_columns(space, call)
    if (!space$metric_given && nrow(x) == ncol(x) && resembles_distances(x)) {
      setting <- sprintf('set `%s = "precomputed"` or ', space$metric_arg)
      warn_embedqc(
        "Reading {space$label} as coordinates, though it is symmetric with a
         zero diagonal. For distances, {setting}pass it through {.fn as.dist}.",
        "distances", call
      )
    }
  }
  space[c("ids", "metric_arg", "metric_given", "is_map")] <- NULL
  space
}

#' @param x A square base matrix or dgCMatrix of finite values.
#' @noRd
resembles_distances <- function(x) {
  if (is.matrix(x)) {
    return(cpp_resembles_distances(x))
  }
  all(Matrix::diag(x) == 0) && length(x@x) > 0 && min(x@x) >= 0 &&
    Matrix::isSymmetric(x, checkDN = FALSE)
}

#' @inheritParams check_space
#' @noRd
check_finite <- function(space, call) {
  x <- space$values
  count <- cpp_find_nonfinite(if (is.matrix(x)) x else x@x)$count
  if (count == 0) {
    return(invisible())
  }
  row_sums <- if (is.matrix(x)) rowSums else Matrix::rowSums
  rows <- which(!is.finite(row_sums(x)))
  row <- Find(function(i) !all(is.finite(x[i, ])), rows)
  column <- which.min(is.finite(x[row, ]))
  faulty <- if (space$is_map) "map" else "data"
  abort_embedqc(
    c(
      "Found {count_of(count, 'missing or infinite value')} in {space$label},
       in {count_of(length(rows), 'row')}.",
      x = "The first is {format(x[row, column])}, in
           row {describe_index(row, rownames(x))},
           column {describe_index(column, colnames(x))}.",
      i = if (nrow(x) == ncol(x)) "For distances, use {.fn as.dist}.",
      i = if (space$is_map) {
        "UMAP leaves such rows for disconnected points. A method that diverged
         leaves them too, and must be run again."
      },
      i = "To drop them, set {.code keep <- is.finite(rowSums({faulty}))} from
           the numeric columns. With rows in one order, pass
           {.code data[keep, ]} and {.code map[keep, ]}; of distances take
           {.code [keep, keep]}, of a single-cell object {.code [, keep]}."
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
  if (faults$count > 0) {
    # The scan goes row by row, and a row of a `dist` holds only later points.
    ends <- cumsum(as.double(space$n) - seq_len(space$n) * !square)
    row <- which.max(ends >= faults$first)
    column <- space$n - (ends[[row]] - faults$first)
    value <- if (square) x[row, column] else .subset2(x, faults$first)
    abort_embedqc(
      c(
        "Found {count_of(faults$count, 'missing or negative distance')} in
         {space$label}. The first is {format(value)}, in
         row {describe_index(row, space$names)},
         column {describe_index(column, space$names)}.",
        i = "Every pair needs a distance from 0 to {.code Inf}. Convert any
             similarities; for rounding errors, set {.code x[x < 0] <- 0}."
      ),
      "distances", call
    )
  }
  if (square && isTRUE(all(diag(x) == 1)) && max(x) == 1) {
    warn_embedqc(
      "Reading {space$label} as distances, though its diagonal is 1 and nothing
       is larger. For similarities, pass {.code 1 - x}.",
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
    found <- count_of(length(rows), if (zero) "zero row" else "constant row")
    abort_embedqc(
      "The {space$metric} distance is undefined for {found} of {space$label},
       first for row {describe_index(rows[[1]], rownames(x))}. Remove such rows
       from the data and from every embedding, or choose another metric.",
      "flat_row", call
    )
  }
}
