# With more scored points than this in a panel, many hide each other.
overlapping_points <- 2000

#' Plot where a map can be trusted
#'
#' Draws the first two coordinates of each embedding at equal aspect, colored by
#' a score from [point_quality()]. Up to 2,000 scored points are dots, in an
#' order that has nothing to do with their scores. More would hide each other,
#' so the map is then cut into small squares, each colored by its points' mean.
#'
#' Points that were not scored are gray. An embedding with one coordinate is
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
#'   written on the maps.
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
  scores <- Filter(function(score) !is.na(score$label), point_scores(q))
  K <- check_point_k(scores, if (!is.null(K)) check_whole(K), q)
  K <- K[which.min(abs(K - 15))]
  choices <- names(scores)
  criterion <- check_choice(criterion %||% choices, choices, "criterion")
  score <- scores[[criterion]]
  worst <- check_show(show, score, criterion) == "worst"
  limits <- check_limits(limits, score$scale)
  groups <- if (!is.null(groups) && !isFALSE(groups)) {
    as_groups(if (!isTRUE(groups)) groups, q, current_env())
  }
  maps <- drawable_maps(q)
  check_embedding_count(length(maps), most_maps)

  values <- lapply(rlang::set_names(names(maps)), function(name) {
    own <- read_score(score, "points", score_reader(name, K))
    rep_len(own, length(q$points))
  })
  is_flag <- is.logical(values[[1]])
  values <- lapply(values, as_drawn, score$scale)
  binned <- !worst && length(q$points) > overlapping_points
  marks <- if (binned) {
    bin_marks(q, maps, values)
  } else {
    dot_marks(q, maps, values, if (worst) score$best != "low" else NA)
  }
  scored <- marks$data[!is.na(marks$data$value), ]
  limits <- limits %||% score$scale$limits %||%
    if (is_flag) c(0, 1) else score_limits(scored$value)
  title <- score_title(score, K, !bar_is_below(length(maps)))
  blank <- ggplot2::element_blank()

  ggplot2::ggplot(scored, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_blank(data = square_frames(marks$data)) +
    marks$layers(color_position(score$scale, limits)) +
    (if (!is.null(groups)) group_label_layer(maps, groups)) +
    score_colors(score, title, limits, yes_no = is_flag && !binned) +
    theme_embedqc(aspect.ratio = 1) +
    facet_names("embedding", names(maps), map_titles(maps), "free") +
    place_color_bar(length(maps)) +
    ggplot2::theme(
      axis.text = blank, axis.ticks = blank, panel.grid.major = blank
    ) +
    ggplot2::labs(
      x = "First coordinate", y = "Second coordinate",
      caption = caption_of(
        marks_note(q, binned, worst, is_flag),
        scale_note(score$scale, limits, scored$value),
        design_note(q),
        if (anyNA(marks$data$value)) "Points without a score are gray.",
        if (nlevels(groups) > most_group_labels) {
          paste("Only the", most_group_labels, "largest groups are named.")
        }
      )
    )
}

#' @param show Any object: the user's argument.
#' @param score One of `result_scores()`.
#' @param name String: its name.
#' @param call Environment.
#' @noRd
check_show <- function(show, score, name, call = caller_env()) {
  show <- check_choice(show, c("typical", "worst"), call = call)
  if (show == "worst" && is.na(score$best)) {
    abort_embedqc(
      "Can't show the worst points: {.val {name}} is neither good nor bad.",
      "argument", call
    )
  }
  show
}

#' Which embeddings have coordinates?
#' @param q A result.
#' @noRd
has_map <- function(q) {
  !vapply(q$embeddings, function(e) is.null(e$coordinates), logical(1))
}

#' @param q A result.
#' @param call Environment.
#' @noRd
drawable_maps <- function(q, call = caller_env()) {
  drawable <- has_map(q)
  if (!any(drawable)) {
    abort_embedqc(
      c(
        "Can't draw a map of {list_names(names(drawable))}: distances have no
         coordinates.",
        i = "{.fn point_quality} gives each point's scores, and {.fn plot} draws
             the overall ones."
      ),
      "no_coordinates", call
    )
  }
  if (!all(drawable)) {
    inform_embedqc(
      "Leaving out {list_names(names(which(!drawable)))}: distances have no
       coordinates.",
      "no_coordinates"
    )
  }
  q$embeddings[drawable]
}

#' Panel titles that say when the picture is not the whole embedding
#' @param maps Named list: some of a result's `embeddings`.
#' @noRd
map_titles <- function(maps) {
  dims <- vapply(maps, function(map) map$space$dims, integer(1))
  notes <- ifelse(dims > 2, sprintf(" (2 of %d axes)", dims), "")
  notes[dims == 1] <- " (1 axis, jittered)"
  paste0(names(maps), notes)
}
