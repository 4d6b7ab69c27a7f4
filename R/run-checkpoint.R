# A checkpoint is an index in the user's folder, replaced atomically, and files
# of finished rows that are each written once; see docs/formats.md. Nothing else
# in the folder is read or written.
checkpoint_format <- 2L

#' @param folder String.
#' @param suffix String: empty for the index.
#' @noRd
checkpoint_path <- function(folder, suffix = "") {
  file.path(folder, paste0("embedqc-checkpoint", suffix, ".rds"))
}

#' @param folder Any object: the user's `checkpoint`.
#' @noRd
check_folder <- function(folder) {
  named <- rlang::is_string(folder) && nzchar(folder)
  ok <- is.null(folder) || named && (dir.exists(folder) || !file.exists(folder))
  check_that(folder, ok, "the path of a folder", "checkpoint")
  folder
}

#' The seed that a saved run drew, so that the same call resumes it
#' @inheritParams read_index
#' @noRd
saved_seed <- function(folder) read_index(folder)$result$seed

#' @param folder `NULL` or a string.
#' @return A list, or `NULL` if there is no index or it is damaged.
#' @noRd
read_index <- function(folder) {
  path <- checkpoint_path(folder)
  locked <- any(file.exists(path) & file.access(path, mode = 4) != 0)
  abort_if(locked, "checkpoint", "Can't read {.file {path}}.")
  index <- if (!is.null(folder)) unseal(path)
  if (!is.null(index)) {
    check_format(index$format_version, checkpoint_format, "The checkpoint")
  }
  index
}

#' @inheritParams read_index
#' @return `NULL` if there is none or a file is damaged. Otherwise a list of the
#'   `result` without tallies, the `ledger`, the suffixes of the `files` of
#'   rows, and how many of the ledger's rows those hold (`written`).
#' @noRd
read_checkpoint <- function(folder) {
  index <- read_index(folder)
  if (isTRUE(index$format_version == 1)) {
    return(migrate_checkpoint_1(index))
  }
  rows <- lapply(index$files, \(name) unseal(checkpoint_path(folder, name)))
  if (!is.null(index) && all(lengths(rows) > 0)) {
    rows <- as.list(do.call(c, rows))
    list(
      result = index$result, ledger = list(sums = index$sums, rows = rows),
      files = index$files, written = length(rows)
    )
  }
}

#' Take up a folder for a run, before the work starts
#' @inheritParams read_index
#' @param result List from `new_result()`.
#' @return A list of the `ledger` so far, and a function that will `save` a
#'   ledger if that is due, or `now`.
#' @noRd
open_checkpoint <- function(folder, result) {
  if (is.null(folder)) {
    return(list(ledger = list(), save = function(ledger, now) NULL))
  }
  result <- without_bulk(result)
  index <- list(format_version = checkpoint_format, result = result)
  begin <- function(replace) {
    try_saving(folder, abort_embedqc, {
      dir.create(folder, recursive = TRUE, showWarnings = FALSE)
      seal(index, checkpoint_path(folder), replace)
    })
  }
  saved <- NULL
  if (!begin(replace = FALSE)) {
    check_resumable(result, folder)
    saved <- read_checkpoint(folder)
    if (is.null(saved)) {
      problem <- "The checkpoint in {.file {folder}} is damaged, so the run
                  starts over."
      warn_embedqc("checkpoint", problem)
      begin(replace = TRUE)
    }
  }
  done <- length(finished_points(saved$ledger))
  total <- length(result$points)
  inform_if(
    done > 0, "resume",
    "Resuming from the checkpoint in {.file {folder}}: {format_count(done)} of
     {format_count(total)} ({floor(100 * done / total)}%) are done."
  )
  save <- checkpoint_saver(folder, index, saved)
  list(ledger = as.list(saved$ledger), save = save)
}

#' Refuse to resume, or to overwrite, the checkpoint of another run
#' @inheritParams open_checkpoint
#' @noRd
check_resumable <- function(result, folder) {
  earlier <- read_index(folder)$result
  if (is.null(earlier)) {
    return(invisible())
  }
  earlier <- check_result(earlier)
  order <- function(q) {
    maps <- names(q$embeddings)
    list("`points`" = q$points, `the order of the embeddings` = maps)
  }
  difference <- setup_difference(earlier, result) %||%
    embedding_difference(earlier, result) %||%
    first_difference(order(earlier), order(result))
  top <- sub("(/embedqc-basis-[0-9]+)?(/embedqc-sampled)?$", "", folder)
  abort_if(
    !is.null(difference), "checkpoint",
    "The checkpoint in {.file {folder}} belongs to another run, which differs in
     {difference}.",
    i = "Use another folder, or delete all of
         {.file {file.path(top, 'embedqc-*')}}, folders too."
  )
}

#' @inheritParams read_index
#' @param index List: what every index of this run holds.
#' @param saved `NULL`, or a list from `read_checkpoint()`.
#' @noRd
checkpoint_saver <- function(folder, index, saved) {
  files <- saved$files
  written <- saved$written %||% 0
  started <- saved_at <- clock_seconds()
  # Chunks end at uneven times, so waiting for a whole interval would skip some.
  interval <- chunk_seconds() / 2
  function(ledger, now = FALSE) {
    fresh <- ledger$rows[seq_along(ledger$rows) > written]
    wait <- min(interval, saved_at - started)
    due <- now || clock_seconds() - saved_at >= wait
    if (!due || length(fresh) == 0) {
      return(invisible())
    }
    # A full disk is no reason to throw the scores away.
    try_saving(folder, warn_embedqc, {
      points <- finished_points(list(rows = fresh))
      suffix <- paste0("-", cpp_fingerprint(points))
      seal(fresh, checkpoint_path(folder, suffix))
      state <- list(files = c(files, suffix), sums = ledger$sums)
      seal(c(index, state), checkpoint_path(folder))
      files <<- state$files
      written <<- length(ledger$rows)
    })
    saved_at <<- clock_seconds()
  }
}

#' @inheritParams read_index
#' @param signal Function: `abort_embedqc` or `warn_embedqc`.
#' @param code Expression that writes.
#' @noRd
try_saving <- function(folder, signal, code) {
  failure <- rlang::catch_cnd(code, c("error", "warning"))
  if (is.null(failure)) {
    return(code)
  }
  problem <- "Can't save a checkpoint in {.file {folder}}."
  signal("checkpoint", problem, x = "{conditionMessage(failure)}")
}
