# The report's tables of groups and of points.

#' @param share Numeric vector.
#' @noRd
percent_cells <- function(share) {
  number_cells(share, percent_text(replace(share, is.na(share), 0)))
}

#' @param content List from `report_content()`.
#' @param table Function of one of its `maps`: that map's table and notes.
#' @noRd
for_each_map <- function(content, table) {
  lapply(content$maps, function(map) {
    several <- length(content$maps) > 1
    map_part(map, if (several) htmltools::h3(as_utf8(map$name)), table(map))
  })
}

#' @param content List from `report_content()`.
#' @noRd
groups_section <- function(content) {
  if (is.null(content$labels)) {
    return(NULL)
  }
  groups <- group_quality(content$check)
  page_section(
    "groups", "Groups",
    for_each_map(content, function(map) {
      groups_table(groups[as.integer(groups$embedding) == map$index + 1, ], map)
    }),
    page_terms(c(
      Misplaced = misplaced_meaning,
      Reach = "How much of the map you must look through to find half of a
        point's true neighbors; the group's median. Lower is better.",
      Pieces = "The separate parts in which the map draws the group, counting
        those with a tenth of its points or more.",
      Width = "How wide the group is drawn for its spread in the data. The
        typical group has 1.",
      `Neighbors kept` = "The share of true neighbors that stay nearest on the
        map. It is low in large groups, and harmlessly so.",
      `If shuffled` = "What the map would keep if each group's points swapped
        places at random.",
      Nearest = "The group whose center is closest."
    ))
  )
}

#' @param groups Data frame: one embedding's rows of `group_quality()`.
#' @param map One of the `maps` of `report_content()`.
#' @noRd
groups_table <- function(groups, map) {
  names <- as_utf8(groups$group)
  codes <- as.integer(groups$group)
  headings <- if (is.null(map$layout)) {
    escape_html(names)
  } else {
    show <- vapply(codes, function(g) show_on_map(map, "group", group = g), "")
    show_buttons(names, show, "link", paste("Group:", names))
  }
  reach <- vapply(split(map$scores$reach, map$scores$group), stats::median, 0)
  page_table(label = paste("Groups in", as_utf8(map$name)), list(
    Group = row_headings(headings),
    Points = number_cells(groups$n, format_count(groups$n)),
    Misplaced = percent_cells(groups$misplaced),
    Reach = percent_cells(reach[codes]),
    Pieces = number_cells(groups$pieces, format_count(groups$pieces)),
    Width = number_cells(groups$width, sprintf("%.2f", groups$width)),
    `Neighbors kept` = percent_cells(groups$Q_NX),
    `If shuffled` = percent_cells(groups$Q_NX_shuffled),
    `Nearest on the map` = text_cells(groups$nearest),
    `Nearest in the data` = text_cells(groups$nearest_data)
  ))
}

#' @param content List from `report_content()`.
#' @noRd
points_section <- function(content) {
  labeled <- !is.null(content$labels)
  page_section(
    "points",
    if (labeled) "Misplaced points" else "Points with the highest reach",
    for_each_map(content, function(map) {
      list(
        htmltools::p(points_summary(map, labeled)),
        if (length(map$listed) > 0) points_table(content, map)
      )
    }),
    page_terms(c(
      Reach = reach_meaning(content$check),
      `Drawn among` = if (labeled) {
        "The most common group among its neighbors on the map."
      },
      `True neighbors in` = if (labeled) "The same, in the data."
    ))
  )
}

#' @param map One of the `maps` of `report_content()`.
#' @param labeled Flag.
#' @noRd
points_summary <- function(map, labeled) {
  n <- nrow(map$scores)
  misplaced <- sum(map$scores$misplaced)
  listed <- format_count(length(map$listed))
  if (misplaced == 0) {
    return(paste(c(
      if (labeled) "No point is misplaced.",
      "These", listed, "have the highest reach. The median of all points is",
      paste0(percent_text(stats::median(map$scores$reach)), ".")
    ), collapse = " "))
  }
  paste0(
    format_count(misplaced), " of ", count_of(n, "point"), " (",
    percent_text(misplaced / n), ") ", if (misplaced == 1) "is" else "are",
    " drawn among other groups than those of ",
    if (misplaced == 1) "its" else "their", " true neighbors.",
    if (misplaced > length(map$listed)) {
      paste(" These are the", listed, "with the highest reach.")
    }
  )
}

#' @param content List from `report_content()`.
#' @param map One of its `maps`.
#' @noRd
points_table <- function(content, map) {
  rows <- map$listed
  scores <- map$scores[rows, ]
  labels <- content$labels
  unnamed <- scores$name %in% c(NA, "")
  names <- replace(scores$name, unnamed, paste("Point", rows[unnamed]))
  buttons <- sprintf(
    '<button type="button" class="link" data-point="%d" disabled>%s</button>',
    match(rows, content$rows) - 1L, escape_html(names)
  )
  commonest <- function(neighbors) {
    codes <- vapply(rows, function(row) {
      which.max(tabulate(labels[neighbors[row, ]]))
    }, 1L)
    text_cells(levels(labels)[codes])
  }
  kept <- round(scores$Q_NX * content$k)
  page_table(label = paste("Points in", as_utf8(map$name)), c(
    list(Point = row_headings(buttons)),
    if (!is.null(labels)) {
      list(
        Group = text_cells(labels[rows]),
        `Drawn among` = commonest(map$neighbors),
        `True neighbors in` = commonest(content$neighbors)
      )
    },
    list(
      Reach = percent_cells(scores$reach),
      `Neighbors kept` = number_cells(kept, paste(kept, "of", content$k))
    )
  ))
}
