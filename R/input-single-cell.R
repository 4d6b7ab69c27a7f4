#' Unpack a single-cell object into the plain arguments of `prepare_inputs()`
#' @param store A cell store.
#' @param own List: the user's `name`, `dims` and `metric` of the reference.
#' @inheritParams prepare_inputs
#' @return The list from `read_reference()`, with `metric`, `embeddings` (a
#'   named list) and `notes`, sentences on why that reference was chosen.
#' @noRd
unpack_store <- function(store, call, own = list(), embeddings = NULL,
                         embeddings_arg = NULL) {
  known <- rlang::names2(store$reductions)
  check_some <- function(maps) {
    if (length(maps) == 0 && !is.null(embeddings_arg)) {
      abort_embedqc(
        "There is no map to score: {.arg data} has no reduction of at most 3
         columns, other than the reference. Compute one, or give
         {.arg {embeddings_arg}}. Reductions: {list_known(known)}.",
        "no_map", call
      )
    }
    maps
  }
  maps <- if (is.null(embeddings)) {
    check_some(as.list(rlang::set_names(known[store$reductions <= 3])))
  } else {
    as_embedding_list(embeddings, embeddings_arg, call, known)
  }
  stored <- unlist(Filter(rlang::is_string, maps))
  check_known(stored, list(Reductions = known), embeddings_arg, call)
  chosen <- own
  if (is.null(own$name)) {
    chosen <- infer_reference(store, names(maps), stored, own, call)
  }
  data <- read_reference(store, chosen$name, chosen$dims, call)
  if (is.null(embeddings)) {
    # A small PCA that serves as the reference is not one of the maps.
    stored <- check_some(stored[stored != data$name & !is.null(embeddings_arg)])
    maps <- list()
  }
  maps[names(stored)] <- lapply(stored, read_stored_map, data, own, store, call)
  c(data, list(embeddings = maps, metric = chosen$metric, notes = chosen$notes))
}

#' Read a map, unless it fits another reference, as after a sketch
#' @param map String: a reduction.
#' @param data List from `read_reference()`.
#' @inheritParams unpack_store
#' @noRd
read_stored_map <- function(map, data, own, store, call) {
  values <- store$reduction(map)
  extra <- nrow(values) - nrow(data$values)
  # With the reference that the user named, more cells are simply left out.
  if (extra < 0 || (extra > 0 && is.null(own$name))) {
    fits <- function(name) nrow(store$reduction(name)) == nrow(values)
    wide <- Filter(fits, setdiff(names(which(store$reductions > 3)), map))
    calls <- vapply(wide, \(name) suggest_call(call, map, reference = name), "")
    if (length(calls) > 0) {
      abort_embedqc(
        "{list_names(map)} has {count_of(nrow(values), 'cell')}, but
         {data$label} has {format_count(nrow(data$values))}. Compare it with a
         reduction of as many cells: {.or {.code {calls}}}.",
        "row_count", call
      )
    }
  }
  values
}

#' Take the values of the reference's cells, which may be only some of all
#' @param values Vector or factor with a value for each cell of `store`.
#' @param store A cell store.
#' @param data A space.
#' @noRd
for_reference_cells <- function(values, store, data) {
  if (NROW(values) == data$n) values else values[match(data$names, store$cells)]
}

#' A single-cell object's own labels, if they can serve
#' @inheritParams for_reference_cells
#' @return `NULL`, or a list of `note`, a sentence, and any `values`.
#' @noRd
stored_classes <- function(store, data) {
  origin <- names(store$classes)
  values <- for_reference_cells(Find(length, store$classes), store, data)
  blank <- is_blank(values)
  if (length(unique(values[!blank])) < 2) {
    NULL
  } else if (any(blank)) {
    cells <- count_of(sum(blank), "cell")
    list(note = sprintf("No labels: %s had none in %s.", cells, origin))
  } else {
    list(values = values, note = paste0("Labels are from ", origin, "."))
  }
}

#' Say what is compared with what
#' @param maps Character vector: the embeddings' names.
#' @param data A space.
#' @param notes Character vector of plain sentences.
#' @noRd
inform_comparison <- function(maps, data, notes) {
  distance <- if (is.null(data$geodesic_k)) data$metric else "geodesic"
  action <- if (length(maps) > 0) paste("Comparing", list_known(maps), "with")
  headline <- "{action %||% 'Using'} {data$label}, by {distance} distance."
  inform_embedqc(c(headline, plain_bullets(notes)), "reference")
}
