#' Get the coordinates out of an embedding method's result
#'
#' Every function that takes data or embeddings calls this generic on them, so
#' the result of an embedding method can be passed as it is. Write a method to
#' make a class of your own work the same way.
#'
#' @details
#' These results are known:
#'
#' | Made by | Coordinates |
#' |---|---|
#' | [stats::prcomp()] | `$x` |
#' | [stats::princomp()] | `$scores` |
#' | [stats::cmdscale()], `MASS::isoMDS()`, `MASS::sammon()` | `$points` |
#' | vegan's `metaMDS()`, `monoMDS()`, `isomap()`, `wcmdscale()` | `$points` |
#' | `Rtsne::Rtsne()` | `$Y` |
#' | uwot's `umap()`, `tumap()`, `lvish()` | `$embedding` |
#' | `umap::umap()` | `$layout` |
#' | A Seurat reduction, such as `object[["umap"]]` | Its cell embeddings |
#'
#' Some of them are lists without a class. They are recognized by the settings
#' that they store beside the coordinates, so a list of embeddings remains one
#' even if you call its elements `points` and `stress`.
#'
#' @param x Any object.
#' @param ... Passed on to methods. The package itself passes nothing.
#' @return The coordinates, one point in each row, or `x` itself if it is not a
#'   known result. A method may return any matrix, data frame or `dist` that
#'   [embedqc_inputs] allows.
#' @examples
#' mds <- cmdscale(eurodist, eig = TRUE)
#' head(embedding_coordinates(mds))
#'
#' # In a package, register the method in NAMESPACE instead:
#' # S3method(embedqc::embedding_coordinates, my_map)
#' .S3method("embedding_coordinates", "my_map", function(x, ...) x$positions)
#' map <- structure(list(positions = mds$points), class = "my_map")
#' head(embedding_coordinates(map))
#' @export
embedding_coordinates <- function(x, ...) {
  UseMethod("embedding_coordinates")
}

#' @export
embedding_coordinates.default <- function(x, ...) {
  x
}

#' @export
embedding_coordinates.list <- function(x, ...) {
  # No embedding is a single number, so these settings mark a method's result.
  has_setting <- function(...) {
    any(vapply(x[c(...)], function(v) is.numeric(v) && length(v) == 1, NA))
  }
  if (has_setting("stress", "ac")) {
    x[["points"]] %||% x
  } else if (has_setting("perplexity")) {
    x[["Y"]] %||% x
  } else if (has_setting("n_epochs", "alpha") || has_uwot_extras(x)) {
    x[["embedding"]] %||% x
  } else {
    x
  }
}

#' Is this what uwot returns with `ret_nn` or `ret_extra`, but no model?
#' @param x List.
#' @noRd
has_uwot_extras <- function(x) {
  graph <- x[["fgraph"]] %||% x[["P"]]
  neighbors <- if (rlang::is_bare_list(x[["nn"]])) x[["nn"]][1][[1]]
  (is_sparse(graph) && nrow(graph) == ncol(graph)) ||
    (is.list(neighbors) && "idx" %in% names(neighbors)) ||
    (is.vector(x[["sigma"]], "double") && any(c("rho", "dint") %in% names(x)))
}

#' @export
embedding_coordinates.prcomp <- function(x, ...) {
  x[["x"]] %||% x
}

#' @export
embedding_coordinates.princomp <- function(x, ...) {
  x[["scores"]] %||% x
}

#' @export
embedding_coordinates.Rtsne <- function(x, ...) {
  x[["Y"]]
}

#' @export
embedding_coordinates.umap <- function(x, ...) {
  x[["layout"]]
}

#' @export
embedding_coordinates.metaMDS <- function(x, ...) {
  x[["points"]]
}

#' @export
embedding_coordinates.monoMDS <- embedding_coordinates.metaMDS

#' @export
embedding_coordinates.isomap <- embedding_coordinates.metaMDS

#' @export
embedding_coordinates.wcmdscale <- embedding_coordinates.metaMDS

#' @export
embedding_coordinates.DimReduc <- function(x, ...) {
  SeuratObject::Embeddings(x)
}
