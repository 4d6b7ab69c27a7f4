#' One row of scores per embedding
#'
#' All scores of a result, unrounded and in the order in which the embeddings
#' were given. `as.data.frame()` and `summary()` give it too, and also take
#' `rank_by`. [embedqc_criteria] defines the columns.
#'
#' @param q Any result.
#' @param rank_by String: the score behind `rank`, which is 1 for the best. Any
#'   column that is best when high or low will do. For [embedding_quality()] the
#'   default is `"Q_local"`, and `Q_global` breaks ties. For
#'   [check_embedding()] it is the `verdict`, then a clear lead in `mixing`, and
#'   then `Q_NX`. Embeddings that are still equal share a rank.
#' @param ... Must be empty.
#' @param K Whole number, for a result of [embedding_quality()]: adds the scores
#'   at this neighborhood size.
#' @param long Flag: give a row per embedding and score? Such tables have the
#'   same columns for every result, so [rbind()] joins them.
#' @param runs Flag, for a result of [tune_embedding()]: give a row for each run
#'   instead of each setting?
#' @return A data frame whose first column is the factor `embedding`, followed
#'   by:
#'
#'   * for [check_embedding()]: `verdict` (an ordered factor: `unfit`, `flawed`,
#'     `sound`), `concerned` (the share of points that have a `fault`), the
#'     scores, `reference`, `metric`, and last the errors;
#'   * for [embedding_quality()]: `Q_avg`, `B_avg`, `L`, `Q_global`, `Q_local`,
#'     `rank`, `K_max`, `AUC`, their errors and `R_avg`; with `K`, also `K`,
#'     `Q_NX`, `trustworthiness` and `continuity`;
#'   * for [geodesic_dissimilarity()]: `dissimilarity`, `below_threshold` and
#'     `rank`;
#'   * for [distance_quality()]: `stress`, `scaled_stress`, `sammon_stress`,
#'     `pearson`, `spearman`, `triplet_accuracy`, `rank_correlation` and
#'     `nonmetric_stress`;
#'   * for other results, the columns that their functions list;
#'   * with `long`: `measure` (the column's name), `estimate`, `se` and `best`
#'     (`"high"`, `"low"` or `"zero"`).
#'
#'   A score that a saved result predates is `NA`. If the maps were compared
#'   with different data, the columns `reference` and `metric` say which, and
#'   `rank` counts among the maps that share both.
#' @section Standard errors:
#' Columns that end in `_se` give the error that comes from scoring a `sample`
#' of the points, with the finite-population correction. They are 0 when all
#' points were scored, and `NA` for a single point or for `points` picked by
#' hand. They say nothing about how an embedding method varies from one seed to
#' the next: to see that, score several runs of it.
#'
#' `Q_local` and `Q_global` depend on `K_max`, which is itself uncertain, so
#' their errors come from a bootstrap that finds `K_max` anew each time. They
#' are too small where `LCMC` has no clear peak, and far too small for an
#' embedding that is no better than chance, which printing points out. `AUC`,
#' `Q_avg` and the curves are unbiased and have no such limit.
#'
#' The stresses, `pearson` and other scores that are not plain means get their
#' errors from the same bootstrap. `trustworthiness` and `continuity` have one
#' only at the sizes in `point_k`.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' maps <- list(PCA = prcomp(x)$x[, 1:2], Sepals = x[, 1:2])
#' q <- embedding_quality(x, maps)
#' quality_table(q, rank_by = "AUC")
#' quality_table(q, K = 15, rank_by = "Q_NX")
#'
#' d <- distance_quality(x, maps)
#' rbind(quality_table(q, long = TRUE), quality_table(d, long = TRUE))
#' @export
quality_table <- function(q, rank_by = NULL, ..., K = NULL, long = FALSE,
                          runs = FALSE) {
  q <- check_result(q)
  check_no_dots()
  long <- check_flag(long)
  scores <- result_scores(q, "table")
  K <- check_table_k(scores, K, q)
  kind <- find_kind(class(q))
  if (check_flag(runs)) {
    check_has(q$runs, q, "runs")
  }
  if (!is.null(kind$table) && is.null(rank_by)) {
    return(kind$table(q, long, runs))
  }
  rankable <- scores_with(scores, "best", c("high", "low"))
  graded <- is.null(rank_by)
  rank_by <- rank_by %||% kind$rank_by[1]
  if (!is.null(rank_by)) {
    check_has(rankable, q, "`rank`")
    rank_by <- check_choice(rank_by, names(rankable), "rank_by")
    abort_if(
      rankable[[rank_by]]$sized && is.null(K), "argument",
      "{.val {rank_by}} depends on the neighborhood size: give a {.arg K}."
    )
  }
  if (is.null(K)) {
    scores <- scores_with(scores, "sized", FALSE)
  }
  if (long) {
    scores <- scores_with(scores, "best", c("high", "low", "zero"))
    wide <- score_table(q, scores, K, scores)
    return(long_table(wide, names(q$embeddings), scores))
  }
  table <- score_table(q, scores, K, Filter(has_error, scores))
  if (!is.null(rank_by)) {
    by <- scores[c(rank_by, kind$rank_by[-1])]
    table$rank <- rank_maps(q, table, by, graded)
  }
  table$K <- K
  table <- with_references(table, q)
  table[table_columns(names(table), scores, kind$leading)]
}

