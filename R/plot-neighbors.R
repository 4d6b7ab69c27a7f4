neighbor_roles <- c(
  "True neighbor, kept", "True neighbor, lost", "False neighbor", "Chosen point"
)

#' Plot some points' true and false neighbors
#'
#' Draws each map with the chosen points and their neighbors. A true neighbor is
#' one of a point's nearest in the data. It is *kept* if it is among the nearest
#' on the map too, and else *lost*; lines lead to the lost ones. A *false*
#' neighbor is near on the map only.
#'
#' @param check A result of [check_embedding()] or [cluster_quality()].
#' @param points Row numbers, row names or a logical vector: up to 50 points.
#' @inherit plot_curves return
#' @family plots
#' @examples
#' x <- mnist_digits$pixels
#' check <- check_embedding(x, list(Isomap = embed_isomap(x)))
#' plot_neighbors(check, which.max(point_quality(check)$reach))
#' @export
plot_neighbors <- function(check, points) {
  q <- check_result(check)
  call <- current_env()
  true <- check_has(neighbor_lists(q), q, "lists of neighbors")
  check_given(points, "points", call)
  chosen <- as_row_numbers(points, q, call)
  if (length(chosen) > 50) {
    abort_embedqc(
      "{.arg points} selects {count_of(length(chosen), 'point')}; at most 50 can
       be told apart.",
      "points", call
    )
  }
  maps <- drawable_maps(q)
  columns <- panel_columns(length(maps))
  background <- bind_maps(maps, function(coordinates, name) {
    map_points(coordinates, integer(), numeric(), NA, 400 %/% columns)
  })
  marked <- bind_maps(maps, function(coordinates, name) {
    place <- list2DF(map_positions(coordinates))
    links <- neighbor_links(chosen, true, neighbor_lists(q, name))
    from <- stats::setNames(place[links$from, ], c("from_x", "from_y"))
    cbind(links, place[links$point, ], from, row.names = NULL)
  })
  role_scale <- function(aesthetic, values) {
    ggplot2::scale_discrete_manual(
      aesthetic,
      name = NULL, values = values, limits = neighbor_roles
    )
  }
  blank <- ggplot2::element_blank()

  ggplot2::ggplot(marked, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_blank(data = square_frames(background)) +
    ggplot2::geom_point(
      data = background, colour = "gray85", shape = 16, stroke = 0,
      size = dot_size(nrow(background) / length(maps), columns)
    ) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$from_x, yend = .data$from_y),
      marked[marked$role == neighbor_roles[[2]], ],
      colour = embedding_colors[[2]], linewidth = 0.25, alpha = 0.6
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$role, shape = .data$role),
      size = 2, stroke = 0.7
    ) +
    role_scale("colour", c(embedding_colors[c(1, 2, 4)], "black")) +
    role_scale("shape", c(16, 17, 4, 5)) +
    theme_embedqc(aspect.ratio = 1, legend.position = "bottom") +
    facet_names("embedding", names(maps), map_titles(maps), "free") +
    ggplot2::theme(
      axis.text = blank, axis.ticks = blank, panel.grid.major = blank
    ) +
    ggplot2::labs(
      x = "First coordinate", y = "Second coordinate",
      caption = caption_of(sprintf(
        "True neighbors are the %d nearest in the data. False ones are among the
         %1$d nearest on the map only.",
        ncol(true)
      ))
    )
}

#' A row for each chosen point and each of its neighbors, in drawing order
#' @param chosen Integer vector.
#' @param true,drawn Integer matrices from `neighbor_lists()`.
#' @noRd
neighbor_links <- function(chosen, true, drawn) {
  links <- do.call(rbind, lapply(chosen, function(from) {
    near <- true[from, ]
    shown <- drawn[from, ]
    sets <- list(
      intersect(near, shown), setdiff(near, shown), setdiff(shown, near), from
    )
    role <- factor(rep(neighbor_roles, lengths(sets)), neighbor_roles)
    data.frame(from = from, point = unlist(sets), role = role)
  }))
  links[order(links$role), ]
}
