#' Quality curves for groups of points
#'
#' Shows which clusters or cell types an embedding serves well. A group's curve
#' is the mean of its points' curves; their neighbors still come from all the
#' data. Nothing is recomputed, so any grouping can be tried on one result.
#'
#' The curves come on a grid of K: 1 to 10, then 12 values per factor of ten
#' (`round(10^(i / 12))`), the result's `point_k`, and N - 1.
#'
#' @param q A result that has curves, such as that of [embedding_quality()].
#' @param groups A vector or factor with one value per point of the data, scored
#'   or not. Any names are matched to the data's, as for `labels` in
#'   [embedqc_inputs]. By default the `labels` that the result was given.
#' @return A data frame with the columns `embedding`, `group` (a factor), `n`
#'   (the group's scored points), `K`, `Q_NX`, `R_NX`, `Q_NX_se` and `R_NX_se`.
#'   Groups with no scored point are left out, and one whose points were all
#'   scored has errors of 0.
#' @inheritSection quality_table Standard errors
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' curves <- group_curves(embedding_quality(x, x[, 1:2]), iris$Species)
#' curves[curves$K == 15, ]
#' @export
group_curves <- function(q, groups = NULL) {
  q <- check_result(q)
  scores <- check_has(result_scores(q, "group_curves"), q, "curves")
  grid <- check_kept(scores[[1]]$measure$k$grid)
  groups <- as_groups(groups, q)
  own <- droplevels(groups[q$points])
  scored <- tabulate(own)
  sizes <- tabulate(groups)[match(levels(own), levels(groups))]
  codes <- as.integer(own)
  group_means <- function(values) c(rowsum(values, codes)) / scored

  by_embedding(q, function(embedding) {
    summaries <- lapply(scores, function(score) {
      at_each_k <- vapply(grid, function(K) {
        values <- read_score(score, "points", score_reader(embedding, K))
        means <- group_means(values)
        se <- standard_error(q$design, scored, sizes, {
          group_means((values - means[codes])^2) * scored / (scored - 1)
        })
        cbind(means, replace(se, is.na(means), NA))
      }, matrix(0, length(scored), 2))
      # K runs fastest.
      matrix(aperm(at_each_k, c(3, 1, 2)), ncol = 2)
    })
    errors <- lapply(summaries, function(summary) summary[, 2])
    c(
      list(
        group = rep(factor(levels(own), levels(own)), each = length(grid)),
        n = rep(scored, each = length(grid)), K = grid
      ),
      lapply(summaries, function(summary) summary[, 1]),
      stats::setNames(errors, paste0(names(errors), "_se"))
    )
  })
}

#' @inheritParams group_curves
#' @return A factor with a value for every point of the data.
#' @noRd
as_groups <- function(groups, q) {
  abort_if(
    is.null(groups %||% q$labels), "argument",
    "{.arg groups} is missing, and the result holds no {.arg labels} to use."
  )
  if (is.null(groups)) q$labels else as_labels(groups, q, "groups")
}
