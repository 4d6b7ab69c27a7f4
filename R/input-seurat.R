#' The cell store of a Seurat object, of version 4 or 5
#' @param object A Seurat object.
#' @noRd
seurat_store <- function(object) {
  metadata <- object[[]]
  # Results follow the reference's rows, and users store them back by position.
  in_order <- function(names) order(match(names, rownames(metadata)))
  reductions <- as.character(SeuratObject::Reductions(object))
  list(
    reductions = lapply(rlang::set_names(reductions), function(name) {
      x <- SeuratObject::Embeddings(object[[name]])
      rows <- in_order(rownames(x))
      if (is.unsorted(rows)) x[rows, , drop = FALSE] else x
    }),
    assays = SeuratObject::Assays(object),
    read_assay = function(name) {
      assay <- read_seurat_assay(object[[name]])
      columns <- in_order(colnames(assay$values))
      if (is.unsorted(columns)) {
        assay$values <- assay$values[, columns, drop = FALSE]
      }
      assay
    },
    metadata = metadata,
    origins = seurat_origins(object)
  )
}

#' Read the normalized values of an assay, or else what it has
#' @param assay An Assay or an Assay5.
#' @return A list of `values`, features in rows, and `layer`.
#' @noRd
read_seurat_assay <- function(assay) {
  if (!inherits(assay, "StdAssay")) {
    # SeuratObject 4 calls this argument `slot`, and 5 calls it `layer`.
    arg <- if (utils::packageVersion("SeuratObject") < "5") "slot" else "layer"
    values <- rlang::exec(
      SeuratObject::GetAssayData, assay, !!!rlang::set_names("data", arg)
    )
    return(list(values = values, layer = "data"))
  }
  # Looked up at run time, since SeuratObject 4 has none of these functions.
  version5 <- function(name) getExportedValue("SeuratObject", name)
  layers <- version5("Layers")(assay)
  # Seurat's own search for "data" would also find "scale.data".
  kinds <- sub("^(data|counts)\\..*", "\\1", layers)
  layer <- c(intersect(c("data", "counts"), kinds), layers)[[1]]
  if (!layer %in% layers) {
    assay <- version5("JoinLayers")(assay, layers = layer, new = layer)
  }
  list(values = version5("LayerData")(assay, layer = layer), layer = layer)
}

#' What Seurat's log of commands says each map was made from
#' @param object A Seurat object.
#' @return A list, named by reduction, of lists of `name` (`NULL` if the map was
#'   not made from a reduction), `dims`, `metric` and `stale`: was that
#'   reduction computed again since?
#' @noRd
seurat_origins <- function(object) {
  commands <- lapply(
    SeuratObject::Command(object), SeuratObject::Command,
    object = object
  )
  times <- vapply(commands, function(x) as.double(x@time.stamp)[1], 0)
  origins <- list()
  # A later run overwrites the reduction, but not always the earlier record.
  for (command in commands[order(times)]) {
    params <- command@params
    made <- params[["reduction.name"]]
    if (!rlang::is_string(made)) {
      next
    }
    origins <- lapply(origins, function(origin) {
      origin$stale <- origin$stale || identical(origin$name, made)
      origin
    })
    if (is.null(params[["reduction"]])) {
      next
    }
    # `reduction` is logged with its default even when something else was used.
    used <- rlang::is_string(params[["reduction"]]) &&
      !is.null(params[["dims"]]) && is.null(params[["distance.matrix"]])
    origins[[made]] <- list(
      name = if (used) params[["reduction"]], dims = params[["dims"]],
      metric = params[["metric"]] %||% "euclidean", stale = FALSE
    )
  }
  origins
}
