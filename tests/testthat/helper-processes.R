# Other processes load the installed package, which pkgload's copy is not.
skip_without_processes <- function() {
  testthat::skip_if_not_installed("callr")
  installed <- file.exists(system.file("Meta", package = "embedqc"))
  testthat::skip_if_not(installed, "embedqc is loaded from its sources")
}

# Calls `fun` in a new R that has this file's helpers. Forking happens there
# too, since callr and parallel in one process fight over the signal for ended
# children.
in_new_process <- function(fun, ...) {
  helpers <- normalizePath(testthat::test_path("helper-processes.R"))
  environment(fun) <- globalenv()
  callr::r(args = list(helpers, fun, ...), function(helpers, fun, ...) {
    library(embedqc)
    options(embedqc.chunk_seconds = 0, embedqc.threads = 2)
    source(helpers)
    fun(...)
  })
}

chunked_data <- withr::with_seed(1, matrix(round(stats::rnorm(3000), 1), 500))

# One call with every kind of tally: labels, standard errors and random ties.
score_chunked <- function(..., seed = 1) {
  embedding_quality(
    chunked_data, list(a = chunked_data[, 1:2], b = chunked_data[, 3:5]),
    labels = 1:500 %% 3, sample = 400, ties = "random", seed = seed, ...
  )
}
