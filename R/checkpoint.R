# A checkpoint is one file in the user's folder, replaced atomically; see
# docs/formats.md. Nothing else in the folder is read or written.
checkpoint_format <- 1L

#' @param folder String.
#' @param extension String.
#' @noRd
checkpoint_path <- function(folder, extension = "rds") {
  file.path(folder, paste0("embedqc-checkpoint.", extension))
}

#' @param folder Any object: the user's `checkpoint`.
#' @param call Environment.
#' @return `NULL`, or a list of the `result` without scores and a `tally`.
#' @noRd
read_checkpoint <- function(folder, call = caller_env()) {
  if (is.null(folder)) {
    return(NULL)
  }
  named <- rlang::is_string(folder) && nzchar(folder)
  if (!named || (file.exists(folder) && !dir.exists(folder))) {
    abort_argument(folder, "the path of a folder", "checkpoint", call)
  }
  path <- checkpoint_path(folder)
  if (!file.exists(path)) {
    return(NULL)
  }
  if (file.access(path, mode = 4) != 0) {
    abort_embedqc("Can't read {.file {path}}.", "checkpoint", call)
  }
  saved <- unseal(path)
  if (is.null(saved)) {
    warn_embedqc(
      "The checkpoint {.file {path}} is damaged, so the run starts over.",
      "checkpoint", call
    )
    return(NULL)
  }
  check_format(saved$format_version, checkpoint_format, "The checkpoint", call)
  saved
}

#' The contents of a file, or `NULL` unless they match its checksum
#' @param path String.
#' @noRd
unseal <- function(path) {
  file <- tryCatch(suppressWarnings(readRDS(path)), error = function(e) NULL)
  intact <- is.list(file) && is.raw(file[["bytes"]]) &&
    identical(file[["checksum"]], cpp_fingerprint(file[["bytes"]]))
  if (intact) unserialize(file[["bytes"]])
}

#' Refuse to resume, or to overwrite, the checkpoint of another run
#' @param saved `NULL` or a list from `read_checkpoint()`.
#' @param result List from `new_result()`.
#' @param folder String.
#' @param call Environment.
#' @noRd
check_resumable <- function(saved, result, folder, call = caller_env()) {
  if (is.null(saved)) {
    return(invisible())
  }
  earlier <- saved$result
  difference <- setup_difference(earlier, result) %||%
    embedding_difference(earlier, result) %||%
    first_difference(
      list(
        "`points`" = earlier$points,
        `the order of the embeddings` = names(earlier$embeddings)
      ),
      list(
        "`points`" = result$points,
        `the order of the embeddings` = names(result$embeddings)
      )
    )
  if (!is.null(difference)) {
    abort_embedqc(
      c(
        "The checkpoint in {.file {folder}} belongs to another run, which
         differs in {difference}.",
        i = "Use another folder, or delete {.file {checkpoint_path(folder)}}."
      ),
      "checkpoint", call
    )
  }
}

#' @param folder `NULL` or a string.
#' @param result List from `new_result()`.
#' @param call Environment.
#' @return `NULL`, or a function that saves a tally if that is due, or `now`.
#' @noRd
checkpoint_writer <- function(folder, result, call = caller_env()) {
  if (is.null(folder)) {
    return(NULL)
  }
  # Chunks end at uneven times, so waiting for a whole interval would skip some.
  interval <- chunk_seconds(call) / 2
  result$embeddings <- lapply(result$embeddings, `[`, "space")
  saved_at <- -Inf
  saved_points <- -1
  function(tally, now = FALSE) {
    due <- now || clock_seconds() - saved_at >= interval
    if (due && length(tally$points) > saved_points) {
      state <- list(
        format_version = checkpoint_format, result = result, tally = tally
      )
      write_checkpoint(folder, state, first = saved_points < 0, call)
      saved_at <<- clock_seconds()
      saved_points <<- length(tally$points)
    }
  }
}

#' @param folder String.
#' @param state List.
#' @param first Flag. Failing before the work starts is an error; later it is a
#'   warning, since a full disk is no reason to throw the scores away.
#' @param call Environment.
#' @noRd
write_checkpoint <- function(folder, state, first, call) {
  bytes <- serialize(state, NULL)
  temporary <- path.expand(checkpoint_path(folder, "tmp"))
  on.exit(unlink(temporary, expand = FALSE))
  failure <- rlang::catch_cnd(classes = c("error", "warning"), {
    if (!dir.exists(folder)) dir.create(folder, recursive = TRUE)
    sealed <- list(checksum = cpp_fingerprint(bytes), bytes = bytes)
    saveRDS(sealed, temporary, compress = FALSE)
    file.rename(temporary, checkpoint_path(folder))
  })
  if (!is.null(failure)) {
    signal <- if (first) abort_embedqc else warn_embedqc
    signal(
      c(
        "Can't save a checkpoint in {.file {folder}}.",
        x = "{conditionMessage(failure)}"
      ),
      "checkpoint", call
    )
  }
}
