#' Scores of each group, and of each pair of groups
#'
#' The numbers behind [quality_findings()]. Each is computed in the embedding,
#' and with the suffix `_data` in the data. [embedqc_criteria] says what can
#' mislead them.
#'
#' @param q A result that has cluster scores: that of
#'   [check_embedding()] with labels, or of [cluster_quality()].
#' @return A data frame. `group_quality()` has a row for each `embedding` and
#'   `group`, and the columns:
#'
#'   * `n`: the group's points.
#'   * `Q_NX`: the share of their `k` neighbors that the map keeps. Read it
#'     against `Q_NX_shuffled`, its average if each group's points were shuffled
#'     among that group's places on the map.
#'   * `purity`, `purity_data`: the share of their neighbors in the group
#'     itself.
#'   * `misplaced`: the share of its points that lie among unrelated groups, as
#'     [embedqc_criteria] defines it.
#'   * `pieces`: the parts into which it falls when map neighbors are joined.
#'     Only parts with a tenth of the group, and at least 2 points, count.
#'   * `torn`: of the links from its points to their data neighbors inside it,
#'     the share that join two different pieces.
#'   * `width`: its points' median distance to its centroid in the map, over
#'     that in the data, scaled so that the median group has 1. `NA` if either
#'     is 0.
#'   * `layout`: the Spearman correlation of its distances to the other groups
#'     in the two spaces. `NA` with fewer than 4 groups.
#'   * `mixing`, with `within`: as [check_embedding()] defines it.
#'   * `nearest`, `nearest_data`: the group whose centroid is nearest.
#'
#'   `pair_quality()` has a row for each `embedding`, `group` and `other`, the
#'   last running fastest. A group is paired with itself too, so that each
#'   column fills a square matrix.
#'
#'   * `contact`, `contact_data`: the share of the neighbors of the group's
#'     points that lie in the other. It is not symmetric.
#'   * `separation`, `separation_data`: 2 s - 1, where s is the share of the two
#'     groups' points that are nearer their own centroid than the other one. It
#'     is 1 for groups that lie apart, and near 0 for groups that coincide.
#'   * `distance`, `distance_data`: between the centroids. For the cosine and
#'     the correlation, these are centroids of the rows scaled to unit length.
#'
#'   Pairs are compared only if their tables fit in `embedqc.max_bytes`: by
#'   default, up to some 4,000 groups. Beyond that `pair_quality()` is refused,
#'   and `layout`, `nearest` and the two `label_` scores of a map are `NA`.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' cl <- cluster_quality(x, prcomp(x)$x[, 1:2], labels = iris$Species)
#' group_quality(cl)
#' pair_quality(cl)
#' @export
group_quality <- function(q) {
  q <- check_clusters(q)
  groups <- list(group = group_factor(q), n = tabulate(q$labels))
  by_embedding(q, \(embedding) c(groups, score_columns(q, embedding, "groups")))
}

#' @rdname group_quality
#' @export
pair_quality <- function(q) {
  q <- check_clusters(q, pairs = TRUE)
  all <- seq_len(nlevels(q$labels))
  pairs <- list(
    group = group_factor(q, rep(all, each = length(all))),
    other = group_factor(q, rep(all, length(all)))
  )
  by_embedding(q, \(embedding) c(pairs, score_columns(q, embedding, "pairs")))
}

#' @inheritParams basis_of
#' @param level String: `"groups"` or `"pairs"`.
#' @param but Character vector: the scores to leave out.
#' @return A named list: the values of every score at that level.
#' @noRd
score_columns <- function(q, embedding, level, but = NULL) {
  scores <- result_scores(q, level)
  scores[but] <- NULL
  lapply(scores, read_score, level, score_reader(embedding))
}

#' Check that an argument is a result with cluster scores for every embedding
#' @param q Any object.
#' @param pairs Flag: and with tables of pairs?
#' @noRd
check_clusters <- function(q, pairs = FALSE) {
  q <- check_result(q, "q")
  check_has(q$embeddings, q, "scores of single groups")
  scored <- vapply(q$embeddings, function(e) !is.null(e$tallies$clusters), NA)
  abort_if(
    !all(scored), "argument",
    "This result of {.fn {find_kind(class(q))$maker}} has no cluster scores.",
    i = "{.fn check_embedding} computes them from {.arg labels}."
  )
  lacks <- function(space) is.null(space$tallies$clusters$whole$links)
  abort_if(
    pairs && any(vapply(c(list(q$data), q$embeddings), lacks, NA)), "too_large",
    "The {format_count(nlevels(q$labels))} groups were too many to compare
     in pairs.",
    i = "Score again with fewer groups or embeddings, or with a higher
         {.code options(embedqc.max_bytes = )}."
  )
  q
}
