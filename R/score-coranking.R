#' The co-ranking matrix
#'
#' Counts the pairs of points by their rank in the data (rows) and in the
#' embedding (columns). A perfect embedding fills only the diagonal. Pairs below
#' it are intrusions, points drawn too close; pairs above it are extrusions.
#'
#' The full matrix has N - 1 rows and columns, and is refused when it is larger
#' than the option `embedqc.max_bytes` (2 GiB, about 16,000 points). Filling it
#' takes an eighth more memory, and several copies with a `checkpoint` or the
#' future `backend`. `bins` and `max_rank` work at any size. The
#' criteria do not need this matrix: [embedding_quality()] computes them without
#' it.
#'
#' @inheritParams geodesic_dissimilarity
#' @param embedding One embedding, in any form of [embedqc_inputs].
#' @param bins Whole number: sum the matrix into this many rows and columns of
#'   near-equal width. Rank k goes to bin `ceiling(k * bins / max_rank)`.
#' @param max_rank Whole number: count only the pairs with both ranks up to
#'   this. By default N - 1.
#' @param sample Whole number: count only the pairs that start at this many
#'   points, drawn at random.
#' @return A numeric matrix of class `embedqc_coranking`. Every row and column
#'   of a full matrix sums to the number of scored points.
#' @seealso [coranking_blocks()], [as_embedding_quality()]
#' @examples
#' x <- scale(mtcars)
#' m <- coranking_matrix(x, prcomp(x)$x[, 1:2])
#' m[1:5, 1:5]
#' coranking_matrix(x, prcomp(x)$x[, 1:2], bins = 4)
#' @export
coranking_matrix <- function(data, embedding, ..., bins = NULL, max_rank = NULL,
                             metric = NULL, embedding_metric = NULL,
                             reference = NULL, reference_dims = NULL,
                             ties = "auto", sample = NULL, points = NULL,
                             seed = NULL, threads = NULL, progress = NULL,
                             backend = c("threads", "future"),
                             checkpoint = NULL) {
  comparison <- prepare_comparison(
    data, if (!missing(embedding)) embedding,
    embeddings_arg = "embedding"
  )
  abort_if(
    length(comparison$embeddings) > 1, "argument",
    "{.arg embedding} must be one embedding. Choose among
     {list_names(names(comparison$embeddings))}."
  )
  ranks <- comparison$n - 1
  max_rank <- check_whole(max_rank %||% ranks, max = ranks, arg = "max_rank")
  bins <- check_whole(bins %||% max_rank, max = max_rank, arg = "bins")
  check_allocation(
    8 * bins^2, paste("A co-ranking matrix of", format_count(bins), "rows"),
    "Sum it into fewer {.arg bins}, or keep the ranks up to a {.arg max_rank}."
  )

  attributes <- list(
    about = list(
      format_version = coranking_format, n = comparison$n,
      scored = length(comparison$points), max_rank = max_rank,
      seed = comparison$seed, embedding = names(comparison$embeddings)
    ),
    class = c("embedqc_coranking", "matrix", "array")
  )
  comparison <- split_ties(comparison)[[1]]
  measures <- list(coranking_matrix = list(max_rank = max_rank, bins = bins))
  result <- run_measures(
    new_result(comparison, "embedqc_coranking", measures), comparison,
    "Counting ranks"
  )
  attributes$about$inferred <- inferences(result)
  cells <- result$embeddings[[1]]$tallies$coranking_matrix$sums$cells
  cpp_with_attributes(cells, attributes)
}
