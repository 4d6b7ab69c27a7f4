# What src/core/islands/ measures of each map; R/measure-faults.R judges it, and
# docs/verdict.md has the method. An embedding keeps:
#
# disorder  0 if it keeps near points nearer than others, 1 at chance.
# island    Each point's island, numbered by falling size, or NA.
# specks    A list: the rows of each clump off the islands, or in one of strays.
# gaps      Columns with a row for some pairs of islands: `from`, `to`, `links`,
#           `outward`, `focus`, `passage`, `dip` and `clearance`, as in gaps.h.
# cuts      The same for far places of one island, with the `points` of both.
# bridges   The same for two groups that only its `points` join.
# home      For each stray, a point where it belongs; else NA.
# layer     For each point in an overlap, its group in the data; else NA.
# among     The layer that such a point is drawn among.

#' The islands of each map. It needs the `lists` of all points.
#' @noRd
measure_islands <- function() {
  judged <- function(name) \(x) once(x, "judged", judge_islands(x))[[name]]
  new_measure(
    verdict = new_score(
      NA, NA, judged("grade"),
      absent = factor(NA, grades, ordered = TRUE)
    ),
    concerned = new_score(
      "Points with a fault", "low", judged("concerned"),
      headline = 9
    ),
    island = new_score(NA, NA, points = \(x) x$island, absent = NA_integer_),
    fault = new_score(
      NA, NA,
      points = judged("fault"), absent = factor(NA, fault_kinds)
    ),
    finish = finish_islands
  )
}

#' Grades as numbers to rank by. A map without one beats only the unfit.
#' @param verdict Factor of `grades`.
#' @noRd
grade_merit <- function(verdict) {
  replace(as.integer(verdict), is.na(verdict), 1.5)
}

#' That measure reads 10 neighbors, so the verdict is the same for any larger k
#' @param comparison List from `prepare_search()`, for all points.
#' @noRd
island_measure <- function(comparison) {
  c(
    list(islands = list(k = min(comparison$k, 10L))),
    if (!is.null(comparison$within)) list(mixing = list(k = comparison$k)),
    if (!is.null(comparison$projected)) list(novelty = list())
  )
}

#' @inheritParams finish_clusters
#' @noRd
finish_islands <- function(result, comparison, inputs) {
  lists <- lapply(tally_of(result)$spaces, function(x) x$lists$by_point$idx)
  # The yardstick, which comes last, gets no verdict.
  lists <- lists[c(TRUE, !vapply(comparison$embeddings, is_yardstick, NA))]
  batches <- inputs$batches %||% rep(1L, result$n)
  k <- result$measures$islands$k
  bar <- local_progress(comparison$progress, "Judging islands")
  surveys <- with_driver(function(driver) {
    cpp_survey_maps(
      engine_of(inputs, driver), lists, k, batches, as.list(comparison$across),
      comparison$data$metric %in% c("cosine", "correlation"), driver
    )
  }, comparison$threads, bar)
  c(list(NULL), surveys)
}

#' @param space A space.
#' @noRd
is_yardstick <- function(space) identical(space$fingerprint, "yardstick")
