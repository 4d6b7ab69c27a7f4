# Every kind of single-cell object is read through a *cell store*, so a new kind
# needs only a method of `cell_store()`. A store lists what the object holds,
# and reads nothing large until one of its functions is called:
#
# cells       NULL, or the names of all cells.
# reductions  Named integer vector: the number of columns of each reduction.
#             Users may leave out or add the prefix "X_" of these names.
# reduction   Function of such a name: a matrix or table, cells in rows.
# assays      Character vector: the names of the matrices of features.
# assay       Function of such a name: a list of `width` (the number of
#             features), `features` (their names, or NULL), `label` (such as
#             'assay "counts"') and `read`, a function of feature numbers (NULL
#             for all) that returns those columns, with cells in rows.
# columns     Character vector: the names of the metadata columns.
# column      Function of such a name: a vector with a value for each cell.
# classes     Function: NULL, or the object's default labels, as a list of
#             `values` (one for each cell) and `label` ('the column "leiden"').
# records     Named list: what each reduction that has a record was made from.
#             A record is a list of `name` (a reduction or an assay; NULL for
#             anything else), `dims` (NULL for all columns), `metric` and
#             `doubt`: NULL, or a sentence on why the record may be wrong.
# default_record  NULL, or a named list of the one record to follow when none of
#             the maps has its own, such as that of scanpy's neighbor graph.
# recorder    String: where the records come from, such as "Seurat's log".
#
# Matrices carry the cells' names as row names, and follow the order of `cells`.

#' @param x Any object.
#' @param call Environment: the user's call.
#' @return A cell store, or `NULL` if `x` is not a single-cell object.
#' @noRd
cell_store <- function(x, call) {
  UseMethod("cell_store")
}

#' @export
cell_store.default <- function(x, call) {
  NULL
}

#' @export
cell_store.SingleCellExperiment <- function(x, call) {
  reductions <- lapply(SingleCellExperiment::reducedDims(x), function(values) {
    if (inherits(values, "LinearEmbeddingMatrix")) as.matrix(values) else values
  })
  metadata <- SummarizedExperiment::colData(x)
  list(
    cells = colnames(x),
    reductions = vapply(reductions, ncol, integer(1)),
    reduction = function(name) reductions[[name]],
    assays = SummarizedExperiment::assayNames(x),
    assay = function(name) {
      values <- SummarizedExperiment::assay(x, name)
      stored_assay(values, paste("assay", quote_text(name)))
    },
    columns = names(metadata),
    column = function(name) metadata[[name]],
    classes = function() {
      list(values = SingleCellExperiment::colLabels(x), label = "`colLabels()`")
    },
    records = list()
  )
}

#' What a store's `assay()` returns for a matrix with features in rows
#' @param values A matrix of any class, in memory or on disk.
#' @param label String.
#' @param cells Integer vector: the order in which to take the columns.
#' @noRd
stored_assay <- function(values, label, cells = seq_len(ncol(values))) {
  read <- function(features) {
    if (!is.null(features)) {
      values <- values[features, , drop = FALSE]
    }
    values <- if (is_sparse(values)) {
      Matrix::t(as_general_sparse(values))
    } else {
      t(as.matrix(values))
    }
    if (is.unsorted(cells)) values[cells, , drop = FALSE] else values
  }
  list(
    width = nrow(values), features = rownames(values), label = label,
    read = read
  )
}

#' Find a name in a store, where scanpy's "X_umap" and "umap" are the same
#' @param name String.
#' @param known Character vector.
#' @return The element of `known`, or `NULL`.
#' @noRd
find_stored <- function(name, known) {
  found <- intersect(c(name, paste0("X_", name), sub("^X_", "", name)), known)
  if (length(found) > 0) found[[1]]
}

#' @param name String.
#' @param known Named list of character vectors: the valid names, by kind.
#' @param arg String.
#' @param call Environment.
#' @noRd
abort_unknown_name <- function(name, known, arg, call) {
  message <- "{.arg {arg}} names {list_names(name)}, which {.arg data} lacks."
  abort_embedqc(c(message, list_bullets(known)), "unknown_name", call)
}
