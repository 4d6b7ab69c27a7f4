#' Exact nearest neighbors
#'
#' Finds each point's nearest neighbors: the very ones that sorting all
#' distances would give, with ties going by row order. One search can serve both
#' to make a map and to check it. With `include_self = TRUE`, [uwot::umap()]
#' takes the result as `nn_method`; [neighbor_quality()] takes either form as
#' `graph`.
#'
#' Dense coordinates are searched far faster than by comparing every pair in
#' full. Sparse matrices, distances and the Manhattan metric in many columns
#' take time in proportion to the square of the number of points.
#'
#' @inheritParams embedding_quality
#' @param k Whole number: the columns of the result.
#' @param query Further points, with the columns of `data`: find their neighbors
#'   among the rows of `data`. Named columns are matched by name. Of a
#'   single-cell object, the `reference` that you name is taken.
#' @param include_self Flag: make the first of the `k` columns the point itself,
#'   as uwot requires?
#' @param points Row numbers, row names or a logical vector: find the neighbors
#'   of these only, among all points.
#' @return A list of two matrices with `k` columns, nearest first, and a row for
#'   each point, or for each of `points` or of `query` in their order. `idx`
#'   holds row numbers and `dist` distances. A result larger than the option
#'   `embedqc.max_bytes` is refused.
#' @examples
#' x <- scale(mtcars)
#' nearest_neighbors(x, k = 3, points = c("Valiant", "Fiat 128"))
#'
#' graph <- nearest_neighbors(x, k = 6, include_self = TRUE)
#' neighbor_quality(x, prcomp(x)$x[, 1:2], k = 5, graph = graph)
#' @examplesIf rlang::is_installed("uwot")
#'
#' map <- uwot::umap(x, nn_method = graph)
#' neighbor_quality(x, map, k = 5, graph = graph)
#' @export
nearest_neighbors <- function(data, k = 15, ..., query = NULL,
                              include_self = FALSE, metric = NULL,
                              reference = NULL, reference_dims = NULL,
                              points = NULL, threads = NULL, progress = NULL) {
  include_self <- check_flag(include_self)
  comparison <- prepare_comparison(data, NULL, embeddings_arg = NULL)
  k <- check_whole(k, max = comparison$n - (!include_self && is.null(query)))
  if (!is.null(query)) {
    data <- comparison$data
    abort_if(
      include_self || !is.null(points) || is.na(data$dims) || is_geodesic(data),
      "query",
      "{.arg query} can't be combined with {.arg points}, {.arg include_self},
       a geodesic metric, or distances."
    )
    query <- read_query(query, data, reference, reference_dims)
    comparison <- with_query(comparison, query)
  }
  rows <- comparison$points
  check_allocation(
    12 * as.double(k) * length(rows),
    paste(
      "Listing", count_of(k, "neighbor"), "of", count_of(length(rows), "point")
    ),
    "Use a smaller {.arg k}, or some {.arg points} at a time."
  )
  found <- if (k > include_self) find_neighbors(comparison, k - include_self)
  if (include_self) {
    found <- with_self(found, rows)
  }
  if (!is.null(points)) {
    asked <- as_row_numbers(points, comparison$data)
    found <- lapply(found, function(x) x[match(asked, rows), , drop = FALSE])
    rows <- asked
  }
  names <- if (is.null(query)) comparison$data$names[rows] else query$names
  if (is.null(names)) found else lapply(found, `rownames<-`, names)
}

#' @param found `NULL`, or a list from `find_neighbors()`.
#' @param rows Integer vector: the points whose neighbors it lists.
#' @noRd
with_self <- function(found, rows) {
  list(
    idx = cbind(rows, found$idx, deparse.level = 0),
    dist = cbind(numeric(length(rows)), found$dist)
  )
}

#' Search for the points of a query, as if they were projected onto the data
#' @param comparison List from `prepare_comparison()`.
#' @param query A space from `read_query()`.
#' @noRd
with_query <- function(comparison, query) {
  data <- comparison$data
  values <- rbind(data$values, query$values)
  both <- new_space(values, data$metric, NULL, "`data` and `query`")
  placed <- seq_len(both$n) > data$n
  own <- list(points = which(placed), projected = placed)
  replace(lone_comparison(both, comparison), names(own), own)
}
