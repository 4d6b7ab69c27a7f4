#' @export
cell_store.Seurat <- function(x, call) { # nolint: object_name_linter.
  metadata <- x[[]]
  # Results follow the reference's rows, and users store them back by position.
  in_order <- function(values) {
    rows <- order(match(rownames(values), rownames(metadata)))
    if (is.unsorted(rows)) values[rows, , drop = FALSE] else values
  }
  reductions <- lapply(x@reductions, SeuratObject::Embeddings)
  list(
    cells = rownames(metadata),
    reductions = vapply(reductions, ncol, integer(1)),
    reduction = function(name) in_order(reductions[[name]]),
    assays = SeuratObject::Assays(x),
    assay = function(name) read_seurat_assay(x[[name]], name, in_order),
    columns = names(metadata),
    column = function(name) metadata[[name]],
    classes = list(
      "the object's identities" = SeuratObject::Idents(x)[rownames(metadata)]
    ),
    records = seurat_records(x),
    recorder = "Seurat's log"
  )
}

#' Take the normalized values of an assay, or else what it has
#' @param assay An Assay or an Assay5.
#' @param name String.
#' @param in_order Function that puts a matrix's rows in the cells' order.
#' @noRd
read_seurat_assay <- function(assay, name, in_order) {
  layer <- "data"
  values <- if (inherits(assay, "StdAssay")) {
    # Looked up at run time, since SeuratObject 4 has none of these functions.
    version5 <- asNamespace("SeuratObject")
    layers <- version5$Layers(assay)
    # Seurat's own search for "data" would also find "scale.data".
    kinds <- sub("^(data|counts)\\..*", "\\1", layers)
    layer <- c(intersect(c("data", "counts"), kinds), layers)[[1]]
    if (!layer %in% layers) {
      assay <- version5$JoinLayers(assay, layers = layer, new = layer)
    }
    version5$LayerData(assay, layer = layer)
  } else {
    assay@data
  }
  label <- paste("layer", quote_text(layer), "of assay", quote_text(name))
  stored_assay(values, label, in_order)
}

#' What Seurat's log says each map was made from
#'
#' The log keeps one entry for each function and input, not for each result, and
#' many steps leave none. So an entry may describe a map that is gone.
#'
#' @param object A Seurat object.
#' @return The `records` of a cell store.
#' @noRd
seurat_records <- function(object) {
  times <- vapply(object@commands, function(x) as.double(x@time.stamp)[1], 0)
  steps <- lapply(unname(object@commands[order(times)]), function(command) {
    c(
      step = sub("^(Seurat[.:]+)?([^.]*).*", "\\2()", command@name),
      input = toString(command@params[["reduction"]]),
      output = toString(command@params[["reduction.name"]]),
      list(assay.used = command@assay.used), command@params
    )
  })
  inputs <- vapply(steps, `[[`, "", "input")
  made <- vapply(steps, `[[`, "", "output")
  latest <- !duplicated(made, fromLast = TRUE)
  records <- list()
  for (i in which(latest & inputs != "" & made %in% names(object@reductions))) {
    step <- steps[[i]]
    # `reduction` is logged with its default even when something else was used.
    used <- rlang::is_string(step[["reduction"]]) &&
      !is.null(step[["dims"]]) && is.null(step[["distance.matrix"]])
    later <- Find(function(x) may_outdate(x, step, made), steps[-seq_len(i)])
    records[[step$output]] <- list(
      name = if (used) step[["reduction"]], dims = step[["dims"]],
      metric = step[["metric"]] %||% "euclidean",
      doubt = record_doubt(object[[step$output]], step, later)
    )
  }
  records
}

#' Why a map may not be the one that the log describes, or else `NULL`
#' @param map A DimReduc.
#' @param step,later Lists: the logged function (`step`), its `input`, `output`
#'   and arguments, for the map and for what may have outdated it (or `NULL`).
#' @noRd
record_doubt <- function(map, step, later) {
  # Seurat makes a key of the map's name if it has none, or if that is taken.
  keys <- c(SeuratObject::Key(map), step$output, step$reduction.key)
  keys <- tolower(gsub("[^[:alnum:]]", "", keys))
  # Both functions mark their maps as global, which a new DimReduc is not.
  marks <- any(c("umap.method", "tsne.method") %in% names(step))
  if (!keys[[1]] %in% keys[-1] || (marks && !SeuratObject::IsGlobal(map)) ||
    any(c(step$n.components, step$dim.embed) != ncol(map))) {
    paste("It is not as", step$step, "left it, and may have been replaced.")
  } else if (!is.null(later)) {
    paste(
      later$step, "ran after this map. The log keeps only some runs, so the",
      "map or", quote_text(step[["reduction"]]), "may have been made again."
    )
  }
}

#' May a later step have replaced a map or its input, and left the map's entry?
#' @param later,step Lists: two logged functions and their arguments.
#' @param made Character vector: all reductions that the log accounts for.
#' @noRd
may_outdate <- function(later, step, made) {
  # A step such as RunPCA() makes a reduction from the assay itself.
  from_assay <- later$input == "" & later$output != "" &
    identical(later$assay.used, step$assay.used)
  # Of RunHarmony(), only its closing ProjectDim() is logged.
  overwrites <- isTRUE(later$overwrite) & later$input == step$input
  later$output == step$input | later$step == step$step | overwrites |
    (from_assay & !step$input %in% made)
}
