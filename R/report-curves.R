# The report's curves, as small SVG charts that stay legible on a phone.

report_curves <- list(
  Q_NX = c(
    "Neighbors kept",
    "The share of a point's nearest in the data that are also its nearest on the
     map."
  ),
  trustworthiness = c(
    "Trustworthiness",
    "Falls when the map brings together points that are far apart in the data."
  ),
  continuity = c(
    "Continuity",
    "Falls when the map pulls apart points that are close in the data."
  )
)

#' @param content List from `report_content()`.
#' @noRd
curves_section <- function(content) {
  tags <- htmltools::tags
  x <- content$check
  lines <- curve_lines(x)
  charts <- lapply(names(report_curves), function(score) {
    words <- report_curves[[score]]
    tags$figure(
      tags$figcaption(tags$h3(words[[1]])),
      curve_chart(lines, score, x$n, words[[1]]),
      tags$p(class = "note", words[[2]])
    )
  })
  keys <- lapply(lines, function(line) {
    sample <- as_html(curve_path("M2 5H30", line))
    tags$li(tags$svg(viewBox = "0 0 32 10", sample), as_utf8(line$name))
  })
  page_section(
    "curves", "From close neighbors to the whole map",
    tags$p(
      "Each curve judges a map for every number of neighbors, from fine detail
       on the left to the overall arrangement on the right. Higher is better.",
      if (x$sampled$design == "sample") {
        scored <- count_of(length(x$sampled$points), "random point")
        paste0("The curves are estimated from ", scored, ".")
      },
      if (!is.null(x$within)) "Here, neighbors are taken from all batches."
    ),
    tags$ul(class = "legend lines", keys),
    tags$div(class = "columns charts", charts)
  )
}

#' @param x A result of `check_embedding()`.
#' @return A list of lines, each with `name`, `values`, `color` and `dashes`.
#' @noRd
curve_lines <- function(x) {
  K <- drawn_k(x$n, NULL)
  thinned <- function(q) {
    curves <- quality_curves(q)
    curves <- curves[curves$K %in% K, ]
    # Beyond half of the points these two plunge for all but perfect maps.
    curves[curves$K > x$n / 2, c("trustworthiness", "continuity")] <- NA
    unname(split(curves, curves$embedding))
  }
  new_line <- function(name, values, color, dashes) {
    list(name = name, values = values, color = color, dashes = dashes)
  }
  count <- length(x$embeddings)
  dashes <- rep(c("none", "10 4", "10 4 1 4"), each = length(embedding_colors))
  lines <- Map(
    new_line, names(x$embeddings), thinned(x), rep_len(embedding_colors, count),
    rep_len(dashes, count)
  )
  pca <- yardstick_of(x)
  random <- data.frame(K = K, Q_NX = K / (x$n - 1))
  Filter(length, c(unname(lines), list(
    if (!is.null(pca)) {
      name <- "First two principal components"
      new_line(name, thinned(pca)[[1]], "#566170", "5 5")
    },
    new_line("A random map", random, "#8B95A1", "0.1 5")
  )))
}

#' @param steps String: SVG's description of a path.
#' @param line One of `curve_lines()`.
#' @noRd
curve_path <- function(steps, line) {
  sprintf(
    '<path stroke="%s" stroke-width="2" stroke-dasharray="%s" d="%s"/>',
    line$color, line$dashes, steps
  )
}

#' @param lines List from `curve_lines()`.
#' @param score,title Strings.
#' @param n Whole number: the number of points.
#' @noRd
curve_chart <- function(lines, score, n, title) {
  lines <- Filter(function(line) any(is.finite(line$values[[score]])), lines)
  scores <- unlist(lapply(lines, function(line) line$values[[score]]))
  y_ticks <- pretty(c(min(scores, 0.9, na.rm = TRUE), 1), 4)
  x_ticks <- 10^seq(0, log10(n - 1), by = if (n > 2e4) 2 else 1)
  x_of <- function(K) 42 + 262 * log(K) / log(n - 1)
  y_of <- function(value) 8 + 170 * (1 - value) / (1 - min(y_ticks))
  grid <- c(
    sprintf("M42 %.0fH304", y_of(y_ticks)),
    sprintf("M%.0f 8V178", x_of(x_ticks))
  )
  paths <- vapply(rev(lines), function(line) {
    values <- line$values[is.finite(line$values[[score]]), ]
    places <- sprintf("%.1f %.1f", x_of(values$K), y_of(values[[score]]))
    curve_path(paste0("M", paste(places, collapse = " ")), line)
  }, "")
  y_labels <- if (score == "Q_NX") {
    sprintf("%.0f%%", 100 * y_ticks)
  } else {
    sprintf("%.2f", y_ticks)
  }
  htmltools::tags$svg(
    role = "img", `aria-label` = paste(title, "by the number of neighbors"),
    viewBox = "0 0 324 216", as_html(c(
      sprintf('<path stroke="#E6EAEE" d="%s"/>', paste(grid, collapse = "")),
      paths,
      svg_text(36, y_of(y_ticks) + 4, y_labels, "end"),
      svg_text(x_of(x_ticks), 194, format_count(x_ticks)),
      svg_text(173, 211, "Number of neighbors")
    ))
  )
}
