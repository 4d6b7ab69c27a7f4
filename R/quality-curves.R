#' The quality curves
#'
#' Every criterion as a function of the neighborhood size K. [embedqc_criteria]
#' defines them.
#'
#' @param q A result of [embedding_quality()].
#' @param K Whole numbers from 1 to N - 1, or `NULL` for all of them.
#' @return A data frame with a row per embedding and K, and the columns
#'   `embedding`, `K`, `Q_NX`, `B_NX`, `LCMC`, `R_NX`, `trustworthiness`,
#'   `continuity`, `MRRE_false`, `MRRE_missing`, `Q_NX_se` and `R_NX_se`. With
#'   `labels`, `neighborhood_hit` and `neighborhood_hit_data` follow. `R_NX`,
#'   its standard error, `trustworthiness` and `continuity` are `NA` at
#'   K = N - 1.
#' @inheritSection quality_table Standard errors
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' q <- embedding_quality(x, prcomp(x)$x[, 1:2], labels = iris$Species)
#' quality_curves(q, K = c(5, 20))
#' @export
quality_curves <- function(q, K = NULL) {
  q <- check_result(q, "embedqc_quality")
  every_k <- seq_len(q$n - 1)
  K <- check_whole(K %||% every_k, max = q$n - 1, several = TRUE, arg = "K")
  n <- q$n
  scored <- length(q$points)
  pairs <- as.double(every_k) * scored
  hit_rate <- function(hits) (cumsum(hits) / pairs)[K]

  by_embedding(q, function(embedding) {
    totals <- embedding$sums$totals
    overlap <- overlap_counts(totals)
    misses <- pairs - overlap
    q_nx <- overlap[K] / pairs[K]
    q_nx_se <- standard_error(
      q$design, scored, n,
      miss_variance(embedding$sums$squared_misses, misses, scored)[K] / K^2
    )
    score <- function(column) {
      rank_score(hard_excess(totals[, column], misses)[K], K, scored, n)
    }
    curves <- list(
      K = K,
      Q_NX = q_nx,
      B_NX = b_nx(totals, scored)[K],
      LCMC = q_nx - K / (n - 1),
      R_NX = r_nx(overlap[K], K, scored, n),
      trustworthiness = score("data_excess"),
      continuity = score("embedding_excess"),
      MRRE_false = mrre(totals[, "data_error"], scored, n)[K],
      MRRE_missing = mrre(totals[, "embedding_error"], scored, n)[K],
      Q_NX_se = q_nx_se,
      R_NX_se = q_nx_se * r_nx_slope(K, n)
    )
    if (!is.null(q$settings$labels)) {
      curves$neighborhood_hit <- hit_rate(embedding$sums$hits)
      curves$neighborhood_hit_data <- hit_rate(q$data$sums$hits)
    }
    curves
  })
}

#' The variance among the scored points of their number of missed neighbors
#' @param digits Numeric matrix: the two digits of the sums of squares.
#' @param misses Numeric vector: the plain sums.
#' @param scored Number.
#' @noRd
miss_variance <- function(digits, misses, scored) {
  squares <- digits[, 2] * squares_base + digits[, 1]
  pmax(squares - misses^2 / scored, 0) / (scored - 1)
}
