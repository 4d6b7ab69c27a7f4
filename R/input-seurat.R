#' @export
cell_store.Seurat <- function(x, call) {
  metadata <- x[[]]
  # Results follow the reference's rows, and users store them back by position.
  in_order <- function(names) order(match(names, rownames(metadata)))
  reductions <- lapply(x@reductions, SeuratObject::Embeddings)
  list(
    cells = rownames(metadata),
    reductions = vapply(reductions, ncol, integer(1)),
    reduction = function(name) {
      values <- reductions[[name]]
      rows <- in_order(rownames(values))
      if (is.unsorted(rows)) values[rows, , drop = FALSE] else values
    },
    assays = SeuratObject::Assays(x),
    assay = function(name) {
      assay <- read_seurat_assay(x[[name]])
      label <- paste(
        "layer", quote_text(assay$layer), "of assay", quote_text(name)
      )
      stored_assay(assay$values, label, in_order(colnames(assay$values)))
    },
    columns = names(metadata),
    column = function(name) metadata[[name]],
    classes = function() {
      identities <- SeuratObject::Idents(x)[rownames(metadata)]
      list(values = unname(identities), label = "the object's identities")
    },
    records = seurat_records(x),
    recorder = "Seurat's record"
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
#' @return The `records` of a cell store.
#' @noRd
seurat_records <- function(object) {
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
      if (identical(origin$name, made)) {
        origin$doubt <- paste(
          "Reduction", quote_text(made), "was computed again after the map."
        )
      }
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
      metric = params[["metric"]] %||% "euclidean"
    )
  }
  origins
}
