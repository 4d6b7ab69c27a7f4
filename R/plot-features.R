#' @export
autoplot.embedqc_features <- function(object, ...) {
  check_plot_options(function(object) NULL, rlang::names2(list(...)))
  object$embedding <- droplevels(object$embedding)
  check_room(nlevels(object$embedding), most_maps)
  colors <- c("gray65", embedding_colors[c(1, 5, 2)])
  # The features that changed most are named first.
  change <- abs(object$pattern - object$pattern_data)
  spots <- object[order(-change, na.last = NA), ]
  named <- nrow(spots) <= 20 | spots$verdict %in% feature_verdicts[3:4]
  named <- named & stats::ave(named + 0, spots$embedding, FUN = cumsum) <= 20
  spots$label <- ifelse(named, shorten_names(spots$feature, 20), NA)
  spots$red <- logical(nrow(spots))
  slopes <- feature_limits$kept^c(-1, 1)
  ggplot2::ggplot(object, ggplot2::aes(.data$pattern_data, .data$pattern)) +
    ggplot2::geom_abline(colour = "gray50") +
    ggplot2::geom_abline(slope = slopes, colour = "gray50", linetype = "22") +
    geom_markers(by = "verdict", size = 1.3, na.rm = TRUE) +
    geom_names(spots, 1000, panel_columns(nlevels(object$embedding))) +
    ggplot2::scale_colour_manual(
      values = stats::setNames(colors, feature_verdicts)
    ) +
    ggplot2::expand_limits(x = 0:1, y = c(-0.05, 1)) +
    theme_embedqc(aspect.ratio = 1, legend.position = "bottom") +
    facet_names("embedding", levels(object$embedding)) +
    ggplot2::labs(
      x = "Pattern in the data (Moran's I)", y = "Pattern on the map",
      colour = NULL, shape = NULL,
      caption = "Between the dashed lines, a map keeps a pattern's strength."
    )
}

#' @export
plot.embedqc_features <- function(x, ...) plot.embedqc_result(x, ...)
