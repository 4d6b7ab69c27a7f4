#' The chosen features' values, point by point
#' @param features,which,assay Any objects: the user's arguments.
#' @param q A result, of which `n`, `names` and `keys` are read.
#' @return A finite matrix of doubles or a dgCMatrix, with a row for each point
#'   of `q` and a uniquely named column for each feature.
#' @noRd
read_features <- function(features, q, which = NULL, assay = NULL) {
  check_given(features, "features")
  check_that(which, is.null(which) || is.character(which), "names of features")
  data <- list(n = q$n, names = q$names, keys = q$keys, label = "the check")
  x <- read_if_path(features, "data", "`features`")
  store <- cell_store(x)
  parts <- if (is.null(store)) {
    list(x)
  } else {
    stored_features(store, which, assay %||% store$main)
  }
  parts <- lapply(Filter(length, parts), feature_matrix, data, which)
  values <- Reduce(cbind, parts)
  if (!is.null(which)) {
    check_known(which, list(Columns = colnames(values)), "which")
    chosen <- order(match(colnames(values), which), na.last = NA)
    values <- values[, chosen, drop = FALSE]
  }
  names <- make.unique(as.character(colnames(values)))
  empty <- "{.arg features} holds no numbers."
  abort_if(length(names) == 0, "features", empty)
  stored <- if (is.matrix(values)) values else values@x
  abort_if(
    cpp_find_nonfinite(stored)$count > 0, "nonfinite",
    "There are missing or infinite values in
     {list_names(names[is.na(as.vector(numeric(q$n) %*% values))])}. Fill them
     in, or leave such features out."
  )
  `colnames<-`(values, names)
}

#' The chosen metadata columns, and the chosen genes; either may be `NULL`
#' @inheritParams read_features
#' @param store A cell store.
#' @noRd
stored_features <- function(store, which, assay) {
  columns <- intersect(which, store$columns)
  metadata <- if (length(columns) > 0) {
    name_cells(list2DF(Map(store$column, columns)), store$cells)
  }
  genes <- setdiff(which, columns)
  if (!is.null(which) && length(genes) == 0) {
    return(list(metadata))
  }
  assays <- names(store$assays)
  assay <- assay %||% c(intersect("logcounts", assays), assays)[1]
  check_known(toString(assay), stored_names(store)["Assays"], "assay")
  source <- store$assay(assay)
  known <- list(Genes = source$features, `Metadata columns` = store$columns)
  check_known(genes, known, "which")
  inform_embedqc("features", "Took the features from {source$label}.")
  chosen <- if (!is.null(which)) which(source$features %in% genes)
  values <- source$read(chosen)
  colnames(values) <- source$features[chosen %||% TRUE]
  list(values, metadata)
}

#' A vector, matrix or table as named columns, in the order of the points
#' @param x Any object.
#' @param data A side, as `find_data_rows()` takes it.
#' @inheritParams read_features
#' @noRd
feature_matrix <- function(x, data, which) {
  side <- list(label = "`features`", bare = "unname(features)")
  text <- if (is.character(x) || is.factor(x)) unique(x)
  if (is_table(x)) {
    table <- describe_table(as_table(x), "object", others = list(data))
    ids <- seq_along(x) %in% table$keys | table$kinds == "saved"
    numbers <- vapply(table$columns, holds_numbers, NA)
    taken <- if (is.null(which)) numbers & !ids else names(numbers) %in% which
    side <- c(side, table_rows(table, seq_along(x)[taken]))
    text <- names(numbers)[taken & !numbers]
    x <- do.call(cbind, c(list(matrix(0, nrow(x), 0)), table$columns[taken]))
  }
  abort_if(
    length(text) > 0, "features",
    "Features must be numbers, unlike {list_names(text, 3)}.",
    i = "To take genes by name, pass their object and {.arg which}."
  )
  x <- as_point_matrix(x, side$label)
  side$names <- side$names %||% kept_names(rownames(x))
  rows <- find_data_rows(c(side, n = nrow(x), dims = ncol(x)), data)
  if (!is.null(rows)) {
    x <- x[rows, , drop = FALSE]
  }
  names <- colnames(x) %||% character(ncol(x))
  names[is_blank(names)] <- paste("feature", which(is_blank(names)))
  dimnames(x) <- list(NULL, repair_text(names))
  if (is.matrix(x) && !is.double(x)) x + 0 else x
}
