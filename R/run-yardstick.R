# The data's first two principal components: a map that costs nothing, and so
# shows what a score is worth.

#' @param comparison List from `prepare_comparison()`.
#' @return A space, or `NULL` if the data are distances, one column or too wide.
#' @noRd
yardstick_space <- function(comparison) {
  data <- comparison$data
  too_wide <- data$dims > 2000 && !rlang::is_installed("RSpectra")
  if (!isTRUE(data$dims > 1) || too_wide) {
    return(NULL)
  }
  centered <- data$metric == "correlation"
  x <- data$values
  if (centered || data$metric == "cosine") {
    x <- cpp_unit_rows(x, centered)
  }
  map <- first_components(x, centered)
  space <- new_space(
    map, "euclidean", NULL, "the first two principal components"
  )
  # Its last digits depend on the BLAS, which must not stop a run from resuming.
  c(space, list(fingerprint = "yardstick"))
}

#' Principal components without a centered copy of the data
#' @param x A base matrix or a dgCMatrix.
#' @param centered Flag: take each row less its mean?
#' @noRd
first_components <- function(x, centered = FALSE) {
  n <- nrow(x)
  if (is.matrix(x) && !is.double(x)) {
    storage.mode(x) <- "double"
  }
  # Vectors are divided by it on the way in, so that no square leaves the range.
  unit <- max(max(x), -min(x), 1e-300)
  level <- if (centered) center_columns else identity
  transposed <- function(u) level(t(as.matrix(t(u) %*% x)))
  means <- transposed(matrix(1 / n, n))
  project <- function(v) {
    v <- level(v) / unit
    as.matrix(x %*% v) - rep(crossprod(means, v), each = n)
  }
  scatter <- function(v) {
    if (ncol(v) == 1) {
      return(transposed(center_columns(project(v)) / unit))
    }
    # All of the operator, from no more values at a time than 8 columns hold.
    parts <- split(seq_len(n), sort(rep_len(seq_len(ncol(x) %/% 8 + 1), n)))
    level(t(level(Reduce(function(total, rows) {
      part <- t(as.matrix(x[rows, , drop = FALSE])) / unit
      total + tcrossprod(part - c(means) / unit)
    }, parts, 0))))
  }
  axes <- leading_eigen(scatter, ncol(x), min(ncol(x), 2))$vectors
  unname(orient_axes(project(axes)) * unit)
}

#' The column that adds most to the distances, judged on some of the points
#' @param space A space.
#' @return `NULL`, or a list of its name (`column`) and its `share`.
#' @noRd
dominant_column <- function(space) {
  if (!isTRUE(space$dims > 1)) {
    return(NULL)
  }
  most <- max(100, min(2000, 1e6 %/% space$dims))
  x <- as.matrix(space$values[probe_points(space$n, most), , drop = FALSE])
  x <- x / max(abs(x), 1e-300)
  if (space$metric %in% c("cosine", "correlation")) {
    x <- cpp_unit_rows(x, space$metric == "correlation")
  }
  power <- if (space$metric == "manhattan") 1 else 2
  parts <- colSums(abs(center_columns(x))^power)
  top <- which.max(parts / sum(parts))
  if (length(top) == 1) {
    name <- c(setdiff(colnames(x)[top], c("", NA)), paste("column", top))
    list(column = name[[1]], share = parts[[top]] / sum(parts))
  }
}
