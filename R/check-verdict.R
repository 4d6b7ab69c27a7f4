# A check's verdict, in words.

#' @param x A result of `check_embedding()`.
#' @noRd
format_check <- function(x) {
  verdict <- check_verdict(x)
  table <- verdict$table
  indented <- function(text) wrap_lines(text, exdent = 2)
  c(
    wrap_lines(verdict$heading), "",
    if (!is.null(table)) c(format_table(table[-1], table[[1]]), ""),
    indented(paste0(names(verdict$answers), ": ", verdict$answers)), "",
    indented(findings_lines(x)),
    if (length(verdict$notes) > 0) {
      c("", wrap_lines(paste(verdict$notes, collapse = " ")))
    }
  )
}

#' @param x A result of `check_embedding()`.
#' @return A list of plain text: a `heading`, a `table` if there are several
#'   embeddings, the named `answers`, and `notes`.
#' @noRd
check_verdict <- function(x) {
  facts <- check_facts(x)
  several <- nrow(facts) > 1
  groups <- nlevels(x$labels)
  list(
    heading = paste0(
      "Checked ", if (several) count_of(nrow(facts), "map") else name_map(x),
      " of ", format_count(x$n), " points",
      if (groups > 0) paste(" in", count_of(groups, "group")),
      " against the data (", describe_data(x), ")."
    ),
    table = if (several) verdict_table(facts),
    answers = if (several) several_answers(x, facts) else answers(x, facts),
    notes = check_notes(x)
  )
}

#' @param x A result with one embedding.
#' @noRd
name_map <- function(x) {
  name <- names(x$embeddings)
  if (name == "embedding") "a map" else paste("the map", quote_text(name))
}

#' Write "4 of 15", with a decimal where the count is small
#' @param share Numeric vector: one share, or the ends of a range.
#' @param K Whole number.
#' @noRd
format_kept <- function(share, K) {
  count <- round(share * K, ifelse(share * K < 2, 1, 0))
  paste(paste(unique(count), collapse = " to "), "of", K)
}

#' Two decimals, cut off so that a score never seems to reach a limit it misses
#' @param x Numeric vector.
#' @noRd
format_score <- function(x) {
  sprintf("%.2f", trunc(round(100 * x, 8)) / 100 + 0)
}

#' @param x A result of `check_embedding()`, with one embedding.
#' @param facts Data frame from `check_facts()`.
#' @noRd
answers <- function(x, facts) {
  readable <- function(grade, evidence, unknown) {
    if (is.na(grade)) {
      return(paste("not judged:", unknown))
    }
    words <- c(
      yes = "can be read from the map.", roughly = "can be read only roughly.",
      no = "do not read them from the map."
    )
    paste(words[[grade]], evidence)
  }
  c(
    Neighbors = paste(c(
      paste0(
        "of a point's nearest neighbors, the map keeps ",
        format_kept(facts$Q_NX, facts$K), " on average (",
        percent_text(facts$Q_NX), ")."
      ),
      yardsticks(x, facts)
    ), collapse = " "),
    `Large distances` = readable(facts$distances, paste0(
      "Their correlation with the data is ",
      format_score(facts$rank_correlation),
      if (!is.na(facts$layout)) {
        paste(" among points and", format_score(facts$layout), "among groups")
      },
      " (1 is perfect, 0 is random)."
    )),
    `Group sizes` = readable(
      facts$sizes,
      paste(
        "Groups are drawn at", format_widths(facts),
        "times the relative width that they have in the data."
      ),
      sizes_unknown(x)
    ),
    Densities = readable(
      facts$densities,
      paste0(
        "Their correlation with the data is ", format_score(facts$density), "."
      ),
      "all points are equally crowded in the data or in the map."
    )
  )
}

#' @param facts Data frame from `check_facts()`.
#' @noRd
format_widths <- function(facts) {
  sprintf("%.1f to %.1f", facts$narrowest, facts$widest)
}

#' @param x A result of `check_embedding()`.
#' @noRd
sizes_unknown <- function(x) {
  if (is.null(x$measures$clusters)) {
    "that needs `labels` with two or more groups."
  } else {
    "fewer than two groups are large, whole and spread out enough to measure."
  }
}

