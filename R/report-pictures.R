# Still pictures of the maps, for paper and for browsers without JavaScript. As
# SVG they need no graphics device, and names are drawn in the reader's fonts.

picture_side <- 600

#' @param content List from `report_content()`.
#' @noRd
still_pictures <- function(content) {
  tags <- htmltools::tags
  coloring <- content$colorings[[1]]
  drawn <- Filter(function(map) !is.null(map$layout), content$maps)
  if (length(drawn) == 0) {
    return(NULL)
  }
  figures <- lapply(drawn, function(map) {
    name <- if (length(content$maps) > 1) as_utf8(map$name) else "The map"
    title <- paste0(name, ", colored by ", tolower(coloring$title))
    tags$figure(tags$figcaption(title), map_picture(map, coloring, title))
  })
  tags$div(
    class = "still",
    tags$div(class = "pictures columns", figures),
    if (length(coloring$labels) <= 60) coloring_legend(coloring),
    tags$p(
      class = "note screen-only",
      "To explore the map, open this file in a recent browser with JavaScript."
    )
  )
}

#' @param map One of the `maps` of `report_content()`.
#' @param coloring List from `new_coloring()`.
#' @param title String.
#' @noRd
map_picture <- function(map, coloring, title) {
  layout <- map$layout
  classes <- map$classes[[1]]
  inner <- picture_side - 40
  height <- if (map$dims == 1) picture_side / 2 else picture_side
  x <- (picture_side - inner * layout$width) / 2 + inner * layout$x
  y <- (height - inner * layout$height) / 2 + inner * layout$y
  anchors <- layout$anchors
  htmltools::tags$svg(
    class = "picture", role = "img", `aria-label` = title,
    viewBox = paste(0, 0, picture_side, height),
    as_html(picture_dots(x, y, classes, coloring)),
    as_html(
      picture_labels(x[anchors], y[anchors], coloring$labels[classes[anchors]])
    )
  )
}

#' A path of dots for each color, without the dots that others would hide
#' @param x,y Numeric vectors.
#' @param classes Integer vector.
#' @param coloring List from `new_coloring()`.
#' @noRd
picture_dots <- function(x, y, classes, coloring) {
  # In data that are sorted by group, one group would otherwise hide the rest.
  mixed <- withr::with_seed(1, sample.int(length(x)))
  top_first <- if (coloring$ordered) order(-classes) else mixed
  for (cell in 1:6) {
    place <- round(x / cell) * picture_side + round(y / cell)
    visible <- top_first[!duplicated(place[top_first])]
    if (length(visible) <= 15000) break
  }
  width <- max(min(200 / sqrt(length(x)), 9), 2, 1.5 * cell)
  dots <- sprintf("M%.0f %.0fh0", x[visible], y[visible])
  dots <- split(dots, classes[visible])
  sprintf(
    '<path stroke="%s" stroke-width="%.1f" d="%s"/>',
    coloring$colors[as.integer(names(dots))], width,
    vapply(dots, paste, "", collapse = "")
  )
}

#' Labels in their order, leaving out any that would cover another
#' @param x,y Numeric vectors.
#' @param text Character vector.
#' @noRd
picture_labels <- function(x, y, text) {
  text <- as_utf8(text)
  long <- nchar(text) > 24
  text[long] <- sub("^(.{12}).*(.{11})$", "\\1\u2026\\2", text[long])
  half <- 5.5 * nchar(text, "width") + 3
  x <- pmin(pmax(x, half), picture_side - half)
  drawn <- integer()
  for (i in seq_along(text)) {
    covers <- abs(x[drawn] - x[i]) < half[drawn] + half[i] &
      abs(y[drawn] - y[i]) < 20
    if (!any(covers) && length(drawn) < 60) drawn <- c(drawn, i)
  }
  svg_text(x[drawn], y[drawn], text[drawn])
}

#' @param x,y Numeric vectors.
#' @param text Character vector.
#' @param anchor String: `"middle"` or `"end"`.
#' @noRd
svg_text <- function(x, y, text, anchor = "middle") {
  sprintf(
    '<text x="%.0f" y="%.0f" text-anchor="%s">%s</text>',
    x, y, anchor, escape_html(text)
  )
}
