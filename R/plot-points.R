# With more scored points than this in a panel, many hide each other.
overlapping_points <- 2000

#' Plot where a map can be trusted
#'
#' Draws the first two coordinates of each embedding at equal aspect, colored by
#' a score from [point_quality()]. Up to 2,000 scored points are dots, in an
#' order that has nothing to do with their scores. More would hide each other,
#' so those that fall on one spot then become one dot, colored by their mean.
#'
#' Points that were not scored are gray, and crosses mark those that a
#' [reliability_test()] calls dubious. An embedding with one coordinate is
#' spread out vertically, and one that was given as distances is left out.
#'
#' @section Colors:
#' Dark is bad. A score's colors run from about what a random map gets to a
#' perfect score, so they mean the same in every map and every plot. `Q_NX`,
#' `reach` and `dissimilarity` are mostly near 0, and have a square-root scale.
#'
#' A radius is neither good nor bad, and has other colors. Maps have unrelated
#' units, so it is drawn as a multiple of the median in its panel.
#'
#' @param q Any result that has per-point scores, of at most 24 embeddings;
#'   [select_embeddings()] picks some.
#' @param K Whole number among the result's `point_k`. By default the one
#'   nearest to 15. Only for scores that depend on a neighborhood size.
#' @param criterion String: a score of [point_quality()], by default the first.
#' @param ... Must be empty: later arguments are given by their full names.
#' @param show String. `"typical"` gives the picture described above. `"worst"`
#'   draws dots with the worst on top, to find single bad points. Dense regions
#'   then look worse than they are.
#' @param limits Two increasing numbers: the ends of the color scale. Scores
#'   beyond them get the color of the nearer end.
#' @param groups A vector or factor with one value per point, or `TRUE` for the
#'   `labels` that the result was given. The names of the 30 largest groups are
#'   written on the maps, as far as there is room.
#' @inherit plot_curves return
#' @family plots
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' maps <- list(PCA = prcomp(x)$x[, 1:2], Sepals = x[, 1:2])
#' q <- embedding_quality(x, maps)
#' plot_points(q, K = 5, groups = iris$Species)
#' plot_points(q, 5, "trustworthiness", show = "worst", limits = c(0.9, 1))
#' @export
plot_points <- function(q, K = NULL, criterion = NULL, ...,
                        show = c("typical", "worst"), limits = NULL,
                        groups = NULL) {
  check_no_dots()
  q <- check_result(q)
  scores <- Filter(function(score) !is.na(score$title), point_scores(q))
  K <- check_point_k(scores, if (!is.null(K)) check_whole(K), q)
  K <- K[which.min(abs(K - 15))]
  choices <- names(scores)
  criterion <- check_choice(criterion %||% choices, choices, "criterion")
  score <- scores[[criterion]]
  worst <- check_choice(show, c("typical", "worst")) == "worst"
  abort_if(
    worst && is.na(score$best), "argument",
    "Can't show the worst points: {.val {criterion}} is neither good nor
     bad."
  )
  check_limits(limits, score$scale)
  groups <- if (!is.null(groups) && !isFALSE(groups)) {
    as_groups(if (!isTRUE(groups)) groups, q)
  }
  maps <- drawable_maps(q)
  check_room(length(maps), most_maps)
  columns <- panel_columns(length(maps))
  plot <- plot_values(q, maps, score, K, columns, worst, limits)
  if (is.null(groups)) {
    return(plot)
  }
  names <- bind_maps(maps, \(at, map) name_rows(at, groups, most = 30))
  plot + geom_names(names, q$n, columns) + plot_labels(
    NULL, NULL, plot$labels$caption,
    if (nlevels(groups) > 30) "At most the 30 largest groups are named."
  )
}

#' Maps in the colors of a score
#' @param maps Named list: some of the `embeddings` of the result `q`.
#' @param score One of `result_scores()`.
#' @param columns Whole number: panels per row.
#' @param worst Flag: every point, with the worst on top?
#' @inheritParams plot_points
#' @noRd
plot_values <- function(q, maps, score, K, columns, worst = FALSE,
                        limits = NULL) {
  scored <- length(q$points)
  crowded <- scored > overlapping_points
  averaged <- crowded && !worst
  read <- function(score, name) {
    own <- read_score(score, "points", score_reader(name, K))
    replace(rep(NA, q$n), q$points, own)
  }
  is_flag <- is.logical(read(score, 1))
  dots <- bind_maps(maps, function(at, map) {
    value <- as.double(read(score, map$name))
    units <- if (score$scale$relative) value[which(value > 0)]
    value <- value / if (length(units) > 0) stats::median(units) else 1
    if (averaged) {
      return(map_means(at, ceiling(300 / columns^0.7), value))
    }
    map_points(at, columns, value, if (worst) score$best != "low" else NA)
  })
  unknown <- dots[is.na(dots$value), ]
  dots <- dots[!is.na(dots$value), ]
  limits <- limits %||% score$scale$limits %||% range(0, 1, dots$value)
  dots$color <- pmin(pmax(dots$value, limits[[1]]), limits[[2]])
  title <- score_title(score, K, !length(maps) %in% 2:3)
  dubious <- result_scores(q)$dubious
  crosses <- bind_maps(maps, function(at, map) {
    rows <- if (!is.null(dubious)) which(read(dubious, map$name) == 1)
    data.frame(x = at$x[rows], y = at$y[rows])
  })
  notes <- c(
    "Where points overlap, a dot shows their mean." = averaged,
    "The worst points lie on top." = worst,
    "Dense regions therefore look worse than they are." = worst & crowded,
    "Values are multiples of their panel's median." = score$scale$relative,
    "Values beyond the color bar get the color of its end." =
      any(abs(dots$value - dots$color) > 1e-9 * diff(limits)),
    "Red crosses mark the dubious points." = nrow(crosses) > 0,
    "No point is dubious." = !is.null(dubious) & nrow(crosses) == 0,
    "Points without a score are gray." = nrow(unknown) > 0
  )

  map_plot(dots, maps, columns) +
    geom_dots(q$n, columns, data = unknown, colour = "gray85") +
    geom_dots(scored, columns, ggplot2::aes(colour = .data$color)) +
    geom_crosses(crosses, columns, colour = "red") +
    score_colors(score, title, limits, yes_no = is_flag && !averaged) +
    place_color_bar(length(maps)) +
    plot_labels(NULL, NULL, names(which(notes)), design_note(q))
}
