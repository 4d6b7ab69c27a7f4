# The readers share one value, the *source*, a list of:
#
# path     The file's absolute path, which no function can take for a URL.
# title    What messages call the file, as plain text.

#' @param path String: the path as the user gave it.
#' @inheritParams as_point_matrix
#' @noRd
new_source <- function(path, label) {
  list(
    path = normalizePath(path, mustWork = FALSE),
    title = paste(label, "from", quote_text(path))
  )
}

#' Say why a file cannot be read
#' @param ... Strings in cli's markup: the cause, then any advice.
#' @inheritParams abort_embedqc
#' @noRd
abort_file <- function(source, ..., kind = "file_format",
                       .envir = caller_env()) {
  problem <- c(...)
  names(problem) <- c("x", rep("i", length(problem) - 1))
  abort_embedqc(
    kind, "Can't read {file_title}.", problem,
    .envir = rlang::env(.envir, file_title = source$title)
  )
}

abort_file_if <- function(holds, source, ...) {
  if (holds) abort_file(source, ..., .envir = caller_env())
}

#' The path of a temporary file that lasts until the caller returns
#' @param write Function that writes to a path.
#' @noRd
local_scratch <- function(source, write) {
  path <- withr::local_tempfile(.local_envir = caller_env())
  abort_file_if(
    !is.null(first_objection(write(path))), source, kind = "file_scratch",
    "The temporary folder {quote_text(tempdir())} is full or gone.",
    "Make room, or start again with another folder as TMPDIR."
  )
  path
}

#' Turn a library's error or warning into an error about the file
#' @param code Expression that reads.
#' @param problem String, in cli's markup: the likely cause.
#' @noRd
read_or_abort <- function(code, source, problem) {
  objection <- first_objection(code)
  abort_file_if(
    !is.null(objection), source, kind = "file_damaged",
    problem, "The reader says: {conditionMessage(objection)}"
  )
  code
}

#' @param package String: an optional package that the file needs.
#' @noRd
check_reader_installed <- function(package, source) {
  abort_file_if(
    !rlang::is_installed(package), source, kind = "missing_package",
    "This kind of file needs the R package {package}.",
    "Install it in R with {.code install.packages(\"{package}\")}."
  )
}
