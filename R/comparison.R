# A comparison is what every scoring function works on: the spaces from the
# input layer, the points to score, and the rule for ties.

#' The arguments that all scoring functions share, as the user gave them
#' @param env Environment of a scoring function.
#' @noRd
common_arguments <- function(env = caller_env()) {
  mget(c(
    "metric", "embedding_metric", "reference", "reference_dims", "ties",
    "sample", "points", "seed", "threads", "progress"
  ), envir = env)
}

#' @param data,embeddings,labels Any objects: the user's arguments.
#' @param common List from `common_arguments()`.
#' @param embeddings_arg String: the argument that held `embeddings`.
#' @param call Environment: the user's call.
#' @noRd
prepare_comparison <- function(data, embeddings, common, labels = NULL,
                               embeddings_arg = "embeddings",
                               call = caller_env()) {
  ties <- check_choice(common$ties, c("first", "random"), "ties", call)
  threads <- resolve_threads(common$threads, call)
  progress <- resolve_progress(common$progress, call)
  simd_level(call)
  inputs <- prepare_inputs(
    data, embeddings,
    metric = common$metric, embedding_metric = common$embedding_metric,
    reference = common$reference, reference_dims = common$reference_dims,
    labels = labels, embeddings_arg = embeddings_arg, call = call
  )
  c(
    inputs,
    choose_points(inputs$data, common, needs_seed = ties == "random", call),
    list(
      n = inputs$data$n, ties = ties, threads = threads, progress = progress,
      call = call
    )
  )
}

#' What the C++ entry points read; it is also all that a worker is sent
#' @param comparison List from `prepare_comparison()`.
#' @noRd
engine_job <- function(comparison) {
  spaces <- lapply(all_spaces(comparison), function(space) {
    space <- with_graph(
      space, comparison$threads, comparison$progress, comparison$call
    )
    space[c("kind", "values", "metric", "n", "dims", "rows", "label")]
  })
  tie_order <- function(purpose) {
    if (comparison$ties == "random") {
      with_stream(comparison$seed, purpose, sample.int(comparison$n))
    }
  }
  list(
    spaces = spaces, points = comparison$points,
    data_ties = tie_order("data_ties"),
    # One order for all embeddings: a score must not depend on its company.
    embedding_ties = tie_order("embedding_ties")
  )
}

#' @param comparison List from `prepare_comparison()`.
#' @noRd
all_spaces <- function(comparison) {
  c(list(comparison$data), unname(comparison$embeddings))
}

#' Run one pass of the engine in this process, with progress and warnings
#' @param comparison List from `prepare_comparison()`.
#' @param label String for the progress bar.
#' @param pass Function of a job and a driver that calls into C++.
#' @param pace Number: a guess of one thread's seconds per point.
#' @noRd
run_pass <- function(comparison, label, pass,
                     pace = seconds_per_point(comparison)) {
  announce_long_run(comparison, pace * length(comparison$points))
  job <- engine_job(comparison)
  report <- local_progress(comparison$progress, label)
  output <- with_driver(
    function(driver) pass(job, driver),
    comparison$threads, report, comparison$call
  )
  if (!is.null(output$infinite)) {
    abort_infinite(comparison, output$infinite$space, output$infinite$point)
  }
  warn_ties(comparison, output$tie_shares)
  output
}

#' @param comparison List from `prepare_comparison()`.
#' @param space,point Integers: positions in `all_spaces()` and in the data.
#' @noRd
abort_infinite <- function(comparison, space, point) {
  abort_embedqc(
    c(
      "This measure needs finite distances, but
       {all_spaces(comparison)[[space]]$label} has an infinite one at or near
       row {describe_index(point, comparison$data$names)}.",
      i = "{.fn embedding_quality} uses ranks only, and accepts {.code Inf}."
    ),
    "infinite", comparison$call
  )
}

#' Warn when the order of the rows decides who is a near neighbor
#' @param comparison List from `prepare_comparison()`.
#' @param tie_shares Numeric matrix, scored points by spaces.
#' @noRd
warn_ties <- function(comparison, tie_shares) {
  shares <- colMeans(tie_shares)
  tied <- shares > 0.1
  if (comparison$ties == "random" || !any(tied)) {
    return(invisible())
  }
  labels <- vapply(all_spaces(comparison), `[[`, "", "label")
  where <- sprintf("%s (%.0f%%)", labels[tied], 100 * shares[tied])
  warn_embedqc(
    c(
      "Tied distances leave row order to decide a share of the nearest
       neighbors in {where}.",
      i = "Scores may be too high. Use {.code ties = \"random\"} to break ties
           in the data and in the embeddings independently."
    ),
    "ties", comparison$call
  )
}
