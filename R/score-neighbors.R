#' Score every point by its nearest neighbors
#'
#' Compares each point's `k` nearest neighbors in the data and in each
#' embedding. That needs a search instead of a full sort, so it scores a million
#' points exactly where [embedding_quality()] would need a `sample`. The
#' neighbors are the same, to the last tie, and so are the curves up to `k`.
#' Trustworthiness, continuity and `AUC` need all ranks, and are not given.
#'
#' @section Scores:
#' * `Q_NX` is the share of a point's `k` neighbors that the map keeps, and
#'   `R_NX` rescales it so that a random map scores 0. Inside a large cluster
#'   `Q_NX` is low for most points, and harmlessly so.
#' * `reach` is the share of the map that one must look through, outward from
#'   the point, to find half of its true neighbors. It is about 0.5 for a point
#'   placed at random, so it is the better guide to points in the wrong place.
#'   The table gives its median.
#' * `radius` and `radius_data` are the distances to the `k`-th neighbor in the
#'   map and in the data. `density` is their Spearman correlation: near 1 if
#'   crowded parts of the map are crowded in the data.
#'
#' @inheritParams embedding_quality
#' @param k Whole number: the neighbors of each point, not counting itself.
#' @param within A batch for each point, in any form that `labels` takes.
#'   Neighbors and ranks are then taken among the points of the same batch only.
#'   This asks whether an integrated map keeps each batch's own structure,
#'   without blaming it for mixing the batches.
#' @param graph The data's neighbors, if they are known: a result of
#'   [nearest_neighbors()], uwot's `nn` or a Seurat `Neighbor`, nearest first,
#'   with or without each point itself. They are taken as given, so approximate
#'   neighbors give approximate scores.
#' @return A list of class `embedqc_neighbor_quality`. Its readers give:
#'
#'   * [quality_table()]: `K`, `Q_NX`, `R_NX`, `reach`, `density`, `rank` (by
#'     `Q_NX`) and errors;
#'   * [quality_curves()]: `Q_NX`, `B_NX`, `LCMC` and `R_NX` for K up to `k`,
#'     errors, and with `labels` the neighborhood hits;
#'   * [point_quality()]: `K`, `Q_NX`, `reach`, `radius` and `radius_data`.
#'
#'   [group_curves()], [compare_embeddings()], [plot_curves()] and
#'   [plot_points()] take it too.
#' @examples
#' x <- mnist_digits$pixels
#' n <- neighbor_quality(x, list(PCA = prcomp(x, rank. = 2)$x))
#' n
#' scores <- point_quality(n)
#' head(scores[order(-scores$reach), ])
#' @export
neighbor_quality <- function(data, embeddings = NULL, ..., k = 15,
                             labels = NULL, within = NULL, graph = NULL,
                             metric = NULL, embedding_metric = NULL,
                             reference = NULL, reference_dims = NULL,
                             ties = "auto", sample = NULL,
                             points = NULL, seed = NULL, threads = NULL,
                             progress = NULL, backend = c("threads", "future"),
                             checkpoint = NULL) {
  comparison <- prepare_comparison(
    data, embeddings,
    labels = labels, within = within, takes_within = TRUE
  )
  comparison <- prepare_search(comparison, k, graph)
  score_maps_by(
    neighbor_measures(comparison), comparison, "embedqc_neighbor_quality",
    "Finding neighbors", search_seconds(comparison, comparison$k)
  )
}

#' @param comparison List from `prepare_search()`.
#' @noRd
neighbor_measures <- function(comparison) {
  k <- comparison$k
  grid <- k_grid(comparison$n, k)
  grid <- grid[grid <= k]
  scored <- as.double(length(comparison$points))
  check_allocation(
    (4 * length(grid) + 12) * scored * length(comparison$embeddings),
    paste("Scoring", count_of(scored, "point"), "in each embedding"),
    "Score fewer embeddings at a time, or a {.arg sample}."
  )
  c(
    list(neighbors = list(k = k, grid = grid)),
    if (!is.null(comparison$labels)) list(hits = list(k = k, ranked = FALSE))
  )
}

kind_neighbor_quality <- function() {
  new_kind(
    "neighbor_quality", "Neighbor preservation", "neighbors",
    criterion = "Q_NX", rank_by = "Q_NX",
    notes = function(x, table) {
      c(
        "Q_NX is the share of each point's K nearest neighbors that the map
         keeps; R_NX rescales it so that a random map scores 0. reach is the
         share of the map to look through to find half of them (median; lower
         is better). density is 1 if crowded and sparse regions are drawn so.",
        search_notes(x)
      )
    }
  )
}
