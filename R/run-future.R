#' A runner, as R/run-chunks.R describes, on the user's `future::plan()`
#' @param comparison List from `prepare_comparison()`.
#' @param env Environment whose exit frees the workers' memory.
#' @noRd
local_future_runner <- function(comparison, env = caller_env()) {
  rlang::check_installed(
    "future", "to use `backend = \"future\"`.",
    call = comparison$call
  )
  # Schedulers report no limit, or a large one; each chunk carries the data.
  workers <- min(future::nbrOfWorkers(), 100)
  threads <- thread_rule(comparison$threads_given, comparison$threads, workers)
  withr::defer(on_free_workers(close_engines), envir = env)
  any_failed <- FALSE
  note_failure <- function(error) {
    any_failed <<- TRUE
    error
  }

  start <- function(work, inputs, points, report) {
    future <- tryCatch(
      send_chunk(list(work, inputs, points, threads)),
      error = note_failure
    )
    function() {
      if (inherits(future, "error")) {
        return(future)
      }
      outcome <- tryCatch(
        if (future::resolved(future)) future::value(future),
        error = note_failure
      )
      if (!is.null(outcome[["refusal"]])) {
        as_own_call(stop(outcome$refusal), comparison$call)
      }
      outcome
    }
  }
  # Older versions of future count a dead worker as busy for ever, and fail any
  # launch that would have to wait.
  has_room <- function(running) {
    running == 0 ||
      (running < workers && (!any_failed || future::nbrOfFreeWorkers() > 0))
  }
  list(
    workers = workers, threads = threads$most %||% 1, local = FALSE,
    has_room = has_room, start = start
  )
}

#' @param arguments List for `run_on_worker()`.
#' @noRd
send_chunk <- function(arguments) {
  withr::local_options(future.globals.maxSize = Inf)
  # What a user's function among the inputs refers to.
  needs <- arguments[[2]][["needs"]]
  own <- list(.run = run_on_worker, .arguments = arguments)
  future::future(
    quote(do.call(.run, .arguments)),
    substitute = FALSE, envir = baseenv(), seed = NULL,
    globals = c(own, as.list(needs$globals)), packages = needs$packages
  )
}

#' How workers choose their threads, so that those on one host share its cores
#' @param asked Flag: did the user give `threads`?
#' @param threads Integer from `resolve_threads()`.
#' @param workers Number.
#' @return A list for `worker_threads()`.
#' @noRd
thread_rule <- function(asked, threads, workers) {
  plan <- future::plan()
  if (inherits(plan, c("sequential", "multisession", "multicore", "callr"))) {
    # future tells such workers that they have one core, so it is counted here.
    cores <- if (asked) parallelly::availableCores() else threads
    hosts <- rep(host_name(), workers)
    return(list(most = threads, cores = cores, hosts = hosts))
  }
  list(most = if (asked) threads, hosts = unlist(on_free_workers(host_name)))
}

#' @param rule List of `most` threads, the `cores` of a host, and each worker's
#'   host in `hosts`; any may be `NULL`.
#' @noRd
worker_threads <- function(rule) {
  cores <- rule$cores %||% parallelly::availableCores()
  share <- cores %/% max(sum(rule$hosts == host_name()), 1)
  as.integer(min(rule$most, max(share, 1)))
}

#' @noRd
host_name <- function() {
  Sys.info()[["nodename"]]
}

#' Call a function on each free worker of a plan that keeps its workers
#' @param fun Function without arguments.
#' @noRd
on_free_workers <- function(fun) {
  if (!inherits(future::plan(), "cluster")) {
    return(list())
  }
  # A worker counts as busy until its answer is collected, so each is asked
  # once. One that has died is dealt with when its first chunk fails.
  or_null <- function(code) tryCatch(code, error = function(error) NULL)
  free <- or_null(future::nbrOfFreeWorkers()) %||% 0
  asked <- lapply(seq_len(free), function(i) {
    or_null(future::future(fun(), globals = list(fun = fun)))
  })
  lapply(asked, function(future) or_null(future::value(future)))
}

#' @param work,inputs,points As in a task; see R/run-chunks.R.
#' @param threads List from `thread_rule()`.
#' @return As `timed_work()`, or a list of the `refusal` of bad input, which no
#'   other worker would accept either.
#' @noRd
run_on_worker <- function(work, inputs, points, threads) {
  close_engines(setdiff(names(engines), inputs$id))
  tryCatch(
    timed_work(
      work, inputs, points, worker_threads(threads), ignore_progress, NULL
    ),
    embedqc_error = function(error) {
      if (inherits(error, "embedqc_error_memory")) stop(error)
      list(refusal = error)
    }
  )
}
