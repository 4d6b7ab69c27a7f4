#' Call into C++ with the parallel driver's settings
#'
#' @param fun Function of one argument, the list that `make_driver()` reads.
#' @param threads Integer, from `run_settings()`.
#' @param report Function of the finished share, from `local_progress()`.
#' @noRd
with_driver <- function(fun, threads, report = ignore_progress) {
  # TinyThread takes its thread count from here and from nowhere else.
  withr::local_envvar(
    RCPP_PARALLEL_NUM_THREADS = threads, RCPP_PARALLEL_GRAIN_SIZE = 1
  )
  driver <- list(threads = threads, report = report, simd = simd_level())
  tryCatch(fun(driver), `C++Error` = function(error) {
    abort_if(
      inherits(error, "std::bad_alloc"), "memory",
      "There is not enough memory for this computation.",
      i = "Fewer {.arg threads} or fewer embeddings at a time need less."
    )
    kind <- if (inherits(error, "std::domain_error")) "range" else "engine"
    abort_embedqc(kind, "{conditionMessage(error)}")
  })
}

#' The best instruction set that the machine has and `EMBEDQC_SIMD` allows
#' @noRd
simd_level <- function() {
  levels <- c("baseline", "avx2", "avx512")
  cap <- Sys.getenv("EMBEDQC_SIMD")
  if (nzchar(cap)) {
    cap <- check_choice(cap, levels, arg = "EMBEDQC_SIMD")
    levels <- levels[seq_len(match(cap, levels))]
  }
  utils::tail(intersect(levels, cpp_simd_levels()), 1)
}

#' How to run. A comparison and an embedding's job begin with these fields.
#' @param threads,progress Any objects: the user's arguments.
#' @noRd
run_settings <- function(threads, progress) {
  arg <- if (is.null(threads)) "options(embedqc.threads)" else "threads"
  threads <- threads %||% getOption("embedqc.threads") %||%
    parallelly::availableCores()
  list(
    threads = check_whole(threads, arg = arg),
    progress = check_flag(progress %||% TRUE, "progress")
  )
}

#' Start a progress bar that ends with the calling function
#'
#' @param progress Flag.
#' @param label String.
#' @param env Environment whose exit removes the bar.
#' @return A function of the finished share, from 0 to 1.
#' @noRd
local_progress <- function(progress, label, env = caller_env()) {
  if (!progress) {
    return(ignore_progress)
  }
  steps <- 10000
  bar <- cli::cli_progress_bar(
    label,
    total = steps, auto_terminate = FALSE, current = FALSE, .envir = env
  )
  function(share) {
    # cli cannot clear a bar that was left half drawn.
    suspendInterrupts(
      cli::cli_progress_update(id = bar, set = share * steps, .envir = env)
    )
  }
}

#' Let R act on an interrupt or a time limit now
#'
#' By itself, R looks only once in many steps, however long each one takes.
#' @noRd
allow_interrupt <- function() {
  Sys.sleep(0)
}

# What `local_progress()` gives without a bar.
ignore_progress <- function(share) invisible()
