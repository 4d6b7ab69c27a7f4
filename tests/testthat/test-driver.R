test_that("an interrupt is an ordinary condition, and R stays usable", {
  skip_without_processes()
  skip_on_os("windows")
  running <- withr::local_tempfile()
  session <- callr::r_bg(args = list(running), function(running) {
    library(embedqc)
    # The engine reports its progress only once its threads are running.
    trace(
      "ignore_progress", bquote(file.create(.(running))),
      where = asNamespace("embedqc"), print = FALSE
    )
    x <- sqrt(1:1e6)
    outcome <- tryCatch(
      embedding_quality(
        x, x,
        point_k = integer(), threads = 2, progress = FALSE
      ),
      interrupt = function(condition) "interrupted"
    )
    list(outcome, quality_table(embedding_quality(x[1:9], x[1:9]))$AUC)
  })
  withr::defer(session$kill())
  while (session$is_alive() && !file.exists(running)) Sys.sleep(0.05)
  session$interrupt()
  # The whole run would take hours.
  session$wait(120000)
  expect_identical(session$get_result(), list("interrupted", 1))
})

test_that("a time limit is R's own error, and R stays usable", {
  skip_without_processes()
  found <- in_new_process(function() {
    x <- sqrt(1:1e6)
    # The limit starts in the engine, where nothing else can notice it first.
    trace(
      "cpp_run_pass", quote(setTimeLimit(elapsed = 0.3, transient = TRUE)),
      where = asNamespace("embedqc"), print = FALSE
    )
    outcome <- tryCatch(
      embedding_quality(x, x, point_k = integer(), progress = FALSE),
      error = conditionMessage, interrupt = function(condition) "interrupted"
    )
    untrace("cpp_run_pass", where = asNamespace("embedqc"))
    list(outcome, score_chunked())
  })
  limit <- gettext("reached elapsed time limit", domain = "R")
  expect_identical(found, list(limit, score_chunked()))
})

test_that("an interrupt waits until the progress bar is drawn", {
  skip_on_os("windows")
  withr::local_options(cli.progress_show_after = 0, cli.dynamic = FALSE)
  sent <- finished <- FALSE
  interrupt_once <- function(message) {
    if (!sent) {
      sent <<- TRUE
      tools::pskill(Sys.getpid(), tools::SIGINT)
      for (i in 1:1e5) identity(i)
      finished <<- TRUE
    }
    invokeRestart("muffleMessage")
  }
  draw <- function() {
    report <- local_progress(TRUE, "Working")
    for (i in 1:6000) {
      report(i / 6000)
      Sys.sleep(0.01)
    }
  }
  outcome <- tryCatch(
    withCallingHandlers(draw(), message = interrupt_once),
    interrupt = function(condition) "interrupted"
  )
  expect_identical(list(outcome, finished), list("interrupted", TRUE))
})

test_that("`threads` is the number of threads that work", {
  skip_without_processes()
  skip_if_not(dir.exists("/proc/self/task"))
  started <- in_new_process(function() {
    count <- function() length(dir("/proc/self/task"))
    trace(
      "ignore_progress",
      bquote(if (share > 0) rlang::abort("", "counted", threads = .(count)())),
      where = asNamespace("embedqc"), print = FALSE
    )
    x <- sqrt(1:1e5)
    idle <- count()
    vapply(1:2, function(threads) {
      tryCatch(
        embedding_quality(
          x, x,
          ties = "first", threads = threads, progress = FALSE
        ),
        counted = function(condition) condition$threads - idle
      )
    }, 1L)
  })
  # One more thread launches the others and waits for them.
  expect_identical(started, 1:2 + 1L)
})

test_that("memory that a thread cannot get is a classed error", {
  overcommit <- "/proc/sys/vm/overcommit_memory"
  skip_if_not(file.exists(overcommit) && readLines(overcommit) != "1")
  skip_if(nzchar(Sys.getenv("ASAN_OPTIONS")), "ASan aborts instead of throwing")
  withr::local_options(embedqc.max_bytes = Inf)
  # The patch's matrices take terabytes, which Linux refuses at once.
  x <- sqrt(1:1e6)
  error <- expect_error(
    geodesic_dissimilarity(x, x, patch_size = 1e6, points = 1),
    "not enough memory",
    class = "embedqc_error_memory"
  )
  expect_identical(error$call[[1]], quote(geodesic_dissimilarity))
})

test_that("an error while reporting progress passes through the engine", {
  space <- as_space(worked_data)
  expect_error(
    with_driver(
      function(driver) cpp_distances_among(space, 1:2, driver),
      threads = 2, report = function(share) rlang::abort("no", class = "mine")
    ),
    class = "mine"
  )
})

test_that("running out of memory is an ordinary error", {
  withr::local_options(embedqc.max_bytes = Inf)
  limit <- mem.maxVSize()
  withr::defer(mem.maxVSize(limit))
  mem.maxVSize(8000)
  expect_error(suppressMessages(coranking_matrix(1:1e5, 1:1e5)), "memory")
  expect_identical(quality_table(embedding_quality(2^(1:5), 2^(1:5)))$AUC, 1)
})

test_that("forked children finish after a threaded call in the parent", {
  skip_without_processes()
  skip_on_os("windows")
  found <- in_new_process(function() {
    parent <- score_chunked()
    in_child <- function(i) score_chunked()
    c(list(parent), parallel::mclapply(1:2, in_child, mc.cores = 2))
  })
  expect_identical(found, rep(list(score_chunked()), 3))
})

test_that("the progress bar shows an ETA unless it is turned off", {
  withr::local_options(cli.progress_show_after = 0, cli.dynamic = FALSE)
  shown <- function(...) {
    paste(capture_messages(score_chunked(...)), collapse = "")
  }
  expect_match(shown(), "Ranking points.*ETA")
  expect_identical(shown(progress = FALSE), "")
})

test_that("threads come from the argument, then from the option", {
  resolve_threads <- function(threads) run_settings(threads, NULL)$threads
  withr::local_options(embedqc.threads = 3)
  expect_identical(c(resolve_threads(NULL), resolve_threads(5)), c(3L, 5L))
  withr::local_options(embedqc.threads = NULL)
  expect_equal(resolve_threads(NULL), unname(parallelly::availableCores()))

  withr::local_envvar(RCPP_PARALLEL_NUM_THREADS = "7")
  score_chunked(threads = 2)
  expect_identical(Sys.getenv("RCPP_PARALLEL_NUM_THREADS"), "7")
})
