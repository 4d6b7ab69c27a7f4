#' Geodesic Dissimilarity
#'
#' Torres and Fu's measure of how well an embedding keeps the shape of small
#' patches of the data. Within a patch, straight distances are close to geodesic
#' ones, so a low value means that the embedding is locally an undistorted copy:
#' what a linear method such as ICA needs in order to work on it.
#'
#' A point's patch is the point and its `patch_size - 1` nearest neighbors. The
#' patch has one matrix of distances in the data and one in the embedding. Both
#' get centered columns and unit Frobenius norm, giving A and B. The point's
#' dissimilarity is the squared Procrustes distance between them: twice one
#' minus the sum of the singular values of `t(A) %*% B`. It runs from 0, for a
#' rotated, reflected or rescaled copy, to 2. A patch that is collapsed to one
#' spot scores 0 if that happens in both spaces, and 2 if in only one. The
#' Geodesic Dissimilarity is the mean over the points.
#'
#' @section How the paper is read:
#' The paper's text takes neighbors in the data and adds up the points' values.
#' Its Algorithm 1 takes them in the embedding and multiplies. Only a mean has
#' the stated range of 0 to 2 and the magnitudes of its Table 1, so the mean is
#' used. It names no patch size.
#'
#' Both choices of neighbors are offered, because they see different faults.
#' Patches from the data (the default) reveal tears and stretching. Patches from
#' the embedding reveal folds, where distant parts of the data land on each
#' other. A low value under one reading does not prove that a manifold was
#' unrolled, so check both.
#'
#' @section What the threshold is for:
#' The paper calls an embedding effective below 0.1. That asks whether a smooth
#' surface was laid flat well enough for ICA, in a map with as many dimensions
#' as the surface. It is a rule of thumb even there: a torn embedding can fall
#' under it, and a smoothly warped one above it can still be good enough.
#' `vignette("torres-fu")` shows examples.
#'
#' It is no pass mark for a picture. Patches of real data, such as cells, have
#' more dimensions than a map, and t-SNE and UMAP do not try to keep their
#' shape: such maps typically score from 0.5 to 1. Judge them with
#' [check_embedding()].
#'
#' @inheritParams embedding_quality
#' @param patch_size Whole number from 3 to N: the points in a patch. The time
#'   per patch grows with its cube, and reaches a second at several hundred; an
#'   interrupt waits for the patch in hand.
#' @param neighbors String: `"data"` or `"embedding"`, the space in which the
#'   patches are chosen.
#' @param threshold Number: `below_threshold` marks the embeddings under it.
#' @return A list of class `embedqc_dissimilarity`. Read it with
#'   [quality_table()] and [point_quality()].
#' @references Torres, E. and Fu, D. Quality assessment for nonlinear
#'   dimensionality reduction using Procrustes analysis.
#' @examples
#' x <- pnl_mixture()$observed
#' pca <- prcomp(x)$x[, 1:2]
#' geodesic_dissimilarity(x, pca)
#'
#' # PCA lays two sides of the cylinder on each other
#' geodesic_dissimilarity(x, pca, neighbors = "embedding")
#' @export
geodesic_dissimilarity <- function(data, embeddings = NULL, ...,
                                   patch_size = 12,
                                   neighbors = c("data", "embedding"),
                                   threshold = 0.1, metric = NULL,
                                   embedding_metric = NULL, reference = NULL,
                                   reference_dims = NULL, ties = "auto",
                                   sample = NULL, points = NULL, seed = NULL,
                                   threads = NULL, progress = NULL,
                                   backend = c("threads", "future"),
                                   checkpoint = NULL) {
  neighbors <- check_choice(neighbors, c("data", "embedding"))
  threshold <- check_number(threshold)
  comparison <- prepare_comparison(data, embeddings)
  patch_size <- check_whole(patch_size, min = 3, max = comparison$n)
  check_allocation(
    12 * 8 * patch_size^2, paste("A patch of", patch_size, "points"),
    "Use a smaller {.arg patch_size}."
  )

  pace <- search_seconds(comparison, patch_size) +
    5e-9 * patch_size^3 * length(comparison$embeddings)
  measures <- list(dissimilarity = list(
    patch_size = patch_size, neighbors = neighbors, threshold = threshold
  ))
  score_maps_by(
    measures, comparison, "embedqc_dissimilarity", "Comparing patches", pace
  )
}

kind_dissimilarity <- function() {
  new_kind(
    "geodesic_dissimilarity", "Geodesic Dissimilarity", "dissimilarity",
    criterion = "dissimilarity", rank_by = "dissimilarity",
    notes = function(x, table) {
      settings <- x$measures$dissimilarity
      paste0(
        "0 is perfect and 2 the worst, over patches of ", settings$patch_size,
        " points chosen in the ", settings$neighbors, ". The threshold of ",
        settings$threshold, " is a rule of thumb for a surface laid flat, as ",
        "ICA needs. It is no pass mark for t-SNE or UMAP."
      )
    }
  )
}
