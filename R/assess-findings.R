#' What not to conclude from a map, in sentences
#'
#' Each finding is one sentence with its number, and with the reading of the map
#' that it warns against. A faithful map has none.
#'
#' *Faults* decide the verdict of [check_embedding()]. Labels only name them.
#' Their `value` is the share of all points that they concern.
#'
#' `r help_on_findings("fault")`
#'
#' *Cautions* do not enter the verdict. Their `value` is the score that is named
#' first, which [group_quality()] or [neighbor_quality()] defines.
#'
#' `r help_on_findings("caution")`
#'
#' The thresholds are conventions and not tests of significance, so a map
#' without findings can still have smaller faults, or faults of another kind.
#'
#' Labels that neighbors in the data share hardly more often than by chance are
#' set aside. A group of fewer than 10 points gets no caution of its own, except
#' `misplaced`. Where neighbors were taken within batches, it needs that many in
#' one batch. A few points far from their group pull its centroid away and raise
#' its `width`. So `inflated` and `shrunk` also need a factor of 1.5 to remain
#' without the points that are misplaced or in no piece.
#'
#' @param q A result of [check_embedding()] or [cluster_quality()]. One of
#'   [neighbor_quality()] can have the `density` finding only.
#' @return A data frame with the columns `embedding`, `kind`, `group` and
#'   `other` (factors, `NA` where they do not apply), `value`, `text`, `grade`
#'   (`"fault"` or `"caution"`) and `n` (the points concerned). Each embedding's
#'   findings come gravest first: by kind as above, and then by size.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' map <- prcomp(x)$x[, 1:2]
#' torn <- iris$Species == "setosa" & map[, 2] > 0
#' map[torn, 2] <- map[torn, 2] + 3
#' cl <- cluster_quality(x, list(Torn = map), labels = iris$Species)
#' quality_findings(cl)
#' plot_clusters(cl)
#' plot_clusters(cl, type = "contact")
#' @export
quality_findings <- function(q) {
  q <- check_result(q)
  sources <- intersect(c("clusters", "neighbors", "radii"), names(q$measures))
  check_has(sources, q, "findings")
  findings_table(q, assess_maps(q))
}

#' @param grade String.
#' @noRd
help_on_findings <- function(grade) {
  rules <- Filter(function(rule) rule$grade == grade, find_rules("finding"))
  limits <- vapply(rules, `[[`, "", "limit")
  paste0("* `", names(limits), "`: ", squish(limits), collapse = "\n")
}

#' @param q A result.
#' @param maps List from `assess_maps()`.
#' @noRd
findings_table <- function(q, maps) {
  columns <- c("kind", "group", "other", "value", "text", "grade", "n")
  by_embedding(q, function(i) maps[[i]]$findings[columns])
}

#' The assessment of each map: plain data, which views only render
#' @param q A result that has findings.
#' @return A named list. Each map has its `name`; its `findings`, a data frame
#'   with the gravest first; their `summaries`, a row for each kind; the
#'   `scores` behind them; any `note` on what was not judged; and the `answers`
#'   to a check's questions, or else to the first. All of it is as it would be
#'   for that map alone.
#' @noRd
assess_maps <- function(q) {
  rules <- find_rules("finding")
  is_check <- inherits(q, "embedqc_check")
  questions <- find_rules("question")[if (is_check) TRUE else "verdict"]
  lapply(rlang::set_names(names(q$embeddings)), function(name) {
    facts <- map_facts(select_embeddings(q, name))
    found <- unname(Map(apply_finding, rules, names(rules), list(facts)))
    facts$findings <- do.call(rbind, lapply(found, `[[`, "findings"))
    if (is_check) {
      facts$scores$Q_NX <- first_score(facts$q, "Q_NX", facts$k)
      facts$scores$pca <- first_score(yardstick_of(facts$q), "Q_NX", facts$k)
    }
    list(
      name = name, findings = facts$findings, scores = facts$scores,
      summaries = do.call(rbind, lapply(found, `[[`, "summary")),
      answers = Filter(length, lapply(questions, answer_question, facts)),
      note = facts$note
    )
  })
}

#' @param question List from `new_question()`.
#' @param facts List from `map_facts()`.
#' @noRd
answer_question <- function(question, facts) {
  answer <- question$answer(facts)
  readable <- isTRUE(answer$grade %in% c("yes", "roughly"))
  if (!is.null(answer$grade) && !can_be_seen(facts$q)) {
    answer <- answer_readable(NA, unknown = "there are more than three axes.")
  } else if (readable && is_at_chance(facts)) {
    answer <- answer_readable(FALSE, FALSE, "chance", "It is near chance.")
  }
  if (!is.null(answer)) c(question["title"], answer)
}

#' @param rule List from `new_finding()`.
#' @param kind String.
#' @param facts List from `map_facts()`.
#' @return A list of the data frames `findings` and `summary`, perhaps empty.
#' @noRd
apply_finding <- function(rule, kind, facts) {
  cases <- if (!is.null(facts[[rule$needs]])) rule$find(facts)
  count <- NROW(cases)
  each <- function(value) rep(value, length.out = count)
  group <- group_factor(facts$q, each(cases[["group"]] %||% NA))
  other <- group_factor(facts$q, each(cases[["other"]] %||% NA))
  points <- cases[["points"]] %||% lapply(as.integer(group), function(own) {
    if (is.na(own)) seq_len(facts$q$n) else facts$members[[own]]
  })
  kinds <- cases[["kind"]] %||% kind
  grade <- cases[["grade"]] %||% rule$grade
  own <- list(
    group = quote_groups(group), other = quote_groups(other),
    concerned = format_count(lengths(points))
  )
  say <- function(text, more = own) {
    if (count == 0) character() else fill_in(text, c(more, facts$words, cases))
  }
  findings <- list2DF(lapply(FUN = each, list(
    rule = kind, kind = kinds, grade = grade, group = group, other = other,
    island = cases[["island"]] %||% NA_integer_, value = as.double(cases$value),
    points = points, parts = cases[["parts"]] %||% lapply(points, list),
    n = lengths(points),
    text = say(paste0(rule$sentence[[1]], ": ", rule$advice[[1]], ".")),
    note = say(rule$note, list(other = as.character(other), kind = kinds)),
    mark = names(rule$mark) %||% "", legend = unname(rule$mark) %||% "",
    coloring = rule$coloring
  )))
  statement <- say(paste0(rule$sentence[[1]], "."))
  text <- findings$text
  if (count > 1) {
    statement <- say(paste0(rule$sentence[[2]], "."), list(
      count = format_count(count), listed = list_some(say(rule$item)),
      concerned = format_count(length(unique(unlist(points))))
    ))
    text <- paste0(statement, " ", capitalize(say(rev(rule$advice)[[1]])), ".")
  }
  summary <- list(
    kind = kind, grade = grade, count = count, leads = rule$leads,
    statement = statement, text = text
  )
  summary <- list2DF(lapply(summary, rep_len, min(count, 1)))
  list(findings = findings, summary = summary)
}

#' @param text String: a glue string, in which line breaks count as spaces.
#' @param values Named list, in which the first of a name counts.
#' @noRd
fill_in <- function(text, values) {
  values <- values[!duplicated(names(values))]
  as.character(glue::glue_data(values, squish(text), .envir = topenv()))
}
