#' Plot the clusters of a map, and what is wrong with them
#'
#' Draws each map with its groups named and its [quality_findings()] marked, or
#' shows which groups touch in the data and in each map.
#'
#' A map's grade stands above it, with the share of points that its faults
#' concern. Faults are marked in red, and cautions in gray:
#'
#' * a dashed line crosses an invented gap, in a torn group or between two;
#' * a solid line joins the two ends of a cut;
#' * an outline encloses an overlap or a false bridge;
#' * a dotted ring shows about how wide an inflated or shrunk group would be at
#'   the scale of the typical one;
#' * a cross marks each point of a `stray`, `novel` or `misplaced` finding.
#'
#' A group has one color in all panels and in the report; colors repeat after
#' 12. Names stand where they hide nothing, above the gravest findings, and are
#' red for a group with a fault. Those and then the largest are named, as far as
#' there is room, up to 60. Names that would crowd the maps move to a legend. A
#' map near chance gets no names or marks, and of many overlaps only the gravest
#' are outlined.
#'
#' In a contact matrix, a row shows in which groups the neighbors of one group's
#' points lie. Pairs that are merged or parted are framed.
#'
#' @inheritParams group_quality
#' @param type String: `"map"` or `"contact"`.
#' @inherit plot_curves return
#' @family plots
#' @inherit quality_findings examples
#' @export
plot_clusters <- function(q, type = c("map", "contact")) {
  q <- check_clusters(q)
  type <- check_choice(type, c("map", "contact"))
  most_panels <- 9
  if (type == "contact") {
    check_room(length(q$embeddings), most_panels - 1)
    return(plot_contacts(q))
  }
  maps <- drawable_maps(q)
  check_room(length(maps), most_panels)
  q <- select_embeddings(q, names(maps))
  plot_groups(q, panel_columns(length(maps)), cautions = TRUE)
}
