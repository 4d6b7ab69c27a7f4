#' Stress, distance correlations and triplet accuracy
#'
#' Compares the distances themselves, where [embedding_quality()] compares
#' neighborhoods. All pairs and all triplets are counted, in linear memory.
#' [embedqc_criteria] defines the measures and says what misleads each.
#'
#' Only `spearman` and `nonmetric_stress` need all pairs in memory at once (up
#' to about 1.7 GB). Above 25 million ordered pairs, which is 5,000 points, they
#' are `NA`. With `sample`, pairs run from each sampled point to all the others,
#' and they are available again. They are computed in this process, after the
#' other scores, whatever the `backend`.
#'
#' A correlation is also `NA` if all distances are equal, and a stress if all
#' that it divides by are zero. An infinite distance is an error.
#'
#' @inheritParams geodesic_dissimilarity
#' @param sample Whole number: use only the pairs and triplets that start at
#'   this many points, drawn at random.
#' @param pooled Flag: compute `spearman` and `nonmetric_stress`? They take most
#'   of the time and memory.
#' @return A list of class `embedqc_distance_quality`. Read it with
#'   [quality_table()], [point_quality()] and [compare_embeddings()].
#' @examples
#' x <- scale(mtcars)
#' pca <- prcomp(x)$x[, 1:2]
#' distance_quality(x, list(PCA = pca, `PCA times 10` = 10 * pca))
#' @export
distance_quality <- function(data, embeddings = NULL, ..., metric = NULL,
                             embedding_metric = NULL, reference = NULL,
                             reference_dims = NULL, ties = "auto",
                             sample = NULL, points = NULL, seed = NULL,
                             threads = NULL, progress = NULL,
                             backend = c("threads", "future"),
                             checkpoint = NULL, pooled = TRUE) {
  pooled <- check_flag(pooled)
  comparison <- prepare_comparison(data, embeddings)
  skipped <- if (!pooled || !can_pool(comparison)) "pooled"
  measures <- no_settings(setdiff(kind_distance_quality()$measures, skipped))
  score_maps_by(
    measures, comparison, "embedqc_distance_quality", "Comparing distances"
  )
}

kind_distance_quality <- function() {
  scale_free_first <- c(
    "scaled_stress", "pearson", "spearman", "rank_correlation",
    "triplet_accuracy", "nonmetric_stress", "stress", "sammon_stress"
  )
  new_kind(
    "distance_quality", "Distance preservation",
    measures = c("stress", "rank_correlation", "triplets", "pooled"),
    criterion = "scaled_stress", plot = function(q) plot_scores,
    leading = c(
      "stress", "scaled_stress", "sammon_stress", "pearson", "spearman",
      "triplet_accuracy"
    ),
    printed = c(scale_free_first, paste0(scale_free_first, "_se")),
    notes = function(x, table) {
      "Stresses are best at 0, the others at 1. stress and sammon_stress change
       with a map's units, so they compare only maps in the units of the data."
    }
  )
}
