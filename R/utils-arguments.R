# Checks of plain arguments. Each returns the value in its canonical type.

#' @inheritParams check_that
#' @param min,max Numbers: the allowed range.
#' @param several Flag: allow a vector of any length?
#' @noRd
check_whole <- function(x, min = 1, max = .Machine$integer.max, several = FALSE,
                        arg = caller_arg(x)) {
  check_given(x, arg)
  shaped <- is.numeric(x) && (several || length(x) == 1)
  bad <- if (shaped) x[is.na(x) | x != round(x) | x < min | x > max]
  if (shaped && length(bad) == 0) {
    return(as.integer(x))
  }
  what <- if (several) "whole numbers" else "a whole number"
  range <- if (max < .Machine$integer.max) {
    paste("from", format_count(min), "to", format_count(max))
  } else if (min > -.Machine$integer.max) {
    paste("of at least", format_count(min))
  } else {
    "within R's integer range"
  }
  check_that(if (shaped) bad[[1]] else x, FALSE, paste(what, range), arg)
}

#' @inheritParams check_that
#' @param min Number: the least that is allowed.
#' @noRd
check_number <- function(x, min = 0, arg = caller_arg(x)) {
  ok <- is.numeric(x) && isTRUE(is.finite(x) & x >= min)
  check_that(x, ok, paste("a finite number of at least", min), arg)
  as.double(x)
}

#' @inheritParams check_that
#' @noRd
check_flag <- function(x, arg = caller_arg(x)) {
  check_that(x, rlang::is_bool(x), "TRUE or FALSE", arg)
  x
}

#' @param x Any object. All of `choices`, an untouched default, means the first.
#' @param choices Character vector.
#' @inheritParams check_that
#' @noRd
check_choice <- function(x, choices, arg = caller_arg(x)) {
  if (identical(x, choices)) {
    return(choices[[1]])
  }
  named <- rlang::is_string(x)
  check_that(x, named, paste("one of", list_names(choices, Inf)), arg)
  as_argument_error(rlang::arg_match0(unname(x), choices, arg))
}

#' @param x Any object, or an argument that the user left out.
#' @inheritParams check_that
#' @noRd
check_given <- function(x, arg) {
  abort_if(missing(x), "argument", "{.arg {arg}} is missing.")
}

#' Refuse anything that reached the `...` of the environment `env`
#' @noRd
check_no_dots <- function(env = caller_env()) {
  as_argument_error(rlang::check_dots_empty(env))
}

#' Give the error of one of rlang's checks the package's classes
#' @param code Expression.
#' @noRd
as_argument_error <- function(code) {
  withCallingHandlers(code, rlang_error = function(error) {
    class(error) <- c(condition_classes("error", "argument"), class(error))
    error$call <- rlang::error_call(user_frame())
    stop(error)
  })
}

#' Refuse an argument that is missing, or not as expected
#' @param x Any object: its value.
#' @param ok Flag, which is evaluated only if `x` is given.
#' @param expected,arg Strings: what it should be, and its name.
#' @noRd
check_that <- function(x, ok, expected, arg = caller_arg(x)) {
  check_given(x, arg)
  problem <- "{.arg {arg}} must be {expected}, not {describe_value(x)}."
  abort_if(!ok, "argument", problem)
}

describe_value <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.object(x) || !is.atomic(x)) {
    paste0("an object of class <", class(x)[[1]], ">")
  } else if (length(x) != 1) {
    paste(length(x), "values")
  } else if (is.character(x)) {
    quote_text(x)
  } else {
    format(x, digits = 15)
  }
}
