# What scanpy built its neighbor graph from, and so its UMAP.

#' @param file An `H5File`.
#' @param keys Character vector: the keys of `obsm`.
#' @param features `NULL` if the file has no `X`, or its number of columns.
#' @return A list of a cell store's `records`, `default_record` and `recorder`.
#' @noRd
scanpy_records <- function(file, keys, features) {
  params <- read_scanpy_params(file, "neighbors")
  record <- scanpy_record(params, keys, features)
  if (!hdf5_exists(file, "uns/neighbors/params")) {
    return(list(
      records = list(), recorder = "scanpy's defaults, for want of a record",
      default_record = if (record$name == "X") list(neighbors = record)
    ))
  }
  graphs <- Filter(function(key) {
    "connectivities_key" %in% hdf5_children(file, paste0("uns/", key))
  }, setdiff(hdf5_children(file, "uns"), "neighbors"))
  if (length(graphs) > 0) {
    record$doubt <- paste0(
      "The file has other neighbor graphs too (", list_names(graphs),
      "), and scanpy does not record which one a map used."
    )
  }
  from_graph <- grep("^(X_)?(umap|diffmap|draw_graph_.*)$", keys, value = TRUE)
  records <- rlang::rep_named(from_graph, list(record))
  tsne <- find_stored("tsne", keys)
  tsne_input <- read_scanpy_params(file, "tsne")[["use_rep"]]
  if (!is.null(tsne) && !all(tsne_input %in% record$name)) {
    records[[tsne]] <- record
    records[[tsne]]$doubt <- paste0(
      "scanpy made it from ", quote_text(tsne_input), ", and the neighbor ",
      "graph from ", quote_text(record$name), "."
    )
  }
  list(
    records = records, default_record = list(neighbors = record),
    recorder = "scanpy's record"
  )
}

#' @param file An `H5File`.
#' @param step String: a key of `uns`.
#' @return A named list of the single values that tell the step's input.
#' @noRd
read_scanpy_params <- function(file, step) {
  group <- paste0("uns/", step, "/params")
  wanted <- c("use_rep", "layer", "n_pcs", "metric")
  names <- intersect(wanted, hdf5_children(file, group))
  params <- lapply(rlang::set_names(names), function(name) {
    path <- paste(group, name, sep = "/")
    # Python's None is saved as a data set without values.
    if (local_hdf5(file, path)$get_storage_size() > 0) read_hdf5(file, path)
  })
  params <- Filter(Negate(is.null), params)
  valid <- vapply(names(params), function(name) {
    value <- params[[name]]
    if (name != "n_pcs") {
      return(rlang::is_string(value))
    }
    rlang::is_scalar_integerish(value, finite = TRUE) && value >= 0
  }, NA)
  if (!all(valid)) {
    name <- paste(group, names(params)[!valid][[1]], sep = "/")
    stop_hdf5("Its entry ", quote_text(name), " is not what scanpy writes.")
  }
  params
}

#' Choose the input as `scanpy.pp.neighbors()` does
#' @param params List, from `read_scanpy_params()`.
#' @inheritParams scanpy_records
#' @return A cell store's record.
#' @noRd
scanpy_record <- function(params, keys, features) {
  count <- params[["n_pcs"]] %||% NA
  # scanpy skips the PCA for up to 50 variables.
  unreduced <- count %in% 0 || isTRUE(features > 0 && features <= 50)
  name <- params[["use_rep"]] %||% params[["layer"]] %||%
    if (unreduced) "X" else find_stored("pca", keys) %||% "X_pca"
  metric <- params[["metric"]] %||% "euclidean"
  list(
    name = name,
    dims = if (name %in% keys && isTRUE(count > 0)) seq_len(count),
    metric = switch(metric,
      l2 = "euclidean",
      l1 = ,
      cityblock = ,
      taxicab = "manhattan",
      metric
    )
  )
}
