# Hands a map and its verdict to src/core/repair/; see docs/repair.md.

#' Move a map's points to fit the data, mend each draft, and keep the best
#' @param comparison List from `prepare_search()`, with one map of two columns.
#' @param check The result of `check_embedding()` for that map.
#' @param keep Number from 0 to 1.
#' @param seed Whole number.
#' @return A numeric matrix of two columns, in the frame of the map.
#' @noRd
repair_layout <- function(comparison, check, keep, seed) {
  map <- comparison$embeddings[[1]]
  batches <- label_codes(comparison$within) %||% rep(1L, comparison$n)
  comparison$embeddings <- list()
  comparison$checkpoint <- NULL
  inputs <- local_engine(comparison)
  k <- min(30, max(comparison$k, min(tabulate(batches)) %/% 50))
  k <- ncol(comparison$graph) %||% as.integer(k)
  task <- c(find_neighbors(comparison, k, inputs = inputs), list(
    map = map_coordinates(map) + 0, batches = batches, keep = keep, seed = seed,
    data = inputs$spaces[[1]], roles = repair_roles(check),
    squared = comparison$data$metric %in% c("cosine", "correlation"),
    map_idx = matrix(0L, comparison$n, 0)
  ))
  close_engines(inputs$id)
  if (max(batches) > 1) {
    task$map_idx <- find_neighbors(lone_comparison(map, comparison), 10)$idx
  }
  bar <- local_progress(comparison$progress, "Repairing the map")
  best <- NULL
  left <- if (comparison$n > 20000) 5 else 12
  review <- function(map) {
    survey <- survey_draft(map, comparison, task$idx)
    judged <- assess_islands(survey, 1)
    unsound <- isTRUE(judged$grade != "sound")
    flaws <- unsound + judged$concerned
    if (!isTRUE(best$flaws <= flaws)) best <<- list(map = map, flaws = flaws)
    left <<- left - 1
    if (unsound && left > 0) repair_roles(survey)
  }
  descend <- function(driver) cpp_repair_map(task, review, driver)
  with_driver(descend, comparison$threads, bar)
  best$map
}

#' @param map,idx Matrices: a draft, and the data's neighbors.
#' @inheritParams repair_layout
#' @noRd
survey_draft <- function(map, comparison, idx) {
  comparison$embeddings <- list(draft = new_space(map, "euclidean", NULL, ""))
  comparison[c("graph", "progress")] <- list(idx, FALSE)
  measures <- island_measure(comparison)
  measures$lists <- list(k = measures$islands$k, distances = FALSE)
  result <- new_result(comparison, "embedqc_check", measures)
  run_measures(result, comparison, "", advice = NULL)
}

#' What the verdict asks of each point, as `Roles` in homing.h describes
#' @param check A result with the measure `islands`.
#' @noRd
repair_roles <- function(check) {
  judged <- assess_islands(check, 1)
  alone <- judged$fault %in% c("stray", "bridge")
  territories <- territories_of(judged, new_reading(check, "islands", 1)$gaps)
  territories[alone | is.na(territories)] <- 0L
  pieces <- integer(check$n)
  for (fault in Filter(\(x) x$kind == "invented", judged$faults)) {
    pieces[fault$points] <- fault$points[[1]]
  }
  pieces[alone] <- check$n + which(alone)
  list(
    territories = territories, pieces = pieces, loose = !is.na(judged$fault),
    real = judged$islands$status[judged$island] %in% "real"
  )
}

#' Islands stay apart if they are real, or unclear across a wide gap where the
#' data thin out. The others join their partners.
#' @param judged,gaps Lists: from `judge_islands()`, and a reading's `gaps`.
#' @noRd
territories_of <- function(judged, gaps) {
  islands <- judged$islands
  wide <- gaps$clearance >= 8 & gaps$dip < 0.8
  pair <- function(a, b) paste(pmin(a, b), pmax(a, b))
  wide <- pair(judged$island[gaps$from], judged$island[gaps$to])[wide]
  wide <- pair(islands$island, islands$partner) %in% wide
  firm <- islands$status == "real" | islands$status == "unclear" & wide
  joins <- which(!firm & !is.na(islands$partner))
  own <- joined_islands(nrow(islands), joins, islands$partner[joins])
  replace(own, !own %in% own[firm], nrow(islands) + 1L)[judged$island]
}
