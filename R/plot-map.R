# What is drawn of one map: its dots, its bins, its frame and its groups' names.

# Beyond this, names hide the map.
most_group_labels <- 30

#' Where each point is drawn
#' @param coordinates Numeric matrix of one or two columns.
#' @return A list of `x` and `y`.
#' @noRd
map_positions <- function(coordinates) {
  x <- unname(coordinates[, 1])
  y <- if (ncol(coordinates) > 1) {
    unname(coordinates[, 2])
  } else {
    (scatter(length(x), (sqrt(5) - 1) / 2) - 0.5) * diff(range(x)) / 4
  }
  list(x = x, y = y)
}

#' Numbers that spread evenly from 0 to 1, without touching R's random state
#' @param count Whole number.
#' @param step Irrational number.
#' @noRd
scatter <- function(count, step) {
  (seq_len(count) * step) %% 1
}

#' Put a square grid over a map
#' @param at List from `map_positions()`.
#' @param cells Whole number: the cells along the map's longer side.
#' @return A list of the cells' `side`, and each point's `column` and `row`
#'   (from 0) and `cell`.
#' @noRd
map_grid <- function(at, cells) {
  side <- square_side(at$x, at$y) / cells
  step <- function(v) as.integer(pmin((v - min(v)) / side, cells - 1))
  column <- step(at$x)
  row <- step(at$y)
  cell <- column * as.integer(cells) + row
  list(side = side, column = column, row = row, cell = cell)
}

#' One map's points in drawing order, the unscored first
#' @param coordinates Numeric matrix of one or two columns, for all points.
#' @param scored Integer vector of rows.
#' @param scores Numeric vector, one for each of `scored`.
#' @param high_is_best Flag, to draw from best to worst. `NA` for an order that
#'   follows neither the scores nor the rows, which are often sorted by group.
#' @param cells `NULL` to keep all points. Or the side of a grid, in each cell
#'   of which only the topmost is kept.
#' @noRd
map_points <- function(coordinates, scored, scores, high_is_best, cells) {
  at <- map_positions(coordinates)
  value <- replace(rep(NA_real_, length(at$x)), scored, scores)
  point <- if (is.na(high_is_best)) {
    order(!is.na(value), scatter(length(value), sqrt(2)))
  } else {
    order(value, decreasing = high_is_best, na.last = FALSE)
  }
  if (!is.null(cells)) {
    cell <- map_grid(at, cells)$cell
    hidden <- duplicated(cell[point], fromLast = TRUE)
    # Without an order of merit, a scored point has no reason to give way.
    point <- point[!hidden | (is.na(high_is_best) & !is.na(value[point]))]
  }
  data.frame(
    point = point, x = at$x[point], y = at$y[point], value = value[point]
  )
}

#' One map's mean scores in square bins
#' @inheritParams map_points
#' @param cells Whole number: the bins along the map's longer side.
#' @return A data frame with a row for each bin that holds a point: its center
#'   `x` and `y`, its `side`, the `count` of its scores, and their mean `value`.
#' @noRd
map_bins <- function(coordinates, scored, scores, cells) {
  at <- map_positions(coordinates)
  grid <- map_grid(at, cells)
  first <- which(!duplicated(grid$cell))
  known <- !is.na(scores)
  bin <- match(grid$cell[scored[known]], grid$cell[first])
  count <- tabulate(bin, length(first))
  value <- rep(NA_real_, length(first))
  value[count > 0] <- rowsum(scores[known], bin) / count[count > 0]
  data.frame(
    x = min(at$x) + (grid$column[first] + 0.5) * grid$side,
    y = min(at$y) + (grid$row[first] + 0.5) * grid$side,
    side = grid$side, count = count, value = value
  )
}

#' A data frame for each map, bound together under the column `embedding`
#' @param maps Named list: some of a result's `embeddings`.
#' @param rows Function of a map's coordinates and its name.
#' @noRd
bind_maps <- function(maps, rows) {
  do.call(rbind, lapply(names(maps), function(name) {
    own <- rows(maps[[name]]$coordinates, name)
    cbind(embedding = factor(name, names(maps)), own)
  }))
}

#' The names of the largest groups, each on the member nearest to its middle
#' @param maps Named list: some of a result's `embeddings`.
#' @param groups Factor with a value for every point.
#' @noRd
group_label_layer <- function(maps, groups) {
  members <- split(seq_along(groups), groups)
  members <- utils::head(members[order(-lengths(members))], most_group_labels)
  labels <- bind_maps(maps, function(coordinates, name) {
    at <- map_positions(coordinates)
    # The middle of a torn or bent group can lie in another group.
    central <- vapply(members, function(rows) {
      offset <- function(v) abs(v[rows] - stats::median(v[rows]))
      rows[[which.min(offset(at$x) + offset(at$y))]]
    }, integer(1))
    data.frame(
      x = at$x[central], y = at$y[central],
      label = wrap_text(names(members), 18)
    )
  })
  ggplot2::geom_label(
    ggplot2::aes(.data$x, .data$y, label = .data$label), labels,
    inherit.aes = FALSE, size = 3 / panel_columns(length(maps))^0.3,
    fill = "white", alpha = 0.75, lineheight = 0.9,
    label.padding = ggplot2::unit(0.12, "lines")
  )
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
