# The factors by which a group's width is off for it to be rough, and wrong.
rough_width <- 1.5
wrong_width <- 2
# The points that a group needs for its width to be judged.
least_group <- 10

rule_sizes <- function() {
  new_rule(85, question = new_question("Spreads", function(facts) {
    if (is.null(facts$groups)) {
      unknown <- "that needs `labels` with two or more groups in the data."
      if (!is.null(facts$note)) unknown <- "the labels are mingled in the data."
      return(answer_readable(NA, unknown = unknown))
    }
    widths <- stats::na.omit(judged_widths(facts$groups))
    ends <- if (length(widths) > 1) range(widths) else c(NA_real_, NA_real_)
    off <- max(ends[[2]], 1 / ends[[1]])
    ends <- format_number(ends, 2)
    answer_readable(
      off < rough_width, off < wrong_width, paste(ends, collapse = "-"),
      paste0(
        if (length(widths) < nrow(facts$groups)) {
          paste("The", length(widths), "groups that are whole and large enough")
        } else {
          "Groups"
        },
        " are drawn at ", ends[[1]], " to ", ends[[2]],
        " times the relative width that they have in the data."
      ),
      "fewer than two groups are large, whole and spread out enough to measure."
    )
  }))
}

#' The widths, or `NA` for groups that are small, in pieces or off by strays
#' @param groups Data frame, as in `map_facts()`.
#' @noRd
judged_widths <- function(groups) {
  way <- ifelse(groups$width < 1, -1, 1)
  by_strays <- groups$width^way >= wrong_width &
    groups$core_width^way < rough_width
  whole <- groups$pieces <= 1 & !by_strays %in% TRUE
  ifelse(whole & groups$in_one_batch >= least_group, groups$width, NA_real_)
}

#' @param limit,note Strings, as for `new_finding()`.
#' @param way Number: 1 for too wide, and -1 for too narrow.
#' @param drawn,misreading Strings: parts of its sentences.
#' @noRd
width_finding <- function(limit, note, way, drawn, misreading) {
  find <- function(facts) {
    g <- facts$groups
    width <- judged_widths(g)
    milder <- abs(log(width)) - abs(log(g$core_width)) > 0.2
    g$times <- paste(format_number(width, 2), "times")
    g$core <- ifelse(milder %in% TRUE, no = "", sprintf(
      " (%s times without stray %s)", format_number(g$core_width, 2),
      facts$words$points
    ))
    gravest_cases(g, width, width^way >= wrong_width, width^way)
  }
  new_finding(
    limit, "caution", find,
    sentence = c(
      "For its spread in the data{if (batched) ' (batch effects included)' else
       ''}, cluster {group} is drawn {times} as wide as the typical
       cluster{core}",
      paste(
        "For their spread in the data, {count} clusters are drawn", drawn,
        "than the typical one: {listed}"
      )
    ),
    advice = paste("do not read", c("its", "their"), misreading),
    note = note, item = "{group} ({times})",
    mark = c(ring = "Rings show the spread that the data suggest.")
  )
}
