#' One row of scores per embedding
#'
#' The table that printing a result shows, unrounded and in the order in which
#' the embeddings were given. `as.data.frame()` and `summary()` give it too, and
#' also take `rank_by`. [embedqc_criteria] defines the columns.
#'
#' @param q A result of [embedding_quality()], [geodesic_dissimilarity()] or
#'   [distance_quality()].
#' @param rank_by String, for a result of [embedding_quality()] only: the
#'   criterion behind `rank`, one of `"Q_local"`, `"Q_global"`, `"Q_avg"`,
#'   `"AUC"` and `"L"`. The highest comes first, then the highest `Q_global`;
#'   embeddings that are equal in both share a rank.
#' @return A data frame whose first column is the factor `embedding`, followed
#'   by:
#'
#'   * for [embedding_quality()]: `Q_avg`, `B_avg`, `L`, `Q_global`, `Q_local`,
#'     `rank`, `K_max`, `AUC`, `Q_avg_se`, `B_avg_se`, `Q_global_se`,
#'     `Q_local_se` and `AUC_se`;
#'   * for [geodesic_dissimilarity()]: `dissimilarity`, `below_threshold`,
#'     `rank` and `dissimilarity_se`;
#'   * for [distance_quality()]: `stress`, `scaled_stress`, `sammon_stress`,
#'     `pearson`, `spearman` and `triplet_accuracy`.
#' @section Standard errors:
#' Columns that end in `_se` give the error that comes from scoring a `sample`
#' of the points, with the finite-population correction. They are 0 when all
#' points were scored, and `NA` for a single point or for `points` picked by
#' hand. They say nothing about how an embedding method varies from one seed to
#' the next: to see that, score several runs of it.
#'
#' `Q_local` and `Q_global` depend on `K_max`, which is itself uncertain, so
#' their errors come from a bootstrap that finds `K_max` anew each time. They
#' are too small where `LCMC` has no clear peak, and far too small for an
#' embedding that is no better than chance, which printing points out. `AUC`,
#' `Q_avg` and the curves are unbiased and have no such limit.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' q <- embedding_quality(x, list(PCA = prcomp(x)$x[, 1:2], Sepals = x[, 1:2]))
#' quality_table(q, rank_by = "AUC")
#' @export
quality_table <- function(q, rank_by = "Q_local") {
  q <- check_result(q)
  if (inherits(q, "embedqc_quality")) {
    choices <- c("Q_local", "Q_global", "Q_avg", "AUC", "L")
    rank_by <- check_choice(rank_by %||% "Q_local", choices, "rank_by")
    return(coranking_table(q, rank_by))
  }
  if (!missing(rank_by) && !is.null(rank_by)) {
    abort_embedqc(
      "{.arg rank_by} applies to results of {.fn embedding_quality} only.",
      "argument", current_env()
    )
  }
  if (inherits(q, "embedqc_dissimilarity")) {
    dissimilarity_table(q)
  } else {
    distance_table(q)
  }
}

#' The scalars alone, which need no bootstrap
#' @param q A result of `embedding_quality()`.
#' @noRd
scalar_table <- function(q) {
  by_embedding(q, function(embedding) {
    curve_scalars(embedding$sums$totals, length(q$points), q$n)
  })
}

#' @param q A result of `embedding_quality()`.
#' @param rank_by String.
#' @noRd
coranking_table <- function(q, rank_by) {
  table <- scalar_table(q)
  table$rank <- rank_highest(table[[rank_by]], table$Q_global)
  errors <- by_embedding(q, function(embedding) {
    by_point <- embedding$by_point
    # Lazy, so that only a sample runs the bootstrap, and only once.
    delayedAssign("replicates", bootstrap_split(q, embedding))
    list(
      Q_avg_se = mean_se(q, by_point$averages[, 1]),
      B_avg_se = mean_se(q, by_point$averages[, 2]),
      Q_global_se = bootstrap_se(q, replicates$Q_global),
      Q_local_se = bootstrap_se(q, replicates$Q_local),
      AUC_se = mean_se(q, by_point$auc)
    )
  })
  columns <- c("Q_avg", "B_avg", "L", "Q_global", "Q_local", "rank", "K_max")
  cbind(table[c("embedding", columns, "AUC")], errors[-1])
}
