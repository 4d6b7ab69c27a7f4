# Maps in the colors of their groups, with their grades and findings.

#' @inheritParams group_scene
#' @noRd
plot_groups <- function(q, columns, cautions = FALSE) {
  scene <- group_scene(q, columns, cautions)
  draw_scene(scene) + plot_labels(NULL, NULL, scene$caption)
}

#' What the panels of one figure show
#' @param q A result whose embeddings all have coordinates.
#' @param columns Whole number: panels per row.
#' @param cautions Flag: mark those too, and not only the faults?
#' @return A list of the `maps`, each point's `group` for all panels, any `key`
#'   to the groups' numbers, `columns`, and the sentences of a `caption`.
#' @noRd
group_scene <- function(q, columns, cautions = FALSE) {
  grouped <- !is.null(q$measures$clusters)
  names <- if (grouped) levels(q$labels)
  crowded <- sum(pmax(nchar(names) - 3, 0)) > 600 / columns^2
  key <- if (crowded && length(names) <= most_labels) names
  if (!is.null(key)) {
    levels(q$labels) <- seq_along(key)
  }
  maps <- lapply(assess_maps(q), scene_map, q, cautions, 12 / columns)
  counts <- vapply(maps, function(map) nlevels(map$groups), 0L)
  merit <- grade_merit(factor(vapply(maps, `[[`, "", "grade"), grades))
  lead <- order(-merit, -counts)[[1]]
  list(
    maps = maps, group = maps[[lead]]$groups, key = key, columns = columns,
    caption = c(
      if (any(grepl("%", vapply(maps, `[[`, "", "verdict")))) {
        "A percentage is the share of points that are drawn misleadingly."
      },
      if (!grouped && max(counts) > 0) "Numbers name a map's islands.",
      if (!grouped && min(counts[[lead]], length(maps)) > 1) {
        paste0("Colors are the islands of ", quote_text(names(maps)[lead]), ".")
      },
      if (max(counts) > 12) "Names are written as far as there is room.",
      unique(unlist(lapply(maps, function(map) map$marked$legend))),
      for_which_maps(lapply(maps, `[[`, "remarks"))
    )
  )
}

#' An embedding of `q`, with what is written and marked on it
#' @param map One of the list from `assess_maps()`.
#' @inheritParams group_scene
#' @param most Number: the findings that are written under their groups' names.
#' @noRd
scene_map <- function(map, q, cautions, most) {
  survey <- assess_islands(q, map$name)
  found <- map$findings
  groups <- q$labels
  if (is.null(q$measures$clusters)) {
    groups <- factor(survey$island %||% rep(NA, q$n))
    found$group <- factor(found$island, levels(groups))
  }
  at_chance <- "chance" %in% found$kind
  overall <- found$note[is.na(found$group) & found$mark == ""]
  found <- found[!at_chance & (cautions | found$grade == "fault"), ]
  # Outlines tend to lie on each other, and many would hide the map.
  outline <- found$mark == "outline"
  spared <- outline & cumsum(outline) > most / 2
  marked <- found[found$mark != "" & !spared, ]
  noted <- found[!is.na(found$group) & found$mark != "cross", ]
  written <- utils::head(noted, most)
  notes <- split(shorten_names(written$note, 48), written$group)
  why <- c(
    if (at_chance) "near chance", if (!is.null(survey$pieces)) "false islands",
    percent_text(survey$concerned %||% 0)
  )
  grade <- map$answers$verdict$grade %||% "ungraded"
  c(q$embeddings[[map$name]], list(
    groups = groups, grade = grade, marked = marked,
    notes = lapply(notes, unique), most = if (at_chance) 0 else most_labels,
    red = levels(groups) %in% noted$group[noted$grade == "fault"],
    verdict = paste0(grade, if (grade %in% c("flawed", "unfit")) {
      sprintf(" (%s)", why[[1]])
    }),
    remarks = c(
      if (any(spared)) "Only the gravest faults have outlines.",
      if (!at_chance && length(overall) > 0) {
        sprintf("Do not rely on the %s.", paste(overall, collapse = " or the "))
      }
    )
  ))
}

#' @param scene List from `group_scene()`.
#' @param which Index of the maps to draw.
#' @noRd
draw_scene <- function(scene, which = TRUE) {
  maps <- scene$maps[which]
  columns <- scene$columns
  n <- length(scene$group)
  dots <- bind_maps(maps, \(at, map) map_points(at, columns))
  dots$group <- scene$group[dots$point]
  marks <- bind_maps(maps, function(at, map) finding_marks(map$marked, at))
  labels <- bind_maps(maps, function(at, map) {
    name_rows(at, map$groups, map$notes, map$red, map$most)
  })
  verdicts <- bind_maps(maps, function(at, map) {
    data.frame(x = at$center[[1]], y = Inf, map[c("verdict", "grade")])
  })
  size <- max(11 - columns, 7)
  map_plot(dots, maps, columns, below = size + 4) +
    geom_dots(n, columns, ggplot2::aes(colour = .data$group), alpha = 0.7) +
    geom_marks(marks, columns) +
    geom_names(rbind(labels, marks[names(labels)]), n, columns) +
    ggplot2::geom_text(
      ggplot2::aes(label = .data$verdict), verdicts,
      colour = grade_colors[verdicts$grade], size = size / ggplot2::.pt,
      fontface = "bold", vjust = -0.6
    ) +
    group_scale(levels(scene$group), scene$key)
}

#' The groups' colors, with a legend only where the maps show their numbers
#' @param levels Character vector.
#' @param key `NULL`, or a character vector: their names.
#' @noRd
group_scale <- function(levels, key) {
  labels <- paste(seq_along(levels), shorten_names(key, 46))
  size <- if (length(key) > 20) 6 else 7
  legend <- ggplot2::guide_legend(
    ncol = min(900 %/% size %/% (max(nchar(labels), 0) + 4), 6), order = 1,
    override.aes = list(size = 2, alpha = 1)
  )
  list(
    ggplot2::scale_colour_manual(
      name = NULL, values = rep_len(group_colors, max(length(levels), 1)),
      breaks = levels, labels = labels, na.value = "gray60",
      guide = if (is.null(key)) "none" else legend
    ),
    legend_below(size)
  )
}
