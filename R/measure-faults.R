# The verdict on a map, as plain data and without labels. The limits are here,
# but for those that define an island, a stray and an overlap in the core. See
# docs/verdict.md. `judge_islands()` gives a list:
#
# grade      An ordered factor, unfit < flawed < sound; NA if not judged.
# reason     Why it is unfit ("chance", "most") or not judged ("few_points",
#            "few_neighbors", "many_axes", "one_spot": the data have no
#            spread); else NA.
# concerned  The share of points with a `fault`; NA if not judged.
# pieces     If these alone make the map flawed, the counts of its islands and
#            specks: the `false` and `all`. Else NULL.
# disorder   0 if near points stay nearer than others, 1 for a random map.
# island     Each point's island, numbered by falling size; NA outside any.
# fault      A factor of `fault_kinds`: each point's gravest fault, or NA.
# islands    A data frame: `island`, `n`, `status` (a factor: "real", "unclear",
#            "invented") and `partner`, the island that it is most joined to in
#            the data, or NA. Far smaller partners leave an island real, or
#            unclear if they and those beyond them add up to a peer.
# faults     A list, by kind and then by falling size. Each fault has:
#   kind       One of `fault_kinds`.
#   points     The rows concerned. A point can be in several faults.
#   islands    Two islands, which may be NA or the same: those of `ends`.
#   ends       Two rows, between which a link can be drawn.
#   numbers    A named vector, for a sentence to cite.
#
# kind       points                     ends                 numbers
# chance     All: the map is at chance  None                 disorder
# novel      Those with no counterpart  The first, twice     None
# bridge     Those that form it         The groups it joins  links, passage, dip
# overlap    Those that are mingled     One of each group    None
# invented   The smaller island         Its seam; the other  links, passage, dip
# cut        The places at both ends    The two ends         links, passage, dip
# stray      Those with the same island A stray; its home    None
#            and the same home island
#
# An overlap also has `sides`, a list of its two groups' rows. `links` counts
# the data's links across, among each point's `check$measures$islands$k`
# nearest. A map at chance has no other fault, and its islands are all unclear.

grades <- c("unfit", "flawed", "sound")
statuses <- c("real", "unclear", "invented")
# The gravest first.
fault_kinds <- c(
  "chance", "novel", "bridge", "overlap", "invented", "cut", "stray"
)

island_limits <- list(
  least_points = 20, least_neighbors = 5,
  # Disorder from which a map is near chance.
  chance = 0.7,
  # Shares of the points concerned.
  flawed = 0.01, unfit = 0.5,
  # However few points they hold, so many false pieces spoil a map.
  false_pieces = 3, false_share = 0.2,
  # An island shares the status of a gap with a partner of this relative size.
  peer = 1 / 3
)

#' @param x A reading of the `islands` measure.
#' @noRd
judge_islands <- function(x) {
  reason <- obstacle_to_judging(x)
  faults <- if (is.na(reason)) {
    find_faults(x)
  } else if (reason == "chance") {
    list(new_fault(x, "chance", seq_len(x$n), NULL, disorder = x$disorder))
  }
  fault <- rep(NA_character_, x$n)
  for (found in rev(faults)) {
    fault[found$points] <- found$kind
  }
  concerned <- if (is.null(faults)) NA_real_ else mean(!is.na(fault))
  few <- concerned < island_limits$flawed
  pieces <- if (isTRUE(few)) spoiling_pieces(x, fault)
  level <- 1 + (concerned <= island_limits$unfit) + (few && is.null(pieces))
  list(
    grade = factor(grades[level], grades, ordered = TRUE),
    reason = if (is.na(reason) && level == 1) "most" else reason,
    concerned = concerned, disorder = x$disorder, island = x$island,
    fault = factor(fault, fault_kinds), pieces = pieces,
    islands = island_table(x, judged = is.na(reason)), faults = as.list(faults)
  )
}

