spearman_pair_limit <- 25e6

#' Stress, distance correlations and triplet accuracy
#'
#' Compares the distances themselves, where [embedding_quality()] compares
#' neighborhoods. All pairs and all triplets are counted, in linear memory.
#' [embedqc_criteria] defines the measures and says what misleads each.
#'
#' Spearman's correlation alone needs all pairs in memory at once (up to about
#' 1 GB). Above 25 million ordered pairs, which is 5,000 points, it is `NA`.
#' With `sample`, pairs run from each sampled point to all the others, and it is
#' available again. A correlation is also `NA` if all distances are equal, and a
#' stress if all are zero in the data. An infinite distance is an error.
#'
#' @inheritParams geodesic_dissimilarity
#' @param sample Whole number: use only the pairs and triplets that start at
#'   this many points, drawn at random.
#' @return A list of class `embedqc_distance_quality`. Read it with
#'   [quality_table()].
#' @examples
#' x <- scale(mtcars)
#' pca <- prcomp(x)$x[, 1:2]
#' distance_quality(x, list(PCA = pca, `PCA times 10` = 10 * pca))
#' @export
distance_quality <- function(data, embeddings = NULL, ..., metric = NULL,
                             embedding_metric = NULL, reference = NULL,
                             reference_dims = NULL,
                             ties = c("first", "random"), sample = NULL,
                             points = NULL, seed = NULL, threads = NULL,
                             progress = NULL) {
  check_no_dots(...)
  comparison <- prepare_comparison(data, embeddings, common_arguments())
  most_points <- spearman_pair_limit %/% (comparison$n - 1)
  with_spearman <- length(comparison$points) <= most_points
  if (!with_spearman) {
    inform_embedqc(
      c(
        "{.field spearman} is NA: it needs all pairs in memory at once, and
         there are over {format_count(spearman_pair_limit)}.",
        i = "A {.arg sample} of up to {format_count(most_points)} points gives
             an estimate."
      ),
      "spearman"
    )
  }
  output <- run_pass(comparison, "Comparing distances", function(job, driver) {
    cpp_distance_sums(job, with_spearman, driver)
  })
  scores <- Map(function(sums, spearman) {
    list(by_point = list(distance_sums = sums), spearman = spearman)
  }, output$sums, output$spearman)
  with_scores(new_result(comparison, "embedqc_distance_quality"), scores)
}

#' @param d A result of `distance_quality()`.
#' @noRd
distance_table <- function(d) {
  by_embedding(d, function(embedding) {
    sums <- as.data.frame(embedding$by_point$distance_sums)
    # Only distances that span hundreds of powers of ten can overflow a sum.
    sums[] <- lapply(sums, function(x) replace(x, is.infinite(x), NA))
    measures <- distance_measures(sums, d$n - 1, embedding$spearman)
    lapply(measures, function(x) if (is.nan(x)) NA_real_ else x)
  })
}

#' Pool the points' own sums without subtracting large numbers
#' @param sums Data frame with a row per point, and the columns that
#'   src/core/tallies/distance_sums.h describes.
#' @param others Number: the pairs behind each row.
#' @param spearman Number.
#' @noRd
distance_measures <- function(sums, others, spearman) {
  x_offsets <- sums$mean_x - mean(sums$mean_x)
  y_offsets <- sums$mean_y - mean(sums$mean_y)
  pearson <- sum(sums$covariation + others * x_offsets * y_offsets) / sqrt(
    sum(sums$spread_x + others * x_offsets^2) *
      sum(sums$spread_y + others * y_offsets^2)
  )

  x_squares <- sum(sums$spread_x + others * sums$mean_x^2)
  y_squares <- sums$spread_y + others * sums$mean_y^2
  slope <- if (!isTRUE(all(y_squares == 0))) {
    stats::weighted.mean(sums$slope, y_squares)
  } else {
    0
  }
  residual <- sum(sums$residual + (sums$slope - slope)^2 * y_squares)

  per <- function(sum, total) if (isTRUE(total > 0)) sum / total else NA_real_
  list(
    stress = sqrt(per(sum(sums$squared_error), x_squares)),
    scaled_stress = sqrt(per(residual, x_squares)),
    sammon_stress = per(sum(sums$sammon_error), others * sum(sums$mean_x)),
    pearson = max(min(pearson, 1), -1),
    spearman = spearman,
    triplet_accuracy = 1 - mean(sums$swapped_pairs) / choose(others, 2)
  )
}
