# A single-cell object is unpacked into the plain arguments of
# `prepare_inputs()`.

#' @param store A cell store.
#' @inheritParams prepare_inputs
#' @return A list of `data`, `metric` and `embeddings` (a named list) as a user
#'   could have given them; `label` and `reference`, which describe `data` at
#'   length and in short; and `notes`, sentences on why it was chosen.
#' @noRd
unpack_store <- function(store, embeddings, metric, reference, reference_dims,
                         embeddings_arg, call) {
  by_default <- is.null(embeddings) || is.null(embeddings_arg)
  maps <- if (by_default) {
    small <- rlang::names2(store$reductions)[store$reductions <= 3]
    as.list(rlang::set_names(small))
  } else {
    choose_maps(store, embeddings, embeddings_arg, call)
  }
  check_some_maps(maps, store, embeddings_arg, call)
  chosen <- if (is.null(reference)) {
    infer_reference(store, maps, reference_dims, metric, call)
  } else {
    list(name = reference, dims = reference_dims, metric = metric)
  }
  data <- read_reference(store, chosen$name, chosen$dims, call)
  if (by_default) {
    # A small PCA that serves as the reference is not one of the maps.
    maps <- maps[names(maps) != data$name & !is.null(embeddings_arg)]
    check_some_maps(maps, store, embeddings_arg, call)
  }
  embeddings <- lapply(maps, function(map) {
    if (rlang::is_string(map)) store$reduction(map) else map
  })
  for (name in names(Filter(rlang::is_string, maps))) {
    cells <- nrow(embeddings[[name]])
    # With the reference that the user named, more cells are simply left out.
    if (cells < nrow(data$values) || is.null(reference)) {
      check_same_cells(maps[[name]], cells, data, store, call)
    }
  }
  if (length(chosen$doubts) > 0) {
    warn_embedqc(
      c(
        "The reference, {data$label}, may not be what each map was made from.",
        plain_bullets(chosen$doubts, "x"),
        i = "Set {.arg reference}, {.arg reference_dims} and {.arg metric} to
             what you used. If the input has changed, make the map again."
      ),
      "stale_record", call
    )
  }
  list(
    data = data$values, label = data$label, reference = data$short,
    notes = chosen$notes, metric = chosen$metric, embeddings = embeddings
  )
}

#' The space of a single-cell object, for a function that has no `reference`
#' @inheritParams as_space
#' @noRd
default_reference_space <- function(x, metric, metric_arg, call) {
  given <- unpack_store(cell_store(x, call), NULL, NULL, NULL, NULL, NULL, call)
  space <- as_space(given$data, metric, call, given$label, metric_arg)
  inform_comparison(NULL, space, NULL)
  space
}

#' Name the reduction that fits a map, after a sketch or its projection
#' @param map String: a reduction.
#' @param cells Whole number: its rows.
#' @param data List from `read_reference()`.
#' @param store A cell store.
#' @param call Environment.
#' @noRd
check_same_cells <- function(map, cells, data, store, call) {
  fitting <- if (cells != nrow(data$values)) {
    wide <- setdiff(names(which(store$reductions > 3)), map)
    Filter(function(name) nrow(store$reduction(name)) == cells, wide)
  }
  if (length(fitting) > 0) {
    calls <- vapply(fitting, function(name) {
      suggest_call(call, map, reference = name)
    }, "")
    abort_embedqc(
      c(
        "{list_names(map)} has {count_of(cells, 'cell')}, but {data$label} has
         {format_count(nrow(data$values))}.",
        i = "Compare it with a reduction of as many cells:",
        plain_bullets(calls, " ")
      ),
      "row_count", call
    )
  }
}

#' @param store A cell store.
#' @param embeddings Any object: the user's argument.
#' @param arg String: the argument that held `embeddings`.
#' @param call Environment.
#' @return A named list of names of reductions and of other embeddings.
#' @noRd
choose_maps <- function(store, embeddings, arg, call) {
  known <- names(store$reductions)
  lapply(as_embedding_list(embeddings, arg, call, known), function(map) {
    if (!rlang::is_string(map)) {
      return(map)
    }
    find_stored(map, known) %||%
      abort_unknown_name(map, list(Reductions = known), arg, call)
  })
}

#' @param maps List.
#' @param store A cell store.
#' @param arg String, or `NULL` if no map is needed.
#' @param call Environment.
#' @noRd
check_some_maps <- function(maps, store, arg, call) {
  if (length(maps) == 0 && !is.null(arg)) {
    abort_embedqc(
      c(
        "There is no map to score: {.arg data} has no reduction of at most 3
         columns, other than the reference.",
        i = "Compute one, or give {.arg {arg}}.",
        i = "Reductions: {list_known(names(store$reductions))}."
      ),
      "no_map", call
    )
  }
}

#' Take the values of the reference's cells, which may be only some of all
#' @param values Vector or factor with a value for each cell of `store`.
#' @param store A cell store.
#' @param data A space.
#' @noRd
for_reference_cells <- function(values, store, data) {
  if (NROW(values) == data$n) {
    return(values)
  }
  values[match(data$names, store$cells)]
}

#' A single-cell object's own labels, if they can serve
#' @param store A cell store.
#' @param data A space.
#' @return A list of `values` and `note`, a sentence. Either may be `NULL`.
#' @noRd
stored_classes <- function(store, data) {
  classes <- store$classes()
  if (is.null(classes$values)) {
    return(list())
  }
  values <- for_reference_cells(classes$values, store, data)
  missing <- sum(is_blank(values))
  if (length(unique(values[!is_blank(values)])) < 2) {
    list()
  } else if (missing > 0) {
    list(note = paste0(
      "No labels are used: ", count_of(missing, "cell"), " had none in ",
      classes$label, "."
    ))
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
  inform_embedqc(
    c(
      "{action %||% 'Using'} {data$label}, by {distance} distance.",
      plain_bullets(notes)
    ),
    "reference"
  )
}
