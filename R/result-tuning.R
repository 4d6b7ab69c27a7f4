# Reading a result of `tune_embedding()`. Its `runs` are a data frame with a row
# for each run, and its `maps` a list in the same order.

#' The descriptions of a tuning's scores
#' @param q A result of `tune_embedding()`.
#' @noRd
tuned_scores <- function(q) {
  scores <- headline_scores()
  scores[names(scores) %in% names(q$runs)]
}

#' @param q A result of `tune_embedding()`.
#' @param long,runs Flags, as for `quality_table()`.
#' @noRd
tuning_table <- function(q, long = FALSE, runs = FALSE) {
  grid <- q$measures$runs$grid
  scores <- tuned_scores(q)
  labels <- setting_labels(grid)
  verdict <- run_grades(q)
  if (runs) {
    columns <- c("seed", names(scores), "seconds", "error")
    own <- grid[q$runs$setting, , drop = FALSE]
    table <- cbind(own, q$runs[columns], verdict = verdict, row.names = NULL)
    labels <- paste0(labels[q$runs$setting], ", seed = ", table$seed)
    return(if (long) long_table(table, labels, scores) else table)
  }
  worked <- q$runs[is.na(q$runs$error) & !is_repeat(q$runs), ]
  over_seeds <- function(column, summary) {
    setting <- factor(worked$setting, seq_len(nrow(grid)))
    as.double(tapply(worked[[column]], setting, summary))
  }
  table <- grid
  table$runs <- tabulate(worked$setting, nrow(grid))
  for (score in names(scores)) {
    table[[score]] <- over_seeds(score, mean)
    table[[paste0(score, "_sd")]] <- over_seeds(score, stats::sd)
  }
  table$stability <- replace(over_seeds("stability", mean), table$runs < 2, NA)
  beaten <- outer(table$Q_NX, table$Q_NX, "<") &
    outer(table$rank_correlation, table$rank_correlation, "<")
  table$pareto <- table$runs > 0 & rowSums(beaten, na.rm = TRUE) == 0
  best_first <- order(verdict, decreasing = TRUE)
  firsts <- best_first[match(seq_len(nrow(grid)), q$runs$setting[best_first])]
  table$verdict <- verdict[firsts]
  errors <- table[paste0(names(scores), "_sd")] / sqrt(table$runs)
  names(errors) <- paste0(names(scores), "_se")
  if (long) long_table(cbind(errors, table), labels, scores) else table
}

#' @param q A result of `tune_embedding()`, which may predate grades.
#' @noRd
run_grades <- function(q) {
  q$runs$verdict %||% factor(rep(NA, nrow(q$runs)), grades, ordered = TRUE)
}

#' Scores, with `NA` for all maps but those of the best grade
#' @param values Numeric vector.
#' @param verdict Factor of `grades`.
#' @noRd
of_best_grade <- function(values, verdict) {
  merit <- replace(grade_merit(verdict), is.na(values), 0)
  replace(values, merit < max(merit), NA)
}

#' What a choice by grade passed over, and whether it is sound: any sentences
#' @param table Data frame from `tuning_table()`.
#' @param labels Character vector from `setting_labels()`.
#' @param merit Numeric vector: each setting's score, with the best highest.
#' @noRd
grade_remarks <- function(table, labels, merit) {
  highest <- which.max(merit)
  best <- which.max(of_best_grade(merit, table$verdict))
  c(
    if (isTRUE(table$verdict[best] < "sound")) {
      paste0("No map is sound; this one is ", table$verdict[best], ".")
    },
    if (!identical(best, highest)) {
      paste0(
        "The setting ", labels[[highest]], " scores better, but its maps are ",
        table$verdict[highest], " at best."
      )
    }
  )
}

#' Which runs gave the same map as an earlier run of their setting?
#'
#' Scores tell, because a mirrored or rounded copy is no new map either.
#'
#' @param runs Data frame of scores, and of any `setting`.
#' @noRd
is_repeat <- function(runs) {
  telling <- c("setting", "Q_NX", "AUC", "rank_correlation")
  duplicated(runs[intersect(telling, names(runs))]) & !is.na(runs$Q_NX)
}

#' Each column of a grid as text
#' @param grid Data frame.
#' @noRd
grid_text <- function(grid) {
  lapply(grid, function(column) {
    vapply(column, function(value) {
      plain <- rlang::is_scalar_atomic(value)
      if (plain) format(value) else rlang::as_label(value)
    }, "", USE.NAMES = FALSE)
  })
}

#' Write "perplexity = 30, theta = 0.5" for each row, by the columns that vary
#' @param grid Data frame.
#' @noRd
setting_labels <- function(grid) {
  text <- grid_text(varying_columns(grid))
  parts <- Map(paste, names(text), "=", text)
  make.unique(do.call(paste, c(unname(parts), sep = ", ")), " #")
}

#' @param grid Data frame.
#' @return The columns that vary, or all if none does.
#' @noRd
varying_columns <- function(grid) {
  varies <- lengths(lapply(grid, unique)) > 1
  if (any(varies)) grid[varies] else grid
}

#' The best map of a tuning
#'
#' Goes by the `verdict` first, so that a flawed map is never picked over a
#' sound one. Of the settings that made a map of the best grade, it picks the
#' one whose mean over seeds is best, and its best run of that grade. A message
#' says if no map is sound, or if a setting of a lower grade scores better.
#'
#' @param t A result of [tune_embedding()].
#' @param criterion String: one of its scores.
#' @return The map, as a matrix with the data's rows.
#' @inherit tune_embedding examples
#' @export
best_embedding <- function(t, criterion = "Q_NX") {
  q <- check_result(t)
  check_has(q$runs, q, "runs; that takes `tune_embedding()`")
  scores <- tuned_scores(q)
  criterion <- check_choice(criterion, names(scores))
  merit <- function(table) goodness(table[[criterion]], scores[[criterion]])
  best <- function(table) which.max(of_best_grade(merit(table), table$verdict))
  table <- tuning_table(q)
  setting <- best(table)
  abort_if(
    length(setting) == 0, "argument",
    "{.val {criterion}} is NA for every setting."
  )
  labels <- setting_labels(q$measures$runs$grid)
  for (remark in grade_remarks(table, labels, merit(table))) {
    inform_embedqc("verdict", "{remark}")
  }
  runs <- which(q$runs$setting == setting)
  map <- q$maps[[runs[[best(tuning_table(q, runs = TRUE)[runs, ])]]]]
  if (is.matrix(map) && !is.null(q$names)) {
    rownames(map) <- q$names
  }
  map
}
