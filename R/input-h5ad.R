# An .h5ad file as a cell store. The file is opened anew for each read, so that
# nothing holds it while the scores are computed.

#' @inheritParams read_if_path
#' @return As data, an object for `cell_store()`; otherwise the file's one map
#'   or its default labels.
#' @noRd
read_h5ad <- function(source, role) {
  check_reader_installed("hdf5r", source)
  file <- structure(list(source = source), class = "embedqc_h5ad")
  if (role == "data") {
    return(file)
  }
  store <- cell_store(file)
  maps <- stored_maps(store)
  abort_file_if(
    role == "embedding" && length(maps) != 1, source, kind = "no_map",
    "It must have one map, of up to 3 columns. It has {list_known(maps)}.",
    "Pass the file as {.arg data}, and name the map."
  )
  abort_file_if(
    role == "labels" && length(store$classes) == 0, source, kind = "labels",
    "It has no column {.val leiden} or {.val louvain}.",
    "Pass the file as {.arg data}, and name one of its columns:
     {list_known(store$columns)}."
  )
  taken <- if (role == "labels") names(store$classes) else list_names(maps)
  inform_embedqc("file_entry", "Took {taken} in reading {source$title}.")
  switch(role,
    embedding = store$reduction(maps),
    labels = stats::setNames(store$classes[[1]], store$cells)
  )
}

#' @export
cell_store.embedqc_h5ad <- function(x) { # nolint: object_name_linter.
  source <- x$source
  store <- list2env(with_hdf5(source, describe_h5ad))
  read <- function(entry, columns = NULL) {
    if (entry$form %in% c("csr", "csc")) {
      check_reader_installed("Matrix", source)
    }
    values <- with_hdf5(source, function(file) {
      check_h5ad_shape(entry, store$obs$rows)
      read_h5ad_matrix(file, entry, columns)
    })
    name_cells(values, store$cells)
  }
  # A reduction is read for the choice of a source, and again for the scores.
  kept <- new.env()
  store$reduction <- function(name) once(kept, name, read(store$obsm[[name]]))
  store$assay <- function(name) h5ad_assay(store$paths[[name]], source, read)
  store$column <- function(name) {
    with_hdf5(source, function(file) read_h5ad_column(file, store$obs, name))
  }
  clusters <- utils::head(intersect(c("leiden", "louvain"), store$columns), 1)
  names(clusters) <- sprintf("the column %s", quote_text(clusters))
  # A wrong key is refused without reading a million names first.
  rlang::env_bind_lazy(
    store,
    classes = lapply(clusters, store$column),
    cells = with_hdf5(source, function(file) read_h5ad_index(file, store$obs))
  )
  store
}

#' List what a file holds, without reading any matrix or column
#' @param file An `H5File`.
#' @return A list of a cell store's plain fields, the descriptions `obs` and
#'   `obsm`, and the `paths` of the assays.
#' @noRd
describe_h5ad <- function(file) {
  if (!file$path_valid("obs")) {
    stop_entry("obs", "is missing, so it is not AnnData.", kind = "file_format")
  }
  obs <- describe_h5ad_table(file, "obs")
  obsm <- describe_obsm(file)
  widths <- vapply(obsm, function(entry) {
    as.integer(min(entry$shape[[2]], .Machine$integer.max))
  }, 0L)
  layers <- hdf5_children(file, "layers")
  x <- if (file$path_valid("X")) describe_h5ad_matrix(file, "X")
  # `obsm` takes anything. Embeddings are dense, and scanpy marks them with X_.
  marked <- is_like(names(obsm), paste0("^X_|", map_methods, "|pca"))
  dense <- vapply(obsm, \(x) x$form == "dense" && !isTRUE(x$text), NA)
  tables <- vapply(obsm, \(x) x$form == "table", NA)
  embedded <- ifelse(widths > 3, dense, marked & (dense | tables))
  paths <- c(X = x$name, rlang::set_names(sprintf("layers/%s", layers), layers))
  list(
    obs = obs, columns = obs$columns, obsm = obsm, reductions = widths,
    others = names(obsm)[!embedded], paths = paths,
    assays = rlang::rep_named(names(paths), x$shape[2] %||% Inf),
    records = scanpy_records(file, names(obsm), x$shape[2])
  )
}

#' What a store's `assay()` returns for `X` or a layer
#' @param name String: its path in the file.
#' @param read Function of a matrix's description and column numbers.
#' @noRd
h5ad_assay <- function(name, source, read) {
  with_hdf5(source, function(file) {
    entry <- describe_h5ad_matrix(file, name)
    if (is.null(entry)) {
      stop_entry(name, "is not a matrix.")
    }
    var <- describe_h5ad_table(file, "var")
    check_h5ad_shape(entry, entry$shape[[1]], var$rows)
    kind <- if (name == "X") "the matrix" else "layer"
    list(
      width = var$rows, features = read_h5ad_index(file, var),
      label = paste(kind, quote_text(basename(name))),
      read = function(columns) read(entry, columns)
    )
  })
}

#' @param values A matrix of any class, or a data frame.
#' @param cells Character vector.
#' @noRd
name_cells <- function(values, cells) {
  # Unlike AnnData, a data frame cannot have repeated row names.
  if (!is.data.frame(values) || !(anyDuplicated(cells) || anyNA(cells))) {
    rownames(values) <- cells
  }
  values
}
