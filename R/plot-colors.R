# The colors of a per-point score. `scale` is the list from its `new_scale()`.

#' @param limits Any object: the user's argument.
#' @noRd
check_limits <- function(limits, scale) {
  is_pair <- is.numeric(limits) && length(limits) == 2 && all(is.finite(limits))
  needed <- if (!is_pair || limits[[1]] >= limits[[2]]) {
    "two finite numbers, the smaller one first"
  } else {
    switch(scale$transform,
      sqrt = if (limits[[1]] < 0) "at least 0 on a square-root scale",
      log = if (limits[[1]] <= 0) "above 0 on a logarithmic scale"
    )
  }
  wrong <- !is.null(limits) && !is.null(needed)
  abort_if(wrong, "argument", "{.arg limits} must be {needed}.")
}

#' @param score One of `result_scores()`.
#' @param title String or call.
#' @param limits Increasing numeric vector of length 2.
#' @param yes_no Flag: are the values `FALSE` and `TRUE`?
#' @noRd
score_colors <- function(score, title, limits, yes_no) {
  breaks <- switch(if (yes_no) "flag" else score$scale$transform,
    flag = 0:1,
    identity = pretty(limits, n = 4),
    sqrt = {
      inner <- (sqrt(limits[[1]]) + diff(sqrt(limits)) * 1:2 / 3)^2
      sort(c(limits, signif(inner, 1 + (limits[[1]] > 0))))
    },
    log = grDevices::axisTicks(log10(limits), TRUE)
  )
  legend <- ggplot2::guide_legend(override.aes = list(size = 3))
  ggplot2::scale_colour_viridis_c(
    name = title, trans = score$scale$transform, limits = limits,
    breaks = breaks, guide = if (yes_no) legend else "colourbar",
    labels = if (yes_no) c("No", "Yes") else format_number(breaks),
    option = if (is.na(score$best)) "plasma" else "viridis",
    direction = if (score$best %in% "low") -1 else 1, end = 0.95
  )
}
