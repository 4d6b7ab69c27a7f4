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
    "cpp_run_pass", quote(.(sabotage)),
    where = asNamespace("embedqc"), print = FALSE
  ))
  parallel::clusterCall(cluster[chosen], eval, instruction)
  local_plan(future::cluster, workers = cluster, env = env)
}

test_that("workers share the chunks and give the plain result", {
  skip_without_processes()
  log <- withr::local_tempdir()
  local_workers(1:2, bquote(
    write(driver$threads, file.path(.(log), Sys.getpid()), append = TRUE)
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
    cat(paste0(points[[1]], "\n"), file = .(log), append = TRUE)
    stop("disk on fire")
  }))
  error <- expect_error(
    score_chunked(backend = "future"),
    class = "embedqc_error_worker"
  )
  expect_match(conditionMessage(error$parent), "disk on fire")
  expect_equal(max(table(readLines(log))), 3)
})

test_that("bad input that a worker finds is its own error, once", {
  skip_without_processes()
  log <- withr::local_tempfile()
  local_workers(1:2, bquote(
    cat(paste0(points[[1]], "\n"), file = .(log), append = TRUE)
  ))
  distances <- replace(dist(worked_data), 3, Inf)
  error <- expect_error(
    distance_quality(distances, worked_map, backend = "future"),
    class = "embedqc_error_infinite"
  )
  expect_identical(error$call[[1]], quote(distance_quality))
  expect_equal(max(table(readLines(log))), 1)
})

test_that("a worker builds the spaces once, and frees them at the end", {
  skip_without_processes()
  withr::local_options(embedqc.chunk_seconds = 0)
  log <- withr::local_tempdir()
  local_workers(1:2, bquote(
    write(capture.output(engine), file.path(.(log), Sys.getpid()), append = TRUE)
  ))
  score_chunked(backend = "future")
  used <- lapply(list.files(log, full.names = TRUE), readLines)
  expect_gt(max(lengths(used)), 1)
  expect_true(all(lengths(lapply(used, unique)) == 1))
  open <- on_free_workers(rlang::new_function(
    NULL, quote(length(asNamespace("embedqc")$engines)), baseenv()
  ))
  expect_identical(open, list(0L, 0L))
})
