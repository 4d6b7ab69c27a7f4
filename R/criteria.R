# What the plots know about each criterion.

#' @param label String: the criterion's name as a plotmath expression, in which
#'   `K` stands for the neighborhood size.
#' @param best String: a name of `direction_hints`.
#' @param baseline For a curve, a function of an integer vector `K` and a result
#'   `q`: the expected value for a random embedding.
#' @param se String: the column of `quality_curves()` with its standard error.
#' @noRd
new_criterion <- function(label, best, baseline = NULL, se = NULL) {
  list(label = label, best = best, baseline = baseline, se = se)
}

direction_hints <- c(
  high = "higher is better", low = "lower is better", zero = "0 is best",
  data = "best near the data"
)

#' Baselines. In a random embedding, a neighbor's other rank is uniform.
#' @param K Integer vector.
#' @param q A result of `embedding_quality()`.
#' @noRd
chance_overlap <- function(K, q) {
  K / (q$n - 1)
}

#' @rdname chance_overlap
#' @noRd
chance_zero <- function(K, q) {
  numeric(length(K))
}

#' @rdname chance_overlap
#' @noRd
chance_r_nx <- function(K, q) {
  ifelse(K < q$n - 1, 0, NA)
}

#' @rdname chance_overlap
#' @noRd
chance_rank_score <- function(K, q) {
  rank_score(K * choose(q$n - K, 2) / (q$n - 1), K, 1, q$n)
}

#' @rdname chance_overlap
#' @noRd
chance_mrre <- function(K, q) {
  k <- seq_len(max(K))
  mrre((choose(k, 2) + choose(q$n - k, 2)) / (q$n - 1), 1, q$n)[K]
}

#' @rdname chance_overlap
#' @noRd
chance_hit <- function(K, q) {
  # The share of all others that carry a scored point's label. Unlike a formula
  # in the class sizes, this also holds for hand-picked points.
  rep(sum(q$data$sums$hits) / length(q$points) / (q$n - 1), length(K))
}

criteria_table <- list(
  Q_NX = new_criterion("Q[NX](K)", "high", chance_overlap, "Q_NX_se"),
  B_NX = new_criterion("B[NX](K)", "zero", chance_zero),
  LCMC = new_criterion("LCMC(K)", "high", chance_zero, "Q_NX_se"),
  R_NX = new_criterion("R[NX](K)", "high", chance_r_nx, "R_NX_se"),
  trustworthiness = new_criterion(
    "Trustworthiness(K)", "high", chance_rank_score
  ),
  continuity = new_criterion("Continuity(K)", "high", chance_rank_score),
  MRRE_false = new_criterion("MRRE[false](K)", "low", chance_mrre),
  MRRE_missing = new_criterion("MRRE[missing](K)", "low", chance_mrre),
  neighborhood_hit = new_criterion("'Neighborhood hit'", "data", chance_hit),
  Q_local = new_criterion("Q[local]", "high"),
  Q_global = new_criterion("Q[global]", "high"),
  AUC = new_criterion("AUC", "high"),
  dissimilarity = new_criterion("Dissimilarity", "low"),
  stress = new_criterion("Stress", "low"),
  scaled_stress = new_criterion("'Scaled stress'", "low"),
  sammon_stress = new_criterion("'Sammon stress'", "low"),
  pearson = new_criterion("'Pearson correlation'", "high"),
  spearman = new_criterion("'Spearman correlation'", "high"),
  triplet_accuracy = new_criterion("'Triplet accuracy'", "high")
)

#' The names of the criteria that are curves, which alone have a baseline
#' @noRd
curve_criteria <- function() {
  names(Filter(function(entry) !is.null(entry$baseline), criteria_table))
}

#' A criterion's name and which way is better, as a plotmath call
#' @param criterion String.
#' @param K `NULL`, or the whole number to write for K.
#' @param stacked Flag: on two lines?
#' @noRd
criterion_title <- function(criterion, K = NULL, stacked = FALSE) {
  entry <- criteria_table[[criterion]]
  size <- if (is.null(K)) quote(italic(K)) else format_count(K)
  label <- do.call(substitute, list(str2lang(entry$label), list(K = size)))
  hint <- direction_hints[[entry$best]]
  if (stacked) {
    bquote(atop(.(label), .(hint)))
  } else {
    bquote(.(label) * .(paste0(", ", hint)))
  }
}
