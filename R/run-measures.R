#' Compute a result's measures. Every scoring function ends here.
#'
#' @param result List from `new_result()`.
#' @param comparison List from `prepare_comparison()`.
#' @param label String for the progress bar.
#' @param pace Number: a guess of one thread's seconds per point.
#' @param advice `NULL`, or a string in cli's markup: a way around a long run.
#'   Without it, none is announced.
#' @param inputs List from `local_engine()`. It is evaluated only once the
#'   checkpoint has been accepted, because building a graph can take minutes.
#' @return `result`, with its tallies.
#' @noRd
run_measures <- function(result, comparison, label,
                         pace = seconds_per_point(comparison),
                         advice = sample_advice,
                         inputs = local_engine(comparison, environment())) {
  measures <- lapply(rlang::set_names(names(result$measures)), find_measure)
  in_pass <- vapply(measures, function(measure) is.null(measure$finish), NA)
  options <- Map(
    function(measure, settings) measure$options(settings, comparison),
    measures[in_pass], result$measures[in_pass]
  )
  task <- list(
    points = comparison$points, label = label, pace = pace, advice = advice,
    work = run_pass,
    inputs = function() c(inputs, list(options = options, names = result$names))
  )
  tally <- execute(task, comparison, result)
  warn_ties(comparison, tally$spaces[[1]]$ties$by_point$shares)
  tally$spaces[[1]] <- c(list(), drop_named(tally$spaces[[1]], "ties"))
  result <- with_tally(result, tally)

  for (name in names(measures)[!in_pass]) {
    values <- measures[[name]]$finish(result, comparison, inputs)
    for (space in which(lengths(values) > 0)) {
      tally$spaces[[space]][[name]] <- list(whole = values[[space]])
    }
    result <- with_tally(result, tally)
  }
  result
}

#' A list without some elements, or `NULL` if none is left
#' @param x Named list.
#' @param names Character vector.
#' @noRd
drop_named <- function(x, names) {
  kept <- x[!names(x) %in% names]
  if (length(kept) > 0) kept
}

#' Warn when the order of the rows decides who is a near neighbor
#' @param comparison List from `prepare_comparison()`.
#' @param tie_shares Numeric matrix, scored points by spaces.
#' @noRd
warn_ties <- function(comparison, tie_shares) {
  shares <- colMeans(tie_shares)
  spaces <- all_spaces(comparison)
  ignores <- function(x) isTRUE(x$ignores_ties)
  tied <- shares > 0.1 & !vapply(spaces, ignores, NA)
  if (comparison$ties == "random" || ignores(comparison) || !any(tied)) {
    return(invisible())
  }
  labels <- vapply(spaces, `[[`, "", "label")
  where <- sprintf("%s (%.0f%%)", labels[tied], 100 * shares[tied])
  warn_embedqc(
    c(
      "Tied distances leave row order to decide a share of the nearest
       neighbors in {where}.",
      i = "Scores may look better than they are. Use {.code ties = \"random\"}
           to break ties in the data and in the embeddings independently."
    ),
    "ties", comparison$call
  )
}
