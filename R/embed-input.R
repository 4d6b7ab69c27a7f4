#' Check the arguments that all `embed_*()` functions share, and their `...`
#'
#' @param data Any object, as the user gave it.
#' @param dims,threads,progress As the user gave them.
#' @param metric `NULL`, or the result of `geodesic_metric()`.
#' @return A *job*: a list of `space`, `n`, `dims`, `threads` and `progress`.
#' @noRd
embedding_job <- function(data, dims, threads, progress, metric = NULL) {
  check_no_dots(caller_env())
  space <- as_space(data, metric, metric_arg = NULL)
  dims <- check_whole(dims, max = space$n - 1)
  job <- list(space = space, n = space$n, dims = dims)
  c(run_settings(threads, progress), job)
}

#' The distances to embed, rescaled so that their squares stay in range
#'
#' @param job List from `embedding_job()`.
#' @param matrices Number: the method's peak memory, in N by N double matrices.
#' @return A `dist` whose largest value is 1. Its attribute `unit` is the factor
#'   that restores the data's scale.
#' @noRd
job_distances <- function(job, matrices = 2) {
  check_allocation(
    8 * matrices * job$n^2,
    paste("An embedding of", format_count(job$n), "points by this method"),
    "Embed a sample of the points, or use a method made for large data."
  )
  distances <- space_distances(job$space, job)
  unit <- check_extent(max(distances))
  distances <- distances / unit
  attr(distances, "unit") <- unit
  distances
}

#' @param extent Number: the size of the cloud of points.
#' @noRd
check_extent <- function(extent) {
  abort_if(
    extent == 0, "degenerate",
    "All points of {.arg data} are the same, so there is nothing to embed.",
    i = "Check that the right columns were given."
  )
  abort_if(
    !is.finite(extent), "infinite",
    "Some distances in {.arg data} are infinite.",
    i = "Embed each group of points within finite distance on its own."
  )
  extent
}

#' Expand a `dist`, without the several temporary copies of `as.matrix()`
#' @param distances A `dist`.
#' @param transform Function applied to each numeric vector of distances.
#' @noRd
square_matrix <- function(distances, transform = identity) {
  n <- attr(distances, "Size")
  square <- matrix(0, n, n)
  done <- 0
  for (i in seq_len(n - 1)) {
    values <- transform(distances[done + seq_len(n - i)])
    square[(i + 1):n, i] <- values
    square[i, (i + 1):n] <- values
    done <- done + n - i
  }
  square
}

#' @param map Numeric matrix.
#' @param job List from `embedding_job()`.
#' @noRd
name_points <- function(map, job) {
  map <- unname(map)
  rownames(map) <- job$space$names
  map
}
