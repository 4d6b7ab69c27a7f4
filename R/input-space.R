# A space is the one form in which the engine takes data and embeddings:
#
# kind        "dense" (a finite double, integer or logical matrix), "sparse" (a
#             dgCMatrix), "dist", or "matrix" (row i: the distances from i).
# values      That object. Points are in rows.
# metric      A name from `coordinate_metrics`, or "precomputed".
# geodesic_k  NULL, or the k of `geodesic_metric()`.
# n, dims     The counts of points and of columns (NA for distances).
# names       Row names; NULL if they are missing or only count the rows.
# keys        NULL, or a list of a table's unique text columns.
# rows        NULL, or for distances a permutation: point i is row `rows[i]` of
#             `values`, so that matching by name copies nothing.
# label       What messages call it, as plain text.
# reference   For the data only: NULL, or the part of a single-cell object that
#             it is, such as "pca 1:30".

coordinate_metrics <- c("euclidean", "manhattan", "cosine", "correlation")

#' Turn one object of the user's into a space
#' @param x Any object.
#' @param metric `NULL`, a string or a `geodesic_metric()`, as the user gave it.
#' @param call Environment: the user's call.
#' @param label String: what messages call `x`.
#' @param metric_arg String: the argument that held `metric`. `NULL` if the
#'   user's function has none.
#' @noRd
as_space <- function(x, metric = NULL, call = caller_env(), label = "`data`",
                     metric_arg = "metric") {
  check_given(x, "data", call)
  x <- read_if_path(x, "data", label, call)
  check_not_result(x, label, call)
  metric <- check_metric(metric, metric_arg, call)
  x <- embedding_coordinates(x)
  space <- if (inherits(x, "dist")) {
    dist_space(x, metric$name, label, metric_arg, call)
  } else if (identical(metric$name, "precomputed")) {
    x <- as_point_matrix(x, label, call, distances = TRUE)
    square_space(x, label, metric_arg, call)
  } else {
    coordinate_space(
      as_point_matrix(x, label, call), metric$name %||% "euclidean",
      label, metric_arg, call
    )
  }
  if (is.null(metric$name) && space$metric != "precomputed") {
    warn_distances(space$values, label, metric_arg, call)
  }
  space$keys <- table_keys(x)
  space["geodesic_k"] <- list(metric$geodesic_k)
  space
}

#' @inheritParams as_space
#' @noRd
check_not_result <- function(x, label, call) {
  if (inherits(x, "embedqc_result")) {
    abort_embedqc(
      c(
        "Can't read points from {label}: results do not keep the data.",
        i = "Pass the data and the embeddings that were scored."
      ),
      "type", call
    )
  }
}

#' @param metric Any object.
#' @param arg String.
#' @param call Environment.
#' @return A list with `name` or `geodesic_k`, or with neither for `NULL`.
#' @noRd
check_metric <- function(metric, arg, call) {
  if (inherits(metric, "embedqc_geodesic_metric")) {
    return(list(geodesic_k = as.integer(metric$k)))
  }
  choices <- c(coordinate_metrics, "precomputed")
  if (!is.null(metric) && !(rlang::is_string(metric) && metric %in% choices)) {
    listed <- paste(quote_text(choices), collapse = ", ")
    expected <- paste("one of", listed, "or `geodesic_metric()`")
    abort_argument(metric, expected, arg, call)
  }
  list(name = unname(metric))
}

#' @param kind,metric,label Strings.
#' @param values A matrix, dgCMatrix or `dist`.
#' @param n,dims Whole numbers.
#' @param names `NULL` or a vector of row names.
#' @noRd
new_space <- function(kind, values, metric, n, dims, names, label) {
  named <- !counts_rows(names) && !all(is.na(names) | names == "")
  list(
    kind = kind, values = values, metric = metric, geodesic_k = NULL,
    n = as.integer(n), dims = as.integer(dims),
    names = if (named) as.character(names), rows = NULL, label = label
  )
}

#' Does a vector run 1, ..., N or 0, ..., N - 1?
#' @param x `NULL`, or a numeric or character vector.
#' @noRd
counts_rows <- function(x) {
  if (length(x) == 0 || !x[[1]] %in% 0:1) {
    return(FALSE)
  }
  isTRUE(all(x == seq.int(as.integer(x[[1]]), length.out = length(x))))
}

#' @param x A base matrix or a dgCMatrix.
#' @param metric,label,metric_arg Strings.
#' @param call Environment.
#' @noRd
coordinate_space <- function(x, metric, label, metric_arg, call) {
  check_point_count(nrow(x), label, call)
  check_has_columns(x, label, call)
  check_finite(x, label, metric_arg, call)
  check_flat_rows(x, metric, label, call)
  kind <- if (is.matrix(x)) "dense" else "sparse"
  new_space(kind, x, metric, nrow(x), ncol(x), rownames(x), label)
}

#' @param x A matrix or data frame.
#' @inheritParams as_space
#' @noRd
check_has_columns <- function(x, label, call) {
  if (ncol(x) == 0) {
    abort_embedqc("There are no columns in {label}.", "size", call)
  }
}

