#' Score embeddings at every neighborhood size
#'
#' Compares how each point ranks the others in the data and in each embedding,
#' and sums that up in the co-ranking criteria of Lee and Verleysen (2010).
#' Ranks are exact, memory grows linearly with the number of points, and the
#' result is identical for every number of threads and instruction set.
#'
#' The data are ranked once for all embeddings, so pass them together. Time
#' grows with the square of the number of points; beyond 100,000 or so, use a
#' `sample` or [neighbor_quality()], as `vignette("large-data")` shows.
#'
#' @param data The original points, one a row: a matrix, sparse matrix, data
#'   frame or vector. Or their distances, or a Seurat or SingleCellExperiment
#'   object. [embedqc_inputs] lists every form.
#' @param embeddings One embedding or a list of them, whose names label the
#'   results. With a single-cell object, also names of its reductions, or `NULL`
#'   for all that have at most three columns.
#' @param ... Must be empty: later arguments are given by their full names.
#' @param point_k Whole numbers up to N - 2: the neighborhood sizes at which
#'   [point_quality()] is kept. By default 5, 15 and 50, as far as they fit (and
#'   1 if none does). `integer()` keeps no per-point scores, to save memory.
#' @param labels A vector or factor with one class per point, or the name of a
#'   metadata column of a single-cell object. Adds the neighborhood hit to
#'   [quality_curves()].
#' @param backend String. `"threads"` works in this process. `"future"` sends
#'   chunks to the workers of [future::plan()], each with its own `threads`.
#' @param checkpoint String: a folder in which progress is saved, within
#'   seconds at first and then about once a minute. The same call later resumes
#'   from it, and other inputs are refused.
#' @param metric The distance in the data: `"euclidean"` (the default),
#'   `"manhattan"`, `"cosine"`, `"correlation"`, a [geodesic_metric()], or
#'   `"precomputed"` for a square matrix of distances. A `dist` needs none.
#' @param embedding_metric The same for the embeddings.
#' @param reference,reference_dims For a single-cell object: a string naming the
#'   reduction or assay to compare with, and the numbers of its columns to use.
#'   By default, whatever the maps were made from.
#' @param ties String: how to order points at equal distances. `"first"` puts
#'   the lower row first, as the paper does. `"random"` uses one random order
#'   for the data and another for the embeddings, so that shared ties do not
#'   count as preserved neighbors. `"auto"` is `"random"`, with `seed` or else
#'   seed 1, for a map if ties decide over a tenth of the 10 nearest neighbors
#'   in it or in the data, and otherwise `"first"`.
#' @param sample Whole number: score only this many points, drawn at random.
#'   Each is still compared with all others, and scores get standard errors.
#' @param points Row numbers, row names or a logical vector: score only these.
#'   Not together with `sample`.
#' @param seed Whole number that fixes the sample and the random tie orders,
#'   without touching R's random state. By default it is drawn from R's
#'   generator when needed, so [set.seed()] works too.
#' @param threads Whole number. By default the option `embedqc.threads`, or else
#'   [parallelly::availableCores()]. The result does not depend on it.
#' @param progress Flag. By default a progress bar appears after two seconds;
#'   `FALSE` hides it.
#' @return A list of class `embedqc_quality`, which [saveRDS()] keeps whole.
#'   Read it with [quality_table()], [quality_curves()], [point_quality()],
#'   [group_curves()] and [compare_embeddings()], not through its fields.
#' @seealso [embedqc_criteria] for what each criterion means, and
#'   [embedqc_options] for options and environment variables.
#' @references `r cited_works("Lee and Verleysen, 2010")`
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' q <- embedding_quality(x, list(PCA = prcomp(x)$x[, 1:2], Sepals = x[, 1:2]))
#' q
#' quality_curves(q, K = 10)
#'
#' # An estimate from 50 of the points
#' embedding_quality(x, x[, 3:4], sample = 50, ties = "random", seed = 1)
#' @export
embedding_quality <- function(data, embeddings = NULL, ..., point_k = NULL,
                              labels = NULL, backend = c("threads", "future"),
                              checkpoint = NULL, metric = NULL,
                              embedding_metric = NULL, reference = NULL,
                              reference_dims = NULL, ties = "auto",
                              sample = NULL, points = NULL, seed = NULL,
                              threads = NULL, progress = NULL) {
  comparison <- prepare_comparison(data, embeddings, labels = labels)
  measures <- ranking_measures(comparison, point_k)
  score_maps_by(
    measures, comparison, "embedqc_quality", "Ranking points",
    advice = "A {.arg sample} of them gives estimates far sooner, and
      {.fn neighbor_quality} scores the nearest neighbors of all of them."
  )
}

kind_quality <- function() {
  # Maps differ most at small K, which a linear axis up to N hides.
  log_curves <- plot_curves
  formals(log_curves)$log_k <- TRUE
  papers <- c("Q_avg", "B_avg", "L", "Q_global", "Q_local")
  new_kind(
    "embedding_quality", "Co-ranking quality", "curves",
    criterion = "AUC", notes = quality_notes, format = format_quality,
    plot = function(q) log_curves,
    rank_by = c("Q_local", "Q_global"),
    leading = c(
      papers, "rank", "K_max", "AUC", paste0(c(papers, "AUC"), "_se")
    ),
    printed = c(papers, "Q_local_se", "K_max", "AUC", "AUC_se", "rank")
  )
}

#' The settings of the measures that follow from all ranks
#' @param comparison List from `prepare_comparison()`.
#' @param point_k Any object: the user's argument.
#' @noRd
ranking_measures <- function(comparison, point_k) {
  largest <- comparison$n - 2L
  if (is.null(point_k)) {
    point_k <- c(5L, 15L, 50L)
    point_k <- if (largest < 5) 1L else point_k[point_k <= largest]
  }
  point_k <- sort(unique(check_whole(point_k, max = largest, several = TRUE)))
  check_allocation(
    20 * length(point_k) * length(comparison$points) *
      length(comparison$embeddings),
    paste("Keeping each point's scores at", count_of(length(point_k), "size")),
    "Give fewer sizes in {.arg point_k}."
  )
  sampled <- comparison$design == "sample"
  keeps_points <- length(point_k) > 0 || sampled
  grid <- if (keeps_points) k_grid(comparison$n, point_k) else integer()
  hits <- list(k = comparison$n - 1L, ranked = TRUE)
  c(
    list(curves = list(point_k = point_k, grid = grid, moments = sampled)),
    if (!is.null(comparison$labels)) list(hits = hits)
  )
}

#' The K at which each point's overlap is kept; `?group_curves` documents it
#' @param n Integer: the number of points.
#' @param point_k Integer vector.
#' @noRd
k_grid <- function(n, point_k) {
  grid <- c(1:10, round(10^seq(1, 10, by = 1 / 12)), point_k, n - 1)
  as.integer(sort(unique(grid[grid < n])))
}
