# With more scored points than this in a panel, many hide each other.
overlapping_points <- 5000

#' Plot where a map can be trusted
#'
#' Draws the first two coordinates of each embedding at equal aspect, colored by
#' a score from [point_quality()]. All maps share one color scale, on which dark
#' is bad, and the worst points are drawn on top.
#'
#' Points that were not scored are gray. An embedding with one coordinate is
#' spread out vertically, and one that was given as distances is left out. Above
#' 50,000 points in all, those that would be hidden by a worse one at nearly the
#' same spot are not drawn.
#'
#' Where points overlap, only the worst shows. So the dense regions of a large
#' map look darker than their typical point, and a few bad points can hide many
#' good ones. For a region's mean, see [point_quality()] or [group_curves()].
#'
#' @param q Any result that has per-point scores.
#' @param K Whole number among the result's `point_k`. By default the one
#'   nearest to 15. Only for scores that depend on a neighborhood size.
#' @param criterion String: a score of [point_quality()], by default the first.
#' @inherit plot_curves return
#' @family plots
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' maps <- list(PCA = prcomp(x)$x[, 1:2], Sepals = x[, 1:2])
#' plot_points(embedding_quality(x, maps), K = 5)
#' plot_points(geodesic_dissimilarity(x, maps))
#' @export
plot_points <- function(q, K = NULL, criterion = NULL) {
  q <- check_result(q)
  scores <- Filter(function(score) !is.na(score$label), point_scores(q))
  K <- check_point_k(scores, if (!is.null(K)) check_whole(K), q)
  K <- K[which.min(abs(K - 15))]
  choices <- names(scores)
  criterion <- check_choice(criterion %||% choices, choices, "criterion")
  score <- scores[[criterion]]
  table <- point_table(q, scores[criterion], K)
  maps <- drawable_maps(q)
  values <- split(as.double(table[[criterion]]), table$embedding)[names(maps)]
  high_is_best <- !score$best %in% "low"

  columns <- panel_columns(length(maps))
  crowded <- as.double(q$n) * length(maps) > 50000
  points <- do.call(rbind, Map(function(map, value, name) {
    drawn <- map_points(
      map$coordinates, q$points, value, high_is_best,
      cells = if (crowded) ceiling(450 / columns)
    )
    cbind(embedding = factor(name, names(maps)), drawn)
  }, unname(maps), values, names(maps)))
  scored <- !is.na(points$value)
  blank <- ggplot2::element_blank()

  ggplot2::ggplot(points[scored, ], ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_blank(data = square_frames(points)) +
    ggplot2::geom_point(
      data = points[!scored, ],
      colour = "gray85", shape = 16, size = dot_size(q$n, columns), stroke = 0
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$value),
      shape = 16, size = dot_size(length(q$points), columns), stroke = 0
    ) +
    ggplot2::scale_colour_viridis_c(
      name = score_title(score, K, !bar_is_below(length(maps))),
      limits = score_limits(unlist(values, use.names = FALSE)),
      breaks = function(limits) pretty(limits, n = 4),
      direction = if (high_is_best) 1 else -1, end = 0.95
    ) +
    theme_embedqc(aspect.ratio = 1) +
    facet_names("embedding", names(maps), map_titles(maps), "free") +
    place_color_bar(length(maps)) +
    ggplot2::theme(
      axis.text = blank, axis.ticks = blank, panel.grid.major = blank
    ) +
    ggplot2::labs(
      x = "First coordinate", y = "Second coordinate",
      caption = caption_of(
        "The worst points lie on top.",
        if (length(q$points) > overlapping_points) {
          "Dense regions therefore look worse than their typical point."
        },
        design_note(q),
        if (!all(scored)) "The others are gray."
      )
    )
}

#' The range of the scores, widened so that mere rounding gets no contrast
#' @param scores Numeric vector.
#' @noRd
score_limits <- function(scores) {
  least_width <- 0.05
  low <- min(scores, max(scores - least_width, 0))
  c(low, max(scores, low + least_width))
}

