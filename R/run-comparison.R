# A comparison is what every scoring function works on: the spaces from the
# input layer, the points to score, the rule for ties, and how to run.

#' The arguments that scoring functions share, as given; their `...` take none
#' @param env Environment of a scoring function, which need not have them all.
#' @noRd
common_arguments <- function(env = caller_env()) {
  check_no_dots(env)
  mget(c(
    "metric", "embedding_metric", "reference", "reference_dims", "ties",
    "sample", "points", "seed", "threads", "progress", "backend", "checkpoint"
  ), envir = env, ifnotfound = list(NULL))
}

#' @param data,embeddings Any objects: the user's arguments.
#' @param common List from `common_arguments()`.
#' @param ... Passed to `prepare_inputs()`.
#' @noRd
prepare_comparison <- function(data, embeddings,
                               common = common_arguments(caller_env()), ...) {
  choose <- function(name, choices) {
    check_choice(common[[name]] %||% choices, choices, name)
  }
  ties <- choose("ties", c("first", "random", "auto"))
  run <- c(run_settings(common$threads, common$progress), list(
    backend = choose("backend", c("threads", "future")),
    checkpoint = check_folder(common$checkpoint),
    threads_given = !is.null(common$threads)
  ))
  simd_level()
  inputs <- prepare_inputs(
    data, embeddings,
    metric = common$metric, embedding_metric = common$embedding_metric,
    reference = common$reference, reference_dims = common$reference_dims,
    ..., threads = run$threads
  )
  given_seed <- common$seed
  common["seed"] <- list(given_seed %||% saved_seed(run$checkpoint))
  scoring <- choose_points(inputs$data, common, ties == "random")
  c(inputs, scoring, run, list(
    n = inputs$data$n, ties = ties,
    auto_tie_seed = as.integer(given_seed %||% 1)
  ))
}

#' A comparison that only finds neighbors in one space, with ties in row order
#' @param space A space.
#' @param run List with the fields of `run_settings()`.
#' @noRd
lone_comparison <- function(space, run) {
  c(run[c("threads", "progress")], list(
    data = space, embeddings = list(), n = space$n, points = seq_len(space$n),
    design = "all", ties = "first", backend = "threads"
  ))
}

#' @param comparison List from `prepare_comparison()`.
#' @noRd
all_spaces <- function(comparison) {
  c(list(comparison$data), unname(comparison$embeddings))
}

#' Add a checked `k` and `graph` to a comparison
#' @param comparison List from `prepare_comparison()`.
#' @param k,graph Any objects: the user's arguments.
#' @noRd
prepare_search <- function(comparison, k, graph) {
  references <- split_references(comparison)
  if (!is.null(comparison$projected)) {
    lapply(references, check_projection, graph)
  }
  sought <- comparison$n - sum(comparison$projected)
  k <- k %||% max(1, min(15, sought %/% 4))
  k <- check_whole(k, max = sought - 1)
  sizes <- unlist(lapply(references, \(x) c(table(x$within))))
  abort_if(
    any(sizes <= k), "within",
    "Each batch of {.arg within} needs more than {.code k = {k}} points,
     but {list_names(names(which.min(sizes)))} has {min(sizes)}.",
    i = "Use a smaller {.arg k}, or join or leave out the small batches."
  )
  abort_if(
    !is.null(graph) && length(references) > 1, "graph",
    "{.arg graph} holds the neighbors of one reference, but the maps have
     several. Set {.arg reference} and {.arg metric} to those of the graph."
  )
  comparison$k <- k
  comparison$graph <- if (!is.null(graph)) as_graph(graph, comparison)
  comparison
}

#' @param comparison List from `prepare_comparison()`, of one reference.
#' @param graph Any object.
#' @noRd
check_projection <- function(comparison, graph) {
  placed <- comparison$projected
  abort_if(
    !any(placed) || sum(!placed) < 3, "projected",
    "{.arg projected} marks {format_count(sum(placed))} of the
     {count_of(length(placed), 'point')}. It must mark some, and leave those
     that the map was made from."
  )
  geodesic <- any(vapply(all_spaces(comparison), is_geodesic, NA))
  abort_if(
    geodesic || !is.null(comparison$within %||% graph), "projected",
    "{.arg projected} says where neighbors come from, so it can't be combined
     with {.arg within}, {.arg graph} or geodesic paths."
  )
}
