#' Sammon's nonlinear mapping
#'
#' Nonlinear mapping (NLM) matches the map's distances \eqn{d} to the data's
#' distances \eqn{\delta} by minimizing
#' \eqn{\sum (\delta - d)^2 / \delta}, so that short distances count most. It
#' would sooner lay distant points on top of each other than part neighbors.
#'
#' The stress is lowered by L-BFGS from [embed_cmds()], without random numbers,
#' until it stops falling or `iterations` are spent. If a start with some stress
#' cannot be improved, a warning says so. In the denominator, \eqn{\delta} is at
#' least 1/10,000 of the mean distance, which gives duplicates a finite weight.
#'
#' @param iterations Whole number: how many steps the optimizer may take.
#' @inherit embed_cmds params return sections
#' @references Sammon, J. W. (1969). A nonlinear mapping for data structure
#'   analysis. *IEEE Transactions on Computers*, C-18(5), 401-409.
#' @family reference embeddings
#' @examples
#' plot(embed_nlm(iris[, 1:4], threads = 2), col = iris$Species, asp = 1)
#' @export
embed_nlm <- function(data, dims = 2, ..., iterations = 200, threads = NULL,
                      progress = NULL) {
  iterations <- check_whole(iterations)
  job <- embedding_job(data, dims, threads, progress)
  distances <- job_distances(job)
  map <- classical_scaling(distances, job)

  floor <- 1e-4 * sum(distances) / length(distances)
  objective <- function(map, driver) {
    cpp_sammon_objective(distances, floor, map, driver)
  }
  stress <- with_driver(\(driver) objective(map, driver)$cost, job$threads)
  # Data that fit into `dims` dimensions leave nothing to improve.
  if (stress > 1e-16 * sum(distances)) {
    map <- minimize_cost(map, objective, iterations, job)
  }
  name_points(map * attr(distances, "unit"), job)
}
