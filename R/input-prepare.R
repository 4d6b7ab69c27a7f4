#' Check and match everything that a scoring function is given
#' @param data,embeddings,labels Any objects: the user's arguments.
#' @param metric,embedding_metric,reference,reference_dims The same.
#' @param embeddings_arg String: the argument that held `embeddings`.
#' @param call Environment: the user's call.
#' @return A list of `data` (a space), `embeddings` (a named list of spaces,
#'   with rows in the data's order) and `labels` (`NULL` or a factor).
#' @noRd
prepare_inputs <- function(data, embeddings, metric = NULL,
                           embedding_metric = NULL, reference = NULL,
                           reference_dims = NULL, labels = NULL,
                           embeddings_arg = "embeddings",
                           call = caller_env()) {
  check_given(data, "data", call)
  check_not_result(data, "`data`", call)
  check_metric(metric, "metric", call)
  check_metric(embedding_metric, "embedding_metric", call)
  single_cell <- is_single_cell(data)
  if (single_cell) {
    given <- unpack_single_cell(
      data, embeddings, metric, reference, reference_dims, labels,
      embeddings_arg, call
    )
  } else {
    check_no_reference(reference, reference_dims, call)
    given <- list(
      data = data, label = "`data`", metric = metric, labels = labels,
      embeddings = as_embedding_list(embeddings, embeddings_arg, call)
    )
  }
  data <- as_space(given$data, given$metric, call = call, label = given$label)
  spaces <- embedding_spaces(given$embeddings, data, embedding_metric, call)
  if (!is.null(labels)) {
    labels <- as_labels(given$labels, data, "labels", call, spaces)
  }
  if (single_cell) {
    inform_comparison(names(spaces), data, given$source)
  }
  list(data = data, embeddings = spaces, labels = labels)
}

#' @param reference,reference_dims Any objects.
#' @param call Environment.
#' @noRd
check_no_reference <- function(reference, reference_dims, call) {
  if (!is.null(reference) || !is.null(reference_dims)) {
    abort_embedqc(
      c(
        "{.arg reference} and {.arg reference_dims} need a Seurat or
         SingleCellExperiment object as {.arg data}.",
        i = "To use some columns of a matrix, pass {.code data[, columns]}."
      ),
      "argument", call
    )
  }
}

#' Make a named list of one embedding or of several
#' @param x Any object.
#' @param arg String.
#' @param call Environment.
#' @noRd
as_embedding_list <- function(x, arg, call) {
  if (!is_embedding_list(x) && !is.null(x)) {
    return(list(embedding = x))
  }
  x <- as.list(x)
  if (length(x) == 0) {
    abort_embedqc(
      c(
        "{.arg {arg}} must hold at least one embedding.",
        i = "Pass the coordinates of the map, with a row for each point."
      ),
      "argument", call
    )
  }
  unnamed <- rlang::names2(x) == ""
  names(x)[unnamed] <- if (length(x) == 1) {
    "embedding"
  } else {
    paste0("embedding_", which(unnamed))
  }
  repeated <- unique(names(x)[duplicated(names(x))])
  if (length(repeated) > 0) {
    abort_embedqc(
      c(
        "{.arg {arg}} has duplicated names: {list_names(repeated)}.",
        i = "Names label the results, so give each embedding its own."
      ),
      "argument", call
    )
  }
  x
}

#' Is this a list of embeddings, and not one method's result?
#' @param x Any object.
#' @noRd
is_embedding_list <- function(x) {
  listed <- rlang::is_bare_list(x) ||
    inherits(x, c("list", "listof", "by", "SimpleList"))
  listed && length(dim(x)) < 2 && identical(embedding_coordinates(x), x)
}

#' @param embeddings Named list of any objects.
#' @param data A space.
#' @param metric The user's `embedding_metric`.
#' @param call Environment.
#' @noRd
embedding_spaces <- function(embeddings, data, metric, call) {
  # In a list that mixes the two, a metric is meant for the coordinates alone.
  is_dist <- vapply(embeddings, inherits, logical(1), "dist")
  exempt <- is_dist & !all(is_dist) & is.character(metric)
  labels <- paste("embedding", quote_text(names(embeddings)))
  if (identical(names(embeddings), "embedding")) {
    labels <- "the embedding"
  }
  spaces <- Map(
    function(x, label, exempt) {
      check_few_components(x, label, call)
      space <- as_space(
        x, if (!exempt) metric,
        call = call, label = label, metric_arg = "embedding_metric"
      )
      match_rows(space, data, call)
    },
    embeddings, labels, exempt
  )
  warn_conflicting_orders(spaces, data, call)
  spaces
}

#' Refuse a PCA of more components than a map has
#' @param x Any object.
#' @param label String.
#' @param call Environment.
#' @noRd
check_few_components <- function(x, label, call) {
  if (!inherits(x, c("prcomp", "princomp"))) {
    return(invisible())
  }
  field <- if (inherits(x, "prcomp")) "x" else "scores"
  if (NCOL(x[[field]]) > 3) {
    abort_embedqc(
      c(
        "Choose which of the {ncol(x[[field]])} principal components of {label}
         to score: the more are kept, the closer any PCA scores to 1.",
        i = "For the first two, pass {.code pca${field}[, 1:2]}."
      ),
      "components", call
    )
  }
}
