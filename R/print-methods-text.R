#' A methods paragraph for a paper
#'
#' Says what was compared with what and what was inferred about the input, gives
#' the main numbers, and ends with the references that it cites. For a check it
#' also gives the verdict and the findings. Read it over: it knows nothing of
#' how the maps were made.
#'
#' @param check A result of [check_embedding()], [repair_embedding()],
#'   [tune_embedding()] or [reliability_test()].
#' @return A string.
#' @examples
#' x <- scale(mtcars)
#' methods_text(check_embedding(x, list(CMDS = cmdscale(dist(x))), k = 5))
#' @export
methods_text <- function(check) {
  x <- check_result(check)
  write <- switch(class(x)[[1]],
    embedqc_repair = ,
    embedqc_check = methods_of_check,
    embedqc_tuning = methods_of_tuning,
    embedqc_reliability_test = methods_of_reliability
  )
  makers <- "`check_embedding()`, `tune_embedding()` or `reliability_test()`"
  check_that(check, !is.null(write), paste("a result of", makers))
  write(x)
}

#' The works in inst/REFERENCES that some sentences cite
#' @param text String.
#' @noRd
cited_works <- function(text) {
  works <- read.dcf(system.file("REFERENCES", package = "embedqc"))
  cited <- vapply(works[, "Cited"], grepl, NA, text, fixed = TRUE)
  squish(mark_utf8(unname(works[cited, "Work"])))
}

#' What was compared and inferred, further sentences, and the works they cite
#' @param x A result.
#' @param count Whole number of embeddings.
#' @param ... Character vectors of sentences.
#' @noRd
methods_paragraph <- function(x, count, ...) {
  text <- paste(collapse = " ", c(
    paste0(
      "Using embedqc ", utils::packageVersion("embedqc"), ", ",
      if (count == 1) "an embedding" else count_of(count, "embedding"), " of ",
      format_count(x$n), " points ", if (count == 1) "was" else "were",
      " compared", describe_references(x, "with"), "."
    ),
    inferences(x), ...
  ))
  paste(c(text, "References:", cited_works(text)), collapse = " ")
}

#' @param x A result of `check_embedding()`.
#' @param assessment List from `assess_check()`.
#' @noRd
methods_of_check <- function(x, assessment = assess_check(x)) {
  table <- quality_table(x)
  maps <- assessment$maps
  # Papers are expected to give these two as well.
  columns <- c(names(headline_scores()), "trustworthiness", "continuity")
  columns <- setdiff(columns, "concerned")
  methods_paragraph(
    x, length(maps), assessment$methods,
    for_which_maps(lapply(maps, function(map) {
      search_sentence(select_embeddings(x, map$name), table$K[[1]])
    })),
    paste(
      "Trustworthiness and continuity (Venna and Kaski, 2001), the area under",
      "the R_NX curve (AUC; Lee et al., 2015) and the mean rank correlation",
      "of distances were", design_words(x$sampled)
    ),
    "Q_NX is the share of neighbors kept (Lee and Verleysen, 2010), and",
    "density the Spearman correlation of the neighborhoods' radii in the two",
    "spaces.", grading_sentence(table$verdict),
    if (assessment$grouped) {
      paste0(
        "Label trustworthiness and continuity (Jeon et al., 2024) refer to ",
        count_of(nlevels(x$labels), "group"), "."
      )
    },
    unlist(lapply(seq_along(maps), function(i) {
      c(scores_sentence(table[i, ], columns), verdict_sentences(maps[[i]]))
    })),
    for_which_maps(lapply(maps, function(map) {
      sprintf(
        "The first two principal components of the data had Q_NX(%d) %s.",
        table$K[[1]], format_decimals(stats::na.omit(map$scores$pca))
      )
    }))
  )
}

#' @param x A result of `tune_embedding()`.
#' @noRd
methods_of_tuning <- function(x) {
  settings <- x$measures$runs
  table <- tuning_table(x)
  labels <- setting_labels(settings$grid)
  values <- lapply(grid_text(settings$grid), \(text) toString(unique(text)))
  best <- function(score, what) {
    top <- max(of_best_grade(table[[score]], table$verdict), na.rm = TRUE)
    best <- best_setting(table, labels, score, what)
    paste0(best, " The chosen setting's mean was ", format_decimals(top), ".")
  }
  methods_paragraph(
    x, sum(table$runs),
    sprintf(
      "They came from %s, of %s (%s) with %s.", count_of(nrow(x$runs), "run"),
      count_of(nrow(table), "setting"),
      paste(names(values), "=", values, collapse = "; "),
      count_of(length(settings$seeds), "seed")
    ),
    search_sentence(x, settings$k),
    grading_sentence(table$verdict),
    "Settings were compared by Q_NX, the share of those neighbors kept (Lee",
    "and Verleysen, 2010), and by the mean rank correlation of distances",
    paste0(
      "from ", share_of_points(x$sample$scored, x$n), ", with Welch's 95% ",
      "intervals over seeds."
    ),
    best("Q_NX", "Q_NX"), best("rank_correlation", "the rank correlation")
  )
}