#' A size at which dots overlap little, but cover a cell of `map_points()`
#' @param count,columns Whole numbers: points per panel, and panels per row.
#' @noRd
dot_size <- function(count, columns) {
  max(min(65 / sqrt(count), 3.5) / columns^0.7, 0.7)
}

#' Which embeddings have coordinates?
#' @param q A result.
#' @noRd
has_map <- function(q) {
  !vapply(q$embeddings, function(e) is.null(e$coordinates), logical(1))
}

#' @param q A result.
#' @param call Environment.
#' @noRd
drawable_maps <- function(q, call = caller_env()) {
  drawable <- has_map(q)
  if (!any(drawable)) {
    abort_embedqc(
      c(
        "Can't draw a map of {list_names(names(drawable))}: distances have no
         coordinates.",
        i = "{.fn point_quality} gives each point's scores, and {.fn plot} draws
             the overall ones."
      ),
      "no_coordinates", call
    )
  }
  if (!all(drawable)) {
    inform_embedqc(
      "Leaving out {list_names(names(which(!drawable)))}: distances have no
       coordinates.",
      "no_coordinates"
    )
  }
  q$embeddings[drawable]
}

#' Panel titles that say when the picture is not the whole embedding
#' @param maps Named list: some of a result's `embeddings`.
#' @noRd
map_titles <- function(maps) {
  dims <- vapply(maps, function(map) map$space$dims, integer(1))
  notes <- ifelse(dims > 2, sprintf(" (2 of %d axes)", dims), "")
  notes[dims == 1] <- " (1 axis, jittered)"
  paste0(names(maps), notes)
}

#' One map's points in drawing order: unscored, then from best to worst
#' @param coordinates Numeric matrix of one or two columns, for all points.
#' @param scored Integer vector of rows.
#' @param scores Numeric vector, one for each of `scored`.
#' @param high_is_best Flag.
#' @param cells `NULL` to keep all points. Or the side of a grid, in each cell
#'   of which only the topmost is kept.
#' @noRd
map_points <- function(coordinates, scored, scores, high_is_best, cells) {
  x <- coordinates[, 1]
  y <- if (ncol(coordinates) > 1) {
    coordinates[, 2]
  } else {
    # Multiples of the golden ratio spread evenly without a random number.
    ((seq_along(x) * (sqrt(5) - 1) / 2) %% 1 - 0.5) * diff(range(x)) / 4
  }
  value <- replace(rep(NA_real_, length(x)), scored, scores)
  point <- order(value, decreasing = high_is_best, na.last = FALSE)
  if (!is.null(cells)) {
    side <- square_side(x, y)
    step <- function(v) as.integer((v - min(v)) / side * cells)
    cell <- step(x) * (cells + 1) + step(y)
    point <- point[!duplicated(cell[point], fromLast = TRUE)]
  }
  data.frame(point = point, x = x[point], y = y[point], value = value[point])
}

#' The side of the smallest square around some points, or 1 around a single spot
#' @param x,y Numeric vectors.
#' @noRd
square_side <- function(x, y) {
  side <- max(diff(range(x)), diff(range(y)))
  if (side > 0) side else 1
}

#' Corners that make each panel's ranges equal, and so its aspect
#'
#' `coord_fixed()` would force one range on all maps, whose units are unrelated.
#'
#' @param points Data frame with the columns `embedding`, `x` and `y`.
#' @noRd
square_frames <- function(points) {
  frames <- lapply(unname(split(points, points$embedding)), function(map) {
    reach <- c(-0.5, 0.5) * square_side(map$x, map$y)
    data.frame(
      embedding = map$embedding[[1]],
      x = mean(range(map$x)) + reach, y = mean(range(map$y)) + reach
    )
  })
  do.call(rbind, frames)
}
