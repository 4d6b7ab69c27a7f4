# What a method's result tells about how it should be scored.

#' Doubt a result that holds more axes than a plot of it shows
#' @param x Any object: an embedding as the user gave it.
#' @param label String.
#' @param call Environment.
#' @noRd
check_axes <- function(x, label, call) {
  map <- embedding_coordinates(x)
  # Unless it is asked for a number, wcmdscale() keeps every axis and plots two.
  shown <- if (inherits(x, "wcmdscale") && is.null(x$call$k)) 2 else 3
  if (identical(map, x) || NCOL(map) <= shown) {
    return(invisible())
  }
  fields <- if (is.list(x)) names(x)[vapply(x, identical, NA, map)]
  code <- c(sprintf("result$%s", fields), "embedding_coordinates(result)")[[1]]
  message <- c(
    "Choose which of the {ncol(map)} axes of {label} to score: a plot shows two,
     and the more are kept, the higher the scores tend to be.",
    i = "For the first two, pass {.code {code}[, 1:2]}."
  )
  like_pca <- inherits(x, c("prcomp", "princomp", "cca", "pcoa", "PCA")) ||
    (rlang::is_bare_list(x) && !is.null(decomposition_scores(x)))
  if (like_pca) {
    abort_embedqc(message, "components", call)
  }
  warn_embedqc(c(message, i = "All of them are scored."), "components", call)
}

#' Warn of a result that was made with another metric than the data's default
#' @param data A space, for which the user named no metric.
#' @inheritParams check_axes
#' @noRd
warn_recorded_metric <- function(x, label, data, call) {
  metric <- tolower(if (inherits(x, c("metaMDS", "monoMDS"))) {
    x$distmethod %||% x$distance
  } else if (inherits(x, "isomap")) {
    sub(" .*", "", x$method)
  } else if (inherits(x, "umap")) {
    Filter(is.character, x$config["metric"])
  } else if (rlang::is_bare_list(x)) {
    names(x[["metric"]] %||% x[["nn"]])
  })
  unstated <- c("", "precomputed", "unknown", "shortest", "user supplied")
  metric <- setdiff(metric, c(unstated, data$metric))
  if (length(metric) != 1 || data$metric == "precomputed") {
    return(invisible())
  }
  # metaMDS() may transform a table, and then its distances ("bray shortest").
  remedy <- if (any(grepl("= comm", x[["distcall"]]))) {
    plain <- sprintf("vegdist(%s, %s)", x$data, quote_text(metric))
    code <- if (grepl(" ", metric)) "metaMDSredist(result)" else plain
    paste0("data = vegan::", code)
  } else if (metric %in% coordinate_metrics) {
    paste("metric =", quote_text(metric))
  } else {
    paste("data =", x[["distcall"]] %||% "as.dist(distances)")
  }
  first <- if (grepl("veg(an|dist)", remedy)) "attach vegan and " else ""
  warn_embedqc(
    "Scoring {label} against {data$metric} distances, but it was made with
     {quote_text(metric)} ones. To use those, {first}pass {.code {remedy}}. To
     keep this comparison, set {.code metric = \"{data$metric}\"}.",
    "metric", call
  )
}
