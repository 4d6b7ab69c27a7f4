#' Choose a method's settings on evidence
#'
#' Makes a map for each row of `grid` and each seed, scores them all as
#' [check_embedding()] would, and says which settings are best, by grade first,
#' and which cannot be told from them, given how maps vary from seed to seed.
#'
#' The data's neighbors are searched once. If `embed` has an argument `graph`,
#' it gets them too, as [nearest_neighbors()] gives them with `include_self =
#' TRUE`: as many as a column `n_neighbors` of `grid` asks, and else `k + 1`.
#' That spares [uwot::umap()] its own search in every run.
#'
#' A method that sets its own seed ignores `set.seed()`, so give `embed` an
#' argument `seed` and pass it on, as in `Seurat::RunUMAP(data, seed.use =
#' seed)`. Runs of a setting that give the same map count as one. R's random
#' state is left as it was.
#'
#' Set `metric` to the distance that the method uses; for `RunUMAP()` that is
#' `"cosine"`. Without it, a result that records another metric than the data's
#' is an error.
#'
#' A run that fails is recorded with its error, and the others go on. A map of
#' more than three dimensions is a failure, and so is one that has other
#' dimensions than most.
#'
#' @section Checkpoints:
#' A `checkpoint` keeps every finished map, and tries runs again in which
#' `embed` failed. Before resuming, the last saved run is made again, and the
#' checkpoint is refused if the map differs. A method that does not repeat
#' itself is run up to five times, and refused if the saved map's `Q_NX` or
#' `rank_correlation` lies far outside their spread. A change that affects only
#' other settings, or that hides in that spread, goes unnoticed.
#'
#' @inheritParams check_embedding
#' @param embed Function that returns one embedding. It is called after
#'   `set.seed()`, with the points that the maps are compared with (a matrix or
#'   a `dist`; of a single-cell object, its `reference`) and one row of `grid`
#'   as named arguments. It gets `seed` and `graph` if it has such arguments.
#' @param grid Data frame with a row for each setting, or a named list whose
#'   every combination is one.
#' @param seeds Whole numbers: each setting is run once with each.
#' @param seed Whole number that fixes the sample, which is the same for all
#'   runs, and the random tie orders. By default the first of `seeds`.
#' @param backend String. `"threads"` makes the maps one after another in this
#'   process. `"future"` sends the runs to the workers of [future::plan()].
#' @return A list of class `embedqc_tuning`.
#'
#'   `quality_table(t)` has a row for each setting: the columns of `grid`, the
#'   number of different maps that its `runs` gave, and their mean and `_sd` of
#'   `Q_NX`, `AUC`, `rank_correlation`, `density` and any scores of
#'   [cluster_quality()], and `concerned`. One map has no `_sd`. `verdict` is
#'   the best grade among its runs, which the choice of a setting goes by first.
#'   `stability` is the share of neighbors that the maps of two seeds have in
#'   common. `pareto` says that no other setting has both a higher `Q_NX` and a
#'   higher `rank_correlation`.
#'
#'   `quality_table(t, runs = TRUE)` has a row for each run, with its `seed`,
#'   its `verdict`, the `seconds` that `embed` took, and any `error`.
#'
#'   Printing calls two settings distinct if Welch's 95% interval for their
#'   difference excludes 0, without adjusting for the number of settings.
#'   `plot(t)` draws the trade-off, and for two parameters a heat map too;
#'   `type = "tradeoff"` or `"heatmap"` draws one of them.
#' @examples
#' x <- swiss_roll(200)
#' jittered <- function(data, noise) data[, 1:2] + rnorm(400, sd = noise)
#' tuning <- tune_embedding(x, jittered, list(noise = c(0.01, 0.1, 0.3)))
#' tuning
#' head(best_embedding(tuning))
#' @export
tune_embedding <- function(data, embed, grid, ..., seeds = 1:3, labels = NULL,
                           k = NULL, metric = NULL, embedding_metric = NULL,
                           reference = NULL, reference_dims = NULL,
                           ties = "auto", sample = NULL,
                           seed = NULL, threads = NULL, progress = NULL,
                           backend = c("threads", "future"),
                           checkpoint = NULL) {
  common <- common_arguments()
  check_given(embed, "embed")
  arguments <- if (is.function(embed)) names(formals(args(embed)))
  check_that(embed, length(arguments) > 0, "a function of the data")
  grid <- check_grid(grid, arguments)
  seeds <- check_whole(seeds, -.Machine$integer.max, several = TRUE)
  distinct <- length(seeds) > 0 && !anyDuplicated(seeds)
  check_that(seeds, distinct, "at least one seed, and none twice")
  common$sample <- NULL
  common$seed <- seed %||% seeds[[1]]
  comparison <- prepare_comparison(
    data, NULL, common,
    labels = labels, default_labels = TRUE, embeddings_arg = NULL
  )
  comparison <- prepare_search(comparison, k, NULL)
  if (nlevels(comparison$labels) > 1) {
    check_cluster_labels(comparison$labels)
  }
  scoring <- choose_sample(comparison, sample, common$seed)
  comparison <- split_ties(comparison)[[1]]
  plan <- list(
    grid = grid, seeds = seeds, kinds = RNGkind(), embed = embed,
    metric = metric, embedding_metric = embedding_metric,
    auto_ties = identical(ties, "auto"),
    columns = graph_columns(embed, grid, comparison)
  )
  settings <- c(
    plan[c("grid", "seeds", "embedding_metric")],
    list(embed = deparse(embed), k = comparison$k)
  )
  tuning <- new_result(comparison, "embedqc_tuning", list(runs = settings))

  delayedAssign("graph", shared_graph(comparison, plan))
  task <- mapping_task(plan, graph, comparison)
  delayedAssign("scorer", scoring_inputs(plan, graph, comparison, scoring))
  check_saved_runs(tuning, task, scorer, comparison)
  runs <- make_maps(task, comparison, tuning)
  tuning$sample <- list(scored = length(scoring$points), seed = scoring$seed)
  tuning$maps <- lapply(runs, function(run) run$space$values)
  scored <- score_maps(runs, plan, scorer, comparison)
  tuning$runs <- scored$runs
  said <- unique(c(unlist(lapply(runs, `[[`, "said")), scored$said))
  for (sentence in said) inform_embedqc("runs", "{sentence}")
  tuning$data$source <- comparison$data$source
  tuning$data$inferred <- c(tuning$data$inferred, said)
  tuning
}

