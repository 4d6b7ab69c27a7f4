# Which reductions of a single-cell object are maps, and which could be the
# source of one. Names are all that these objects tell of that.
map_methods <- paste0(
  "(?i)umap|t.?sne|densmap|phate|pacmap|trimap|draw_graph|diff(usion)?.?map|",
  "(^|[._])(mde|fa2?|fle|fdl|dm|dc)($|[._0-9])"
)
not_embeddings <- "(?i)spatial|velocity|covariate|_covs|hash|(^|[._])hto"
pca_name <- "(?i)^(X_)?pca$"
# Up to so many features are often embedded without a PCA, as scanpy does.
most_panel_features <- 50

#' @return The names of the reductions that are scored unless others are named.
#' @noRd
stored_maps <- function(store) {
  small <- rlang::names2(store$reductions)[store$reductions <= 3]
  setdiff(small[!is_like(small, not_embeddings)], store$others)
}

#' @param asked List, as for `open_inputs()`.
#' @return A named list of the names of reductions.
#' @noRd
default_maps <- function(store, asked) {
  known <- rlang::names2(store$reductions)
  # A small PCA that serves as a reference is not one of the maps.
  sources <- asked$source$name %||% c(
    source_candidates(store),
    unlist(lapply(store$records, lapply, `[[`, "name"))
  )
  sources <- lapply(Filter(rlang::is_string, sources), find_stored, known)
  maps <- setdiff(stored_maps(store), sources)
  skipped <- setdiff(known[store$reductions <= 3], c(maps, sources))
  abort_if(
    length(maps) == 0 && !is.null(asked$arg), "no_map",
    "There is no map to score: {.arg data} has no embedding of at most 3
     columns, other than the reference. Compute one, or give
     {.arg {asked$arg}}. Reductions: {list_known(known)}."
  )
  inform_if(
    length(skipped) > 0 && !is.null(asked$arg), "skipped",
    "Did not score {list_names(skipped)}: {cli::qty(length(skipped))}{?it
     does/they do} not look like {?a map/maps} of the data."
  )
  as.list(rlang::set_names(maps))
}

#' What a map without a record may have been made from
#'
#' Other maps never count, of any width: a map fits them better than its source.
#' @noRd
source_candidates <- function(store) {
  names <- rlang::names2(store$reductions)
  open <- !is_like(names, paste0(map_methods, "|", not_embeddings)) &
    !names %in% c(store$others, names(store$records))
  wide <- c(
    names[open & store$reductions > 3],
    names(store$assays)[store$assays %in% 4:most_panel_features]
  )
  if (length(wide) > 0) wide else names[open & is_like(names, pca_name)]
}

#' Take the values of the reference's cells, which may be only some of all
#' @param values Vector or factor with a value for each cell of `store`.
#' @param data A space.
#' @noRd
for_reference_cells <- function(values, store, data) {
  if (NROW(values) == data$n) values else values[match(data$names, store$cells)]
}

#' A single-cell object's own labels, if they can serve
#' @inheritParams for_reference_cells
#' @return `NULL`, or a vector or factor.
#' @noRd
stored_classes <- function(store, data) {
  origin <- names(store$classes)
  values <- for_reference_cells(Find(length, store$classes), store, data)
  blank <- is_blank(values)
  if (length(unique(values[!blank])) < 2) {
    return(NULL)
  } else if (any(blank)) {
    inform_embedqc(
      "labels",
      "Used no labels: {count_of(sum(blank), 'cell')} had none in {origin}."
    )
    return(NULL)
  }
  inform_embedqc("labels", "Took the labels from {origin}.")
  rlang::set_names(values, data$names)
}
