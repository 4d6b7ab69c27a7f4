shepard_points <- 1000
shepard_bins <- 70

#' Plot a Shepard diagram
#'
#' Shows the distance between two points in each embedding against their
#' distance in the data, as the number of pairs in each of 70 by 70 bins. An
#' embedding that keeps distances, whatever its scale, puts all pairs on the
#' dashed line, which is the least-squares line through the origin. Pairs far
#' below it were crushed together, and pairs far above it torn apart.
#'
#' Each pair counts once in each direction. Above 1,000 points, the pairs are
#' those among 1,000 points drawn at random. Pairs at an infinite distance are
#' left out, and the caption says so. There is room for 24 embeddings.
#'
#' @inheritParams geodesic_dissimilarity
#' @param seed Whole number that fixes the sample, without touching R's random
#'   state. By default it is drawn from R's generator when needed, so
#'   [set.seed()] works too.
#' @inherit plot_curves return
#' @family plots
#' @seealso [distance_quality()] sums the diagram up in numbers.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' plot_shepard(x, list(PCA = prcomp(x)$x[, 1:2], Sepals = x[, 1:2]))
#' @export
plot_shepard <- function(data, embeddings = NULL, ..., metric = NULL,
                         embedding_metric = NULL, reference = NULL,
                         reference_dims = NULL, seed = NULL, threads = NULL,
                         progress = NULL) {
  common <- common_arguments()
  common[c("ties", "sample")] <- list("first", shepard_points)
  comparison <- prepare_comparison(data, embeddings, common)
  check_room(length(comparison$embeddings), most_maps)
  names <- names(comparison$embeddings)
  panels <- do.call(c, lapply(unname(split_references(comparison)), \(part) {
    in_data <- pair_distances(part$data, part)
    Map(function(space, name) {
      shepard_cells(in_data, pair_distances(space, part), name)
    }, part$embeddings, names(part$embeddings))
  }))
  cells <- bind_levels(names, "embedding", function(name) panels[[name]])
  count <- length(comparison$points)

  ggplot2::ggplot(cells) +
    count_cells("pairs", "Pairs") +
    ggplot2::geom_abline(
      ggplot2::aes(intercept = 0, slope = .data$slope),
      cells[!duplicated(cells$embedding), ],
      colour = accent_color, linetype = "42", linewidth = 0.6
    ) +
    ggplot2::expand_limits(x = 0, y = 0) +
    ggplot2::guides(x = ggplot2::guide_axis(check.overlap = TRUE)) +
    theme_embedqc(aspect.ratio = if (length(names) <= 3) 1) +
    facet_names("embedding", names, scales = "free_y") +
    place_color_bar(length(names)) +
    plot_labels(
      "Distance in the data", "Distance in the embedding",
      "The dashed line is best: distances kept up to scale.",
      if (count < comparison$n) {
        paste0("Pairs of a random ", share_of_points(count, comparison$n), ".")
      },
      if (sum(cells$pairs) < count * (count - 1) * length(names)) {
        "Pairs at an infinite distance are left out."
      }
    )
}

#' The distances from each chosen point to each other one
#' @param space A space.
#' @param comparison List from `prepare_comparison()`.
#' @noRd
pair_distances <- function(space, comparison) {
  points <- comparison$points
  # The engine computes whole rows, so drop the points that no distance needs.
  if (!is.na(space$dims) && !is_geodesic(space)) {
    space$values <- space$values[points, , drop = FALSE]
    space$n <- length(points)
    points <- seq_along(points)
  }
  distances <- distances_among(space, points, comparison)
  distances[-seq(1, length(distances), by = length(points) + 1)]
}

#' One embedding's filled cells, and the `slope` of its line
#' @param x,y Numeric vectors: distances in the data and in the embedding.
#' @param name String.
#' @noRd
shepard_cells <- function(x, y, name) {
  both <- cbind(x, y)[is.finite(x) & is.finite(y), , drop = FALSE]
  abort_if(
    nrow(both) == 0, "infinite",
    "No pair of points has a finite distance both in the data and in
     {list_names(name)}.",
    i = "{.fn embedding_quality} uses ranks only, and accepts {.code Inf}."
  )
  largest <- unname(apply(both, 2, max))
  width <- replace(largest, largest == 0, 1) / shepard_bins
  # In units of bins, no square can overflow.
  both <- sweep(both, 2, width, `/`)
  slope <- sum(both[, 1] * both[, 2]) / max(sum(both[, 1]^2), 1)
  cell <- pmin(floor(both), shepard_bins - 1) %*% c(1, shepard_bins)
  pairs <- matrix(tabulate(cell + 1, shepard_bins^2), shepard_bins)
  edges <- outer(0:shepard_bins, width)
  cells <- filled_cells(pairs, edges[, 1], edges[, 2])
  cbind(cells, slope = slope * width[[2]] / width[[1]])
}
