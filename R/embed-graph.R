#' Locally linear embedding and Laplacian eigenmaps
#'
#' Two methods that see only each point's `k` nearest neighbors. Locally linear
#' embedding (LLE) writes each point as a weighted mean of its neighbors, and
#' finds the map in which the same weights fit best. Laplacian eigenmaps find
#' the map in which neighbors are closest. Neither keeps the data's scale or
#' uses random numbers. Both need the Matrix package.
#'
#' LLE adds 0.001 times the trace to the diagonal of each neighborhood's Gram
#' matrix. Laplacian eigenmaps join two points, with weight 1, when either is
#' among the other's neighbors. Copies of a point count as one point and share
#' its place in the map.
#'
#' @inherit embed_cmds params return sections
#' @references Roweis, S. T. and Saul, L. K. (2000). Nonlinear dimensionality
#'   reduction by locally linear embedding. *Science*, 290, 2323-2326.
#'
#'   Belkin, M. and Niyogi, P. (2003). Laplacian eigenmaps for dimensionality
#'   reduction and data representation. *Neural Computation*, 15(6), 1373-1396.
#' @family reference embeddings
#' @examplesIf rlang::is_installed("Matrix")
#' mixture <- pnl_mixture()
#' sine <- hcl.colors(20)[cut(mixture$sources[, "sine"], 20)]
#' plot(embed_lle(mixture$observed, threads = 2), col = sine)
#' plot(embed_laplacian(mixture$observed, threads = 2), col = sine)
#' @export
embed_lle <- function(data, dims = 2, ..., k = 12, threads = NULL,
                      progress = NULL) {
  job <- embedding_job(data, dims, threads, progress)
  graph <- neighbor_graph(k, job)
  weights <- apply(rbind(seq_len(graph$n), graph$neighbors), 2, \(patch) {
    reconstruction_weights(graph$distances[patch, patch])
  })
  residuals <- Matrix::Diagonal(graph$n) - edge_matrix(graph$neighbors, weights)
  axes <- trailing_eigenvectors(
    Matrix::crossprod(residuals), rep(1, graph$n), job$dims
  )
  place_copies(axes * sqrt(graph$n), graph, job)
}

#' @rdname embed_lle
#' @export
embed_laplacian <- function(data, dims = 2, ..., k = 12, threads = NULL,
                            progress = NULL) {
  job <- embedding_job(data, dims, threads, progress)
  graph <- neighbor_graph(k, job)
  # Dividing by the roots of the degrees turns L y = lambda D y into an ordinary
  # symmetric eigenproblem.
  roots <- sqrt(Matrix::rowSums(graph$adjacency))
  divide <- Matrix::Diagonal(x = 1 / roots)
  laplacian <- Matrix::Diagonal(graph$n) - divide %*% graph$adjacency %*% divide
  axes <- trailing_eigenvectors(laplacian, roots, job$dims)
  place_copies(axes / roots, graph, job)
}

#' The nearest-neighbor graph of the distinct points
#'
#' Copies would use up each other's neighbors and cut themselves off.
#'
#' @param k Any object, as the user gave it.
#' @param job List from `embedding_job()`.
#' @return A list of `n` nodes, their square matrix of `distances`, their k by n
#'   `neighbors`, the symmetric sparse `adjacency`, and each point's `node`.
#' @noRd
neighbor_graph <- function(k, job) {
  rlang::check_installed("Matrix", "for this embedding.", call = user_frame())
  distances <- square_matrix(job_distances(job, matrices = 3))
  node <- seq_len(job$n)
  for (i in node) {
    node[[i]] <- node[[which.min(distances[, i])]]
  }
  distinct <- unique(node)
  n <- length(distinct)
  k <- check_whole(k, max = job$n - 1)
  abort_if(
    max(k, job$dims) >= n, "argument",
    "{.arg k} and {.arg dims} must be less than {n}, the number of distinct
     points in {.arg data}."
  )
  if (n < job$n) {
    distances <- distances[distinct, distinct]
  }

  space <- as_space(distances, "precomputed")
  space$geodesic_k <- k
  # This refuses a graph in pieces, whose eigenvectors would only label them.
  neighbors <- with_graph(space, job)$values$index
  edges <- edge_matrix(neighbors, 1)
  adjacency <- sign(edges + Matrix::t(edges))
  list(
    n = n, distances = distances, neighbors = neighbors, adjacency = adjacency,
    node = match(node, distinct)
  )
}

#' The sparse matrix whose row i holds the weights of the neighbors of i
#' @param neighbors Integer matrix, k by n.
#' @param weights Numeric: one value, or one per element of `neighbors`.
#' @noRd
edge_matrix <- function(neighbors, weights) {
  Matrix::sparseMatrix(
    c(col(neighbors)), c(neighbors),
    x = c(weights), dims = rep(ncol(neighbors), 2)
  )
}

#' The weights, summing to 1, that best rebuild a point from its neighbors
#' @param distances Square numeric matrix: the point first, then its neighbors.
#' @noRd
reconstruction_weights <- function(distances) {
  squared <- (distances / max(distances))^2
  gram <- (outer(squared[-1, 1], squared[-1, 1], "+") - squared[-1, -1]) / 2
  # Distances that are not Euclidean can give negative eigenvalues.
  parts <- eigen(gram, symmetric = TRUE)
  values <- pmax(parts$values, 0) + 1e-3 * sum(diag(gram))
  weights <- drop(parts$vectors %*% (colSums(parts$vectors) / values))
  weights / sum(weights)
}

#' Turn a map of the graph's nodes into the finished map of all points
#' @param map Numeric matrix with a row per node.
#' @param graph List from `neighbor_graph()`.
#' @param job List from `embedding_job()`.
#' @noRd
place_copies <- function(map, graph, job) {
  name_points(orient_axes(map)[graph$node, , drop = FALSE], job)
}
