#' @section Start here:
#' | To | Call |
#' |---|---|
#' | Learn how far to trust a map, or which is best | [check_embedding()] |
#' | Make the same map truer | [repair_embedding()], [add_embedding()] |
#' | List what not to conclude from it | [quality_findings()] |
#' | See which of its islands are real | [island_quality()] |
#' | Ask whether a gene's pattern on it is in the data | [feature_quality()] |
#' | Get the scores of each map | [quality_table()] |
#' | ... of each point, of each group | [point_quality()], [group_quality()] |
#' | Put them into your object | [add_quality()] |
#' | Send a page to explore | [write_report()] |
#' | Write the methods paragraph | [methods_text()] |
#' | Choose a method's settings | [tune_embedding()], [best_embedding()] |
#'
#' `vignette("embedqc")` walks through these. [embedqc_criteria] explains the
#' scores, [embedqc_inputs] and [embedqc_files] what you can pass in, and
#' [embedqc_options] the settings.
#'
#' @section The papers, and the parts:
#' [embedding_quality()] computes the co-ranking criteria of Lee and Verleysen,
#' and [geodesic_dissimilarity()] the measure of Torres and Fu. The parts of a
#' check can be had alone, from [neighbor_quality()], [cluster_quality()] and
#' [distance_quality()]. [reliability_test()] gives scDEED's score, and
#' [nearest_neighbors()] the exact search.
#' @keywords internal
#' @useDynLib embedqc, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% := .data caller_arg caller_env
"_PACKAGE"
