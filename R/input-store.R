# Every kind of single-cell object is read through a *cell store*, so a new kind
# needs only a method of `cell_store()`. A store reads nothing large until one
# of its functions is called. Matrices have the `cells` in rows, and named.
#
# cells       NULL, or the names of all cells.
# reductions  Named integer vector: the number of columns of each reduction.
# assays      The same for the matrices of features.
# main        NULL, or the name of the assay that the object itself prefers.
# others      NULL, or the names of the reductions that hold something else.
# columns     Character vector: the names of the metadata columns.
# classes     NULL, or a list of default labels, named as messages call them.
# reduction   Function of a name: a matrix or table.
# assay       Function of a name: a list, as from `stored_assay()`.
# column      Function of a name: a vector with a value for each cell.
# records     Named list: for a reduction, a list of its possible sources (see
#             R/run-sources.R). Each also has `why`, a sentence, and any
#             `problem` that keeps it from being followed.

#' @return A cell store, or `NULL` if `x` is not a single-cell object.
#' @noRd
cell_store <- function(x) {
  UseMethod("cell_store")
}

#' @export
cell_store.default <- function(x) {
  NULL
}

#' @export
cell_store.SingleCellExperiment <- function(x) {
  reductions <- lapply(SingleCellExperiment::reducedDims(x), function(values) {
    if (inherits(values, "LinearEmbeddingMatrix")) as.matrix(values) else values
  })
  metadata <- SummarizedExperiment::colData(x)
  list(
    cells = colnames(x),
    reductions = vapply(reductions, ncol, integer(1)),
    reduction = function(name) reductions[[name]],
    assays = rlang::rep_named(SummarizedExperiment::assayNames(x), nrow(x)),
    assay = function(name) {
      values <- SummarizedExperiment::assay(x, name)
      stored_assay(values, paste("assay", quote_text(name)))
    },
    columns = names(metadata),
    column = function(name) metadata[[name]],
    classes = list("`colLabels()`" = SingleCellExperiment::colLabels(x)),
    records = Filter(length, lapply(reductions, attr, "embedqc"))
  )
}

#' Describe an assay, and read only the chosen features (`NULL` for all)
#' @param values A matrix of any class, in memory or on disk, features in rows.
#' @param label String: what messages call it.
#' @param in_order Function that puts a matrix's rows in the cells' order.
#' @noRd
stored_assay <- function(values, label, in_order = identity) {
  read <- function(features) {
    if (!is.null(features)) {
      values <- values[features, , drop = FALSE]
    }
    if (is_sparse(values)) {
      in_order(Matrix::t(as_general_sparse(values)))
    } else {
      in_order(t(as.matrix(values)))
    }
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

stored_names <- function(store) {
  list(Reductions = names(store$reductions), Assays = names(store$assays))
}

#' Refuse names that a store lacks, and list those that it has
#' @param names Character vector.
#' @param known Named list of character vectors: the valid names, by kind.
#' @inheritParams check_that
#' @noRd
check_known <- function(names, known, arg) {
  unknown <- setdiff(names, unlist(known))
  message <- "{.arg {arg}} names {list_names(unknown)}, which the data lack."
  abort_if(length(unknown) > 0, "unknown_name", message, list_bullets(known))
}
