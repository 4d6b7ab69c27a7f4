# The faults of R/measure-faults.R as the cases of rules. Labels only name them.

#' @param facts List from `map_facts()`.
#' @param kind String: one of `fault_kinds`.
#' @param sides Function of a fault and the data's neighbor lists: the two sets
#'   of rows whose groups name it. By default, those around its `ends`.
#' @return `NULL`, or cases with their `points`, `ends`, `island`, a `where` in
#'   words, and with labels a `group` and any different `other`.
#' @noRd
fault_cases <- function(facts, kind, sides = NULL) {
  faults <- Filter(function(fault) fault$kind == kind, facts$survey$faults)
  if (length(faults) == 0) {
    return(NULL)
  }
  islands <- vapply(faults, `[[`, integer(2), "islands")
  cases <- point_cases(facts, lapply(faults, `[[`, "points"))
  cases$ends <- lapply(faults, `[[`, "ends")
  cases$island <- islands[1, ]
  cases$where <- where_text("island", islands[1, ], islands[2, ])
  if (!is.null(facts$groups)) {
    around <- \(fault, lists) lapply(fault$ends, \(end) c(end, lists[end, ]))
    sets <- lapply(faults, sides %||% around, neighbor_lists(facts$q))
    groups <- matrix(commonest_groups(do.call(c, sets), facts$q$labels), 2)
    names <- matrix(quote_groups(group_factor(facts$q, groups)), 2)
    cases$group <- groups[1, ]
    cases$other <- replace(groups[2, ], groups[1, ] == groups[2, ], NA)
    cases$where <- where_text("cluster", names[1, ], names[2, ])
  }
  cases
}

#' Cases whose `value` is their share of all points
#' @inheritParams fault_cases
#' @param points List of integer vectors of rows.
#' @noRd
point_cases <- function(facts, points) {
  list2DF(list(
    points = unname(points), value = unname(lengths(points)) / facts$q$n
  ))
}

#' Write "in island 2" or "between islands 2 and 5"
#' @param noun String.
#' @param first,second Vectors of names, which are `NA` off all islands.
#' @noRd
where_text <- function(noun, first, second) {
  first <- ifelse(is.na(first), second, first)
  text <- paste0("between ", noun, "s ", first, " and ", second)
  within <- is.na(second) | first == second
  text[within] <- paste("in", noun, first[within])
  replace(text, is.na(first), "off the islands")
}
