# What a check's verdict rests on. `?check_embedding` lists the grades' limits.

#' The numbers behind the verdict, and its grades, with a row for each embedding
#' @param x A result of `check_embedding()`.
#' @noRd
check_facts <- function(x) {
  K <- x$measures$neighbors$k
  scores <- result_scores(x, "table")
  wanted <- c("Q_NX", "rank_correlation", "density", "layout")
  facts <- score_table(x, scores[intersect(wanted, names(scores))], K)
  facts$K <- K
  facts$layout <- facts$layout %||% NA_real_
  facts[c("shuffled", "narrowest", "widest")] <- NA_real_
  if (!is.null(x$measures$clusters)) {
    groups <- group_quality(x)
    each <- function(read) vapply(split(groups, groups$embedding), read, 0)
    facts$shuffled <- each(function(g) sum(g$Q_NX_shuffled * g$n) / x$n)
    widths <- function(pick) {
      each(function(g) {
        # As for findings: a small or torn group has no width to speak of.
        width <- g$width[g$n >= 2 * K & g$torn < 0.1 & !is.na(g$width)]
        if (length(width) > 1) pick(width) else NA_real_
      })
    }
    facts$narrowest <- widths(min)
    facts$widest <- widths(max)
  }
  grade <- function(yes, roughly) c("no", "roughly", "yes")[1 + yes + roughly]
  far <- pmin(facts$rank_correlation, facts$layout, na.rm = TRUE)
  distortion <- pmax(facts$widest, 1 / facts$narrowest)
  facts$distances <- grade(far >= 0.9, far >= 0.5)
  facts$densities <- grade(facts$density >= 0.8, facts$density >= 0.5)
  facts$sizes <- grade(distortion < 1.5, distortion < 2)
  facts
}

#' What was estimated or left out, and why
#' @param x A result of `check_embedding()`.
#' @noRd
check_notes <- function(x) {
  sampled <- x$sampled
  c(
    if (sampled$design == "sample") {
      errors <- quality_table(sampled)$rank_correlation_se
      paste0(
        "Every point's neighbors were compared. Large distances are ",
        "estimated from ",
        count_of(length(sampled$points), "random point"), " (seed ",
        sampled$seed,
        if (!anyNA(errors)) paste("; standard error", signif(max(errors), 1)),
        ")."
      )
    },
    search_notes(x),
    if (!is.null(x$within)) "Large distances span all batches.",
    if (is.null(x$yardstick)) {
      paste(
        "There are no principal components to compare with, as",
        if (is.na(x$data$space$dims)) {
          "the data are distances."
        } else {
          "data this wide need the RSpectra package."
        }
      )
    },
    if (is.null(sampled$measures$stress)) {
      "The stresses are left out, as some distances are infinite."
    }
  )
}
