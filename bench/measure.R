# Times code in fresh processes. A measurement is a list of `seconds`,
# `megabytes` (the whole process at its peak), `n`, `dims` and `value`. Taken
# in turns, it has one value of `seconds` for each turn.

#' Runs in the fresh process
#'
#' The time is the median of three rounds if the first takes under three
#' seconds. Memory is read during the first round, so that it is the cost of one
#' call.
#'
#' @param file String, from `input_file()`.
#' @param steps List of expressions, run in order among the input's elements.
#' @param value Expression, run afterwards and not timed.
#' @param package String: the package to attach first.
#' @param threads Whole number.
#' @param rounds `NULL`, or a whole number of rounds whatever their length.
run_steps <- function(file, steps, value, package, threads, rounds) {
  library(package, character.only = TRUE)
  options(embedqc.threads = threads)
  input <- list2env(readRDS(file))
  peak_megabytes <- function() {
    status <- if (file.exists("/proc")) readLines("/proc/self/status")
    line <- grep("^VmHWM", status, value = TRUE)[1]
    as.numeric(gsub("\\D", "", line)) * 1024 / 1e6
  }
  run_step <- function(step) {
    seconds <- system.time(eval(step, input))[["elapsed"]]
    c(seconds = seconds, megabytes = peak_megabytes())
  }
  first <- vapply(steps, run_step, numeric(2))
  seconds <- first["seconds", , drop = FALSE]
  if (is.null(rounds)) {
    rounds <- if (sum(seconds) < 3) 3 else 1
  }
  for (i in seq_len(rounds - 1)) {
    seconds <- rbind(seconds, vapply(steps, run_step, numeric(2))["seconds", ])
  }
  shared <- list(
    n = nrow(input$x), dims = ncol(input$x), value = eval(value, input)
  )
  lapply(seq_along(steps), function(i) {
    c(shared, seconds = stats::median(seconds[, i]), first[, i]["megabytes"])
  })
}

#' Environment variables that give every program the same number of threads
thread_limits <- function() {
  threads <- as.character(settings$threads)
  c(OMP_NUM_THREADS = threads, OPENBLAS_NUM_THREADS = threads)
}

#' Measure what is to be compared in turns
#'
#' On a shared machine, speed drifts from minute to minute. Ratios are therefore
#' formed within a turn, and the report gives their median and range.
#'
#' @param turn Function that returns a list of measurements.
#' @return The same list, with the seconds of every turn.
in_turns <- function(turn) {
  turns <- replicate(settings$turns, turn(), simplify = FALSE)
  do.call(Map, c(pool_turns, turns))
}

#' @param ... Measurements of one thing.
pool_turns <- function(...) {
  field <- function(name) vapply(list(...), `[[`, numeric(1), name)
  utils::modifyList(
    ..1, list(seconds = field("seconds"), megabytes = max(field("megabytes")))
  )
}

#' Measure R code, step by step
#'
#' @param input String: one of `input_makers`.
#' @param steps List of expressions of `x`, `maps` and `labels`.
#' @param value Expression: the result to compare between programs.
#' @param package String.
#' @param env Named character vector of environment variables.
#' @param rounds As for `run_steps()`.
#' @return A measurement for each step.
measure_steps <- function(input, steps, value = NULL, package = "embedqc",
                          env = NULL, rounds = NULL) {
  code <- gsub(" +", " ", deparse1(steps[[1]]))
  message("  ", paste(c(input, env, code), collapse = ": "))
  callr::r(
    run_steps,
    list(input_file(input), steps, value, package, settings$threads, rounds),
    env = c(callr::rcmd_safe_env(), thread_limits(), env)
  )
}

#' Measure one call of embedqc, whose result `value` knows as `result`
#'
#' @param input String: one of `input_makers`.
#' @param fun String: a function of the data and the embeddings.
#' @param ... Further arguments of `fun`, as values or expressions.
#' @param value,env As for `measure_steps()`.
measure <- function(input, fun = "embedding_quality", ..., value = NULL,
                    env = NULL) {
  score <- as.call(list(as.name(fun), quote(x), quote(maps), ...))
  measure_steps(input, list(bquote(result <- .(score))), value, env = env)[[1]]
}

#' Measure scikit-learn on the data and the first embedding
#' @param input String: one of `input_makers`.
#' @param K Whole number.
#' @param task String, as peer-sklearn.py describes.
measure_sklearn <- function(input, K, task = "trustworthiness") {
  message("  ", input, ": scikit-learn's ", task)
  data <- read_input(input)
  file <- withr::local_tempfile()
  writeBin(as.double(c(t(data$x), t(data$maps[[1]]))), file)
  figures <- as.numeric(run_python(file, dim(data$x), K, task))
  list(
    seconds = figures[[1]], megabytes = figures[[2]], value = figures[[3]],
    n = nrow(data$x), dims = ncol(data$x)
  )
}

#' @param ... The arguments of peer-sklearn.py.
#' @return Its lines of output.
run_python <- function(...) {
  output <- processx::run(
    settings$python, c("bench/peer-sklearn.py", ...),
    env = c("current", thread_limits())
  )
  strsplit(output$stdout, "\n")[[1]]
}

#' A fast wrong answer must not count
#' @param ours,theirs Numeric vectors.
#' @param tolerance Number: the largest absolute difference.
check_agreement <- function(ours, theirs, tolerance = 1e-9) {
  stopifnot(length(ours) > 0, length(ours) == length(theirs))
  difference <- max(abs(ours - theirs))
  if (!isTRUE(difference <= tolerance)) {
    stop("The results differ by ", signif(difference, 3), ".", call. = FALSE)
  }
}
