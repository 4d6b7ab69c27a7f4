#' Is one embedding really better than another?
#'
#' Gives each embedding's score minus a baseline's. When a `sample` was scored,
#' the differences are paired over the same points. For embeddings that do well
#' on the same points, that is more precise than the separate standard errors
#' suggest. An interval that excludes 0 says that scoring every point would very
#' likely give the same sign.
#'
#' The intervals use Student's t, and are not adjusted for multiple comparisons
#' or for the choice of the best embedding as the baseline.
#'
#' @param q A result of [embedding_quality()].
#' @param criterion String: `"AUC"`, `"Q_avg"`, `"Q_local"` or `"Q_global"`; or,
#'   together with `K`, `"Q_NX"`, `"trustworthiness"` or `"continuity"`.
#' @param K Whole number among the result's `point_k`.
#' @param baseline String: the name of an embedding. By default the best by
#'   `criterion`.
#' @return A data frame with a row per embedding, the baseline included, and the
#'   columns `embedding`, `baseline`, `criterion`, `difference`, `se`, and
#'   `lower` and `upper` for the 95% interval. The last three are `NA` without a
#'   sample.
#' @inheritSection quality_table Standard errors
#' @examples
#' x <- swiss_roll(1000)
#' maps <- list(PCA = prcomp(x)$x[, 1:2], Spiral = x[, 1:2])
#' q <- embedding_quality(x, maps, sample = 100, seed = 1)
#' compare_embeddings(q)
#' compare_embeddings(q, "trustworthiness", K = 15, baseline = "Spiral")
#' @export
compare_embeddings <- function(q, criterion = "AUC", K = NULL,
                               baseline = NULL) {
  q <- check_result(q, "embedqc_quality")
  overall <- c("AUC", "Q_avg", "Q_local", "Q_global")
  criterion <- check_choice(
    criterion, c(overall, "Q_NX", "trustworthiness", "continuity")
  )
  if (criterion %in% overall) {
    if (!is.null(K)) {
      abort_embedqc(
        "{.val {criterion}} covers all neighborhood sizes: leave {.arg K} out.",
        "argument", current_env()
      )
    }
    scores <- scalar_table(q)[[criterion]]
  } else {
    kept <- check_kept_k(q, K)
    if (length(K) != 1) {
      abort_embedqc(
        "{.val {criterion}} needs one {.arg K}; this result keeps
         {q$settings$point_k}.",
        "argument", current_env()
      )
    }
    scores <- quality_curves(q, kept)[[criterion]]
  }
  names <- names(q$embeddings)
  baseline <- as.vector(baseline %||% names[[which.max(scores)]])
  if (length(baseline) != 1) {
    abort_argument(baseline, "one name", "baseline", current_env())
  }
  baseline <- check_choice(baseline, names, "baseline")

  difference <- scores - scores[[match(baseline, names)]]
  se <- NA_real_
  if (is_estimate(q)) {
    se <- paired_errors(q, criterion, K, baseline)
  }
  margin <- interval_margin(se, length(q$points))
  data.frame(
    embedding = factor(names, levels = names),
    baseline = baseline, criterion = criterion, difference = difference,
    se = se, lower = difference - margin, upper = difference + margin
  )
}

#' @param q A sampled result of `embedding_quality()`.
#' @param criterion,baseline Strings.
#' @param K `NULL` or an integer.
#' @noRd
paired_errors <- function(q, criterion, K, baseline) {
  resampled <- criterion %in% c("Q_local", "Q_global")
  draws <- lapply(q$embeddings, function(embedding) {
    if (resampled) {
      return(bootstrap_split(q, embedding)[[criterion]])
    }
    switch(criterion,
      AUC = embedding$by_point$auc,
      Q_avg = embedding$by_point$averages[, 1],
      point_scores(q, embedding, K)[[criterion]]
    )
  })
  se <- if (resampled) bootstrap_se else mean_se
  vapply(unname(draws), function(x) se(q, x - draws[[baseline]]), numeric(1))
}
