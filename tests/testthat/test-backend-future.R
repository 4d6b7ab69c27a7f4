local_plan <- function(..., env = parent.frame()) {
  testthat::skip_if_not_installed("future")
  previous <- future::plan(...)
  withr::defer(future::plan(previous), envir = env)
}

# Real workers; the chosen ones evaluate `sabotage` when given a chunk.
local_workers <- function(chosen, sabotage, count = 2, env = parent.frame()) {
  cluster <- parallelly::makeClusterPSOCK(count, rscript_libs = .libPaths())
  withr::defer(
    for (i in 1:count) try(parallel::stopCluster(cluster[i]), silent = TRUE),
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
  half <- max(parallelly::availableCores() %/% 2, 1)
  logs <- list.files(log, full.names = TRUE)
  expect_equal(lapply(logs, scan, quiet = TRUE), list(half, half))
})

test_that("a worker alone on its node takes its cores, or `threads`", {
  skip_without_processes()
  skip_if_not_installed("future")
  cores <- unname(parallelly::availableCores())
  skip_if(cores < 2)
  log <- withr::local_tempfile()
  local_workers(1, count = 1, bquote(write(driver$threads, .(log))))
  used <- function(...) {
    score_chunked(backend = "future", ...)
    scan(log, quiet = TRUE)
  }
  expect_equal(c(used(), used(threads = 2), used(threads = 1)), c(cores, 2, 1))

  withr::local_options(mc.cores = 1)
  expect_equal(worker_threads(list()), cores)
})

test_that("a limit on what is sent is lifted, or named in one error", {
  skip_without_processes()
  withr::local_options(future.globals.maxSize = 20000)
  local_workers(1, NULL, count = 1)
  if (packageVersion("future") < "1.40.0") {
    expect_identical(score_chunked(backend = "future"), score_chunked())
  } else {
    expect_error(
      score_chunked(backend = "future"), "future.globals.maxSize",
      class = "embedqc_error_globals_size"
    )
  }
})

test_that("an interrupt leaves the plan usable, or says to set it again", {
  skip_without_processes()
  skip_if_not_installed("future")
  skip_on_os("windows")
  found <- in_new_process(function() {
    start_workers <- function() {
      future::plan("sequential")
      future::plan("multisession", workers = 2)
    }
    attempt <- function() {
      setTimeLimit(elapsed = 120, transient = TRUE)
      tryCatch(score_chunked(backend = "future"), error = class)
    }
    # A terminal interrupts the workers too, and an editor does not.
    interrupt_run <- function(workers_too) {
      folder <- tempfile()
      dir.create(folder)
      embedqc:::on_free_workers(rlang::new_function(NULL, bquote(trace(
        "cpp_run_pass",
        where = asNamespace("embedqc"), print = FALSE, quote({
          file.create(file.path(.(folder), Sys.getpid()), showWarnings = FALSE)
          while (dir.exists(.(folder))) Sys.sleep(0.05)
        })
      )), baseenv()))
      package <- asNamespace("embedqc")
      trace("await_chunk", where = package, print = FALSE, bquote({
        while (length(dir(.(folder))) < 2) Sys.sleep(0.05)
        pids <- c(if (.(workers_too)) dir(.(folder)), Sys.getpid())
        tools::pskill(as.integer(pids), tools::SIGINT)
      }))
      on.exit(untrace("await_chunk", where = package))
      stopifnot(tryCatch(attempt(), interrupt = function(condition) TRUE))
      folder
    }
    start_workers()
    unlink(interrupt_run(workers_too = TRUE), recursive = TRUE)
    while (any(!future::resolved(as.list(embedqc:::abandoned$futures)))) NULL
    after_terminal <- attempt()

    folder <- interrupt_run(workers_too = FALSE)
    after_editor <- attempt()
    unlink(folder, recursive = TRUE)
    start_workers()
    list(after_terminal, after_editor, attempt())
  })
  expected <- score_chunked()
  expect_identical(found[c(1, 3)], list(expected, expected))
  if ("cancel" %in% getNamespaceExports("future")) {
    expect_identical(found[[2]], expected)
  } else {
    expect_identical(found[[2]][[1]], "embedqc_error_workers_busy")
  }
})

test_that("an interrupt under a sequential plan stays an interrupt", {
  skip_on_os("windows")
  work <- function(...) {
    tools::pskill(Sys.getpid(), tools::SIGINT)
    Sys.sleep(60)
  }
  run <- function(sender) {
    tryCatch(run_on_worker(work, NULL, 1, NULL, sender), interrupt = identity)
  }
  expect_s3_class(run(process_name()), "interrupt")
  expect_s3_class(run("another process"), "error")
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
    write(
      capture.output(engine), file.path(.(log), Sys.getpid()), append = TRUE
    )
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
