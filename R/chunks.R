# Splits the points of a run into chunks and adds up their tallies. A runner
# decides where a chunk is scored. It is a list of:
#
# workers   How many chunks can run at once.
# threads   The threads of each worker, as far as is known.
# whole     Whether it has no use for chunks, other than for checkpoints.
# has_room  Function: can a chunk start beside so many running ones?
# start     Function of a job, the options and a progress function. It returns a
#           function that gives NULL while the chunk runs, and then its
#           `timed_tally()`, or the error of a failure that is worth retrying.

chunk_attempts <- 3

#' @param comparison List from `prepare_comparison()`.
#' @noRd
thread_runner <- function(comparison) {
  threads <- comparison$threads
  start <- function(job, options, report) {
    outcome <- timed_tally(job, options, threads, report, comparison$call)
    function() outcome
  }
  list(
    workers = 1, threads = threads, whole = TRUE,
    has_room = function(running) running == 0, start = start
  )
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
  pace <- seconds_per_point(comparison) / runner$threads
  announce_long_run(comparison, pace * length(waiting), runner$workers)
  job <- engine_job(comparison)
  seconds <- if (runner$whole && is.null(store)) {
    Inf
  } else {
    chunk_seconds(comparison$call)
  }
  queue <- chunk_queue(waiting, seconds, pace, runner$workers)
  store <- store %||% function(tally, now) NULL
  store(tally, now = TRUE)
  # An interrupt or an error must not lose the chunks that did finish.
  on.exit(store(tally, now = TRUE), add = TRUE)
  bar <- local_progress(comparison$progress, "Ranking points")
  report <- function(extra) {
    bar((length(tally$points) + extra) / length(points))
  }

  start <- function(chunk) {
    part <- replace(job, "points", list(chunk$points))
    chunk$outcome <- runner$start(part, options, function(share) {
      report(share * length(chunk$points))
    })
    chunk
  }

  running <- list()
  while (length(tally$points) < length(points)) {
    while (!queue$is_empty() && runner$has_room(length(running))) {
      running <- c(running, list(start(queue$take())))
    }
    done <- await_chunk(running, function() report(0))
    running[[done$position]] <- NULL
    if (inherits(done$outcome, "error")) {
      queue$retry(done, comparison$call)
    } else {
      queue$learn(done)
      tally <- add_tallies(tally, done$outcome$tally)
      store(tally)
    }
  }
  tally
}

#' Wait for any chunk; it comes back with its `position` and final `outcome`
#' @param running List of chunks, each with its `outcome` function.
#' @param tick Function that keeps the progress bar alive.
#' @noRd
await_chunk <- function(running, tick) {
  repeat {
    for (position in seq_along(running)) {
      chunk <- running[[position]]
      outcome <- chunk$outcome()
      if (!is.null(outcome)) {
        chunk$outcome <- outcome
        return(c(chunk, position = position))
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
  fewest <- 48
  fair_share <- ceiling(length(points) / workers)
  taken <- 0
  failed <- list()
  take <- function() {
    if (length(failed) > 0) {
      chunk <- failed[[1]]
      failed <<- failed[-1]
      return(chunk)
    }
    left <- length(points) - taken
    size <- min(max(ceiling(seconds / pace), fewest), fair_share, left)
    taken <<- taken + size
    list(points = points[taken - size + seq_len(size)], attempt = 1)
  }
  learn <- function(chunk) {
    pace <<- max(chunk$outcome$seconds, 0.001) / length(chunk$points)
  }
  retry <- function(chunk, call) {
    if (chunk$attempt == chunk_attempts) {
      abort_embedqc(
        c(
          "A chunk of points failed {chunk_attempts} times on the workers.",
          i = "Each worker needs embedqc, and memory for a copy of the data.
               {.fn future::plan} starts new workers, and a {.arg checkpoint}
               keeps finished chunks for the next try."
        ),
        "worker", call,
        parent = chunk$outcome
      )
    }
    again <- list(points = chunk$points, attempt = chunk$attempt + 1)
    failed <<- c(failed, list(again))
  }
  is_empty <- function() taken == length(points) && length(failed) == 0
  list(take = take, learn = learn, retry = retry, is_empty = is_empty)
}
