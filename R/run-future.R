#' A runner (see R/run-chunks.R) on `future::plan()`, until the caller returns
#' @param comparison List from `prepare_comparison()`.
#' @noRd
local_future_runner <- function(comparison) {
  rlang::check_installed(
    "future", "to use `backend = \"future\"`.",
    call = user_frame()
  )
  check_workers_free()
  # Schedulers report no limit, or a large one; each chunk carries the data.
  workers <- min(future::nbrOfWorkers(), 100)
  threads <- thread_rule(comparison$threads_given, comparison$threads, workers)
  pending <- list()
  withr::defer(envir = caller_env(), {
    abandon_futures(pending)
    on_free_workers(close_engines)
  })
  any_failed <- FALSE
  note_failure <- function(error) {
    any_failed <<- TRUE
    error
  }

  start <- function(work, inputs, points, report) {
    future <- uninterrupted_transfer(waits = TRUE, {
      sent <- tryCatch(
        send_chunk(list(work, inputs, points, threads, process_name())),
        error = note_failure
      )
      pending <<- c(pending, if (!inherits(sent, "error")) list(sent))
      sent
    })
    function() {
      if (inherits(future, "error")) {
        return(check_size_limit(future))
      }
      outcome <- uninterrupted_transfer(tryCatch(
        if (future::resolved(future)) future::value(future),
        error = note_failure
      ))
      if (!is.null(outcome)) {
        pending <<- Filter(function(other) !identical(other, future), pending)
      }
      if (!is.null(outcome[["refusal"]])) {
        outcome$refusal$call <- rlang::error_call(user_frame())
        stop(outcome$refusal)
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

#' Refuse at once data that the plan will never send
#'
#' From version 1.40, future fixes its limit in `plan()`, where `send_chunk()`
#' cannot lift it. Its error has no class of its own.
#'
#' @param error Condition from `send_chunk()`.
#' @return `error`, if it has another cause.
#' @noRd
check_size_limit <- function(error) {
  abort_if(
    grepl("maxSize", conditionMessage(error), fixed = TRUE), "globals_size",
    "The data are larger than the option {.code future.globals.maxSize}
     lets a worker be sent.",
    i = "Run {.code options(future.globals.maxSize = Inf)} and
         {.code future::plan(\"sequential\")}, then set your plan again,
         without any {.arg maxSizeOfObjects}."
  )
  error
}

#' How workers choose their threads, so that those on one host share its cores
#' @param asked Flag: did the user give `threads`?
#' @param threads Integer from `run_settings()`.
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
  cores <- rule$cores %||%
    # future sets this option to 1 on workers, to keep them from forking.
    withr::with_options(list(mc.cores = NULL), parallelly::availableCores())
  share <- cores %/% max(sum(rule$hosts == host_name()), 1)
  as.integer(min(rule$most, max(share, 1)))
}

host_name <- function() Sys.info()[["nodename"]]

process_name <- function() paste(host_name(), Sys.getpid())

#' Call a function on each free worker of a plan that keeps its workers
#' @param fun Function without arguments.
#' @noRd
on_free_workers <- function(fun) {
  if (!inherits(future::plan(), "cluster")) {
    return(list())
  }
  # A worker counts as busy until its answer is collected, so each is asked
  # once. One that has died is dealt with when its first chunk fails.
  free <- or_null(future::nbrOfFreeWorkers()) %||% 0
  asked <- lapply(seq_len(free), function(i) {
    or_null(future::future(fun(), globals = list(fun = fun)))
  })
  lapply(asked, function(future) or_null(future::value(future)))
}

#' @param work,inputs,points As in a task; see R/run-chunks.R.
#' @param threads List from `thread_rule()`.
#' @param sender String from `process_name()`; a plan may work in that process.
#' @return As `timed_work()`, or a list of the `refusal` of bad input, which no
#'   other worker would accept either.
#' @noRd
run_on_worker <- function(work, inputs, points, threads, sender) {
  close_engines(setdiff(names(engines), inputs$id))
  tryCatch(
    timed_work(work, inputs, points, worker_threads(threads), ignore_progress),
    embedqc_error = function(error) {
      if (inherits(error, "embedqc_error_memory")) stop(error)
      list(refusal = error)
    },
    # Ctrl-C in a terminal reaches local workers too. One that gave no answer
    # would count as busy for ever.
    interrupt = function(condition) {
      if (identical(sender, process_name())) rlang::interrupt()
      simpleError("The worker was interrupted.")
    }
  )
}
