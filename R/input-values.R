# Checks of the numbers in coordinates and distances. None copies clean data.

#' @param x A base matrix or a dgCMatrix.
#' @param label,metric_arg Strings.
#' @param call Environment.
#' @noRd
check_finite <- function(x, label, metric_arg, call) {
  faults <- cpp_find_nonfinite(if (is.matrix(x)) x else x@x)
  if (faults$count == 0) {
    return(invisible())
  }
  cell <- if (is.matrix(x)) {
    reading_cell(faults$first, ncol(x))
  } else {
    stored <- which(!is.finite(x@x))
    first <- stored[[which.min(x@i[stored])]]
    c(x@i[[first]] + 1, findInterval(first - 1, x@p))
  }
  hint <- if (nrow(x) == ncol(x)) {
    paste0(
      "If these are distances, ", distances_advice(metric_arg),
      ". Otherwise remove those rows from the data and from every embedding."
    )
  } else {
    "Fill them in, or remove those rows from the data and from every embedding.
     An embedding that diverged must be computed again."
  }
  abort_embedqc(
    c(
      "Found {count_of(faults$count, 'missing or infinite value')} in {label}.",
      x = "The first is {format(x[cell[[1]], cell[[2]]])}, in
           row {describe_index(cell[[1]], rownames(x))},
           column {describe_index(cell[[2]], colnames(x))}.",
      i = hint
    ),
    "nonfinite", call
  )
}

#' @param x A `dist` or a square matrix.
#' @param label String.
#' @param call Environment.
#' @noRd
check_distances <- function(x, label, call) {
  square <- !inherits(x, "dist")
  faults <- cpp_find_nondistances(x, square)
  if (faults$count == 0) {
    return(invisible())
  }
  if (square) {
    pair <- reading_cell(faults$first, ncol(x))
    value <- x[pair[[1]], pair[[2]]]
    names <- rownames(x)
  } else {
    pair <- dist_pair(faults$first, attr(x, "Size"))
    value <- .subset2(x, faults$first)
    names <- attr(x, "Labels")
  }
  abort_embedqc(
    c(
      "Found {count_of(faults$count, 'missing or negative distance')} in
       {label}.",
      x = "The first is {format(value)}, in
           row {describe_index(pair[[1]], names)},
           column {describe_index(pair[[2]], names)}.",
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

#' Refuse rows to which a metric gives no distance
#' @param x A base matrix or a dgCMatrix, all finite.
#' @param metric,label Strings.
#' @param call Environment.
#' @noRd
check_flat_rows <- function(x, metric, label, call) {
  if (!metric %in% c("cosine", "correlation")) {
    return(invisible())
  }
  zero <- metric == "cosine"
  rows <- if (is.matrix(x)) {
    cpp_flat_rows(x, zero)
  } else {
    cpp_flat_sparse_rows(x@i, x@x, nrow(x), ncol(x), zero)
  }
  if (length(rows) > 0) {
    what <- if (zero) "zero row" else "constant row"
    abort_embedqc(
      c(
        "The {metric} distance is undefined for
         {count_of(length(rows), what)} of {label}.",
        x = "The first is row {describe_index(rows[[1]], rownames(x))}.",
        i = "Remove such rows from the data and from every embedding, or choose
             another metric."
      ),
      "flat_row", call
    )
  }
}

#' @param x A base matrix or a dgCMatrix, all finite.
#' @noRd
resembles_distances <- function(x) {
  if (nrow(x) != ncol(x)) {
    return(FALSE)
  }
  if (is.matrix(x)) {
    return(cpp_resembles_distances(x))
  }
  all(Matrix::diag(x) == 0) && length(x@x) > 0 && min(x@x) >= 0 &&
    Matrix::isSymmetric(x, checkDN = FALSE)
}

#' The row and column of a place in a matrix that is read row by row
#' @param place,columns Whole numbers.
#' @noRd
reading_cell <- function(place, columns) {
  c((place - 1) %/% columns, (place - 1) %% columns) + 1
}

#' The two points of a place in a `dist` of `n` points
#' @param place,n Whole numbers.
#' @noRd
dist_pair <- function(place, n) {
  before <- cumsum(c(0, seq(n - 1, 1)))
  first <- findInterval(place - 1, before)
  c(first, first + place - before[[first]])
}
