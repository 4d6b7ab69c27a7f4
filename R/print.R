#' @export
print.embedqc_result <- function(x, ...) {
  writeLines(format(x, ...))
  invisible(x)
}

#' @export
print.embedqc_coranking <- print.embedqc_result

#' @export
format.embedqc_quality <- function(x, ...) {
  table <- quality_table(x)
  columns <- c("Q_avg", "B_avg", "L", "Q_global", "Q_local")
  shown <- table[c(columns, "K_max", "AUC", "rank")]
  if (is_estimate(x)) {
    shown <- cbind(
      shown[columns], se = table$Q_local_se,
      shown[c("K_max", "AUC")], se = table$AUC_se, shown["rank"]
    )
  }
  by_auc <- table$embedding[[which.max(table$AUC)]]
  disagree <- max(table$AUC[table$rank == 1]) < max(table$AUC)
  by_chance <- is_estimate(x) & table$AUC < 3 * table$AUC_se
  format_result(x, "Co-ranking quality", shown, c(
    "1 is perfect. Q_local scores neighborhoods of up to K_max points, Q_global
     the larger ones, AUC all sizes. B_avg > 0: crushed; < 0: torn.",
    if (disagree) {
      paste0(
        "Ranked by Q_local, but AUC prefers ", quote_text(as.character(by_auc)),
        ". AUC is steadier when K_max differs; see ?embedqc_criteria."
      )
    },
    if (any(by_chance)) {
      paste0(
        "No better than chance in this sample: ",
        list_names(names(x$embeddings)[by_chance]), ". K_max is then noise, ",
        "and Q_local and Q_global are less certain than their errors say."
      )
    }
  ))
}

#' @export
format.embedqc_dissimilarity <- function(x, ...) {
  table <- quality_table(x)
  settings <- x$settings
  shown <- table[c("dissimilarity", "below_threshold", "rank")]
  if (is_estimate(x)) {
    shown <- cbind(shown[1], se = table$dissimilarity_se, shown[-1])
  }
  format_result(x, "Geodesic Dissimilarity", shown, paste0(
    "0 is perfect and 2 the worst, over patches of ", settings$patch_size,
    " points chosen in the ", settings$neighbors, ". The threshold of ",
    settings$threshold, " is a rule of thumb."
  ))
}

#' @export
format.embedqc_distance_quality <- function(x, ...) {
  format_result(
    x, "Distance preservation", quality_table(x)[-1],
    "Stresses are best at 0, the others at 1. stress and sammon_stress change
     with the embedding's scale; the others do not."
  )
}

#' @param x A result.
#' @param title String.
#' @param shown Data frame with a row per embedding, sorted here by any `rank`.
#' @param notes Character vector of paragraphs.
#' @noRd
format_result <- function(x, title, shown, notes) {
  dims <- vapply(x$embeddings, function(e) e$space$dims %||% NA_integer_, 1L)
  rows <- order(shown$rank %||% seq_along(dims))
  if (length(dims) == 1) {
    shown$rank <- NULL
  }
  columns <- c(if (!all(is.na(dims))) list(dims = dims), shown)
  cells <- do.call(cbind, lapply(columns, function(values) {
    if (is.double(values)) {
      return(sprintf("%.4f", values))
    }
    ifelse(is.na(values), "-", paste(values))
  }))
  rownames(cells) <- names(dims)
  heading <- paste0(
    title, " of ", count_of(length(dims), "embedding"), " of ",
    format_count(x$n), " points", format_space(x$data$space)
  )
  wrap <- function(text) strwrap(text, getOption("width"))
  table <- utils::capture.output(
    print(cells[rows, , drop = FALSE], quote = FALSE, right = TRUE)
  )
  c(wrap(c(heading, format_design(x))), "", table, "", wrap(notes))
}

#' @param space List from `describe_space()`, or `NULL`.
#' @noRd
format_space <- function(space) {
  if (is.null(space)) {
    return("")
  }
  metric <- if (!is.null(space$geodesic_k)) {
    paste("geodesic, k =", space$geodesic_k)
  } else {
    switch(space$metric,
      euclidean = "Euclidean",
      manhattan = "Manhattan",
      space$metric
    )
  }
  columns <- if (!is.na(space$dims)) count_of(space$dims, "column")
  paste0(" (", paste(c(columns, metric), collapse = ", "), ")")
}

#' @param x A result.
#' @noRd
format_design <- function(x) {
  scored <- count_of(length(x$points), "point")
  switch(x$design,
    sample = paste0(
      "Estimated from a random sample of ", scored, " (seed ", x$seed, ")",
      if (is_estimate(x) && !inherits(x, "embedqc_distance_quality")) {
        "; se is the standard error of the column before it"
      },
      "."
    ),
    points = paste0("Scores of ", scored, " only, as chosen with `points`.")
  )
}
