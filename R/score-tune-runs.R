# Making the maps of a tuning, as a task whose "points" are the runs. A plan is
# a list of `embed`, the `grid`, the `seeds`, the `kinds` of R's generator, the
# user's `metric` and `embedding_metric`, the flag `auto_ties`, and the
# `columns` of each setting's graph.

#' A tally of one run or setting, which holds any value
#' @param point Integer.
#' @noRd
run_tally <- function(point, value) {
  rows <- list(by_point = list(value = matrix(list(value))))
  list(points = point, spaces = list(list(runs = rows)))
}

#' @param task List for `execute()`, less what all such tasks share.
#' @param comparison,result As for `execute()`. Without a `result`, nothing is
#'   saved.
#' @return A list of each one's value.
#' @noRd
execute_singly <- function(task, comparison, result = NULL) {
  if (is.null(result)) {
    comparison["checkpoint"] <- list(NULL)
  }
  result$points <- task$points
  run_values(execute(c(task, pace = 0, singly = TRUE), comparison, result))
}

#' @param tally A tally of runs or settings.
#' @noRd
run_values <- function(tally) {
  c(tally$spaces[[1]]$runs$by_point$value)
}

#' The data's neighbors, as many as any run needs, without the points themselves
#' @param comparison List from `prepare_search()`.
#' @param plan List.
#' @noRd
shared_graph <- function(comparison, plan) {
  k <- max(plan$columns - 1L, comparison$k)
  check_allocation(
    12 * as.double(k) * comparison$n, paste("Listing", count_of(k, "neighbor")),
    "Use fewer neighbors."
  )
  comparison[c("backend", "checkpoint")] <- list("threads", NULL)
  find_neighbors(comparison, k)
}

#' @inheritParams shared_graph
#' @param graph List from `shared_graph()`, evaluated only if a run wants it.
#' @return A task for `execute_singly()`, in whose runs the seeds vary fastest.
#' @noRd
mapping_task <- function(plan, graph, comparison) {
  needs <- function(embed) {
    withr::local_options(future.globals.maxSize = Inf)
    future::getGlobalsAndPackages(quote(embed()), envir = environment())
  }
  inputs <- function() {
    c(plan, list(
      data = comparison$data, graph = if (!is.null(plan$columns)) graph,
      needs = if (comparison$backend == "future") needs(plan$embed)
    ))
  }
  list(
    label = "Making maps", inputs = inputs, work = make_map,
    failed = failed_run, points = seq_len(nrow(plan$grid) * length(plan$seeds))
  )
}

#' @inheritParams check_saved_runs
#' @return For each run, a list of `seconds`, and its `error` or else its
#'   `space` and what was `said` in reading it.
#' @noRd
make_maps <- function(task, comparison, tuning) {
  runs <- execute_singly(task, comparison, tuning)
  # A map must not win merely by having more room. Distances have no dimensions,
  # and are compared with whatever there is.
  dims <- vapply(runs, function(run) run$space$dims %||% NA_integer_, 0)
  counts <- tabulate(dims, 3)
  usual <- if (counts[[2]] == max(counts)) 2 else which.max(counts)
  others <- paste("the others have", usual)
  for (run in which(dims != usual)) {
    runs[[run]] <- list(seconds = runs[[run]]$seconds, error = paste0(
      "The map has ", count_of(dims[[run]], "column"), ", but ",
      if (dims[[run]] > 3) "can have at most 3" else others,
      ". Let `embed` return only the coordinates to draw."
    ))
  }
  errors <- unlist(lapply(runs, `[[`, "error"))
  message <- c("Every run failed. The first error was:", x = "{errors[[1]]}")
  abort_if(length(errors) == length(runs), "runs", message)
  runs
}

#' One run, as a task's `work`
#' @param inputs List: the plan, with `data` and `graph`.
#' @param run Integer.
#' @inheritParams with_driver
#' @noRd
make_map <- function(inputs, run, threads, report) {
  read_map <- function(map) {
    maps <- list(embedding = map)
    maps <- read_embeddings(maps, inputs$embedding_metric)
    space <- match_embeddings(maps, inputs$data)[[1]]
    # What the engine would refuse must fail here, and not among other runs.
    distances_among(space, 1L, run_settings(threads, FALSE))
    space
  }
  started <- clock_seconds()
  failure <- rlang::catch_cnd(classes = "error", {
    map <- call_embed(inputs, run)
    seconds <- clock_seconds() - started
    read <- suppressMessages(with_messages(read_map(map)), "embedqc_message")
  })
  if (!is.null(failure)) {
    return(failed_run(run, failure, clock_seconds() - started))
  } else if (is.null(inputs$metric)) {
    check_own_metric(map, inputs$data)
  }
  run_tally(run, list(seconds = seconds, space = read$value, said = read$said))
}

#' @inheritParams make_map
#' @noRd
call_embed <- function(inputs, run) {
  place <- arrayInd(run, c(length(inputs$seeds), nrow(inputs$grid)))
  seed <- inputs$seeds[[place[[1]]]]
  arguments <- lapply(inputs$grid, `[[`, place[[2]])
  arguments <- lapply(arguments, \(x) if (is.language(x)) enquote(x) else x)
  arguments$seed <- if ("seed" %in% names(formals(inputs$embed))[-1]) seed
  # Errors then show `embed(data, ...)`, and not all the data.
  scope <- list2env(c(inputs["embed"], data = list(inputs$data$values)))
  if (!is.null(inputs$graph)) {
    others <- seq_len(inputs$columns[[place[[2]]]] - 1)
    found <- lapply(inputs$graph, function(x) x[, others, drop = FALSE])
    scope$graph <- with_self(found, seq_len(inputs$data$n))
    arguments$graph <- quote(graph)
  }
  invocation <- as.call(c(quote(embed), quote(data), arguments))
  with_seed(seed, inputs$kinds, eval(invocation, scope))
}

#' Stop at the first map that records another metric than the data have
#' @param map Any object: what `embed` returned.
#' @param data A space.
#' @noRd
check_own_metric <- function(map, data) {
  label <- "the result of `embed`"
  metric <- recorded_metric(map, label, !is.na(data$dims))
  abort_if(
    !is.null(metric) && metric != data$metric, "metric",
    "{.arg embed} made a map from {metric} distances, but the data are
     compared by {data$metric} ones.",
    i = "Set {.code metric = {quote_text(metric)}}, or whichever one metric
         all runs are to be judged by."
  )
}

#' @param run Integer.
#' @param error A condition.
#' @param seconds Number.
#' @noRd
failed_run <- function(run, error, seconds = NA_real_) {
  text <- cli::ansi_strip(conditionMessage(error))
  c(run_tally(run, list(seconds = seconds, error = text)), unsaved = TRUE)
}
