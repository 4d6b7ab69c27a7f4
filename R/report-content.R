#' What a report is made from
#'
#' @param x A result of `check_embedding()`.
#' @param most Whole number: the most points to show.
#' @return A list of the `check`, `k`, the `labels` if groups were scored, the
#'   data's `neighbors`, the `rows` that are shown, which of all rows are
#'   `flagged`, the `colorings`, and the `maps`. Each of those has its `name`,
#'   its `index` from 0, its `dims`, every point's `scores` and `neighbors`, the
#'   rows `listed` in its table, and the shown points' `layout` and `classes`.
#' @noRd
report_content <- function(x, most = report_capacity(x)) {
  labels <- if (!is.null(x$measures$clusters)) x$labels
  scores <- point_quality(x)
  maps <- lapply(seq_along(x$embeddings), function(e) {
    own <- scores[(e - 1) * x$n + seq_len(x$n), ]
    list(
      name = names(x$embeddings)[[e]], index = e - 1L,
      dims = x$embeddings[[e]]$space$dims, scores = own,
      neighbors = neighbor_lists(x, e), listed = listed_rows(own)
    )
  })
  content <- list(
    check = x, k = x$measures$neighbors$k, labels = labels,
    neighbors = neighbor_lists(x), maps = maps,
    flagged = flagged_rows(maps),
    colorings = report_colorings(labels, reach_meaning(x))
  )
  rows <- content$rows <- shown_rows(content, most)
  content$maps <- Map(function(map, embedding) {
    map$listed <- intersect(map$listed, rows)
    map$layout <- map_layout(embedding$coordinates, rows, labels)
    map$classes <- lapply(content$colorings, function(coloring) {
      coloring$classify(map$scores)[rows]
    })
    map
  }, maps, x$embeddings)
  content
}

#' The rows for a map's table: the misplaced, or else the highest reaches
#' @param scores Data frame: one embedding's rows of `point_quality()`.
#' @noRd
listed_rows <- function(scores) {
  worst <- order(-scores$reach)
  misplaced <- worst[scores$misplaced[worst] > 0]
  if (length(misplaced) > 0) {
    utils::head(misplaced, 100)
  } else {
    utils::head(worst, 20)
  }
}

#' Places to draw, in a box whose longer side is 1 and whose y runs down
#' @param coordinates `NULL`, or a matrix of one or two columns.
#' @param rows Integer vector: the points to place.
#' @param labels `NULL` or a factor, for all points.
#' @return `NULL` or a list, as `Layout` in inst/report/data.js.
#' @noRd
map_layout <- function(coordinates, rows, labels) {
  if (is.null(coordinates)) {
    return(NULL)
  }
  # Halving first keeps the range of huge coordinates finite.
  from_zero <- function(values) values / 2 - min(values) / 2
  x <- from_zero(coordinates[rows, 1])
  y <- if (ncol(coordinates) > 1) from_zero(-coordinates[rows, 2])
  side <- max(x, y)
  if (side == 0) {
    side <- 1
  }
  x <- x / side
  y <- if (is.null(y)) {
    withr::with_seed(1, stats::runif(length(x), 0, 0.3))
  } else {
    y / side
  }
  list(
    x = x, y = y, width = max(x), height = max(y),
    anchors = label_anchors(x, y, labels[rows])
  )
}

#' For each group, largest first, the point nearest to its median place
#'
#' A name goes on a point because the middle of a torn group is empty.
#'
#' @param x,y Numeric vectors.
#' @param labels `NULL` or a factor.
#' @noRd
label_anchors <- function(x, y, labels) {
  if (is.null(labels)) {
    return(integer())
  }
  groups <- unname(split(seq_along(x), labels, drop = TRUE))
  vapply(groups[order(-lengths(groups))], function(members) {
    off <- function(values) values[members] - stats::median(values[members])
    members[[which.min(off(x)^2 + off(y)^2)]]
  }, 1L)
}
