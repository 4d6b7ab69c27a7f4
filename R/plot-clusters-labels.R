# The names that plot_clusters() writes on a map, and where they go.

most_cluster_labels <- 60

#' The size of the type
#' @param columns Whole number: panels per row.
#' @noRd
cluster_label_points <- function(columns) 7.5 / columns^0.3

#' @param names Character vector.
#' @param most Whole number of characters.
#' @noRd
shorten_names <- function(names, most) {
  ifelse(nchar(names) > most, paste0(substr(names, 1, most - 3), "..."), names)
}

#' Each group's name, above its findings
#' @param findings Data frame: the findings to mark.
#' @noRd
cluster_label_text <- function(findings) {
  names <- shorten_names(levels(findings$group), 36)
  notes <- findings$kind
  notes[notes == "misplaced"] <- "some misplaced"
  joined <- c(merged = "merged with", parted = "parted from")[notes]
  paired <- !is.na(joined)
  notes[paired] <- paste(joined, names[as.integer(findings$other)])[paired]
  stack <- function(...) paste(c(...), collapse = "\n")
  wrap_text(mapply(stack, names, split(notes, findings$group)), 18)
}

#' @param findings Data frame: the findings to mark.
#' @param flagged Factor: the groups that have any finding.
#' @param at List from `map_positions()`.
#' @param groups Factor: each point's group.
#' @param anchors Integer vector: a point for each group.
#' @param columns Whole number: panels per row.
#' @return A data frame of each label's `x` and `y`, its anchor's `xend` and
#'   `yend`, the `label`, and whether it is `flagged`.
#' @noRd
cluster_labels <- function(findings, flagged, at, groups, anchors, columns) {
  sizes <- tabulate(groups)
  flagged <- levels(groups) %in% flagged
  shown <- utils::head(order(!flagged, -sizes), most_cluster_labels)
  text <- cluster_label_text(findings)[shown]
  lines <- strsplit(text, "\n", fixed = TRUE)
  widest <- vapply(lines, function(own) max(nchar(own, "width"), 0), 0)
  # In a figure of 7 by 5 inches a map is 250 points wide, or several share 400.
  type_size <- cluster_label_points(columns) / min(250, 400 / columns)

  # From here on, the map fills a square of side 1 around the origin.
  side <- square_side(at$x, at$y)
  center <- c(mean(range(at$x)), mean(range(at$y)))
  x <- (at$x - center[[1]]) / side
  y <- (at$y - center[[2]]) / side
  cell <- map_grid(at, 70)$cell
  first <- !duplicated(cell)
  ink <- data.frame(
    x = x[first], y = y[first],
    share = c(rowsum(1 / sizes[as.integer(groups)], cell, reorder = FALSE))
  )
  anchors <- anchors[shown]
  boxes <- place_boxes(data.frame(
    x = x[anchors], y = y[anchors], width = type_size * (0.62 * widest + 0.7),
    height = type_size * (1.05 * lengths(lines) + 0.4)
  ), ink)
  data.frame(
    x = center[[1]] + side * boxes$x, y = center[[2]] + side * boxes$y,
    xend = at$x[anchors], yend = at$y[anchors], label = text,
    flagged = flagged[shown]
  )
}

#' Move each box in turn to a near place where it hides little
#'
#' ggrepel would do this while drawing, and use up random numbers for it.
#'
#' @param boxes Data frame of `x`, `y`, `width` and `height`, in the unit
#'   square.
#' @param ink Data frame of spots `x` and `y`, and the `share` of a group in
#'   each.
#' @noRd
place_boxes <- function(boxes, ink) {
  # A sunflower's seeds cover a disk evenly, from the middle outward.
  turns <- 0:299
  reach <- 0.36 * (turns / max(turns))^0.7
  steps <- complex(modulus = reach, argument = turns * pi * (3 - sqrt(5)))
  for (i in seq_len(nrow(boxes))) {
    box <- boxes[i, ]
    x <- box$x + Re(steps)
    y <- box$y + Im(steps)
    touches <- function(others, width = 0, height = 0) {
      abs(outer(others$x, x, `-`)) < (box$width + width) / 2 &
        abs(outer(others$y, y, `-`)) < (box$height + height) / 2
    }
    placed <- boxes[seq_len(i - 1), ]
    outside <- abs(x) + box$width / 2 > 0.56 | abs(y) + box$height / 2 > 0.56
    cost <- 5 * reach + colSums(ink$share * touches(ink)) +
      10 * (colSums(touches(placed, placed$width, placed$height)) + outside)
    boxes[i, c("x", "y")] <- c(x[[which.min(cost)]], y[[which.min(cost)]])
  }
  boxes
}

#' @param labels Data frame from `cluster_labels()`, for all maps.
#' @param columns Whole number: panels per row.
#' @noRd
cluster_label_layers <- function(labels, columns) {
  boxes <- function(rows, ...) {
    ggplot2::geom_label(
      ggplot2::aes(label = .data$label), labels[rows, ],
      size = cluster_label_points(columns) / ggplot2::.pt, fill = "white",
      alpha = 0.9, lineheight = 0.85,
      label.padding = ggplot2::unit(0.1, "lines"), ...
    )
  }
  list(
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$xend, yend = .data$yend), labels,
      colour = "gray45", linewidth = 0.2
    ),
    boxes(!labels$flagged, colour = "gray15"),
    boxes(labels$flagged, colour = "#A01800", fontface = "bold")
  )
}
