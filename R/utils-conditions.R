# Errors, warnings and messages have the classes `embedqc_<type>_<kind>` and
# `embedqc_<type>`. `kind` is a string, and `...` are the lines, in cli's
# markup. Text that users supply must be interpolated (`"{name}"`), never pasted
# in, so that its braces stay text.

#' @param parent,calls Fields of the condition, or `NULL`.
#' @param .envir Environment in which the lines are interpolated.
#' @noRd
abort_embedqc <- function(kind, ..., parent = NULL, calls = NULL,
                          .envir = caller_env()) {
  cli::cli_abort(
    c(...), class = condition_classes("error", kind), call = user_frame(),
    parent = parent, calls = calls, .envir = .envir
  )
}

warn_embedqc <- function(kind, ...) {
  cli::cli_warn(
    c(...), class = condition_classes("warning", kind),
    call = rlang::error_call(user_frame()), .envir = caller_env()
  )
}

inform_embedqc <- function(kind, ..., .envir = caller_env()) {
  lines <- gsub("\n +", " ", c(...))
  parts <- lapply(lines, cli::format_inline, .envir = .envir)
  cli::cli_inform(
    c(...), class = condition_classes("message", kind),
    text = cli::ansi_strip(paste(parts, collapse = " ")), .envir = .envir
  )
}

# Guards: the lines are evaluated only if the flag `holds`.
abort_if <- function(holds, kind, ...) {
  if (holds) abort_embedqc(kind, ..., .envir = caller_env())
}

inform_if <- function(holds, kind, ...) {
  if (holds) inform_embedqc(kind, ..., .envir = caller_env())
}

#' Keep the text of the package's messages, which still reach the user
#' @param code Expression.
#' @return A list of the `value` of `code`, and what it `said`.
#' @noRd
with_messages <- function(code) {
  said <- NULL
  value <- withCallingHandlers(code, embedqc_message = function(message) {
    said <<- union(said, message$text)
  })
  list(value = value, said = said)
}

#' Choose advice that the user can follow: in R, or on the command line
#' @param r,shell `NULL` or strings. Only the chosen one is evaluated.
#' @noRd
advice <- function(r, shell) {
  if (isTRUE(getOption("embedqc.in_shell"))) shell else r
}

#' @param type String: `"error"`, `"warning"` or `"message"`.
#' @param kind String.
#' @noRd
condition_classes <- function(type, kind) {
  c(paste("embedqc", type, kind, sep = "_"), paste0("embedqc_", type))
}

#' The frame of the user's own call, under which conditions are reported
#' @return The environment of the innermost exported function or method that was
#'   called from outside the package. `NULL` in the command and on a worker.
#' @noRd
user_frame <- function() {
  package <- topenv()
  methods <- getNamespaceInfo(package, "S3methods")[, 3]
  names <- c(getNamespaceExports(package), methods)
  public <- mget(names, package, inherits = TRUE)
  callers <- sys.parents()
  for (i in rev(seq_along(callers))) {
    outside <- !identical(topenv(sys.frame(callers[[i]])), package)
    if (outside && any(vapply(public, identical, NA, sys.function(i)))) {
      return(sys.frame(i))
    }
  }
}

#' The first warning or error of some code, or `NULL`
#'
#' Warnings count, because that is how R tells of a full disk or a cut file. The
#' code runs on after one, so that it closes its connections.
#'
#' @param code Expression.
#' @noRd
first_objection <- function(code) {
  objection <- NULL
  note <- function(condition) objection <<- objection %||% condition
  withCallingHandlers(tryCatch(code, error = note), warning = function(w) {
    note(w)
    invokeRestart("muffleWarning")
  })
  objection
}