#' A sentence on what other maps would keep, or `NULL`
#' @inheritParams answers
#' @noRd
yardsticks <- function(x, facts) {
  K <- facts$K[[1]]
  pca <- yardstick_of(x)
  parts <- c(
    if (!is.null(pca)) {
      kept <- score_table(pca, result_scores(pca)["Q_NX"], K)$Q_NX
      paste("the first two principal components keep", format_kept(kept, K))
    },
    if (!anyNA(facts$shuffled)) {
      paste(
        "shuffling points within their groups would keep",
        format_kept(range(facts$shuffled), K)
      )
    }
  )
  if (length(parts) > 0) {
    paste0("For comparison, ", paste(parts, collapse = ", and "), ".")
  }
}

#' @param facts Data frame from `check_facts()`.
#' @noRd
verdict_table <- function(facts) {
  graded <- function(grade, evidence) {
    if (!all(is.na(grade))) {
      ifelse(is.na(grade), "-", paste0(grade, " (", evidence, ")"))
    }
  }
  far <- pmin(facts$rank_correlation, facts$layout, na.rm = TRUE)
  list2DF(Filter(length, list(
    Map = as.character(facts$embedding),
    `Neighbors kept` = paste0(
      mapply(format_kept, facts$Q_NX, facts$K),
      " (", percent_text(facts$Q_NX), ")"
    ),
    `Large distances` = graded(facts$distances, format_score(far)),
    `Group sizes` = graded(facts$sizes, sub(" to ", "-", format_widths(facts))),
    Densities = graded(facts$densities, format_score(facts$density))
  )))
}

#' @param x A result of `check_embedding()`.
#' @param facts Data frame from `check_facts()`.
#' @noRd
several_answers <- function(x, facts) {
  best <- function(score, what, grades = "yes") {
    compared <- compare_embeddings(x, score)
    within_error <- (compared$upper >= 0) %in% TRUE
    leaders <- which(compared$difference > -0.01 | within_error)
    who <- if (all(grades %in% c("no", NA))) {
      "none will do"
    } else if (length(leaders) == nrow(facts)) {
      "no clear difference"
    } else {
      list_names(compared$embedding[leaders], 3)
    }
    paste0(what, ", ", who)
  }
  c(
    Neighbors = paste(c(
      "how many of a point's nearest a map keeps, on average.",
      yardsticks(x, facts)
    ), collapse = " "),
    `The other columns` = paste(
      "whether these can be read from a map, with their correlation with the",
      "data or the groups' relative widths. 1 is perfect."
    ),
    Best = paste0(paste(collapse = "; ", c(
      best("Q_NX", "for neighbors"),
      best("rank_correlation", "for large distances", facts$distances),
      best("density", "for densities", facts$densities)
    )), "."),
    `Group sizes` = if (all(is.na(facts$sizes))) {
      paste("not judged:", sizes_unknown(x))
    }
  )
}

#' The gravest findings, in as many lines as leave the verdict on one screen
#' @param x A result of `check_embedding()`.
#' @noRd
findings_lines <- function(x) {
  findings <- quality_findings(x)
  if (is.null(x$measures$clusters)) {
    return("Findings on groups: none were sought without groups to compare.")
  }
  # The verdict has just spoken of these.
  findings <- findings[!findings$kind %in% c("layout", "density"), ]
  if (nrow(findings) == 0) {
    return("Findings on groups: none.")
  }
  maps <- length(x$embeddings)
  by_map <- split(findings, findings$embedding, drop = TRUE)
  lines <- Map(function(own, name) {
    text <- if (maps <= 2) {
      format_findings(own, most = 4 %/% maps)
    } else {
      counts <- table(factor(own$kind, unique(own$kind)))
      paste0(toString(paste(counts, names(counts))), ".")
    }
    paste0("- ", if (maps > 1) paste0(name, ": "), text)
  }, by_map, names(by_map))
  c("Findings on groups (quality_findings() lists all):", unlist(unname(lines)))
}
