# What a method's result tells about how it should be scored.

#' Of a result that holds more axes than its plot shows, take those two
#' @param x Any object: an embedding as the user gave it.
#' @inheritParams as_point_matrix
#' @noRd
plotted_axes <- function(x, label) {
  map <- embedding_coordinates(x)
  # Unless it is asked for a number, wcmdscale() keeps every axis.
  most <- if (inherits(x, "wcmdscale") && is.null(x$call$k)) 2 else 3
  if (identical(map, x) || NCOL(map) <= most) {
    return(x)
  }
  inform_embedqc(
    "components",
    "Took the first two of the {ncol(map)} axes of {label}, as its plot does."
  )
  map[, 1:2]
}

#' The metric in the data that a method's result was made with
#' @inheritParams plotted_axes
#' @param applies Flag, evaluated only if there is a record: do the data have
#'   coordinates to which a metric can apply?
#' @return `NULL` if it records none, or one of `coordinate_metrics`.
#' @noRd
recorded_metric <- function(x, label, applies = TRUE) {
  unstated <- c("", "precomputed", "unknown", "shortest", "user supplied")
  metric <- setdiff(tolower(stated_metric(x)), unstated)
  if (length(metric) == 0 || !applies) {
    return(NULL)
  }
  # metaMDS() may transform a table before it takes distances.
  from_table <- any(grepl("= comm", x[["distcall"]]))
  transformed <- from_table && !is.name(str2lang(x$data)) &&
    grepl("^(wisconsin|sqrt)[(]", x$data)
  if (all(length(metric) == 1, metric %in% coordinate_metrics, !transformed)) {
    return(metric)
  }
  distances <- if (!from_table) {
    x[["distcall"]] %||% "as.dist(distances)"
  } else if (grepl(" ", metric)) {
    "vegan::metaMDSredist(result)"
  } else {
    sprintf("vegan::vegdist(%s, %s)", x$data, quote_text(metric))
  }
  abort_embedqc(
    "metric",
    "Can't compute the distances that {label} was made from
     ({list_names(metric)}{if (transformed) ', of transformed data'}).",
    i = advice(
      "{if (grepl('veg(an|dist)', distances)) 'Attach vegan and pass' else
        'Pass'} them as the data: {.code data = {distances}}.",
      "Give a table of those distances as DATA."
    ),
    i = "To compare it with other distances, set {.arg metric}."
  )
}

#' What a result `x` calls its metric, if anything
#' @noRd
stated_metric <- function(x) {
  if (inherits(x, c("metaMDS", "monoMDS"))) {
    x$distmethod %||% x$distance
  } else if (inherits(x, "isomap")) {
    sub(" .*", "", x$method)
  } else if (inherits(x, "umap")) {
    Filter(is.character, x$config["metric"])
  } else if (inherits(x, "embedqc_repair")) {
    if (is.null(x$data$space$geodesic_k)) x$data$space$metric else "geodesic"
  } else if (rlang::is_bare_list(x)) {
    names(x[["metric"]] %||% x[["nn"]])
  }
}
