#' Geodesic distances
#'
#' Distances along the data instead of straight through space: the lengths of
#' shortest paths in a graph of nearest neighbors. `geodesic_distances()`
#' returns them all. `geodesic_metric()` is a `metric` for the scoring functions
#' that finds them a row at a time, in linear memory.
#'
#' Two points are joined when either is among the other's `k` nearest, with ties
#' going by row order. Edges have their Euclidean length, or the length that a
#' `dist` gives them; duplicated points are joined by edges of length 0. A graph
#' that falls into pieces is an error.
#'
#' The graph needs every point's [nearest_neighbors()], even when only a
#' `sample` of them is scored.
#'
#' @param data A matrix or data frame of coordinates, or a `dist`; see
#'   [embedqc_inputs].
#' @param k Whole number: the neighbors of each point, not counting itself.
#' @inheritParams embed_cmds
#' @return `geodesic_distances()` returns a `dist`, and refuses one larger than
#'   the option `embedqc.max_bytes`. `geodesic_metric()` returns an object to
#'   pass as `metric`.
#' @examples
#' roll <- swiss_roll(300, noise = 0.01)
#' unrolled <- cmdscale(geodesic_distances(roll, k = 8))
#' embedding_quality(roll, unrolled, metric = geodesic_metric(k = 8))
#' @export
geodesic_distances <- function(data, k = 6, ..., threads = NULL,
                               progress = NULL) {
  check_no_dots()
  run <- run_settings(threads, progress)
  space <- as_space(data, geodesic_metric(k), metric_arg = NULL)
  check_allocation(
    8 * choose(space$n, 2),
    paste("A `dist` of", format_count(space$n), "points"),
    "To score embeddings against these distances in linear memory, pass
     {.code metric = geodesic_metric()}."
  )
  space_distances(space, run)
}

#' @rdname geodesic_distances
#' @export
geodesic_metric <- function(k = 6) {
  structure(list(k = check_whole(k)), class = "embedqc_geodesic_metric")
}

#' @export
print.embedqc_geodesic_metric <- function(x, ...) {
  writeLines(paste0("<geodesic metric, k = ", x$k, ">"))
  invisible(x)
}
