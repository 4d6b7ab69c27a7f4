# A single-cell object is unpacked into the plain arguments of
# `prepare_inputs()`.

#' @param store A cell store.
#' @inheritParams prepare_inputs
#' @return The list from `read_reference()`, with `metric`, `embeddings` (a
#'   named list) and `notes`, sentences on why that reference was chosen.
#' @noRd
unpack_store <- function(store, call, embeddings = NULL, metric = NULL,
                         reference = NULL, reference_dims = NULL,
                         embeddings_arg = NULL) {
  known <- rlang::names2(store$reductions)
  by_default <- is.null(embeddings) || is.null(embeddings_arg)
  maps <- if (by_default) {
    as.list(rlang::set_names(known[store$reductions <= 3]))
  } else {
    as_embedding_list(embeddings, embeddings_arg, call, known)
  }
  check_some <- function(maps) {
    if (length(maps) == 0 && !is.null(embeddings_arg)) {
      abort_embedqc(
        "There is no map to score: {.arg data} has no reduction of at most 3
         columns, other than the reference. Compute one, or give
         {.arg {embeddings_arg}}. Reductions: {list_known(known)}.",
        "no_map", call
      )
    }
  }
  check_some(maps)
  stored <- names(Filter(rlang::is_string, maps))
  maps[stored] <- lapply(maps[stored], function(map) {
    find_stored(map, known) %||%
      abort_unknown_name(map, list(Reductions = known), embeddings_arg, call)
  })
  own <- Filter(Negate(is.null), list(dims = reference_dims, metric = metric))
  chosen <- c(list(name = reference), own)
  if (is.null(reference)) {
    chosen <- infer_reference(store, maps, own, call)
  }
  data <- read_reference(store, chosen$name, chosen$dims, call)
  if (by_default) {
    # A small PCA that serves as the reference is not one of the maps.
    maps <- maps[names(maps) != data$name & !is.null(embeddings_arg)]
    check_some(maps)
  }
  data$embeddings <- lapply(maps, function(map) {
    if (!rlang::is_string(map)) {
      return(map)
    }
    read_stored_map(map, data, reference, store, call)
  })
  c(data, list(metric = chosen$metric, notes = chosen$notes))
}

#' Read a map, unless it fits another reference, as after a sketch
#' @param map String: a reduction.
#' @param data List from `read_reference()`.
#' @inheritParams unpack_store
#' @noRd
read_stored_map <- function(map, data, reference, store, call) {
  values <- store$reduction(map)
  extra <- nrow(values) - nrow(data$values)
  # With the reference that the user named, more cells are simply left out.
  if (extra < 0 || (extra > 0 && is.null(reference))) {
    fits <- function(name) nrow(store$reduction(name)) == nrow(values)
    wide <- setdiff(names(which(store$reductions > 3)), map)
    calls <- vapply(Filter(fits, wide), function(name) {
      suggest_call(call, map, reference = name)
    }, "")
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
  classes <- store$classes()
  values <- for_reference_cells(classes$values, store, data)
  blank <- is_blank(values)
  if (length(unique(values[!blank])) < 2) {
    NULL
  } else if (any(blank)) {
    cells <- count_of(sum(blank), "cell")
    list(note = sprintf("No labels: %s had none in %s.", cells, classes$label))
  } else {
    list(values = values, note = paste0("Labels are from ", classes$label, "."))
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