#' Rank each map among those that share its reference
#' @param q A result.
#' @param table Data frame from `score_table()`.
#' @param scores List from `result_scores()`, most important first.
#' @param graded Flag: does any `verdict` come before them?
#' @noRd
rank_maps <- function(q, table, scores, graded) {
  groups <- reference_groups(q)
  values <- list2DF(c(
    if (graded && "verdict" %in% names(table)) list(map_merit(table, groups)),
    Map(goodness, table[names(scores)], scores)
  ))
  ranks <- lapply(split(values, groups), \(x) do.call(rank_highest, unname(x)))
  unsplit(ranks, groups)
}

#' Add what each map was compared with, to a check's table or if that differs
#' @inheritParams rank_maps
#' @noRd
with_references <- function(table, q) {
  if (all(reference_groups(q) == 1) && !inherits(q, "embedqc_check")) {
    return(table)
  }
  cbind(table, by_embedding(q, function(embedding) {
    data <- basis_of(q, embedding)$data
    list(reference = data$reference %||% "data", metric = data$space$metric)
  })[-1])
}

#' @param scores List from `result_scores()`.
#' @param K Any object: the user's argument.
#' @param q A result.
#' @return `NULL` or an integer.
#' @noRd
check_table_k <- function(scores, K, q) {
  sized <- scores_with(scores, "sized", TRUE)
  if (is.null(K)) {
    return(if (length(sized) > 0) sized[[1]]$measure$k$default)
  }
  sizes <- check_has(sized, q, "scores that depend on `K`")[[1]]$measure$k
  K <- check_whole(K, max = sizes$most)
  if (is.null(sizes$default)) K else check_kept_k(sizes, K)
}

#' Some scores of every embedding, and some errors
#' @param q A result.
#' @param scores,with_errors Lists from `result_scores()`.
#' @param K `NULL` or an integer.
#' @noRd
score_table <- function(q, scores, K = NULL, with_errors = list()) {
  by_embedding(q, function(embedding) {
    read <- score_reader(embedding, K)
    values <- lapply(scores, read_score, "estimate", read)
    errors <- Map(function(score, value) {
      if (is.na(value)) NA_real_ else score_error(score, read)
    }, with_errors, values[names(with_errors)])
    c(values, stats::setNames(errors, sprintf("%s_se", names(errors))))
  })
}

#' A row for each score in each row of a table
#' @param wide Data frame of `scores` and any `_se` of them.
#' @param labels Character vector: a name for each of its rows.
#' @inheritParams score_table
#' @noRd
long_table <- function(wide, labels, scores) {
  by_embedding(list(embeddings = rlang::set_names(labels)), function(row) {
    cell <- function(name) wide[[name]][row] %||% NA_real_
    list(
      measure = names(scores), estimate = vapply(names(scores), cell, 0),
      se = vapply(paste0(names(scores), "_se"), cell, 0),
      best = vapply(scores, `[[`, "", "best")
    )
  })
}

#' Scores, then `rank`, then errors; and the same again for those at a K
#' @param present Character vector: the columns there are.
#' @param scores List from `result_scores()`.
#' @param leading Character vector: columns to put first.
#' @noRd
table_columns <- function(present, scores, leading) {
  block <- function(sized) {
    names <- names(scores_with(scores, "sized", sized))
    if (length(names) > 0) {
      c(if (sized) "K", names, "rank", paste0(names, "_se"))
    }
  }
  known <- c("embedding", leading, block(FALSE), block(TRUE))
  union(intersect(known, present), present)
}

#' A score's values, turned so that higher is better
#' @param values Numeric vector.
#' @param score One of `result_scores()`.
#' @noRd
goodness <- function(values, score) {
  switch(score$best,
    high = values,
    low = -values,
    zero = -abs(values)
  )
}

#' Ranks from 1 for the highest; what is equal in every score shares the lowest
#' @param ... Numeric vectors: the scores, most important first.
#' @noRd
rank_highest <- function(...) {
  ranks <- lapply(list(...), function(x) rank(-x, ties.method = "min"))
  combined <- Reduce(function(a, b) a * as.double(length(a)) + b, ranks)
  rank(combined, ties.method = "min")
}

#' @export
as.data.frame.embedqc_result <- function(x, ..., rank_by = NULL) {
  quality_table(x, rank_by)
}

#' @export
summary.embedqc_result <- function(object, rank_by = NULL, ...) {
  quality_table(object, rank_by, ...)
}

#' One score of a result's first embedding, or `NA` without a result
#' @param q `NULL` or a result.
#' @param name String.
#' @param k `NULL` or a whole number.
#' @noRd
first_score <- function(q, name, k = NULL) {
  if (is.null(q)) NA_real_ else score_table(q, result_scores(q)[name], k)[1, 2]
}
