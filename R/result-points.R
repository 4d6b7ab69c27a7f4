#' Scores of single points
#'
#' Shows where a map can be trusted. Each point's scores are the criteria of
#' [embedqc_criteria] for its own neighborhoods.
#'
#' @param q Any result but a tuning or one from a co-ranking matrix.
#' @param K Whole numbers among the result's `point_k`, or `NULL` for all of
#'   those. Only for scores that depend on a neighborhood size.
#' @return A data frame with the columns `embedding`, `point` (the row number in
#'   the data) and `name` (its row name, or `NA`), followed by:
#'
#'   * for [check_embedding()]: `K`, `Q_NX`, `reach`, `radius`, `radius_data`,
#'     `island` and `fault`, and with labels `group` and `misplaced`;
#'   * for [embedding_quality()]: `K`, `Q_NX`, `trustworthiness`, `continuity`
#'     and `AUC`, which does not depend on K;
#'   * for [geodesic_dissimilarity()]: `dissimilarity`;
#'   * for [distance_quality()]: `rank_correlation` and `triplet_accuracy`;
#'   * for other results, the columns that their functions list.
#'
#'   Rows go by embedding, then K, then point.
#' @examples
#' x <- scale(mtcars)
#' scores <- point_quality(embedding_quality(x, prcomp(x)$x[, 1:2]), K = 5)
#' head(scores[order(scores$trustworthiness), ])
#' @export
point_quality <- function(q, K = NULL) {
  q <- check_result(q)
  scores <- point_scores(q)
  point_table(q, scores, check_point_k(scores, K, q))
}

#' The scores that a result has for each of its points
#' @param q A result.
#' @noRd
point_scores <- function(q) {
  q$sampled <- NULL
  check_has(result_scores(q, "points"), q, "per-point scores")
}

#' @param q A result.
#' @param scores List from `point_scores()`.
#' @param K `NULL` or an integer vector.
#' @noRd
point_table <- function(q, scores, K) {
  scored <- length(q$points)
  name <- q$names[q$points] %||% rep(NA_character_, scored)
  by_embedding(q, function(embedding) {
    readers <- lapply(K %||% list(NULL), score_reader, embedding = embedding)
    values <- lapply(scores, function(score) {
      at_each_k <- lapply(readers, function(read) {
        values <- read_score(score, "points", read)
        if (length(values) == scored) values else rep(values, scored)
      })
      if (length(readers) == 0) numeric() else do.call(c, at_each_k)
    })
    c(
      list(point = q$points, name = name),
      if (!is.null(K)) list(K = rep(K, each = scored)), values
    )
  })
}

#' @inheritParams point_table
#' @param K Any object; `NULL` stands for all kept sizes.
#' @return An integer vector, or `NULL` if no score depends on K.
#' @noRd
check_point_k <- function(scores, K, q) {
  sized <- scores_with(scores, "sized", TRUE)
  if (is.null(K) && length(sized) == 0) {
    return(NULL)
  }
  check_has(sized, q, "scores that depend on `K`")
  check_kept_k(sized[[1]]$measure$k, K)
}

#' @param sizes List from a measure's `sizes`.
#' @inheritParams check_point_k
#' @noRd
check_kept_k <- function(sizes, K) {
  kept <- check_kept(sizes$kept)
  K <- check_whole(K %||% kept, several = TRUE, arg = "K")
  lacking <- setdiff(K, kept)
  abort_if(
    length(lacking) > 0, "not_kept",
    "Per-point scores were kept at K = {kept}, not at {lacking}.",
    i = "Score again with another
         {.arg {if (is.null(sizes$default)) 'point_k' else 'k'}}."
  )
  K
}

#' @param sizes Integer vector: the K at which something was kept of each point.
#' @noRd
check_kept <- function(sizes) {
  abort_if(
    length(sizes) == 0, "not_kept", "This result has no per-point scores.",
    i = "{.fn embedding_quality} keeps them unless {.arg point_k} is empty; a
         co-ranking matrix has none."
  )
  sizes
}
