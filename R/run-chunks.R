# The one executor. It splits a task's points into chunks, has a runner work on
# them, and adds up their tallies. A task is a list of:
#
# points   Integer vector: what is to be done.
# inputs   Function that gives what every chunk needs.
# work     Function of the inputs, some points, `threads` and a progress
#          function, which returns a tally.
# pace     A guess of one thread's seconds per point.
# label    String for the progress bar.
# advice   NULL, or a string for the announcement of a long run.
# singly   TRUE if each point is a chunk of its own, which is saved at once.
# failed   NULL, or a function of a chunk's points and the error that it keeps
#          ending in, which gives its tally. Otherwise it ends the run.
#
# A tally that is marked `unsaved` stays out of the checkpoint, so that a later
# run tries again.
#
# A runner decides where a chunk is worked on. It is a list of:
#
# workers   How many chunks can run at once.
# threads   The threads of each worker, as far as is known.
# local     Whether it works in this process, so that only checkpoints need
#           chunks.
# has_room  Function: can a chunk start beside so many running ones?
# start     Function of `work`, the inputs, the points and a progress function.
#           It returns a function that gives NULL while the chunk runs, and then
#           its `timed_work()`, or the error of a failure worth retrying.

chunk_attempts <- 3

#' @param task List; see above.
#' @param comparison List from `prepare_comparison()`.
#' @param result List from `new_result()`, by which a checkpoint knows its run.
#' @return The tally of all the task's points.
#' @noRd
execute <- function(task, comparison, result) {
  runner <- switch(comparison$backend,
    threads = thread_runner(comparison),
    future = local_future_runner(comparison)
  )
  checkpoint <- open_checkpoint(comparison$checkpoint, result)
  ledger <- checkpoint$ledger
  finished <- finished_points(ledger)
  done <- length(finished)
  total <- length(task$points)
  if (done == total) {
    return(ledger_tally(ledger))
  }
  waiting <- if (done == 0) task$points else setdiff(task$points, finished)
  thread_seconds <- task$pace * length(waiting)
  announce_long_run(
    comparison, thread_seconds / runner$threads / runner$workers, task$advice
  )
  inputs <- task$inputs()
  queue <- chunk_queue(waiting, chunk_sizer(task, runner, comparison), runner)
  # An interrupt or an error must not lose the chunks that did finish.
  withr::defer(checkpoint$save(ledger, now = TRUE))
  bar <- local_progress(comparison$progress, task$label)
  start <- function(chunk) {
    report <- function(share) bar((done + share * length(chunk$points)) / total)
    c(chunk, poll = runner$start(task$work, inputs, chunk$points, report))
  }

  running <- unsaved <- list()
  while (done < total) {
    while (!queue$is_empty() && runner$has_room(length(running))) {
      running <- c(running, list(start(queue$take())))
    }
    chunk <- await_chunk(running, function() bar(done / total))
    running[[chunk$at]] <- NULL
    if (!inherits(chunk$outcome, "error")) {
      queue$learn(chunk)
      tally <- chunk$outcome$tally
    } else if (chunk$attempt == chunk_attempts) {
      tally <- (task$failed %||% give_up)(chunk$points, chunk$outcome)
    } else {
      queue$retry(chunk)
      next
    }
    if (isTRUE(tally$unsaved)) {
      unsaved <- c(unsaved, list(tally))
    } else {
      ledger <- add_to_ledger(ledger, tally)
      checkpoint$save(ledger, now = isTRUE(task$singly))
    }
    done <- done + length(chunk$points)
    bar(done / total)
  }
  ledger_tally(Reduce(add_to_ledger, unsaved, ledger))
}

#' The `failed` of a task that has none; see above
#' @noRd
give_up <- function(points, error) {
  abort_embedqc(
    "worker", "A chunk of points failed {chunk_attempts} times on the workers.",
    i = "Each worker needs embedqc, and memory for a copy of the data.
         {.fn future::plan} starts new workers, and a {.arg checkpoint}
         keeps finished chunks for the next try.",
    parent = error
  )
}

#' @param comparison List from `prepare_comparison()`.
#' @noRd
thread_runner <- function(comparison) {
  threads <- comparison$threads
  start <- function(work, inputs, points, report) {
    done <- timed_work(work, inputs, points, threads, report)
    function() done
  }
  list(
    workers = 1, threads = threads, local = TRUE,
    has_room = function(running) running == 0, start = start
  )
}

#' @param work Function: a task's `work`.
#' @param ... Passed to it.
#' @noRd
timed_work <- function(work, ...) {
  started <- clock_seconds()
  list(tally = work(...), seconds = clock_seconds() - started)
}

#' Wait for any chunk; it comes back with its `outcome`, and where it was `at`
#' @param running List of chunks, each with the function to `poll` it.
#' @param tick Function that keeps the progress bar alive.
#' @noRd
await_chunk <- function(running, tick) {
  repeat {
    for (position in seq_along(running)) {
      outcome <- running[[position]]$poll()
      if (!is.null(outcome)) {
        return(c(running[[position]], list(outcome = outcome, at = position)))
      }
    }
    tick()
    Sys.sleep(0.05)
  }
}
