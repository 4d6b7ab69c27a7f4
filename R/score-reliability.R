#' Test each point's place against a null
#'
#' Asks of each point whether the map keeps the order of its neighbors better
#' than the same method does for data without structure. The score and the
#' limits are those of scDEED (Xia, Lee and Li 2024). The null and the metric
#' are yours to choose, and decide which points are called dubious.
#'
#' Take a point's first `floor(N * share)` neighbors in the data, and as many in
#' the map, each in their own order. Its `reliability` is the Pearson
#' correlation of its distances *in the map* to the two, or `NA` if either are
#' all equal. The point is `dubious` below the 5% quantile of the same score in
#' the null, `trustworthy` above the 95% quantile, and otherwise `intermediate`.
#'
#' By default this concerns half of the data, so it judges a point's place among
#' the clusters, and not among its nearest neighbors. `trustworthy` means no
#' more than better than the null. To find points in the wrong place, `reach` of
#' [neighbor_quality()] and `misplaced` of [cluster_quality()] need no null.
#'
#' @section The null:
#' The null is structureless data with *their own* embedding, made by the same
#' method and settings as the map. Shuffling the rows of the map is not that.
#'
#' Given a function, this test permutes each column of the data on its own, and
#' passes the outcome to the function. For a single-cell object those columns
#' are the `reference`, usually principal components. Permuted components keep
#' their unequal variances and any gaps along each axis, so this is not scDEED's
#' null, and it can call several times as many points dubious.
#'
#' All points of the null are scored, also when `points` picks a few of the map,
#' so that every part of a split job has the same quantiles. With `sample`, a
#' sample of the null of that size is scored, but of at least 1,000 points. The
#' standard errors take its quantiles as given.
#'
#' @section To follow scDEED:
#' scDEED permutes each gene of the scaled data, runs PCA again, and maps the
#' components with `Seurat::RunUMAP()`, which uses cosine distance. It scores by
#' Euclidean distance all the same. For a Seurat object `cells` whose UMAP has
#' the default settings and 30 components:
#'
#' ```r
#' scaled <- Seurat::GetAssayData(cells, slot = "scale.data") # Seurat 5: layer
#' genes <- scaled[rownames(Seurat::Loadings(cells, "pca")), ]
#' pcs <- prcomp(apply(genes, 1, sample), rank. = 30)$x
#' map <- uwot::umap(pcs, n_neighbors = 30, min_dist = 0.3, metric = "cosine")
#' reliability_test(
#'   Seurat::Embeddings(cells, "pca")[, 1:30],
#'   Seurat::Embeddings(cells, "umap"),
#'   null = list(data = pcs, embedding = map), metric = "euclidean"
#' )
#' ```
#'
#' Each cell's `reliability` is then scDEED's for that map (`rerun = FALSE`; by
#' default scDEED makes the map anew). The permutation is random, so the limits
#' vary, and with them the verdicts of cells near a limit. Given scDEED's own
#' permuted components and their map as `null`, the verdicts are the same too.
#'
#' @inheritParams embedding_quality
#' @param null A function that takes a matrix like the data and returns its
#'   embedding, or `list(data = , embedding = )` with as many points as the
#'   data. For several embeddings, a list of those with the embeddings' names.
#' @param share Number above 0 and at most 1: the share of all points that count
#'   as a point's neighbors.
#' @param seed Whole number that fixes the permutation, the random numbers of a
#'   `null` function, any `sample` and random ties. By default it follows from
#'   R's random state, which is left as it was.
#' @return A list of class `embedqc_reliability_test`. Its readers give:
#'
#'   * [quality_table()]: the mean `reliability` of the points that have one,
#'     the shares `dubious` and `trustworthy`, the null's quantiles `lower` and
#'     `upper`, and errors;
#'   * [point_quality()]: `reliability` and `verdict`, a factor.
#' @references `r cited_works("Xia et al., 2024")`
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' pca <- function(data) prcomp(data, rank. = 2)$x
#' r <- reliability_test(x, list(PCA = pca(x)), null = pca, seed = 1)
#' r
#' table(point_quality(r)$verdict)
#' @export
reliability_test <- function(data, embeddings = NULL, ..., null, share = 0.5,
                             metric = NULL, embedding_metric = NULL,
                             reference = NULL, reference_dims = NULL,
                             ties = "auto", sample = NULL,
                             points = NULL, seed = NULL, threads = NULL,
                             progress = NULL, backend = c("threads", "future"),
                             checkpoint = NULL) {
  common <- common_arguments()
  check_given(null, "null")
  common$seed <- seed %||% saved_seed(check_folder(checkpoint)) %||%
    withr::with_preserve_seed(sample.int(.Machine$integer.max, 1))
  comparison <- prepare_comparison(data, embeddings, common)
  measures <- list(reliability = list(share = check_share(share, comparison)))
  nulls <- as_nulls(null, names(comparison$embeddings))
  if (any(vapply(nulls, is.function, NA))) {
    comparison$seed <- as.integer(common$seed)
  }
  score <- function(part, label) {
    result <- new_result(part, "embedqc_reliability_test", measures)
    run_measures(result, part, label)
  }
  each_basis(comparison, function(part) {
    own <- null_comparisons(nulls[names(part$embeddings)], part, common)
    # This run comes first, because its checkpoint holds the seed.
    result <- score(part, "Scoring the points")
    for (scored in lapply(own, score, "Scoring the null")) {
      for (map in names(scored$embeddings)) {
        result$embeddings[[map]]$space$null <- null_quantiles(scored, map)
      }
    }
    result
  })
}

#' @param share Any object: the user's argument.
#' @param comparison List from `prepare_comparison()`.
#' @noRd
check_share <- function(share, comparison) {
  in_range <- is.numeric(share) && isTRUE(share > 0 & share <= 1)
  check_that(share, in_range, "a number above 0 and at most 1")
  size <- reliability_size(share, comparison$n)
  abort_if(
    size < 2, "argument",
    "A correlation needs 2 neighbors, but {.code share = {share}} of
     {count_of(comparison$n, 'point')} gives {size}."
  )
  as.double(share)
}

kind_reliability_test <- function() {
  new_kind(
    "reliability_test", "Reliability", "reliability",
    criterion = "reliability",
    notes = function(x, table) {
      size <- reliability_size(x$measures$reliability$share, x$n)
      paste0(
        "A point's reliability is 1 if the map keeps the order of its ",
        format_count(size), " nearest neighbors. dubious is the share of ",
        "points below the null's 5% quantile (lower), and trustworthy the ",
        "share above its 95% quantile (upper). The null itself has 5% of each."
      )
    }
  )
}
