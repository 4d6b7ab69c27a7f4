#' @section Where to start:
#' * [embedding_quality()] scores embeddings; `vignette("embedqc")` walks
#'   through an analysis.
#' * [embedqc_criteria] explains the scores, [embedqc_inputs] what you can pass
#'   in, and [embedqc_options] the settings.
#' * [geodesic_dissimilarity()], [distance_quality()] and [coranking_matrix()]
#'   give the other measures.
#' @keywords internal
#' @useDynLib embedqc, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% .data caller_arg caller_env current_env
"_PACKAGE"
