# Regenerates the Rcpp exports, NAMESPACE and man/ without compiling:
#   Rscript tools/document.R <package folder>

#' @param path String.
load_r_code <- function(path) {
  withCallingHandlers(
    pkgload::load_all(
      path,
      compile = FALSE, helpers = FALSE, attach_testthat = FALSE, quiet = TRUE
    )$env,
    warning = function(condition) {
      if (grepl("DLL", conditionMessage(condition), fixed = TRUE)) {
        invokeRestart("muffleWarning")
      }
    }
  )
}

path <- commandArgs(trailingOnly = TRUE)[[1]]
Rcpp::compileAttributes(path)

# A warning means a broken help page, but the other pages are still written.
warned <- FALSE
withCallingHandlers(
  roxygen2::roxygenise(path, load_code = load_r_code),
  warning = function(condition) warned <<- TRUE
)
quit(status = as.integer(warned))
