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
#' | vegan's `rda()`, `cca()`, `capscale()`, `dbrda()` | Sites, `scaling = 1` |
#' | `ape::pcoa()` | `$vectors`, or the corrected ones |
#' | `FactoMineR::PCA()` | `$ind$coord` |
#' | `irlba::irlba()`, [svd()] | `$u` times `$d` |
#' | `fastICA::fastICA()` | `$S` |
#' | `Rtsne::Rtsne()` | `$Y` |
#' | uwot's `umap()`, `tumap()`, `lvish()` | `$embedding` |
#' | `umap::umap()` | `$layout` |
#' | A Seurat reduction, such as `object[["umap"]]` | Its cell embeddings |
#' | [repair_embedding()] | The repaired map |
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
  paths <- list(
    prcomp = "x", princomp = "scores", pcoa = "vectors.cor", pcoa = "vectors",
    PCA = c("ind", "coord"), Rtsne = "Y", umap = "layout", metaMDS = "points",
    monoMDS = "points", isomap = "points", wcmdscale = "points"
  )
  paths <- paths[names(paths) %in% class(x) & is.list(x)]
  found <- lapply(paths, function(path) Reduce(getElement, path, x))
  Find(length, found) %||% (if (inherits(x, "list")) listed_map(x)) %||% x
}

#' The coordinates in a result that has no class, or else `NULL`
#' @param x List.
#' @noRd
listed_map <- function(x) {
  # No embedding is a single number, so these settings mark a method's result.
  has_setting <- function(...) {
    any(vapply(x[c(...)], function(v) is.numeric(v) && length(v) == 1, NA))
  }
  # irlba(), svd() and fastICA() are known by their matrices.
  has <- function(...) all(vapply(x[c(...)], is.matrix, NA))
  extras <- x[names(x) != "embedding"]
  uwot_extras <- c("nn", "fgraph", "P", "sigma", "rho", "dint", "localr")
  only_extras <- length(extras) > 0 && all(names(extras) %in% uwot_extras) &&
    !any(vapply(extras, inherits, NA, c("matrix", "data.frame", "dist")))
  if (has_setting("stress", "ac")) {
    x[["points"]]
  } else if (has_setting("perplexity")) {
    x[["Y"]]
  } else if (any(has_setting("n_epochs", "alpha"), only_extras)) {
    x[["embedding"]]
  } else if (has("u", "v") && is.vector(x[["d"]], "numeric")) {
    x$u * rep(x$d[seq_len(ncol(x$u))], each = nrow(x$u))
  } else if (has("S", "A", "W") && all(dim(x$W) == ncol(x$S))) {
    x$S
  }
}

#' @export
embedding_coordinates.cca <- function(x, ...) {
  # Only this scaling keeps the distances between the sites.
  axes <- seq_len(sum(vegan::eigenvals(x) > 0))
  vegan::scores(x, choices = axes, display = "sites", scaling = "sites")
}

#' @export
embedding_coordinates.embedqc_repair <- function(x, ...) as.matrix(x)

#' @export
embedding_coordinates.DimReduc <- function(x, ...) {
  SeuratObject::Embeddings(x)
}
