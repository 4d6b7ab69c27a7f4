#' What not to conclude from a map, in sentences
#'
#' Turns the cluster scores into findings. Each is one sentence with its number,
#' and with the reading of the map that it warns against. A faithful map has
#' none.
#'
#' Each `kind` has a condition, and its `value` is the score that is named
#' first.
#'
#' * `torn`: `torn` is at least 0.1.
#' * `merged`: `contact` is at least 0.1, and at least 3 times `contact_data`.
#' * `parted`: `contact` is at most a fifth of a `contact_data` of 0.1 or more.
#' * `inflated`: `width` is at least 2, in a group that is not torn.
#' * `shrunk`: `width` is at most 0.5, in a group that is not torn.
#' * `scrambled`: `(Q_NX - Q_NX_shuffled) / (1 - Q_NX_shuffled)` is below 0.05.
#' * `misplaced`: a group's `misplaced` is at least 0.01, and at least 3 points.
#' * `layout`: the embedding's `layout` is below 0.5.
#' * `density`: the embedding's `density` is below 0.5.
#'
#' [group_quality()] and [neighbor_quality()] define these scores. The
#' thresholds are conventions and not tests of significance, so a map without
#' findings can still have smaller faults, or faults of another kind.
#'
#' A group of fewer than `2 * k` points gets no finding of its own, except
#' `misplaced`. Where neighbors were taken within batches, it needs that many in
#' one batch. Two groups that are merged or parted as seen from both get one
#' finding, from the side with the larger share. A few points far from their
#' group pull its centroid away and raise its `width`. So `inflated` and
#' `shrunk` also need a factor of 1.5 to remain without the points that are
#' misplaced or in no piece.
#'
#' @param q A result of [cluster_quality()], or another that has cluster scores.
#'   One of [neighbor_quality()] can have the `density` finding only.
#' @return A data frame with the columns `embedding`, `kind`, `group` and
#'   `other` (factors, `NA` where they do not apply), `value` and `text`. Each
#'   embedding's findings come gravest first: by kind as above, and then by
#'   size.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' map <- prcomp(x)$x[, 1:2]
#' map[1:25, 2] <- map[1:25, 2] + 10
#' quality_findings(cluster_quality(x, map, labels = iris$Species))
#' @export
quality_findings <- function(q) {
  q <- check_result(q)
  sources <- intersect(c("clusters", "neighbors", "radii"), names(q$measures))
  check_has(sources, q, "findings")
  words <- finding_words(q)
  by_embedding(q, function(embedding) {
    x <- new_reading(q, "clusters", embedding)
    found <- rbind(
      if (!is.null(x)) cluster_findings(x, words),
      density_finding(q, embedding, words)
    )
    list(
      kind = found$kind, group = group_factor(q, found$group),
      other = group_factor(q, found$other), value = found$value,
      text = found$text
    )
  })
}

#' The findings of one kind, gravest first
#' @param kind String: a name in `finding_kinds()`.
#' @param cases Data frame with a row for each candidate: its `value`, any
#'   `group` and `other` (as numbers), and what its sentence needs.
#' @param found Logical vector: which are findings? `NA` is none.
#' @param gravity Numeric vector, higher for the graver.
#' @param words List from `finding_words()`.
#' @noRd
findings_of <- function(kind, cases, found, gravity, words) {
  rows <- which(found)
  cases <- cases[rows[order(-gravity[rows])], , drop = FALSE]
  none <- rep(NA_integer_, length(rows))
  group <- cases[["group"]] %||% none
  other <- cases[["other"]] %||% none
  cases$group <- words$groups[group]
  cases$other <- words$groups[other]
  text <- if (length(rows) > 0) finding_kinds()[[kind]]$one(cases, words)
  data.frame(
    kind = rep(kind, length(rows)), group = group, other = other,
    value = cases$value, text = as.character(text)
  )
}

#' @param x A reading of the `clusters` measure.
#' @param words List from `finding_words()`.
#' @noRd
cluster_findings <- function(x, words) {
  groups <- cluster_values(x)
  scores <- list2DF(group_scores(x))
  scores$n <- groups$n
  scores$group <- seq_along(groups$n)
  large <- largest_batches(x$q) >= 2 * x$settings$k
  by_group <- function(kind, value, found, gravity = value) {
    findings_of(kind, cbind(scores, value = value), found, gravity, words)
  }
  is_torn <- scores$torn >= 0.1
  width <- ifelse(large & !is_torn, scores$width, NA_real_)
  core <- ifelse(is.na(scores$core_width), width, scores$core_width)
  gain <- (scores$Q_NX - scores$Q_NX_shuffled) / (1 - scores$Q_NX_shuffled)
  strays <- round(scores$misplaced * scores$n)
  layout <- overall_layout(x)
  rbind(
    by_group("torn", scores$torn, large & is_torn),
    contact_findings("merged", groups, large, words),
    contact_findings("parted", groups, large, words),
    by_group("inflated", width, width >= 2 & core >= 1.5),
    by_group("shrunk", width, width <= 0.5 & core <= 1 / 1.5, -width),
    by_group("scrambled", gain, large & gain < 0.05, -gain),
    by_group("misplaced", scores$misplaced, strays >= pmax(3, scores$n / 100)),
    findings_of("layout", data.frame(value = layout), layout < 0.5, 0, words)
  )
}

#' The most points that each group has in one batch
#' @param q A result with labels.
#' @noRd
largest_batches <- function(q) {
  if (is.null(q$within)) {
    return(tabulate(q$labels))
  }
  batches <- unname(split(q$within, q$labels))
  vapply(batches, function(batch) max(tabulate(batch)), 1L)
}

#' @param kind String: `"merged"` or `"parted"`.
#' @param groups List from `cluster_values()`.
#' @param large Logical vector: which groups can have findings?
#' @param words List from `finding_words()`.
#' @noRd
contact_findings <- function(kind, groups, large, words) {
  map <- groups$map$contact
  data <- groups$data$contact
  more <- if (kind == "merged") map else data
  less <- if (kind == "merged") 3 * data else 5 * map
  # Shares of whole numbers that are equal as fractions must count as equal.
  found <- more >= 0.1 & more >= less * (1 - 1e-12) & large
  diag(found) <- FALSE
  pairs <- unname(which(found, arr.ind = TRUE))
  pairs <- pairs[order(-more[pairs], pairs[, 1]), , drop = FALSE]
  cases <- data.frame(
    group = pairs[, 1], other = pairs[, 2], value = map[pairs],
    contact_data = data[pairs]
  )
  pair <- paste(pmin(pairs[, 1], pairs[, 2]), pmax(pairs[, 1], pairs[, 2]))
  findings_of(kind, cases, !duplicated(pair), more[pairs], words)
}

#' @param q A result.
#' @param embedding Whole number.
#' @param words List from `finding_words()`.
#' @noRd
density_finding <- function(q, embedding, words) {
  x <- new_reading(q, "neighbors", embedding) %||%
    new_reading(q, "radii", embedding)
  value <- NA_real_
  if (!is.null(x)) {
    value <- spearman_or_na(drop(x$radius), drop(x$data$radius))
  }
  findings_of("density", data.frame(value = value), value < 0.5, 0, words)
}
