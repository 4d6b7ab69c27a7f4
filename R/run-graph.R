#' Turn the user's `graph` into the k nearest other points of each point
#' @param graph Any object.
#' @param comparison List with `data`, `within` and `k`.
#' @return An integer matrix with a row for each point of the data, in order.
#' @noRd
as_graph <- function(graph, comparison) {
  n <- comparison$n
  k <- comparison$k
  idx <- graph_indices(graph, comparison$data)
  abort_if(
    nrow(idx) != n, "graph",
    "{.arg graph} has {count_of(nrow(idx), 'row')}, but the data have
     {count_of(n, 'point')}."
  )
  bad <- which(is.na(idx) | idx < 1 | idx > n | idx != trunc(idx))
  abort_if(
    length(bad) > 0, "graph",
    "{.arg graph} must hold row numbers from 1 to {format_count(n)}, but its
     row {(bad[[1]] - 1) %% n + 1} holds {idx[[bad[[1]]]]}.",
    i = if (isTRUE(min(idx) == 0)) "If they count from 0, add 1."
  )
  # Its rows may be the data's in another order, and are then renumbered.
  side <- list(n = n, names = kept_names(rownames(idx)), label = "`graph`")
  rows <- find_data_rows(side, comparison$data) %||% seq_len(n)
  idx <- matrix(order(rows)[idx[rows, ]], n)
  lists <- without_self(idx, k)
  abort_if(
    is.null(lists), "graph",
    "{.arg graph} has too few columns for {.code k = {k}}: it has
     {ncol(idx)}, and a point does not count as its own neighbor.",
    i = "Find more neighbors, or use a smaller {.arg k}."
  )
  row <- cpp_first_repeat(lists)
  abort_if(row > 0, "graph", "Row {row} of {.arg graph} lists a point twice.")
  batch <- as.integer(comparison$within)
  abort_if(
    length(batch) > 0 && any(batch[lists] != batch), "graph",
    "{.arg graph} joins points of different batches of {.arg within}.",
    i = "Leave {.arg graph} out, to search within each batch."
  )
  lists
}

#' @param graph Any object.
#' @param data A space.
#' @return A numeric matrix, with any names of its rows.
#' @noRd
graph_indices <- function(graph, data) {
  # uwot's `nn` is a list of graphs by their metrics.
  if (rlang::is_bare_list(graph, 1) && is.list(graph[[1]])) {
    metric <- rlang::names2(graph)
    abort_if(
      !is.na(data$dims) && !metric %in% c(data$metric, "precomputed", ""),
      "graph",
      "{.arg graph} holds neighbors by {quote_text(metric)} distance, but the
       data are compared by {quote_text(data$metric)} distance.",
      i = if (metric %in% coordinate_metrics) {
        "Set {.code metric = {quote_text(metric)}}, or leave {.arg graph} out."
      } else {
        "Leave {.arg graph} out."
      }
    )
    graph <- graph[[1]]
  }
  idx <- if (inherits(graph, "Neighbor")) {
    names <- graph@cell.names
    `rownames<-`(graph@nn.idx, if (length(names) == nrow(graph@nn.idx)) names)
  } else if (is.list(graph)) {
    graph[["idx"]]
  }
  check_that(graph, is.matrix(idx) && is.numeric(idx), paste(
    "a result of `nearest_neighbors()` (a list with the matrix `idx`),",
    "uwot's `nn` for one metric, or a Seurat `Neighbor`"
  ))
  idx
}

#' The first k entries of each row that are not the row itself
#'
#' Among duplicates, a search may put a point anywhere in its own list.
#'
#' @param idx Integer matrix.
#' @param k Integer.
#' @return An integer matrix, or `NULL` if some row has too few.
#' @noRd
without_self <- function(idx, k) {
  rows <- seq_len(nrow(idx))
  passed <- FALSE
  lists <- vapply(seq_len(k), function(j) {
    cells <- rows + nrow(idx) * (j - 1)
    passed <<- passed | idx[cells] == rows
    idx[cells + nrow(idx) * passed]
  }, rows)
  if (!anyNA(lists)) lists
}
