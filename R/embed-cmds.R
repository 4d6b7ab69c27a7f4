#' Classical scaling and Isomap
#'
#' `embed_cmds()` is classical metric multidimensional scaling (CMDS). Of
#' coordinates it returns the leading principal components. `embed_isomap()` is
#' CMDS of the [geodesic_distances()], which unrolls a curved surface. Neither
#' uses random numbers. Axes beyond those that the data fill are zero.
#'
#' @section Size:
#' The `embed_*()` functions are exact reference implementations for up to some
#' thousands of points. Their memory grows with the square of that number, and
#' they refuse to take more than `getOption("embedqc.max_bytes")`, 2 GiB by
#' default. Only `embed_cmds()` of a dense matrix with more rows than columns is
#' free of this limit. Installing RSpectra makes their eigenvectors much faster,
#' and lets an interrupt stop the search for them.
#'
#' @param data A numeric matrix or data frame with a row per point, compared by
#'   Euclidean distance, or a `dist` object, such as [geodesic_distances()]
#'   returns.
#' @param dims Whole number: the dimensions of the embedding.
#' @param k Whole number: how many nearest neighbors each point is joined to.
#'   The graph that results must be in one piece.
#' @inheritParams embedding_quality
#' @return A numeric matrix with a row per point and `dims` columns, which keeps
#'   the row names of `data`.
#' @references Torgerson, W. S. (1952). Multidimensional scaling: I. Theory and
#'   method. *Psychometrika*, 17, 401-419.
#'
#'   Tenenbaum, J. B., de Silva, V. and Langford, J. C. (2000). A global
#'   geometric framework for nonlinear dimensionality reduction. *Science*, 290,
#'   2319-2323.
#' @family reference embeddings
#' @examples
#' set.seed(1)
#' roll <- swiss_roll(600, noise = 0.01)
#' turn <- hcl.colors(20)[cut(roll[, 1]^2 + roll[, 2]^2, 20)]
#' plot(embed_cmds(roll, threads = 2), col = turn, asp = 1)
#' plot(embed_isomap(roll, k = 7, threads = 2), col = turn, asp = 1)
#' @export
embed_cmds <- function(data, dims = 2, ..., threads = NULL, progress = NULL) {
  job <- embedding_job(data, dims, threads, progress)
  if (job$space$kind == "dense" && job$space$dims < job$n) {
    return(name_points(principal_components(job), job))
  }
  scale_distances(job)
}

#' @rdname embed_cmds
#' @export
embed_isomap <- function(data, dims = 2, ..., k = 12, threads = NULL,
                         progress = NULL) {
  job <- embedding_job(data, dims, threads, progress, geodesic_metric(k))
  scale_distances(job)
}

#' The finished CMDS of a job's distances
#' @param job List from `embedding_job()`.
#' @noRd
scale_distances <- function(job) {
  distances <- job_distances(job)
  name_points(classical_scaling(distances, job) * attr(distances, "unit"), job)
}

#' @param distances A `dist` from `job_distances()`.
#' @param job List from `embedding_job()`.
#' @noRd
classical_scaling <- function(distances, job) {
  products <- square_matrix(distances, function(distance) -distance^2 / 2)
  axes <- leading_eigen(
    function(x) center_columns(products %*% center_columns(x)), job$n, job$dims
  )
  lengths <- sqrt(drop_rounding_noise(axes$values))
  orient_axes(sweep(axes$vectors, 2, lengths, "*"))
}

#' CMDS of dense coordinates, through their covariance
#' @param job List from `embedding_job()`.
#' @noRd
principal_components <- function(job) {
  values <- job$space$values
  # Moving a point to the origin first makes constant columns exactly zero.
  x <- center_columns(values - rep(as.double(values[1, ]), each = job$n))
  count <- min(job$dims, ncol(x))
  multiply <- scatter_operator(x / check_extent(max(abs(x))), count)
  axes <- leading_eigen(multiply, ncol(x), count)
  filled <- which(drop_rounding_noise(axes$values) > 0)
  map <- matrix(0, job$n, job$dims)
  map[, filled] <- x %*% axes$vectors[, filled, drop = FALSE]
  orient_axes(map)
}

#' Multiplication by `crossprod(x)`, in steps short enough to interrupt
#' @param x Numeric matrix.
#' @param count Integer: the eigenvalues that are wanted.
#' @param step_size Number: the multiplications in one step.
#' @noRd
scatter_operator <- function(x, count, step_size = 1e9) {
  if (uses_lanczos(ncol(x), count)) {
    return(function(v) crossprod(x, x %*% v))
  }
  rows <- ceiling(step_size / ncol(x)^2)
  scatter <- 0
  for (first in seq(1, nrow(x), by = rows)) {
    allow_interrupt()
    block <- x[first:min(first + rows - 1, nrow(x)), , drop = FALSE]
    scatter <- scatter + crossprod(block)
  }
  function(v) scatter %*% v
}

#' Zero the eigenvalues that are negative or lost in rounding
#' @param values Numeric vector, largest first.
#' @noRd
drop_rounding_noise <- function(values) {
  ifelse(values > 1e-14 * values[[1]], values, 0)
}
