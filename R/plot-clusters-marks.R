# What plot_clusters() draws on one map.

# For one panel; smaller panels get their share.
most_marked_findings <- 10

# Paul Tol's light and muted colors, on which black marks stand out.
cluster_colors <- c(
  "#77AADD", "#EE8866", "#44BB99", "#DDCC77", "#CC99CC", "#99DDFF", "#AAAA00",
  "#FFAABB"
)

#' @param q A result that has cluster scores.
#' @param name String: an embedding that has coordinates.
#' @param findings Data frame: its rows of `quality_findings()`.
#' @param columns Whole number: panels per row.
#' @return A list of the data frames `dots`, `lines`, `rings` and `labels`, each
#'   beginning with `x` and `y`, and `notes` for the caption.
#' @noRd
cluster_marks <- function(q, name, findings, columns) {
  x <- new_reading(q, "clusters", name)
  at <- map_positions(q$embeddings[[name]]$coordinates)
  members <- unname(split(seq_len(q$n), q$labels))
  anchors <- vapply(members, group_anchor, 1L, at, x$piece)
  findings <- findings[!is.na(findings$group), ]
  marked <- utils::head(findings, most_marked_findings %/% columns)

  point <- order(x$misplaced, scatter(q$n, sqrt(2)))
  if (q$n * columns^2 > 50000) {
    cell <- map_grid(at, ceiling(450 / columns))$cell
    point <- point[!duplicated(cell[point], fromLast = TRUE)]
  }
  colors <- distinct_colors(at$x[anchors], at$y[anchors])
  list(
    dots = data.frame(
      x = at$x[point], y = at$y[point],
      color = colors[as.integer(q$labels)[point]],
      misplaced = x$misplaced[point]
    ),
    lines = finding_lines(marked, at, members, anchors, x),
    rings = finding_rings(marked, at, members),
    labels = cluster_labels(
      marked, findings$group, at, q$labels, anchors, columns
    ),
    notes = c(
      if (nrow(marked) < nrow(findings)) {
        "Red names have findings, of which only the gravest are marked."
      },
      if (length(members) > most_cluster_labels) {
        paste("Only", most_cluster_labels, "clusters are named.")
      }
    )
  )
}

#' The point nearest to the middle of some points' largest piece
#' @param rows Integer vector.
#' @param at List from `map_positions()`.
#' @param piece Integer vector: each point's piece, or 0.
#' @noRd
group_anchor <- function(rows, at, piece) {
  if (any(piece[rows] > 0)) {
    rows <- rows[piece[rows] == which.max(tabulate(piece[rows]))]
  }
  offset <- function(v) abs(v[rows] - stats::median(v[rows]))
  rows[[which.min(offset(at$x) + offset(at$y))]]
}

#' For each place in turn, the color whose nearest use is farthest away
#' @param x,y Numeric vectors.
#' @noRd
distinct_colors <- function(x, y) {
  used <- integer()
  for (i in seq_along(x)) {
    earlier <- seq_len(i - 1)
    near <- order(abs(x[earlier] - x[[i]]) + abs(y[earlier] - y[[i]]))
    first_use <- match(seq_along(cluster_colors), used[near], nomatch = i)
    used[[i]] <- which.max(first_use)
  }
  cluster_colors[used]
}

#' @param findings Data frame: the findings to mark.
#' @param at List from `map_positions()`.
#' @param members List with each group's rows.
#' @param anchors Integer vector: a point for each group.
#' @param x A reading of the `clusters` measure.
#' @noRd
finding_lines <- function(findings, at, members, anchors, x) {
  torn <- as.integer(findings$group[findings$kind == "torn"])
  ends <- lapply(members[torn], function(rows) {
    rows <- rows[x$piece[rows] > 0]
    # Pieces are numbered within batches: take the batch that has the most.
    batch <- x$q$within[rows]
    if (!is.null(batch)) {
      rows <- rows[batch == batch[[which.max(x$piece[rows])]]]
    }
    vapply(unname(split(rows, x$piece[rows])), group_anchor, 1L, at, x$piece)
  })
  parted <- findings[findings$kind == "parted", ]
  from <- unlist(lapply(ends, function(points) points[-1]))
  to <- unlist(lapply(ends, function(points) utils::head(points, -1)))
  type <- rep(c("dashed", "solid"), c(length(from), nrow(parted)))
  from <- c(from, anchors[as.integer(parted$group)])
  to <- c(to, anchors[as.integer(parted$other)])
  data.frame(
    x = at$x[from], y = at$y[from], xend = at$x[to], yend = at$y[to],
    type = type
  )
}

#' @inheritParams finding_lines
#' @noRd
finding_rings <- function(findings, at, members) {
  findings <- findings[findings$kind %in% c("inflated", "shrunk"), ]
  circles <- vapply(members[as.integer(findings$group)], function(rows) {
    center <- c(stats::median(at$x[rows]), stats::median(at$y[rows]))
    offsets <- complex(
      real = at$x[rows] - center[[1]], imaginary = at$y[rows] - center[[2]]
    )
    # Nine tenths of a round cloud lie within 1.82 times its median distance,
    # which strays do not move.
    c(center, 1.82 * stats::median(Mod(offsets)))
  }, numeric(3))
  angle <- seq(0, 2 * pi, length.out = 61)
  ring <- rep(seq_len(nrow(findings)), each = length(angle))
  radius <- (circles[3, ] / findings$value)[ring]
  x <- circles[1, ring] + radius * cos(angle)
  y <- circles[2, ring] + radius * sin(angle)
  # A large ring is cut off, or the map would shrink to make room for it.
  beyond <- pmax(abs(x - mean(range(at$x))), abs(y - mean(range(at$y)))) >
    0.6 * square_side(at$x, at$y)
  data.frame(x, y, group = ring + cumsum(beyond))[!beyond, ]
}
