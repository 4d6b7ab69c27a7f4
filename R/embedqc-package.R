#' @keywords internal
#' @useDynLib embedqc, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% .data caller_arg caller_env current_env
"_PACKAGE"
