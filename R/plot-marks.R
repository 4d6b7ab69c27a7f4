# The layers of plot_points(): dots, or bins once dots would hide each other.

#' The marks of all maps, as dots or as bins
#' @param q A result.
#' @param maps Named list: some of its `embeddings`.
#' @param values Named list: for each map, a number for each scored point.
#' @param high_is_best As for `map_points()`.
#' @return A list of their `data`, and their `layers` as a function of
#'   `color_position()`.
#' @noRd
dot_marks <- function(q, maps, values, high_is_best) {
  columns <- panel_columns(length(maps))
  crowded <- as.double(q$n) * length(maps) > 50000
  dots <- bind_maps(maps, function(coordinates, name) {
    map_points(
      coordinates, q$points, values[[name]], high_is_best,
      cells = if (crowded) ceiling(450 / columns)
    )
  })
  list(data = dots, layers = function(position) {
    list(
      ggplot2::geom_point(
        data = dots[is.na(dots$value), ],
        colour = "gray85", shape = 16, size = dot_size(q$n, columns), stroke = 0
      ),
      ggplot2::geom_point(
        ggplot2::aes(colour = position(.data$value)),
        shape = 16, size = dot_size(length(q$points), columns), stroke = 0
      )
    )
  })
}

#' @rdname dot_marks
#' @noRd
bin_marks <- function(q, maps, values) {
  # A few points to a bin, and a few pixels.
  cells <- ceiling(min(
    1.5 * sqrt(length(q$points)), 200 / panel_columns(length(maps))^0.7
  ))
  bins <- bind_maps(maps, function(coordinates, name) {
    map_bins(coordinates, q$points, values[[name]], cells)
  })
  squares <- function(...) {
    ggplot2::aes(
      xmin = .data$x - .data$side / 2, xmax = .data$x + .data$side / 2,
      ymin = .data$y - .data$side / 2, ymax = .data$y + .data$side / 2, ...
    )
  }
  # An outline in the bin's own color hides the seams that PDF viewers draw.
  list(data = bins, layers = function(position) {
    list(
      ggplot2::geom_rect(
        squares(), bins[is.na(bins$value), ],
        fill = "gray85", colour = "gray85", linewidth = 0.1
      ),
      ggplot2::geom_rect(
        squares(fill = position(.data$value), colour = position(.data$value)),
        linewidth = 0.1
      )
    )
  })
}

#' Sentences on what the color of a spot stands for
#' @param q A result.
#' @param binned,worst,is_flag Flags.
#' @noRd
marks_note <- function(q, binned, worst, is_flag) {
  c(
    if (binned && is_flag) "Each square shows the share of its points.",
    if (binned && !is_flag) "Each square shows the mean of its points.",
    if (worst) "The worst points lie on top.",
    if (worst && length(q$points) > overlapping_points) {
      "Dense regions therefore look worse than their typical point."
    }
  )
}

#' A size at which dots overlap little, but cover a cell of `map_points()`
#' @param count,columns Whole numbers: points per panel, and panels per row.
#' @noRd
dot_size <- function(count, columns) {
  max(min(65 / sqrt(count), 3.5) / columns^0.7, 0.7)
}
