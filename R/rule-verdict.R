rule_verdict <- function() {
  new_rule(0, question = new_question("Verdict", function(facts) {
    survey <- facts$survey
    grade <- as.character(survey$grade %||% NA)
    if (is.na(grade)) {
      return(list(text = paste("is not graded:", why_ungraded(facts))))
    }
    all <- paste("its", format_count(facts$q$n), facts$words$points)
    # A share is never rounded up to the limit.
    few <- survey$concerned < island_limits$flawed
    share <- min(survey$concerned, if (few) 0.009)
    why <- if (is_at_chance(facts)) {
      paste("it places", all, "little better than chance")
    } else if (share == 0) {
      paste("no fault was found among", all)
    } else if (!is.null(survey$pieces)) {
      paste(
        paste(format_count(survey$pieces), collapse = " of its "),
        "islands and specks are not separate in the data, though faults",
        "concern only", percent_text(share), "of", all
      )
    } else {
      paste(percent_text(share), "of", all, "are drawn misleadingly")
    }
    list(grade = grade, text = paste0("is ", grade, ": ", why, "."))
  }))
}

#' @param facts List from `map_facts()`.
#' @noRd
why_ungraded <- function(facts) {
  dims <- facts$q$embeddings[[1]]$space$dims
  switch(if (can_be_seen(facts$q)) facts$survey$reason %||% "old" else "axes",
    axes = paste("it has", dims, "axes, too many to see at once."),
    few_points = paste("that takes", island_limits$least_points, "points."),
    few_neighbors = paste(
      "that takes", island_limits$least_neighbors, "neighbors of each point."
    ),
    one_spot = "the data lie in one spot.",
    old = "it was checked by an earlier version. Check it again to find faults."
  )
}
