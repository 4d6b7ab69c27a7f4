# `ties = "auto"`: row order where ties do not matter, and else a random order.
# They matter if they decide this share of the 10 nearest neighbors.
tie_limit <- 0.1

#' Settle the rule for ties, map by map
#' @param comparison List from `prepare_comparison()`, of one reference.
#' @return A list of one comparison for each rule.
#' @noRd
split_ties <- function(comparison) {
  if (comparison$ties != "auto") {
    return(list(comparison))
  }
  comparison$ties <- "first"
  tied <- tie_shares(comparison) > tie_limit
  random <- tied[-1] | tied[[1]]
  if (tied[[1]]) {
    comparison$data <- note_ties(comparison$data, comparison)
  } else {
    maps <- comparison$embeddings[random]
    comparison$embeddings[random] <- lapply(maps, note_ties, comparison)
  }
  rules <- if (length(random) == 0) tied[[1]] else unique(random)
  lapply(rules, function(rule) {
    comparison$embeddings <- comparison$embeddings[random == rule]
    comparison$ties <- if (rule) "random" else "first"
    comparison$tie_seed <- if (rule) comparison$auto_tie_seed
    comparison
  })
}

#' @param space A space whose ties matter.
#' @inheritParams split_ties
#' @noRd
note_ties <- function(space, comparison) {
  told <- with_messages(inform_embedqc(
    "ties",
    "Many distances in {space$label} are equal, so ties were broken at random
     (seed {comparison$auto_tie_seed}) and not by row order."
  ))
  space$inferred <- c(space$inferred, told$said)
  space
}

#' For each space, the share of near neighbors that the order of ties decides
#'
#' The points are fixed, so every part of a split job gets the same answer.
#'
#' @inheritParams split_ties
#' @noRd
tie_shares <- function(comparison) {
  # A geodesic graph is slow to build, and has the ties of its edges.
  direct <- function(space) replace(space, "geodesic_k", list(NULL))
  comparison$data <- direct(comparison$data)
  comparison$embeddings[] <- lapply(comparison$embeddings, direct)
  inputs <- local_engine(comparison)
  inputs$options <- no_settings("rank_correlation")
  drawn <- probe_points(comparison$n, 1000)
  shares <- function(points) {
    tally <- run_pass(inputs, sort(points), comparison$threads, ignore_progress)
    colMeans(tally$spaces[[1]]$ties$by_point$shares)
  }
  # A few points settle it for nearly all data.
  rough <- shares(utils::head(drawn, 64))
  close <- rough > tie_limit / 10 & rough < 3 * tie_limit
  if (any(close)) replace(rough, close, shares(drawn)[close]) else rough
}
