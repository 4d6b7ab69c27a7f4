# The ways to color a report's map. Each sorts the points into the few classes
# of a legend, and serves the live map and the still pictures alike.

#' @param title String. What it means is told in inst/report/legend.html.
#' @param labels,colors Character vectors, with an element for each class.
#' @param classify,classes Each point's class, from 1: a function of a list from
#'   `map_content()`, or else an integer vector that holds for all maps.
#' @param ordered Flag: are later classes drawn on top?
#' @noRd
new_coloring <- function(title, labels, classify = NULL, colors = class_colors,
                         ordered = FALSE, classes = NULL) {
  as.list(environment())
}

#' @param maps List from `map_content()`.
#' @param labels,features As in `report_content()`.
#' @param titles Named list: the scores' titles.
#' @return A named list of colorings. The first is the default.
#' @noRd
report_colorings <- function(maps, labels, features, titles) {
  by_factor <- function(title, values) {
    shown <- natural_order(levels(values))
    colors <- rep_len(group_colors, nlevels(values))[shown]
    classes <- order(shown)[values]
    new_coloring(title, levels(values)[shown], NULL, colors, FALSE, classes)
  }
  by_score <- function(name, labels, classify, ...) {
    if (!all(is.na(maps[[1]]$scores[[name]]))) {
      new_coloring(titles[[name]], labels, \(m) classify(m$scores[[name]]), ...)
    }
  }
  crowding <- c("sparsest", "sparse", "middle", "crowded", "most crowded")
  fifths <- \(radius) ceiling(5 * (rank(-radius) - 0.5) / length(radius))
  islands <- max(vapply(maps, \(map) nrow(map$islands), 0L))
  batches <- Find(length, lapply(maps, \(map) map$check$within))
  Filter(length, c(list(
    group = if (!is.null(labels)) by_factor("Group", labels),
    island = new_coloring(
      "Island", c("none", seq_len(islands)),
      \(map) pmax(map$scores$island, 0L, na.rm = TRUE) + 1L,
      c(context_colors[[1]], rep_len(group_colors, islands))
    ),
    fault = new_coloring(
      "Fault", c("none", fault_kinds),
      \(map) match(map$scores$fault, fault_kinds, nomatch = 0L) + 1L,
      c(class_colors[c(1, 5)], embedding_colors), TRUE
    ),
    batch = if (!is.null(batches)) by_factor("Batch", batches),
    novelty = by_score(
      "novelty", c("not projected", ranges_from(c(0, 1.25, 1.5, 2))),
      \(x) pmax(findInterval(x, c(0, 1.25, 1.5, 2)), 0L, na.rm = TRUE) + 1L,
      ordered = TRUE
    ),
    reach = by_score(
      "reach", ranges_from(c(0, 2, 5, 10, 25), "%"),
      \(reach) findInterval(reach, c(0, 2, 5, 10, 25) / 100), class_colors, TRUE
    ),
    misplaced = by_score(
      "misplaced", c("no", "yes"), \(is) 1L + is, class_colors[c(1, 4)], TRUE
    ),
    Q_NX = by_score(
      "Q_NX", rev(ranges_from(0:4 * 20, "%")),
      \(kept) 5L - findInterval(kept + 1e-9, 1:4 / 5)
    ),
    radius = by_score("radius", crowding, fifths),
    radius_data = by_score("radius_data", crowding, fifths)
  ), feature_colorings(features)))
}

#' As given, unless that is by the alphabet, with "type 10" before "type 2"
#' @param names Character vector.
#' @noRd
natural_order <- function(names) {
  padded <- gsub("(^|[^.0-9])([0-9]+)", "\\100000000\\2", as_utf8(names))
  sorted <- !is.unsorted(names) || !is.unsorted(order(names, method = "radix"))
  if (sorted) order(gsub("0+([0-9]{9})", "\\1", padded)) else seq_along(names)
}

#' @inheritParams report_content
#' @noRd
feature_colorings <- function(features) {
  colorings <- lapply(colnames(features), function(name) {
    values <- features[, name]
    # A few high values must not take up the whole scale.
    top <- stats::quantile(c(values[values > min(values)], max(values)), 0.99)
    breaks <- pretty(c(min(values), top), 6)
    breaks <- unique(c(breaks[[1]], breaks[breaks <= top]))
    colors <- grDevices::colorRampPalette(class_colors)(length(breaks))
    classes <- pmax(findInterval(values, breaks), 1L)
    new_coloring(name, ranges_from(breaks), NULL, colors, TRUE, classes)
  })
  stats::setNames(colorings, sprintf("feature%d", seq_along(colorings)))
}

#' Write increasing `breaks`, in a `unit`, as "0 to 2" and "2 or more"
#' @noRd
ranges_from <- function(breaks, unit = "") {
  ends <- paste0(format(breaks, trim = TRUE, drop0trailing = TRUE), unit)
  paste(ends, c(sprintf("to %s", ends[-1]), "or more"))
}
