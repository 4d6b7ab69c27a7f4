local_plan <- function(..., env = parent.frame()) {
  testthat::skip_if_not_installed("future")
  previous <- future::plan(...)
  withr::defer(future::plan(previous), envir = env)
}

# Two real workers; the chosen ones evaluate `sabotage` when given a chunk.
local_workers <- function(chosen, sabotage, env = parent.frame()) {
  cluster <- parallelly::makeClusterPSOCK(2, rscript_libs = .libPaths())
  withr::defer(
    for (i in 1:2) try(parallel::stopCluster(cluster[i]), silent = TRUE),
    envir = env
  )
  instruction <- bquote(trace(
    "tally_curves", quote(.(sabotage)),
    where = asNamespace("embedqc"), print = FALSE
  ))
  parallel::clusterCall(cluster[chosen], eval, instruction)
  local_plan(future::cluster, workers = cluster, env = env)
}

test_that("workers share the chunks and give the plain result", {
  skip_without_processes()
  log <- withr::local_tempdir()
  local_workers(1:2, bquote(
    write(threads, file.path(.(log), Sys.getpid()), append = TRUE)
  ))
  expect_identical(score_chunked(backend = "future"), score_chunked())
  # Each was sent the data once, and took half of the cores.
  cores <- future::value(future::future(parallelly::availableCores()))
  half <- max(cores %/% 2, 1)
  logs <- list.files(log, full.names = TRUE)
  expect_equal(lapply(logs, scan, quiet = TRUE), list(half, half))
})

test_that("sequential and forked plans give the plain result", {
  withr::local_options(embedqc.chunk_seconds = 0)
  local_plan("sequential")
  expect_identical(score_chunked(backend = "future"), score_chunked())

  skip_without_processes()
  skip_on_os("windows")
  forked <- in_new_process(function() {
    future::plan("multicore", workers = 2)
    score_chunked(backend = "future", checkpoint = tempfile())
  })
  expect_identical(forked, score_chunked())
})

test_that("workers on one host share its cores", {
  here <- host_name()
  threads <- function(...) worker_threads(list(cores = 9, ...))
  expect_identical(threads(hosts = c(here, "elsewhere", here)), 4L)
  expect_identical(threads(hosts = rep(here, 20)), 1L)
  expect_identical(threads(hosts = here, most = 2), 2L)
  expect_identical(threads(), 9L)
})

test_that("a worker that is killed midway loses nothing", {
  skip_without_processes()
  skip_on_os("windows")
  withr::local_options(embedqc.chunk_seconds = 0)
  killed <- withr::local_tempfile()
  local_workers(1, bquote({
    file.create(.(killed))
    tools::pskill(Sys.getpid(), tools::SIGKILL)
  }))
  expect_identical(score_chunked(backend = "future"), score_chunked())
  expect_true(file.exists(killed))
})

test_that("a chunk that keeps failing ends the run with its cause", {
  skip_without_processes()
  log <- withr::local_tempfile()
  local_workers(1:2, bquote({
    cat(paste0(job$points[[1]], "\n"), file = .(log), append = TRUE)
    stop("disk on fire")
  }))
  error <- expect_error(
    score_chunked(backend = "future"),
    class = "embedqc_error_worker"
  )
  expect_match(conditionMessage(error$parent), "disk on fire")
  expect_equal(max(table(readLines(log))), 3)
})
