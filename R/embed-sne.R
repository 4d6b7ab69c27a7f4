#' Stochastic neighbor embedding and t-SNE
#'
#' Both turn distances into the probabilities that points pick each other as
#' neighbors, and look for a map with similar probabilities. SNE uses a Gaussian
#' kernel in the map. t-SNE uses a heavy-tailed one, which opens gaps between
#' clusters. All pairs are computed exactly.
#'
#' `embed_sne()` starts from the axes of [embed_cmds()], each scaled to a
#' standard deviation of 0.0001, and runs L-BFGS. It uses no random numbers.
#'
#' `embed_tsne()` has the two variants that Lee and Verleysen (2010) compare:
#' * `"original"` is the code of t-SNE's authors, from the Rtsne package: a
#'   random start that [set.seed()] fixes, momentum, and early exaggeration for
#'   the first quarter of the iterations. It allows up to three dimensions, uses
#'   one thread and shows no progress. Rtsne cannot be interrupted, so it is run
#'   in a process of its own, which needs the callr package.
#' * `"pci"`, for principal component initialization, starts as `embed_sne()`
#'   does and takes plain gradient steps of length N, the number of points. It
#'   uses no random numbers.
#'
#' `embed_sne()` and `"pci"` warn if they cannot improve on their start.
#'
#' @inheritParams embed_nlm
#' @param perplexity Number from 1 to (N - 1) / 3: the effective number of
#'   neighbors of each point.
#' @param variant `"original"` or `"pci"`.
#' @inherit embed_cmds return sections
#' @references Hinton, G. and Roweis, S. (2003). Stochastic neighbor embedding.
#'   *Advances in Neural Information Processing Systems*, 15, 833-840.
#'
#'   van der Maaten, L. and Hinton, G. (2008). Visualizing data using t-SNE.
#'   *Journal of Machine Learning Research*, 9, 2579-2605.
#'
#'   `r cited_works("Lee and Verleysen, 2010")`
#' @family reference embeddings
#' @examples
#' flowers <- iris[, 1:4]
#' plot(embed_sne(flowers, threads = 2), col = iris$Species)
#' plot(embed_tsne(flowers, variant = "pci", threads = 2), col = iris$Species)
#' @export
embed_sne <- function(data, dims = 2, ..., perplexity = 30, iterations = 100,
                      threads = NULL, progress = NULL) {
  iterations <- check_whole(iterations)
  job <- embedding_job(data, dims, threads, progress)
  perplexity <- check_perplexity(perplexity, job)
  start <- sne_start(perplexity, job)
  objective <- \(map, driver) cpp_sne_objective(start$affinities, map, driver)
  name_points(minimize_cost(start$map, objective, iterations, job), job)
}

#' @rdname embed_sne
#' @export
embed_tsne <- function(data, dims = 2, ..., variant = c("original", "pci"),
                       perplexity = 30, iterations = 1000, threads = NULL,
                       progress = NULL) {
  variant <- check_choice(variant, c("original", "pci"))
  iterations <- check_whole(iterations)
  job <- embedding_job(data, dims, threads, progress)
  perplexity <- check_perplexity(perplexity, job)
  map <- switch(variant,
    original = original_tsne(perplexity, iterations, job),
    pci = plain_tsne(perplexity, iterations, job)
  )
  name_points(map, job)
}

#' @param perplexity Any object, as the user gave it.
#' @param job List from `embedding_job()`.
#' @noRd
check_perplexity <- function(perplexity, job) {
  perplexity <- check_number(perplexity, min = 1)
  abort_if(
    3 * perplexity > job$n - 1, "argument",
    "A {.arg perplexity} of {perplexity} needs at least
     {format_count(ceiling(3 * perplexity) + 1)} points, but {.arg data} has
     {format_count(job$n)}.",
    i = if (job$n > 3) "Lower it to {(job$n - 1) %/% 3} or less."
  )
  perplexity
}

#' The `affinities` between points, and a small whitened CMDS as the first `map`
#' @param perplexity Number.
#' @param job List from `embedding_job()`.
#' @noRd
sne_start <- function(perplexity, job) {
  distances <- job_distances(job)
  map <- classical_scaling(distances, job)
  spread <- apply(map, 2, stats::sd)
  fit <- function(driver) cpp_affinities(distances, job$n, perplexity, driver)
  list(
    map = sweep(map, 2, ifelse(spread > 0, 1e-4 / spread, 0), "*"),
    affinities = with_driver(fit, job$threads)
  )
}

#' @inheritParams sne_start
#' @param iterations Integer.
#' @noRd
plain_tsne <- function(perplexity, iterations, job) {
  start <- sne_start(perplexity, job)
  report <- local_progress(job$progress, "Embedding")
  with_driver(threads = job$threads, fun = function(driver) {
    map <- start$map
    for (step in seq_len(iterations)) {
      map <- map - job$n * cpp_tsne_gradient(start$affinities, map, driver)
      report(step / iterations)
    }
    if (max(abs(map - start$map)) < 1e-3 * max(abs(start$map))) {
      warn_unmoved()
    }
    map
  })
}

#' @inheritParams plain_tsne
#' @noRd
original_tsne <- function(perplexity, iterations, job) {
  check_whole(job$dims, max = 3, arg = "dims")
  rlang::check_installed(
    c("Rtsne", "callr"), "for the original variant of t-SNE.",
    call = user_frame()
  )
  arguments <- list(
    X = square_matrix(job_distances(job, matrices = 7)),
    is_distance = TRUE, dims = job$dims, perplexity = perplexity, theta = 0,
    Y_init = matrix(stats::rnorm(job$n * job$dims, sd = 1e-4), job$n),
    max_iter = iterations, stop_lying_iter = iterations %/% 4,
    mom_switch_iter = iterations %/% 4
  )
  # The supervisor ends the child even if this process is killed.
  callr::r(
    function(...) Rtsne::Rtsne(...)$Y, arguments,
    user_profile = FALSE, supervise = TRUE
  )
}