#' A reader takes each island or speck for a group, whatever its size
#' @param x A reading of the `islands` measure.
#' @param fault Character vector: each point's.
#' @noRd
spoiling_pieces <- function(x, fault) {
  astray <- fault %in% c("stray", "invented")
  specks <- vapply(x$specks, \(rows) mean(astray[rows]) > 0.3, NA)
  # An island of strays counts as its specks.
  whole <- setdiff(x$island, c(NA, x$island[unlist(x$specks)]))
  false <- sum(specks, whole %in% x$island[fault %in% "invented"])
  all <- length(whole) + length(specks)
  if (false >= island_limits$false_pieces &&
    false / all >= island_limits$false_share) {
    c(false = false, all = all)
  }
}

#' @param x A reading of the `islands` measure.
#' @return A string: the first that applies, or `NA`.
#' @noRd
obstacle_to_judging <- function(x) {
  obstacles <- c(
    few_points = x$n < island_limits$least_points,
    many_axes = x$space$dims > 3, one_spot = is.na(x$disorder),
    chance = x$disorder >= island_limits$chance,
    few_neighbors = x$settings$k < island_limits$least_neighbors
  )
  names(which(obstacles))[1]
}

#' @param gaps List of columns: a reading's `gaps`, `cuts` or `bridges`.
#' @return A character vector: "real", "unclear" or "invented".
#' @noRd
gap_status <- function(gaps) {
  passage <- gaps$passage
  dip <- gaps$dip
  real <- passage < 0.5 & dip < 0.45 | passage < 1.5 & dip < 0.25
  joined <- passage * dip^3 >= 0.3 & dip >= 0.6 | passage >= 3 & dip >= 0.4 |
    gaps$outward >= 0.5 & dip >= 0.6 | gaps$outward >= 0.4 & passage >= 10
  # Narrow cracks that cut few links open and close with a UMAP's seed.
  plain <- gaps$clearance >= 1.25 | gaps$links >= 300
  ifelse(joined & plain, "invented", ifelse(real, "real", "unclear"))
}

#' @param x A reading of the `islands` measure.
#' @param judged Flag.
#' @noRd
island_table <- function(x, judged) {
  n <- tabulate(x$island, max(0, x$island, na.rm = TRUE))
  # Each gap, as seen from its smaller island and then from its larger.
  own <- x$island[c(x$gaps$from, x$gaps$to)]
  other <- x$island[c(x$gaps$to, x$gaps$from)]
  level <- rep(match(gap_status(x$gaps), statuses), 2)
  peer <- island_limits$peer * n[own]
  # Small partners can be stepping stones along one continuum.
  chain <- joined_islands(length(n), own[level > 1], other[level > 1])
  beyond <- stats::ave(n, chain, FUN = sum)[own] - n[own]
  level <- pmin(level, 1L + (beyond >= peer) + (n[other] >= peer))
  first <- order(-level, -rep(x$gaps$links, 2))
  first <- first[match(seq_along(n), own[first])]
  least <- if (judged) 1L + lacks_comparison(x, n) else 2L
  level <- pmax(if (judged) level[first] else 0 * n, least, na.rm = TRUE)
  data.frame(
    island = seq_along(n), n = n, status = factor(statuses[level], statuses),
    partner = other[first]
  )
}

#' For each island, the first of those that a chain of pairs joins it to
#' @param count,from,to Integers: the number of islands, and the pairs.
#' @noRd
joined_islands <- function(count, from, to) {
  root <- seq_len(count)
  while (any(apart <- root[from] != root[to])) {
    root[pmax(root[from], root[to])[apart]] <- pmin(root[from], root[to])[apart]
    while (any(root != root[root])) root <- root[root]
  }
  root
}

