# A space is the one form in which the engine takes data and embeddings:
#
# kind        "dense" (a finite double, integer or logical matrix), "sparse" (a
#             dgCMatrix), "dist", or "matrix" (row i: the distances from i).
# values      That object. Points are in rows.
# metric      A name from `coordinate_metrics`, or "precomputed".
# geodesic_k  NULL, or the k of `geodesic_metric()`.
# n, dims     The counts of points and of columns (NA for distances).
# names       Row names; NULL if they are missing or only count the rows.
# keys        NULL, or a list of a table's columns that could name the rows.
# bare        R code, for advice, that gives the user's object without names.
# reordered   NULL, or a flag: did matching change the order of its rows?
# rows        NULL, or for distances a permutation: point i is row `rows[i]` of
#             `values`, so that matching by name copies nothing.
# label       What messages call it, as plain text.
# reference   For the data only: NULL, or the part of a single-cell object that
#             it is, such as "pca 1:30".

coordinate_metrics <- c("euclidean", "manhattan", "cosine", "correlation")

#' Turn one object of the user's into a space, of which rows may still go
#' @inheritParams as_point_matrix
#' @param metric `NULL`, a string or a `geodesic_metric()`, as the user gave it.
#' @param metric_arg String: the argument that held `metric`. `NULL` if the
#'   user's function has none.
#' @param others List of the other side's spaces, for the reading of a table.
#' @return A space whose values are unchecked, with one more field: its `role`.
#' @noRd
read_space <- function(x, metric, label, metric_arg = "metric",
                       others = list()) {
  metric <- check_metric(metric, metric_arg)
  role <- if (identical(metric_arg, "embedding_metric")) "map" else "data"
  x <- embedding_coordinates(x)
  table <- if (is_table(x)) {
    read_table(as_table(x), role, metric$name, others, label)
  }
  if (inherits(x, "dist") && !inherits(x, "simil")) {
    space <- dist_space(x, metric$name, label, metric_arg)
    table$bare <- sprintf("structure(%s, Labels = NULL)", role)
  } else {
    values <- table$values %||% as_point_matrix(x, label)
    space <- if (holds_distances(values, metric, role, label)) {
      square_space(values, label, metric_arg)
    } else {
      new_space(values, metric$name %||% "euclidean", rownames(values), label)
    }
  }
  check_size(space$n, space$dims, label)
  space["geodesic_k"] <- list(metric$geodesic_k)
  bare <- table$bare %||% sprintf("unname(%s)", role)
  c(space, list(keys = table$keys, bare = bare, role = role))
}

#' Is this a table, or a matrix of which some columns were asked for?
#' @noRd
is_table <- function(x) {
  inherits(x, c("data.frame", "DataFrame")) ||
    (is.matrix(x) && !is.null(attr(x, "embedqc_columns")))
}

#' @param x Object for which `is_table()` is true.
#' @noRd
as_table <- function(x) {
  with_columns(as.data.frame(x), attr(x, "embedqc_columns"))
}

#' @inheritParams check_that
#' @return A list with `name` or `geodesic_k`, or with neither for `NULL`.
#' @noRd
check_metric <- function(metric, arg) {
  if (inherits(metric, "embedqc_geodesic_metric")) {
    return(list(geodesic_k = as.integer(metric$k)))
  }
  choices <- c(coordinate_metrics, "precomputed")
  abort_if(
    !is.null(metric) && !(rlang::is_string(metric) && metric %in% choices),
    "argument",
    "{.arg {arg}} must be one of {list_names(choices)}, not
     {describe_value(metric)}.",
    i = advice(
      "For another, use {.fn geodesic_metric} or pass the distances: any
       {.cls dist} will do.",
      "For another, give a square table of its distances as DATA."
    )
  )
  list(name = unname(metric))
}

#' @param values A matrix, dgCMatrix or `dist`.
#' @param metric,label,kind Strings.
#' @param names `NULL` or a vector of row names.
#' @param size Numeric vector: the counts of points and of columns.
#' @noRd
new_space <- function(values, metric, names, label, size = dim(values),
                      kind = if (is.matrix(values)) "dense" else "sparse") {
  list(
    kind = kind, values = values, metric = metric, geodesic_k = NULL,
    n = as.integer(size[[1]]), dims = as.integer(size[[2]]),
    names = kept_names(names), rows = NULL, label = label
  )
}

#' @param x A `dist`.
#' @inheritParams read_space
#' @noRd
dist_space <- function(x, metric, label, metric_arg) {
  n <- attr(x, "Size")
  names <- attr(x, "Labels")
  intact <- typeof(x) %in% c("double", "integer") && is.numeric(n) &&
    isTRUE(length(x) == choose(n, 2)) && length(names) %in% c(0, n)
  abort_if(
    !intact, "type",
    "The values, {.field Size} and {.field Labels} of {label} do not make a
     valid {.cls dist}. Build it with {.fn dist} or {.fn as.dist}."
  )
  stated <- attr(x, "method") %||% attr(x, "Metric") %||% "euclidean"
  abort_if(
    !is.null(metric) && !metric %in% c("precomputed", tolower(stated)),
    "argument",
    "Can't apply {.code {metric_arg} = \"{metric}\"} to {label}, which already
     holds distances. Leave {.arg {metric_arg}} out, or pass coordinates."
  )
  new_space(x, "precomputed", names, label, c(n, NA), "dist")
}

#' @param x A base matrix or a dgCMatrix.
#' @inheritParams read_space
#' @noRd
square_space <- function(x, label, metric_arg) {
  abort_if(
    nrow(x) != ncol(x), "size",
    "With the metric {.val precomputed}, {label} must be square, but it is
     {nrow(x)} by {ncol(x)}. For coordinates, leave {.arg {metric_arg}} out."
  )
  x <- as.matrix(x)
  if (is.logical(x)) {
    storage.mode(x) <- "integer"
  }
  # A table may have had its rows numbered afresh; its diagonal then tells.
  unnamed <- is.null(rownames(x)) || counts_rows(rownames(x))
  renumbered <- unnamed && length(unique(diag(x))) == 1
  columns <- if (!renumbered) find_respelled(colnames(x), rownames(x))
  if (is.unsorted(columns)) {
    inform_embedqc(
      "matched", "Matched the columns of {label} to its rows by name."
    )
    x <- x[, columns]
  }
  # A table may have the points' names only as its header.
  made_up <- all(is_like(colnames(x), "^(V|X|[.]{3})[0-9]+$"))
  names <- if (unnamed && !made_up) colnames(x) else rownames(x)
  new_space(x, "precomputed", names, label, c(nrow(x), NA), "matrix")
}

#' @param n,dims Whole numbers: the counts of points and of columns, or `NA`.
#' @inheritParams read_space
#' @noRd
check_size <- function(n, dims, label) {
  few <- "At least 3 points (rows) are needed, but {label} has {n}."
  abort_if(n < 3, "size", few)
  abort_if(isTRUE(dims == 0), "size", "There are no columns in {label}.")
}
