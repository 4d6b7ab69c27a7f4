#' @param content List from `report_content()`.
#' @noRd
findings_section <- function(content) {
  tags <- htmltools::tags
  findings <- quality_findings(content$check)
  lists <- lapply(content$maps, function(map) {
    own <- findings[as.integer(findings$embedding) == map$index + 1, ]
    by_kind <- split(own, factor(own$kind, unique(own$kind)))
    tags$div(
      if (length(content$maps) > 1) tags$h3(as_utf8(map$name)),
      if (nrow(own) == 0) tags$p("None of the faults that were sought."),
      lapply(unname(by_kind), findings_of_kind, map)
    )
  })
  page_section(
    "findings", "Findings",
    tags$div(class = "columns", lists),
    tags$p(class = "note", if (is.null(content$labels)) {
      "Without groups, the only possible finding is on crowding. The others need
       labels that divide the points into clusters or cell types."
    } else {
      "Findings follow conventional limits, not tests of significance. A map can
       also have smaller faults, or faults of another kind."
    })
  )
}

#' Many findings of one kind fold away behind the gravest
#' @param findings Data frame: one embedding's findings of one kind.
#' @param map One of the `maps` of `report_content()`.
#' @noRd
findings_of_kind <- function(findings, map) {
  items <- if (is.null(map$layout)) {
    sprintf('<p class="finding">%s</p>', escape_html(findings$text))
  } else {
    show <- unlist(Map(
      show_finding, findings$kind, as.integer(findings$group),
      as.integer(findings$other), list(map)
    ))
    show_buttons(findings$text, show, "finding")
  }
  if (length(items) <= 2) {
    return(as_html(items))
  }
  tags <- htmltools::tags
  more <- paste(format_count(length(items) - 1), "more of this kind")
  list(
    as_html(items[[1]]),
    tags$details(class = "more", tags$summary(more), as_html(items[-1]))
  )
}

#' The view of the map in which a finding can be seen
#' @param kind String.
#' @param group,other Integers, or `NA`.
#' @param map One of the `maps` of `report_content()`.
#' @noRd
show_finding <- function(kind, group, other, map) {
  groups <- setdiff(c(group, other), NA)
  switch(kind,
    density = show_on_map(map, "radius_data"),
    scrambled = show_on_map(map, "Q_NX", group = groups),
    misplaced = show_on_map(map, "group", group = groups, misplaced = 2L),
    show_on_map(map, "group", group = groups)
  )
}
