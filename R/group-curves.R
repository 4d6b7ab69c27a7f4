#' Quality curves for groups of points
#'
#' Shows which clusters or cell types an embedding serves well. A group's curve
#' is the mean of its points' curves; their neighbors still come from all the
#' data. Nothing is recomputed, so any grouping can be tried on one result.
#'
#' The curves come on a grid of K: 1 to 10, then 12 values per factor of ten
#' (`round(10^(i / 12))`), the result's `point_k`, and N - 1.
#'
#' @param q A result of [embedding_quality()].
#' @param groups A vector or factor with one value per point of the data, scored
#'   or not. Any names are matched to the data's, as for `labels` in
#'   [embedqc_inputs].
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
group_curves <- function(q, groups) {
  curves_by_group(check_result(q, "embedqc_quality"), groups)
}

#' @param q A result of `embedding_quality()`.
#' @param groups Any object: the user's argument.
#' @param call Environment.
#' @noRd
curves_by_group <- function(q, groups, call = caller_env()) {
  grid <- q$settings$grid
  if (length(grid) == 0) {
    abort_no_points(call)
  }
  groups <- as_labels(groups, q, "groups", call)
  members <- split(seq_along(q$points), groups[q$points], drop = TRUE)
  sizes <- tabulate(groups)[match(names(members), levels(groups))]
  group <- factor(names(members), levels = names(members))
  k <- rep(grid, length(members))
  scored <- rep(lengths(members), each = length(grid))

  by_embedding(q, function(embedding) {
    summaries <- Map(function(rows, size) {
      overlaps <- embedding$by_point$overlaps[rows, , drop = FALSE]
      se <- standard_error(
        q$design, length(rows), size, apply(overlaps, 2, stats::var)
      )
      cbind(colSums(overlaps), se / grid)
    }, members, sizes)
    summary <- do.call(rbind, unname(summaries))
    list(
      group = rep(group, each = length(grid)),
      n = scored,
      K = k,
      Q_NX = summary[, 1] / (as.double(k) * scored),
      R_NX = r_nx(summary[, 1], k, scored, q$n),
      Q_NX_se = summary[, 2],
      R_NX_se = summary[, 2] * r_nx_slope(k, q$n)
    )
  })
}
