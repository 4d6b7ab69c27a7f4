#' Repair a map: the same picture, truer
#'
#' Moves the points of a finished map so that it keeps more of the data's
#' neighbors, large distances and densities, and stays recognizable. A piece
#' across an invented gap is free to go home. Both maps are then checked.
#'
#' The repair optimizes much of what the check scores, so a better score alone
#' proves little. `vignette("repair")` says what it cannot do.
#'
#' @inheritParams check_embedding
#' @param embedding One map of two columns and at least 20 points, in any form
#'   of [embedqc_inputs]. By default a single-cell object's only map.
#' @param keep Number from 0 (whatever fits the data best) to 1 (stay as near
#'   the original as possible).
#' @param labels,k As for [check_embedding()]. They serve the judgment and the
#'   picture; labels never move a point.
#' @param seed Whole number, by default 1. The same seed gives the same map.
#' @param x A repair.
#' @return A list of class `embedqc_repair`. It is a check of the two maps, so
#'   [quality_table()], [write_report()], [methods_text()] and the other readers
#'   take it. `print()` says what got better and worse, and `plot()` shows both.
#'
#'   Passed as an embedding, it stands for the repaired map. `as.matrix()` gives
#'   those coordinates, in the data's order and the original's frame, and
#'   [add_embedding()] puts them into your object.
#' @examples
#' x <- mnist_digits$pixels
#' better <- repair_embedding(x, prcomp(x, rank. = 2), threads = 2)
#' better
#' head(as.matrix(better))
#' @export
repair_embedding <- function(data, embedding = NULL, ..., keep = 0.5,
                             labels = NULL, k = NULL, within = NULL,
                             graph = NULL, metric = NULL, reference = NULL,
                             reference_dims = NULL, seed = NULL,
                             threads = NULL, progress = NULL) {
  in_range <- is.numeric(keep) && isTRUE(keep >= 0 & keep <= 1)
  check_that(keep, in_range, "a number from 0 to 1")
  seed <- check_whole(seed %||% 1, -.Machine$integer.max, arg = "seed")
  comparison <- prepare_comparison(
    data, embedding, replace(common_arguments(), "ties", "auto"),
    labels = labels, within = within, takes_within = TRUE,
    default_labels = TRUE, embeddings_arg = "embedding"
  )
  check_repairable(comparison$embeddings)
  comparison <- prepare_search(comparison, k, graph)
  each_basis(comparison, \(part) run_repair(part, as.double(keep), seed))
}

#' @param maps Named list of spaces.
#' @noRd
check_repairable <- function(maps) {
  map <- maps[[1]]
  abort_if(
    length(maps) > 1, "repair",
    "One map is repaired at a time. As {.arg embedding}, give one of
     {list_names(names(maps))}."
  )
  abort_if(
    !identical(map$dims, 2L), "repair",
    "Only a map of two columns can be repaired, but {map$label} holds
     {if (is.na(map$dims)) 'distances' else count_of(map$dims, 'column')}."
  )
  abort_if(
    all(apply(map_coordinates(map), 2, \(x) x == x[[1]])), "repair",
    "Can't repair {map$label}: all its points lie in one spot."
  )
}

#' Check a map, move its points, and check it again
#' @param comparison List from `prepare_search()`, of one map and tie rule.
#' @inheritParams repair_embedding
#' @noRd
run_repair <- function(comparison, keep, seed) {
  name <- names(comparison$embeddings)
  names <- paste0(name, c("", "_repaired"))
  if (name == "embedding") {
    names <- c("original", "repaired")
  }
  names(comparison$embeddings) <- names[[1]]
  scoring <- choose_sample(comparison, NULL, seed)
  before <- run_with_yardstick(comparison, scoring)
  facts <- map_facts(before)
  abort_if(
    is.na(facts$survey$grade), "repair",
    "Can't repair a map that can't be graded: {why_ungraded(facts)}"
  )
  layout <- repair_layout(comparison, before, keep, seed)
  map <- new_space(unname(layout), "euclidean", NULL, "the repaired map")
  comparison$embeddings <- rlang::set_names(list(map), names[[2]])
  comparison$graph <- neighbor_lists(before)
  after <- run_check(comparison, scoring)
  both <- gather_embeddings(list(before, after), names)
  both$data$source <- comparison$data$source
  both$repair <- list(keep = keep, seed = seed)
  structure(both, class = c("embedqc_repair", class(both)))
}

kind_repair <- function() {
  own <- list(maker = "repair_embedding", plot = function(q) plot_repair)
  utils::modifyList(kind_check(), own)
}

#' @rdname repair_embedding
#' @export
as.matrix.embedqc_repair <- function(x, ...) {
  map <- check_result(x)$embeddings[[2]]$coordinates
  structure(map, dimnames = list(x$names, c("x", "y")))
}