kind_tuning <- function() {
  new_kind(
    "tune_embedding", "Tuning", "runs",
    criterion = "Q_NX", table = tuning_table,
    plot = function(q) plot_tuning, format = format_tuning
  )
}

#' @param grid Any object: the user's argument.
#' @param arguments Character vector: those of `embed`.
#' @return A plain data frame.
#' @noRd
check_grid <- function(grid, arguments) {
  check_that(grid, is.list(grid), "a data frame or a named list")
  reserved <- intersect(names(grid), c(
    outer(names(headline_scores()), c("", "_sd"), paste0), "runs", "stability",
    "pareto", "seed", "seconds", "error", "verdict", "graph"
  ))
  taken <- if ("..." %in% arguments) names(grid) else arguments
  unknown <- setdiff(names(grid), setdiff(taken, arguments[[1]]))
  problem <- if (length(grid) == 0 || any(lengths(grid) == 0)) {
    "{.arg grid} is empty: it needs a row for each setting."
  } else if (!rlang::is_named(grid) || anyDuplicated(names(grid))) {
    "Each column of {.arg grid} needs a name of its own."
  } else if (length(reserved) > 0) {
    "{.arg grid} can't have a column {list_names(reserved)}: the results use
     that name. Give {.arg embed} an argument of another name."
  } else if (length(unknown) > 0) {
    "{.arg grid} has the column {list_names(unknown)}, which {.arg embed} does
     not take. After the data, it takes {list_known(arguments[-1])}."
  }
  abort_if(!is.null(problem), "grid", problem)
  if (!is.data.frame(grid)) {
    grid <- expand.grid(grid, stringsAsFactors = FALSE)
  }
  list2DF(lapply(grid, function(x) if (is.factor(x)) as.character(x) else x))
}

#' How many columns each setting's `graph` gets, or `NULL` if none is wanted
#' @param embed Function.
#' @param grid Data frame.
#' @param comparison List from `prepare_search()`.
#' @noRd
graph_columns <- function(embed, grid, comparison) {
  if (!"graph" %in% names(formals(embed))) {
    return(NULL)
  }
  check_whole(
    grid[["n_neighbors"]] %||% rep(comparison$k + 1, nrow(grid)),
    min = 2, max = comparison$n, several = TRUE, arg = "grid$n_neighbors"
  )
}
