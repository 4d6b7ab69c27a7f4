rule_misplaced <- function() {
  new_rule(70, new_finding(
    "a group's `misplaced` is at least 0.01, and at least 3 points. Those that
     are `novel` do not count.", "caution",
    find = function(facts) {
      g <- facts$groups
      # No neighbor of a novel point is like it, wherever it is drawn.
      novel <- which(facts$q$data$tallies$novelty$whole$novel %in% TRUE)
      is_misplaced <- replace(facts$clusters$misplaced, novel, FALSE)
      g$points <- lapply(facts$members, function(rows) rows[is_misplaced[rows]])
      g$strays <- lengths(g$points)
      gravest_cases(g, g$strays / g$n, g$strays >= pmax(3, g$n / 100))
    },
    sentence = c(
      "Of the {format_count(n)} {points} of cluster {group},
       {format_count(strays)} ({percent_text(value)}) lie mostly among clusters
       that hold none of their neighbors in the data",
      "{count} clusters have members that lie mostly among clusters which hold
       none of their neighbors in the data: {listed}"
    ),
    advice = paste(
      "do not judge", c("them", "those members"), "by their place on the map"
    ),
    note = "some misplaced", item = "{group} ({percent_text(value)})",
    mark = c(cross = "Crosses are strays or misplaced points.")
  ))
}
