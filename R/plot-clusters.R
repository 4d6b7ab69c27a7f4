#' Plot the clusters of a map, and what is wrong with them
#'
#' Draws each map with its groups named and its [quality_findings()] marked, or
#' shows which groups touch in the data and in each map.
#'
#' On a map, a group that has findings is named in red. They are written under
#' its name, and:
#'
#' * a dashed line joins the pieces of a torn group;
#' * a solid line joins two groups that are parted;
#' * a dotted ring shows about how large an inflated or shrunk group would be at
#'   the scale of the typical one;
#' * a cross marks each misplaced point.
#'
#' Findings on the whole map are written above it. Colors only tell nearby
#' groups apart, and repeat. Up to 60 groups are named: those with findings, and
#' then the largest. Only the 10 gravest findings are marked, or fewer in small
#' panels, and the caption says if there are more.
#'
#' In a contact matrix, a row shows in which groups the neighbors of one group's
#' points lie. Pairs that are merged or parted are framed.
#'
#' @inheritParams group_quality
#' @param type String: `"map"` or `"contact"`.
#' @inherit plot_curves return
#' @family plots
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' map <- prcomp(x)$x[, 1:2]
#' map[1:25, 2] <- map[1:25, 2] + 3
#' cl <- cluster_quality(x, list(Torn = map), labels = iris$Species)
#' plot_clusters(cl)
#' plot_clusters(cl, type = "contact")
#' @export
plot_clusters <- function(q, type = c("map", "contact")) {
  q <- check_clusters(q)
  type <- check_choice(type, c("map", "contact"))
  if (type == "contact") {
    check_embedding_count(length(q$embeddings), most_cluster_panels - 1)
    return(plot_contacts(q))
  }
  maps <- drawable_maps(q)
  check_embedding_count(length(maps), most_cluster_panels)
  findings <- quality_findings(q)
  findings <- split(findings, findings$embedding)[names(maps)]
  columns <- panel_columns(length(maps))
  marks <- Map(
    function(name, own) cluster_marks(q, name, own, columns),
    names(maps), findings
  )
  layer <- function(part) {
    parts <- unname(lapply(marks, `[[`, part))
    embedding <- rep(factor(names(maps), names(maps)), vapply(parts, nrow, 1L))
    cbind(embedding, do.call(rbind, parts))
  }
  dots <- layer("dots")
  lines <- layer("lines")
  rings <- layer("rings")
  labels <- layer("labels")
  size <- dot_size(q$n, columns)
  blank <- ggplot2::element_blank()
  framed <- rbind(dots[1:3], rings[1:3], labels[1:3])

  ggplot2::ggplot(dots, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_blank(data = square_frames(framed)) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$color),
      shape = 16, size = size, stroke = 0
    ) +
    ggplot2::geom_point(
      data = dots[dots$misplaced, ],
      shape = 4, size = min(size + 0.4, 2), stroke = 0.35
    ) +
    ggplot2::geom_path(
      ggplot2::aes(group = .data$group), rings,
      linetype = "12", linewidth = 0.5
    ) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$xend, yend = .data$yend, linetype = .data$type),
      lines,
      linewidth = 0.5
    ) +
    cluster_label_layers(labels, columns) +
    ggplot2::scale_colour_identity() +
    ggplot2::scale_linetype_identity() +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.07)) +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(0.07)) +
    theme_embedqc(aspect.ratio = 1) +
    facet_names(
      "embedding", names(maps), cluster_titles(maps, findings), "free"
    ) +
    ggplot2::theme(
      axis.text = blank, axis.ticks = blank, panel.grid.major = blank
    ) +
    ggplot2::labs(
      x = "First coordinate", y = "Second coordinate",
      caption = caption_of(
        if (any(lines$type == "dashed")) "Dashed lines join a torn cluster.",
        if (any(lines$type == "solid")) "Solid lines join parted clusters.",
        if (nrow(rings) > 0) "Rings show the size that the data suggest.",
        if (any(dots$misplaced)) "Crosses are misplaced points.",
        unique(unlist(lapply(marks, `[[`, "notes")))
      )
    )
}

most_cluster_panels <- 9

#' Panel titles, with the findings that concern the whole map
#' @param maps Named list: some of a result's `embeddings`.
#' @param findings List with each map's rows of `quality_findings()`.
#' @noRd
cluster_titles <- function(maps, findings) {
  notes <- vapply(findings, function(own) {
    kinds <- paste(intersect(c("layout", "density"), own$kind), collapse = ", ")
    if (nzchar(kinds)) paste0("\nunreliable: ", kinds) else ""
  }, "")
  paste0(map_titles(maps), notes)
}
