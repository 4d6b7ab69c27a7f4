# The wording of findings. A sentence says what was measured, and then which
# reading of the map that rules out.

#' What a result's findings call things
#' @param q A result.
#' @noRd
finding_words <- function(q) {
  # Only single-cell objects have a reference.
  cells <- !is.null(q$data$reference)
  list(
    points = if (cells) "cells" else "points",
    types = if (cells) "cell types" else "groups",
    groups = group_names(levels(q$labels)), batches = !is.null(q$within)
  )
}

#' Names as they stand in a sentence: quoted, unless they are plain numbers
#' @param names `NULL`, a character vector or a factor.
#' @noRd
group_names <- function(names) {
  names <- as.character(names)
  plain <- grepl("^[0-9]+$", names, useBytes = TRUE)
  replace(names, !plain, quote_text(names[!plain]))
}

#' Write shares as "22%", "1.4%" or "under 0.1%"
#' @param share Numeric vector.
#' @noRd
percent_text <- function(share) {
  percent <- 100 * share
  digits <- ifelse(percent > 0 & percent < 9.95, 1L, 0L)
  text <- sprintf("%.*f%%", digits, percent)
  text[percent > 0 & percent < 0.1] <- "under 0.1%"
  text[percent > 99 & percent < 100] <- "over 99%"
  text
}

#' Each kind of finding, gravest first
#' @return A named list. Each element has `one`, a function of some cases and of
#'   `finding_words()` that gives a sentence for each. Those that can occur
#'   several times also have `many`, a sentence with places for a count and a
#'   list, and `value`, a function that writes their values in that list.
#' @noRd
finding_kinds <- function() {
  list(
    torn = list(
      one = torn_text, value = percent_text,
      many = "%s clusters are drawn in pieces, though a share of their inner
        links in the data join those pieces: %s. Do not read the gaps as borders
        between distinct groups."
    ),
    merged = list(
      one = merged_text, value = percent_text,
      many = "%s pairs of clusters mix far more on the map than in the data,
        with this share of the first one's map neighbors in the second: %s. Do
        not read their overlap as similarity."
    ),
    parted = list(
      one = parted_text,
      many = "%s pairs of clusters touch far less on the map than in the data:
        %s. Do not read their separation as a sharp border."
    ),
    inflated = width_wording("wider", "large", "diversity"),
    shrunk = width_wording("narrower", "small", "uniformity"),
    scrambled = list(
      one = scrambled_text,
      many = "In %s clusters the map keeps little or no more of the true
        neighbors than shuffling within clusters would: %s. Do not read
        closeness inside them as similarity."
    ),
    misplaced = list(
      one = misplaced_text, value = percent_text,
      many = "%s clusters have members that lie mostly among clusters which hold
        none of their neighbors in the data: %s. Do not judge those members by
        their place on the map."
    ),
    layout = list(one = layout_text),
    density = list(one = density_text)
  )
}

#' @param cases Data frame, as in `findings_of()` but with the groups' names.
#' @param words List from `finding_words()`.
#' @noRd
torn_text <- function(cases, words) {
  pieces <- if (words$batches) "%d pieces within a batch" else "%d pieces"
  sprintf(
    paste(
      "Cluster %s is drawn in %s, but %s of the links between its %s in the",
      "data join different pieces: do not read the %s %s."
    ),
    cases$group, sprintf(pieces, cases$pieces), percent_text(cases$value),
    words$points, ifelse(cases$pieces == 2, "gap as two", "gaps as separate"),
    words$types
  )
}

#' @inheritParams torn_text
#' @noRd
merged_text <- function(cases, words) {
  sprintf(
    paste(
      "The %s of cluster %s have %s of their neighbors in cluster %s on the",
      "map, but %s in the data: do not read the overlap as similarity."
    ),
    words$points, cases$group, percent_text(cases$value), cases$other,
    percent_text(cases$contact_data)
  )
}

#' @inheritParams torn_text
#' @noRd
parted_text <- function(cases, words) {
  sprintf(
    paste(
      "The %s of cluster %s have %s of their neighbors in cluster %s in the",
      "data, but %s on the map: do not read their separation as a sharp border."
    ),
    words$points, cases$group, percent_text(cases$contact_data), cases$other,
    percent_text(cases$value)
  )
}

#' @param wider,size,meaning Strings: how the group is drawn, and how not to
#'   read that.
#' @noRd
width_wording <- function(wider, size, meaning) {
  times <- function(width) paste(as.character(signif(width, 2)), "times")
  list(
    one = function(cases, words) {
      milder <- which(abs(log(cases$value)) - abs(log(cases$core_width)) > 0.2)
      core <- character(nrow(cases))
      core[milder] <- sprintf(
        " (%s without stray %s)", times(cases$core_width[milder]), words$points
      )
      sprintf(
        paste(
          "For its spread in the data%s, cluster %s is drawn %s as wide as the",
          "typical cluster%s: do not read its %s size on the map as %s."
        ),
        if (words$batches) " (batch effects included)" else "", cases$group,
        times(cases$value), core, size, meaning
      )
    },
    value = times,
    many = paste(
      "For their spread in the data, %s clusters are drawn", wider, "than the",
      "typical one: %s. Do not read their", size, "size on the map as",
      paste0(meaning, ".")
    )
  )
}

#' @inheritParams torn_text
#' @noRd
scrambled_text <- function(cases, words) {
  sprintf(
    paste(
      "The %s of cluster %s keep %s of their neighbors on the map, and would",
      "keep %s if shuffled within clusters: do not read closeness inside it as",
      "similarity."
    ),
    words$points, cases$group, percent_text(cases$Q_NX),
    percent_text(cases$Q_NX_shuffled)
  )
}

#' @inheritParams torn_text
#' @noRd
misplaced_text <- function(cases, words) {
  sprintf(
    paste(
      "Of the %s %s of cluster %s, %s (%s) lie mostly among clusters that hold",
      "none of their neighbors in the data: do not judge them by their place",
      "on the map."
    ),
    format_count(cases$n), words$points, cases$group,
    format_count(cases$value * cases$n), percent_text(cases$value)
  )
}

#' @inheritParams torn_text
#' @noRd
layout_text <- function(cases, words) {
  sprintf(
    paste(
      "The distances between clusters on the map agree poorly with those in",
      "the data (rank correlation %.2f%s): do not read nearer clusters as more",
      "alike."
    ),
    cases$value, if (words$batches) ", batch effects included" else ""
  )
}

#' @inheritParams torn_text
#' @noRd
density_text <- function(cases, words) {
  sprintf(
    paste(
      "Crowding on the map agrees poorly with crowding in the data (rank",
      "correlation %.2f): do not read tightly packed %s as more alike than",
      "loosely packed ones."
    ),
    cases$value, words$points
  )
}