#' Under `within`, no link can join islands of different batches
#' @param x A reading of the `islands` measure.
#' @param n Integer vector: the islands' sizes.
#' @return For each island: has some peer no point of its commonest batch?
#' @noRd
lacks_comparison <- function(x, n) {
  if (is.null(x$q$within) || length(n) == 0) {
    return(FALSE)
  }
  counts <- table(x$island, x$q$within)
  largest_without <- apply((counts == 0) * n, 2, max)
  unname(largest_without[max.col(counts, "first")] >= island_limits$peer * n)
}

#' @param x A reading of the `islands` measure.
#' @noRd
find_faults <- function(x) {
  gaps <- x$gaps
  gaps$points <- unname(split(seq_len(x$n), x$island))[x$island[gaps$from]]
  # One fault for each island: its gaps come with the most linked first.
  invented <- gap_status(gaps) == "invented"
  invented[invented] <- !duplicated(x$island[gaps$from[invented]])
  points_of <- function(faults) lapply(faults, `[[`, "points")
  novel <- which(x$q$data$tallies$novelty$whole$novel %in% TRUE)
  # In a cluster of many dimensions, all places are linked. The ends of a cut
  # loop are linked to each other about as much as to the rest.
  cut <- x$cuts$focus >= 0.25 & x$cuts$passage >= 0.4 & x$cuts$dip >= 0.5
  faults <- gap_faults(x, "bridge", x$bridges, gap_status(x$bridges) == "real")
  faults <- c(
    novel_faults(x, novel), faults,
    overlap_faults(x, c(novel, unlist(points_of(faults)))),
    gap_faults(x, "invented", gaps, invented),
    gap_faults(x, "cut", x$cuts, cut)
  )
  faults <- c(faults, stray_faults(x, c(novel, unlist(points_of(faults)))))
  kinds <- match(vapply(faults, `[[`, "", "kind"), fault_kinds)
  faults[order(kinds, -lengths(points_of(faults)))]
}

#' @param x A reading of the `islands` measure.
#' @param kind String.
#' @param points,ends Integer vectors of rows.
#' @param ... Named numbers.
#' @noRd
new_fault <- function(x, kind, points, ends, ...) {
  list(
    kind = kind, points = points, islands = x$island[ends],
    ends = as.integer(ends), numbers = c(numeric(), ...)
  )
}

#' @inheritParams new_fault
#' @param gaps List of columns, with `points`.
#' @param is_fault Logical vector.
#' @noRd
gap_faults <- function(x, kind, gaps, is_fault) {
  lapply(which(is_fault), function(i) {
    new_fault(
      x, kind, gaps$points[[i]], c(gaps$from[[i]], gaps$to[[i]]),
      links = gaps$links[[i]], passage = gaps$passage[[i]], dip = gaps$dip[[i]]
    )
  })
}

#' @inheritParams new_fault
#' @param explained Integer vector: the rows that are in other faults.
#' @noRd
stray_faults <- function(x, explained) {
  strays <- setdiff(which(!is.na(x$home)), explained)
  routes <- paste(x$island[strays], x$island[x$home[strays]])
  lapply(split_in_order(strays, routes), function(points) {
    new_fault(x, "stray", points, c(points[[1]], x$home[[points[[1]]]]))
  })
}

#' @inheritParams stray_faults
#' @noRd
overlap_faults <- function(x, explained) {
  mingled <- setdiff(which(!is.na(x$layer)), explained)
  layer <- x$layer[mingled]
  among <- x$among[mingled]
  pair <- paste(pmin(layer, among), pmax(layer, among))
  pairs <- split_in_order(mingled, pair)
  sides <- lapply(pairs, function(rows) split_in_order(rows, x$layer[rows]))
  lapply(sides[lengths(sides) == 2], function(sides) {
    ends <- vapply(sides, `[[`, 0L, 1)
    c(new_fault(x, "overlap", sort(unlist(sides)), ends), list(sides = sides))
  })
}

#' `split()` in the order of first appearance, which no locale can change
#' @param rows Integer vector.
#' @param by Vector.
#' @noRd
split_in_order <- function(rows, by) unname(split(rows, match(by, unique(by))))
