# Splits the points of a run into chunks and adds up their tallies. A runner
# decides where a chunk is scored. It is a list of:
#
# workers  How many chunks can run at once.
# threads  The threads of each worker, as far as is known.
# whole    Whether it has no use for chunks, other than for checkpoints.
# start    Function of a job, the options and a progress function. It returns a
#          function that gives NULL while the chunk runs, and then its
#          `timed_tally()`, or the error of a failure that is worth retrying.

chunk_attempts <- 3

#' @param comparison List from `prepare_comparison()`.
#' @noRd
thread_runner <- function(comparison) {
  threads <- comparison$threads
  start <- function(job, options, report) {
    outcome <- timed_tally(job, options, threads, report, comparison$call)
    function() outcome
  }
  list(workers = 1, threads = threads, whole = TRUE, start = start)
}

#' @param ... Passed to `tally_curves()`.
#' @noRd
timed_tally <- function(...) {
  started <- clock_seconds()
  list(tally = tally_curves(...), seconds = clock_seconds() - started)
}

#' @noRd
clock_seconds <- function() {
  proc.time()[["elapsed"]]
}

#' How long a chunk should take, and how often a checkpoint is due
#' @param call Environment.
#' @noRd
chunk_seconds <- function(call) {
  check_number(
    getOption("embedqc.chunk_seconds", 60),
    arg = "options(embedqc.chunk_seconds)", call = call
  )
}

#' Score the comparison's points that `tally` lacks
#' @param comparison List from `prepare_comparison()`.
#' @param options List for `tally_curves()`.
#' @param runner List; see above.
#' @param tally `NULL`, or the tally of an earlier, unfinished run.
#' @param store `NULL`, or a function from `checkpoint_writer()`.
#' @noRd
tally_in_chunks <- function(comparison, options, runner, tally, store) {
  points <- comparison$points
  waiting <- if (is.null(tally)) points else setdiff(points, tally$points)
  if (length(waiting) == 0) {
    return(tally)
  }
  job <- engine_job(comparison)
  job$points <- waiting
  announce_long_run(comparison, job, runner$workers * runner$threads)
  seconds <- if (runner$whole && is.null(store)) {
    Inf
  } else {
    chunk_seconds(comparison$call)
  }
  queue <- chunk_queue(
    waiting, seconds, seconds_per_point(job) / runner$threads, runner$workers
  )
  if (!is.null(store)) {
    store(tally, now = TRUE)
    # An interrupt or an error must not lose the chunks that did finish.
    on.exit(store(tally, now = TRUE), add = TRUE)
  }
  bar <- local_progress(comparison$progress, "Ranking points")
  report <- function(extra) {
    bar((length(tally$points) + extra) / length(points))
  }

  running <- list()
  while (length(tally$points) < length(points)) {
    while (length(running) < runner$workers && !is.null(chunk <- queue$take())) {
      job$points <- chunk$points
      chunk$outcome <- runner$start(job, options, function(share) {
        report(share * length(job$points))
      })
      running <- c(running, list(chunk))
    }
    finished <- await_chunk(running, function() report(0))
    chunk <- running[[finished$position]]
    running[[finished$position]] <- NULL
    if (inherits(finished$outcome, "error")) {
      queue$retry(chunk, finished$outcome, comparison$call)
      next
    }
    queue$learn(chunk, finished$outcome$seconds)
    tally <- add_tallies(tally, finished$outcome$tally)
    if (!is.null(store)) store(tally)
  }
  tally
}

#' @param running List of chunks, each with its `outcome` function.
#' @param tick Function that keeps the progress bar alive.
#' @noRd
await_chunk <- function(running, tick) {
  repeat {
    for (position in seq_along(running)) {
      outcome <- running[[position]]$outcome()
      if (!is.null(outcome)) {
        return(list(position = position, outcome = outcome))
      }
    }
    tick()
    Sys.sleep(0.05)
  }
}

#' Hands out chunks, sized by how fast the earlier ones went
#' @param points Integer vector.
#' @param seconds Number: the time that a chunk should take.
#' @param pace Number: a first guess of the seconds per point.
#' @param workers Number.
#' @noRd
chunk_queue <- function(points, seconds, pace, workers) {
  fair_share <- ceiling(length(points) / workers)
  taken <- 0
  failed <- list()
  take <- function() {
    if (length(failed) > 0) {
      on.exit(failed <<- failed[-1])
      return(failed[[1]])
    }
    left <- length(points) - taken
    size <- min(max(ceiling(seconds / pace), 48), fair_share, left)
    taken <<- taken + size
    if (size > 0) list(points = points[taken - size + seq_len(size)], tries = 1)
  }
  learn <- function(chunk, seconds) {
    pace <<- max(seconds, 0.001) / length(chunk$points)
  }
  retry <- function(chunk, error, call) {
    if (chunk$tries == chunk_attempts) {
      abort_embedqc(
        c(
          "A chunk of points failed {chunk_attempts} times on the workers.",
          i = "Each worker needs embedqc, and memory for a copy of the data.
               With a {.arg checkpoint}, finished chunks are kept for a rerun."
        ),
        "worker", call,
        parent = error
      )
    }
    chunk$tries <- chunk$tries + 1
    failed <<- c(failed, list(chunk))
  }
  list(take = take, learn = learn, retry = retry)
}