#' @param x A result of `reliability_test()`.
#' @noRd
methods_of_reliability <- function(x) {
  table <- quality_table(x)
  size <- reliability_size(x$measures$reliability$share, x$n)
  columns <- c("reliability", "dubious", "trustworthy")
  methods_paragraph(
    x, nrow(table),
    "A point's reliability (Xia et al., 2024) is the Pearson correlation of",
    "its distances in the embedding to its", count_of(size, "nearest neighbor"),
    "in the data and to as many in the embedding. It is dubious below the 5%",
    "quantile of that score in a null (data without structure, with their own",
    "embedding), and trustworthy above the 95% quantile. The mean and these",
    "two shares of the points were", design_words(x),
    vapply(seq_len(nrow(table)), \(i) scores_sentence(table[i, ], columns), "")
  )
}

#' @param verdict Factor: the maps' grades.
#' @noRd
grading_sentence <- function(verdict) {
  if (!all(is.na(verdict))) {
    paste(
      "Invented gaps, cuts, overlaps, false bridges and strays were sought in",
      "the neighbor graphs, without labels; a map is sound if they concern",
      "under 1% of its points, and its islands and specks include under three",
      "or under a fifth that are not separate in the data."
    )
  }
}

#' @param x A result with one reference.
#' @param k Whole number.
#' @noRd
search_sentence <- function(x, k) {
  paste0(
    "Every point's ", count_of(k, "nearest neighbor"),
    if (!is.null(x$within)) {
      paste0(" within its batch (of ", nlevels(x$within), ")")
    },
    if (!is.null(x$projected)) {
      paste(" among the", format_count(sum(!x$projected)), "not projected")
    },
    if (is.null(x$fingerprints$graph)) {
      " were found exactly in both spaces"
    } else {
      " were found exactly in the embedding and supplied for the data"
    },
    if (identical(x$ties, "random")) ", with ties broken at random", "."
  )
}

#' The end of a sentence on which points of a result `x` were scored
#' @noRd
design_words <- function(x) {
  scored <- count_of(length(x$points), "point")
  switch(x$design,
    all = "computed from all points.",
    points = paste0("computed from a chosen ", scored, "."),
    sample = paste0(
      "estimated from a random sample of ", scored, " (seed ", x$seed,
      "), each ranked against all others, and are given with their standard ",
      "errors."
    )
  )
}

#' @param row One row of `quality_table()`.
#' @param columns Character vector: its scores to give, where it has them.
#' @noRd
scores_sentence <- function(row, columns) {
  columns <- Filter(function(name) !is.na(row[[name]] %||% NA), columns)
  scores <- vapply(columns, function(name) {
    se <- row[[paste0(name, "_se")]]
    paste0(
      if (name == "Q_NX") sprintf("Q_NX(%d)", row$K) else sub("_", " ", name),
      " ", format_decimals(row[[name]]),
      if (isTRUE(se > 0)) paste0(" (SE ", format_number(signif(se, 1)), ")")
    )
  }, "")
  name <- as.character(row$embedding)
  paste0(
    if (name == "embedding") "It" else paste("The map", quote_text(name)),
    " had ", toString(scores), "."
  )
}

#' @param map One of `assess_maps()`.
#' @noRd
verdict_sentences <- function(map) {
  words <- c(
    yes = "can be read", roughly = "can be read only roughly",
    no = "cannot be read"
  )
  graded <- Filter(\(one) isTRUE(one$grade %in% names(words)), map$answers)
  readings <- vapply(graded, function(answer) {
    paste(tolower(answer$title), words[[answer$grade]])
  }, "")
  c(
    paste("It", map$answers$verdict$text),
    if (length(graded) > 0) {
      paste0("In it, by conventional limits, ", toString(readings), ".")
    },
    map$summaries$statement
  )
}
