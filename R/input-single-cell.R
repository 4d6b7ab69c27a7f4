# Seurat and SingleCellExperiment objects are unpacked into the plain arguments
# of `prepare_inputs()`. Both are read through a *cell store*, a list of:
#
# reductions  Named list of matrices, cells in rows.
# assays      Character vector of names.
# read_assay  Function of such a name: a list of `values` (features in rows)
#             and `layer` (NULL, or the layer that was read).
# metadata    Data frame with a row for each cell.
# origins     Named list: for the reductions that have a record, what they were
#             made from, as `seurat_origins()` describes.

#' @param x Any object.
#' @noRd
is_single_cell <- function(x) {
  isS4(x) && inherits(x, c("Seurat", "SingleCellExperiment"))
}

#' @param object A Seurat or SingleCellExperiment object.
#' @inheritParams prepare_inputs
#' @return A list of `data`, `metric`, `embeddings` (a named list) and `labels`
#'   as a user could have given them, and of `label`, which describes `data`,
#'   and `source`, a sentence on why it was chosen.
#' @noRd
unpack_single_cell <- function(object, embeddings, metric, reference,
                               reference_dims, labels, embeddings_arg, call) {
  store <- if (inherits(object, "Seurat")) {
    seurat_store(object)
  } else {
    experiment_store(object)
  }
  maps <- choose_maps(store, embeddings, embeddings_arg, call)
  chosen <- if (is.null(reference)) {
    infer_reference(store, maps, reference_dims, metric, call)
  } else {
    list(name = reference, dims = reference_dims, metric = metric)
  }
  data <- read_reference(store, chosen$name, chosen$dims, call)
  if (is.null(embeddings)) {
    # A small PCA that serves as the reference is not one of the maps.
    maps <- maps[names(maps) != chosen$name]
    check_some_maps(maps, store, embeddings_arg, call)
  }
  list(
    data = data$values, label = data$label, source = chosen$source,
    metric = chosen$metric,
    embeddings = lapply(maps, function(map) {
      if (rlang::is_string(map)) store$reductions[[map]] else map
    }),
    labels = read_labels(store, labels, rownames(data$values), call)
  )
}

#' @param store A cell store.
#' @param embeddings Any object: the user's argument.
#' @param arg String: the argument that held `embeddings`.
#' @param call Environment.
#' @return A named list of names of reductions and of embeddings.
#' @noRd
choose_maps <- function(store, embeddings, arg, call) {
  known <- names(store$reductions)
  if (is.null(embeddings)) {
    embeddings <- known[vapply(store$reductions, ncol, integer(1)) <= 3]
    check_some_maps(embeddings, store, arg, call)
  }
  if (is.character(embeddings) && is.null(dim(embeddings))) {
    embeddings <- as.list(embeddings)
  }
  if (is_embedding_list(embeddings)) {
    embeddings <- as.list(embeddings)
    by_name <- vapply(embeddings, rlang::is_string, NA)
    for (name in embeddings[by_name]) {
      check_known(name, list(Reductions = known), arg, call)
    }
    unnamed <- by_name & rlang::names2(embeddings) == ""
    names(embeddings)[unnamed] <- as.character(embeddings[unnamed])
  }
  as_embedding_list(embeddings, arg, call)
}

#' @param maps List or character vector: the maps found by default.
#' @inheritParams choose_maps
#' @noRd
check_some_maps <- function(maps, store, arg, call) {
  if (length(maps) == 0) {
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

#' @param name Any object.
#' @param known Named list of character vectors: the valid names, by kind.
#' @param arg String.
#' @param call Environment.
#' @noRd
check_known <- function(name, known, arg, call) {
  if (!rlang::is_string(name)) {
    abort_argument(name, "a single name", arg, call)
  }
  if (!name %in% unlist(known)) {
    choices <- paste0(names(known), ": ", lapply(known, list_known), ".")
    bullets <- sprintf("{choices[[%d]]}", seq_along(choices))
    abort_embedqc(
      c(
        "{.arg {arg}} names {list_names(name)}, which is not in {.arg data}.",
        rlang::set_names(bullets, "i")
      ),
      "unknown_name", call
    )
  }
}

#' @param names `NULL` or a character vector.
#' @noRd
list_known <- function(names) {
  if (length(names) == 0) "none" else list_names(names, 50)
}

#' @param store A cell store.
#' @param labels Any object: the user's argument.
#' @param cells `NULL` or a character vector: the reference's cells.
#' @param call Environment.
#' @noRd
read_labels <- function(store, labels, cells, call) {
  if (!rlang::is_string(labels)) {
    return(labels)
  }
  metadata <- store$metadata
  known <- list(`Metadata columns` = names(metadata))
  check_known(labels, known, "labels", call)
  if (is.null(cells) || identical(cells, rownames(metadata))) {
    return(metadata[[labels]])
  }
  # In Seurat 5 an assay or a reduction may cover only some of the cells.
  metadata[[labels]][match(cells, rownames(metadata))]
}

#' Say what is compared with what
#' @param maps Character vector: the embeddings' names.
#' @param data A space.
#' @param source `NULL`, or a sentence on why the reference was chosen.
#' @noRd
inform_comparison <- function(maps, data, source) {
  distance <- if (is.null(data$geodesic_k)) data$metric else "geodesic"
  inform_embedqc(
    c(
      "Comparing {list_known(maps)} with {data$label}, by {distance} distance.",
      i = if (!is.null(source)) "{source}"
    ),
    "reference"
  )
}

#' The cell store of a SingleCellExperiment
#' @param object A SingleCellExperiment.
#' @noRd
experiment_store <- function(object) {
  list(
    reductions = lapply(SingleCellExperiment::reducedDims(object), function(x) {
      if (inherits(x, "LinearEmbeddingMatrix")) as.matrix(x) else x
    }),
    assays = SummarizedExperiment::assayNames(object),
    read_assay = function(name) {
      list(values = SummarizedExperiment::assay(object, name))
    },
    metadata = SummarizedExperiment::colData(object),
    origins = list()
  )
}
