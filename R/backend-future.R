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
  threads <- worker_threads(threads, comparison$threads, workers)

  start <- function(job, options, report) {
    withr::local_options(future.globals.maxSize = Inf)
    globals <- list(
      run = run_on_worker, job = job, options = options, threads = threads
    )
    future <- tryCatch(
      future::future(
        quote(run(job, options, threads)),
        substitute = FALSE, envir = baseenv(), globals = globals, seed = NULL
      ),
      error = identity
    )
    function() {
      if (inherits(future, "error")) {
        return(future)
      }
      tryCatch(
        if (future::resolved(future)) future::value(future),
        error = identity
      )
    }
  }
  list(workers = workers, threads = threads %||% 1, whole = FALSE, start = start)
}

#' The threads of each worker, or `NULL` to let it count its own cores
#' @param asked The user's `threads`.
#' @param resolved Integer from `resolve_threads()`.
#' @param workers Number.
#' @noRd
worker_threads <- function(asked, resolved, workers) {
  local_plans <- c("sequential", "multisession", "multicore", "callr")
  if (!inherits(future::plan(), local_plans)) {
    return(if (!is.null(asked)) resolved)
  }
  cores <- if (is.null(asked)) resolved else parallelly::availableCores()
  as.integer(min(resolved, max(cores %/% workers, 1)))
}

#' @param job,options Lists for `tally_curves()`.
#' @param threads `NULL` or an integer.
#' @noRd
run_on_worker <- function(job, options, threads) {
  timed_tally(job, options, resolve_threads(threads, call = NULL))
}