#' @param x A base matrix or a dgCMatrix, all finite.
#' @inheritParams as_space
#' @noRd
warn_distances <- function(x, label, metric_arg, call) {
  if (resembles_distances(x)) {
    warn_embedqc(
      c(
        "Reading {label} as coordinates, though it looks like distances: it is
         square and symmetric with a zero diagonal.",
        i = paste0("For distances, ", distances_advice(metric_arg), ".")
      ),
      "distances", call
    )
  }
}

#' Say, in cli's markup, how to have a square matrix read as distances
#' @inheritParams as_space
#' @noRd
distances_advice <- function(metric_arg) {
  setting <- sprintf("set {.code %s = \"precomputed\"}", metric_arg)
  paste(c(setting, "pass it through {.fn as.dist}"), collapse = " or ")
}

#' @param x A `dist`.
#' @param metric `NULL` or a string.
#' @param label,metric_arg Strings.
#' @param call Environment.
#' @noRd
dist_space <- function(x, metric, label, metric_arg, call) {
  n <- attr(x, "Size")
  names <- attr(x, "Labels")
  intact <- typeof(x) %in% c("double", "integer") && is.numeric(n) &&
    isTRUE(length(x) == choose(n, 2)) && length(names) %in% c(0, n)
  if (!intact) {
    abort_embedqc(
      c(
        "The values, {.field Size} and {.field Labels} of {label} do not make a
         valid {.cls dist}.",
        i = "Build it with {.fn dist} or {.fn as.dist}."
      ),
      "type", call
    )
  }
  stated <- c("precomputed", attr(x, "method") %||% "euclidean")
  if (!is.null(metric) && !metric %in% stated) {
    abort_embedqc(
      c(
        "Can't apply {.code {metric_arg} = \"{metric}\"} to {label}, which
         already holds distances.",
        i = "Leave {.arg {metric_arg}} out, or pass the coordinates."
      ),
      "argument", call
    )
  }
  check_point_count(n, label, call)
  check_distances(x, label, call)
  new_space("dist", x, "precomputed", n, NA, names, label)
}

#' @param x A base matrix or a dgCMatrix.
#' @param label,metric_arg Strings.
#' @param call Environment.
#' @noRd
square_space <- function(x, label, metric_arg, call) {
  if (nrow(x) != ncol(x)) {
    abort_embedqc(
      c(
        "With {.code {metric_arg} = \"precomputed\"}, {label} must be square,
         not {format_count(nrow(x))} by {format_count(ncol(x))}.",
        i = "For coordinates, leave {.arg {metric_arg}} out."
      ),
      "size", call
    )
  }
  if (!is.matrix(x)) {
    abort_embedqc(
      c(
        "Can't read distances from {label}, which is sparse: every pair that it
         leaves out would count as distance 0.",
        i = "Pass the coordinates, or all distances as an ordinary matrix."
      ),
      "type", call
    )
  }
  check_point_count(nrow(x), label, call)
  if (is.logical(x)) {
    storage.mode(x) <- "integer"
  }
  x <- align_columns(x, label)
  check_distances(x, label, call)
  if (isTRUE(all(diag(x) == 1)) && max(x) == 1) {
    warn_embedqc(
      c(
        "Reading {label} as distances, though it looks like similarities: its
         diagonal is 1 and nothing is larger.",
        i = "If larger means closer, pass {.code 1 - x}."
      ),
      "similarities", call
    )
  }
  new_space("matrix", x, "precomputed", nrow(x), NA, square_names(x), label)
}

#' The points' names in a distance matrix, which a table may have only as header
#' @param x Square matrix.
#' @noRd
square_names <- function(x) {
  unnamed <- is.null(rownames(x)) || counts_rows(rownames(x))
  made_up <- all(grepl("^(V|X|\\.{3})[0-9]+$", colnames(x), useBytes = TRUE))
  if (unnamed && !made_up) colnames(x) else rownames(x)
}

#' Put the columns of a distance matrix in the order of its rows
#' @param x Square matrix.
#' @param label String.
#' @noRd
align_columns <- function(x, label) {
  columns <- find_reordering(colnames(x), rownames(x)) %||%
    find_reordering(syntactic_names(colnames(x)), syntactic_names(rownames(x)))
  # A table may have had its rows numbered afresh; its diagonal then tells.
  renumbered <- counts_rows(rownames(x)) && length(unique(diag(x))) == 1
  if (is.null(columns) || renumbered) {
    return(x)
  }
  inform_embedqc(
    "Matched the columns of {label} to its rows by name.", "matched"
  )
  x[, columns]
}

#' @param n Whole number.
#' @param label String.
#' @param call Environment.
#' @noRd
check_point_count <- function(n, label, call) {
  if (n < 3) {
    abort_embedqc(
      c(
        "At least 3 points are needed, but {label} has {n}.",
        i = "Each row is one point."
      ),
      "size", call
    )
  }
}
