#' A runner, as R/chunks.R describes, on the user's `future::plan()`
#' @param comparison List from `prepare_comparison()`.
#' @param threads The user's `threads`: `NULL` or a whole number.
#' @noRd
future_runner <- function(comparison, threads) {
  rlang::check_installed(
    "future", "to use `backend = \"future\"`.",
    call = comparison$call
  )
  # Schedulers report no limit, or a large one; each chunk carries the data.
  workers <- min(future::nbrOfWorkers(), 100)
  threads <- thread_rule(!is.null(threads), comparison$threads, workers)
  any_failed <- FALSE
  note_failure <- function(error) {
    any_failed <<- TRUE
    error
  }

  start <- function(job, options, report) {
    future <- tryCatch(send_chunk(job, options, threads), error = note_failure)
    function() {
      if (inherits(future, "error")) {
        return(future)
      }
      tryCatch(
        if (future::resolved(future)) future::value(future),
        error = note_failure
      )
    }
  }
  # Older versions of future count a dead worker as busy for ever, and fail any
  # launch that would have to wait.
  has_room <- function(running) {
    running == 0 ||
      (running < workers && (!any_failed || future::nbrOfFreeWorkers() > 0))
  }
  list(
    workers = workers, threads = threads$most %||% 1, whole = FALSE,
    has_room = has_room, start = start
  )
}

#' @inheritParams run_on_worker
#' @noRd
send_chunk <- function(job, options, threads) {
  withr::local_options(future.globals.maxSize = Inf)
  future::future(
    quote(run(job, options, threads)),
    substitute = FALSE, envir = baseenv(), seed = NULL,
    globals = list(
      run = run_on_worker, job = job, options = options, threads = threads
    )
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
  list(
    most = if (asked) threads,
    hosts = if (inherits(plan, "cluster")) cluster_hosts()
  )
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

#' The host of each free worker of a cluster plan
#' @noRd
cluster_hosts <- function() {
  # A worker counts as busy until its answer is collected, so each is asked
  # once. One that has died is dealt with when its first chunk fails.
  or_null <- function(code) tryCatch(code, error = function(error) NULL)
  asked <- lapply(seq_len(future::nbrOfFreeWorkers()), function(i) {
    or_null(future::future(Sys.info()[["nodename"]], globals = FALSE))
  })
  unlist(lapply(asked, function(future) or_null(future::value(future))))
}

#' @param job,options Lists for `tally_curves()`.
#' @param threads List from `thread_rule()`.
#' @noRd
run_on_worker <- function(job, options, threads) {
  timed_tally(job, options, worker_threads(threads))
}
