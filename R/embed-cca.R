#' Curvilinear component analysis
#'
#' Curvilinear component analysis (CCA) preserves the distances between points
#' that are close *in the map*. It is therefore free to tear a closed surface
#' open. Given [geodesic_distances()], it is curvilinear distance analysis
#' (CDA).
#'
#' The map starts as [embed_cmds()]. Each iteration pins every point in turn, in
#' a random order that [set.seed()] fixes, and moves the points within a radius
#' of it toward their right distance, by the rule of Herault and others with a
#' rate of 0.2. Over the iterations the radius shrinks from 4 to 0.04 times the
#' largest distance. The iterations run on one thread.
#'
#' @inheritParams embed_nlm
#' @param iterations Whole number: how many times each point is pinned.
#' @inherit embed_cmds return sections
#' @references Demartines, P. and Herault, J. (1997). Curvilinear component
#'   analysis: a self-organizing neural network for nonlinear mapping of data
#'   sets. *IEEE Transactions on Neural Networks*, 8(1), 148-154.
#'
#'   Herault, J., Jausions-Picaud, C. and Guerin-Dugue, A. (1999). Curvilinear
#'   component analysis for high-dimensional data representation: I. Theoretical
#'   aspects and practical use in the presence of noise. *Proceedings of
#'   IWANN'99*, volume II.
#' @family reference embeddings
#' @examples
#' set.seed(1)
#' sphere <- hollow_sphere(500)
#' latitude <- hcl.colors(20)[cut(sphere[, 3], 20)]
#' plot(embed_cca(sphere, threads = 2), col = latitude, asp = 1)
#' @export
embed_cca <- function(data, dims = 2, ..., iterations = 100, threads = NULL,
                      progress = NULL) {
  iterations <- check_whole(iterations)
  job <- embedding_job(data, dims, threads, progress)
  distances <- job_distances(job)
  map <- classical_scaling(distances, job)

  radii <- 4 / seq(1, 100, length.out = iterations)
  report <- local_progress(job$progress, "Embedding")
  map <- with_driver(threads = job$threads, fun = \(driver) {
    for (epoch in seq_len(iterations)) {
      map <- cpp_cca_epoch(
        distances, map, sample.int(job$n), radii[[epoch]],
        rate = 0.2, driver
      )
      report(epoch / iterations)
    }
    map
  })
  name_points(center_columns(map) * attr(distances, "unit"), job)
}
