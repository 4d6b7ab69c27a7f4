#' One figure of a check: the maps, the curves and the groups or densities
#' @param q A result of `check_embedding()`.
#' @noRd
plot_check <- function(q) {
  grouped <- !is.null(q$measures$clusters)
  maps <- if (any(has_map(q))) {
    drawable <- select_embeddings(q, names(drawable_maps(q)))
    list(
      if (grouped) plot_clusters(drawable) else plot_points(drawable),
      plot_points(drawable, criterion = "reach")
    )
  }
  curves <- plot_curves(yardstick_of(q, beside = TRUE), "R_NX", log_k = TRUE)
  if (length(q$embeddings) == 1) {
    curves <- curves + ggplot2::theme(
      legend.position = "bottom", legend.direction = "vertical",
      legend.margin = ggplot2::margin()
    )
  }
  halves <- lapply(list(curves, plot_radii(q)), narrow_caption)
  if (length(q$embeddings) == 1) {
    maps <- lapply(maps, narrow_caption)
  }
  panels <- c(maps, halves)
  design <- if (length(maps) == 0) {
    "AB"
  } else {
    if (length(q$embeddings) == 1) "AB\nCD" else "AA\nBB\nCD"
  }
  patchwork::wrap_plots(
    lapply(panels, function(panel) patchwork::wrap_elements(full = panel)),
    design = design
  ) + patchwork::plot_annotation(tag_levels = "A")
}

#' Wrap a caption anew, for a panel of half the figure's width
#' @param panel A ggplot.
#' @noRd
narrow_caption <- function(panel) {
  lines <- strwrap(gsub("\n", " ", panel$labels$caption), 60)
  panel + ggplot2::labs(caption = paste(lines, collapse = "\n"))
}

#' How crowded points are in each map, by how crowded they are in the data
#' @param q A result that holds the `neighbors` measure.
#' @noRd
plot_radii <- function(q) {
  bins <- min(20, ceiling(q$n / 10))
  percentile <- function(radius) {
    50 + 100 * weighted_ranks(drop(radius))(rep(1, length(radius))) / q$n
  }
  in_data <- percentile(new_reading(q, "neighbors", 1)$data$radius)
  bin <- ceiling(in_data / 100 * bins)
  lines <- by_embedding(q, function(embedding) {
    in_map <- percentile(new_reading(q, "neighbors", embedding)$radius)
    spread <- vapply(split(in_map, bin), stats::quantile, numeric(3), 1:3 / 4)
    list(
      x = vapply(split(in_data, bin), mean, 0), low = spread[1, ],
      y = spread[2, ], high = spread[3, ]
    )
  })
  ggplot2::ggplot(lines, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_abline(colour = "gray35", linetype = "13") +
    ggplot2::geom_ribbon(
      ggplot2::aes(ymin = .data$low, ymax = .data$high, fill = .data$embedding),
      alpha = 0.15, show.legend = FALSE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$embedding, shape = .data$embedding)
    ) +
    ggplot2::expand_limits(x = c(0, 100), y = c(0, 100)) +
    theme_embedqc(legend.position = if (nlevels(lines$embedding) == 1) "none") +
    embedding_scales(names(q$embeddings)) +
    ggplot2::labs(
      x = "Sparseness in the data (percentile)", y = "Sparseness in the map",
      caption = caption_of(
        "Medians and quartiles. True densities lie on the dotted line."
      )
    )
}
