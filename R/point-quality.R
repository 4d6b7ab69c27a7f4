#' Scores of single points
#'
#' Shows where a map can be trusted. Each point's scores are the criteria of
#' [embedqc_criteria] for its own neighborhoods, and their means over the points
#' are the overall values.
#'
#' @param q A result of [embedding_quality()] or [geodesic_dissimilarity()].
#' @param K Whole numbers among the result's `point_k`, or `NULL` for all of
#'   those. Not for [geodesic_dissimilarity()].
#' @return A data frame with the columns `embedding`, `point` (the row number in
#'   the data) and `name` (its row name, or `NA`). Then come `K`, `Q_NX`,
#'   `trustworthiness`, `continuity` and `AUC`, which does not depend on K; or
#'   `dissimilarity`. Rows go by embedding, then K, then point.
#' @examples
#' x <- scale(mtcars)
#' scores <- point_quality(embedding_quality(x, prcomp(x)$x[, 1:2]), K = 5)
#' head(scores[order(scores$trustworthiness), ])
#' @export
point_quality <- function(q, K = NULL) {
  q <- check_result(q, c("embedqc_quality", "embedqc_dissimilarity"))
  who <- list(point = q$points, name = point_names(q))
  if (inherits(q, "embedqc_dissimilarity")) {
    if (!is.null(K)) {
      abort_embedqc(
        "{.arg K} does not apply to the Geodesic Dissimilarity, whose scale is
         set by {.arg patch_size}.",
        "argument", current_env()
      )
    }
    return(by_embedding(q, function(embedding) {
      c(who, list(dissimilarity = drop(embedding$by_point$dissimilarity)))
    }))
  }
  K <- check_kept_k(q, K)
  by_embedding(q, function(embedding) {
    c(
      who, list(K = rep(K, each = length(q$points))),
      point_scores(q, embedding, K), list(AUC = drop(embedding$by_point$auc))
    )
  })
}

#' The per-point criteria that depend on K, with the points varying fastest
#' @param q A result of `embedding_quality()`.
#' @param embedding One of `q$embeddings`.
#' @param K Integer vector of kept sizes.
#' @noRd
point_scores <- function(q, embedding, K) {
  by_point <- embedding$by_point
  k <- rep(K, each = length(q$points))
  kept <- match(K, q$settings$point_k)
  list(
    Q_NX = c(by_point$overlaps[, match(K, q$settings$grid)]) / k,
    trustworthiness = rank_score(c(by_point$intrusions[, kept]), k, 1, q$n),
    continuity = rank_score(c(by_point$extrusions[, kept]), k, 1, q$n)
  )
}

#' @param q A result of `embedding_quality()`.
#' @param K Any object; `NULL` stands for all kept sizes.
#' @param call Environment.
#' @noRd
check_kept_k <- function(q, K, call = caller_env()) {
  kept <- q$settings$point_k
  if (length(kept) == 0) {
    abort_no_points(call)
  }
  K <- check_whole(K %||% kept, several = TRUE, arg = "K", call = call)
  lacking <- setdiff(K, kept)
  if (length(lacking) > 0) {
    abort_embedqc(
      c(
        "Per-point scores were kept at K = {kept}, not at {lacking}.",
        i = "Choose other sizes with {.arg point_k} in {.fn embedding_quality}."
      ),
      "not_kept", call
    )
  }
  K
}

#' @param call Environment.
#' @noRd
abort_no_points <- function(call) {
  abort_embedqc(
    c(
      "This result has no per-point scores.",
      i = "{.fn embedding_quality} keeps them unless {.arg point_k} is empty; a
           co-ranking matrix has none."
    ),
    "not_kept", call
  )
}
