# The readers share one value, the *source*, a list of:
#
# path   The file's absolute path, which no function can take for a URL.
# title  What messages call the file, as plain text.
# call   Environment: the user's call.

#' @param path String: the path as the user gave it.
#' @param label String: what messages call the argument.
#' @param call Environment.
#' @return A source.
#' @noRd
new_source <- function(path, label, call) {
  list(
    path = normalizePath(path, mustWork = FALSE),
    title = paste(label, "from", quote_text(path)), call = call
  )
}

#' Say why a file cannot be read
#' @param source A source.
#' @param problem Character vector in cli's markup: the cause, then any advice.
#' @param kind String: the last part of the error's class.
#' @param .envir Environment in which `problem` is interpolated.
#' @noRd
abort_file <- function(source, problem, kind, .envir = caller_env()) {
  names(problem) <- c("x", rep("i", length(problem) - 1))
  abort_embedqc(
    c("Can't read {file_title}.", problem), kind, source$call,
    .envir = rlang::env(.envir, file_title = source$title)
  )
}

#' Turn whatever a library objects to into an error about the file
#'
#' Warnings count too: that is how readers tell of a partial read.
#'
#' @param code Expression that reads.
#' @param source A source.
#' @param problem String, in cli's markup: the likely cause.
#' @return The value of `code`.
#' @noRd
read_or_abort <- function(code, source, problem) {
  objection <- first_objection(code)
  if (!is.null(objection)) {
    abort_file(
      source, c(problem, "The reader says: {conditionMessage(objection)}"),
      "file_damaged"
    )
  }
  code
}

#' @param package String: an optional package that the file needs.
#' @param source A source.
#' @noRd
check_reader_installed <- function(package, source) {
  if (!rlang::is_installed(package)) {
    abort_file(
      source,
      c(
        "This kind of file needs the package {package}, which is missing.",
        "Install it in R with {.code install.packages(\"{package}\")}."
      ),
      "missing_package"
    )
  }
}

#' Does a file begin with these bytes?
#' @param path String.
#' @param bytes Numeric vector of values from 0 to 255.
#' @noRd
starts_with_bytes <- function(path, bytes) {
  connection <- withr::local_connection(file(path, "rb", raw = TRUE))
  identical(readBin(connection, "raw", length(bytes)), as.raw(bytes))
}
