# The map's section: the empty frame and controls that the script brings to
# life, and the still pictures that stand in for them.

#' @param maps The `maps` of `report_content()`.
#' @noRd
embedding_switch <- function(maps) {
  tags <- htmltools::tags
  choices <- lapply(maps, function(map) {
    id <- paste0("embedding-", map$index)
    tags$label(
      tags$input(type = "radio", name = "embedding", id = id), as_utf8(map$name)
    )
  })
  tags$div(
    class = "switch live-only", role = "radiogroup", `aria-label` = "Map",
    hidden = if (length(maps) == 1) NA, choices
  )
}

#' @param content List from `report_content()`.
#' @noRd
map_section <- function(content) {
  tags <- htmltools::tags
  note <- subset_note(content)
  caveats <- lapply(content$maps, function(map) {
    caveat <- drawing_caveat(map)
    if (!is.null(caveat)) map_part(map, tags$p(class = "callout", caveat))
  })
  page_section(
    "map", "On the map",
    if (!is.null(note)) tags$p(id = "subset", class = "callout", note),
    caveats,
    tags$div(
      id = "viewer", class = "viewer live-only",
      map_stage(), map_controls(content$colorings), map_side(content$colorings)
    ),
    still_pictures(content)
  )
}

#' How a picture differs from its embedding, or `NULL` if it does not
#' @param map One of the `maps` of `report_content()`.
#' @noRd
drawing_caveat <- function(map) {
  name <- quote_name(map$name)
  if (is.null(map$layout)) {
    paste(name, "was given as distances, so it has scores but no picture.")
  } else if (map$dims == 1) {
    paste(
      name, "has one dimension, drawn from left to right. The points are",
      "spread up and down at random, only so that they can be seen."
    )
  } else if (map$dims > 2) {
    paste0(
      name, " has ", format_count(map$dims), " dimensions. The picture shows ",
      "the first two, but scores and neighbors come from all of them: points ",
      "that overlap here may lie far apart."
    )
  }
}

#' @param name String.
#' @noRd
quote_name <- function(name) {
  paste0("\u201c", as_utf8(name), "\u201d")
}

#' @noRd
map_stage <- function() {
  tags <- htmltools::tags
  tags$div(
    class = "stage drawn-only",
    tags$div(
      id = "frame", tabindex = 0, role = "application",
      `aria-label` = "The map", `aria-describedby` = "map-help",
      tags$canvas(id = "dots"), tags$canvas(id = "marks"),
      tags$div(id = "tooltip", hidden = NA)
    ),
    tags$div(
      class = "zoom",
      page_button("zoom-in", "+", `aria-label` = "Zoom in"),
      page_button("zoom-out", "\u2212", `aria-label` = "Zoom out"),
      page_button("zoom-reset", "Whole map")
    ),
    tags$p(
      id = "map-help", class = "note",
      "Click a point to see its neighbors. Scroll or pinch to zoom, then drag to
       move.",
      tags$span(
        class = "keys-help",
        "By keyboard: + and \u2212 zoom, the arrows move, Enter takes the",
        "point nearest the center, and Escape clears."
      )
    )
  )
}

#' @param colorings List from `report_colorings()`.
#' @noRd
map_controls <- function(colorings) {
  tags <- htmltools::tags
  options <- lapply(names(colorings), function(name) {
    tags$option(value = name, colorings[[name]]$title)
  })
  tags$div(
    class = "controls",
    tags$div(
      class = "finder",
      tags$label(`for` = "search", "Find a point by name"),
      tags$input(
        id = "search", type = "search", autocomplete = "off",
        spellcheck = "false"
      ),
      tags$ul(id = "matches", `aria-live` = "polite")
    ),
    tags$div(
      class = "drawn-only",
      tags$label(`for` = "coloring", "Color by"),
      tags$select(id = "coloring", options)
    )
  )
}

#' What stands beside the map: the chosen finding or point, and the legend
#' @param colorings List from `report_colorings()`.
#' @noRd
map_side <- function(colorings) {
  tags <- htmltools::tags
  legends <- lapply(names(colorings), function(name) {
    coloring <- colorings[[name]]
    tags$div(
      `data-legend` = name, `data-title` = coloring$title, hidden = NA,
      coloring_legend(coloring)
    )
  })
  tags$div(
    class = "side",
    tags$div(
      `aria-live` = "polite",
      tags$div(
        id = "point", class = "panel", hidden = NA, tags$div(id = "point-text"),
        page_button(
          "zoom-point", "Zoom to its neighbors",
          class = "drawn-only"
        ),
        page_button("clear-point", "Clear")
      ),
      tags$div(
        id = "spotlight", class = "panel", hidden = NA,
        tags$p(id = "spotlight-text"), page_button("clear-spotlight", "Clear")
      )
    ),
    tags$div(
      class = "drawn-only", legends,
      tags$p(class = "note", "Click a color to pick out its points.")
    )
  )
}
