# Naive versions of what the reference embeddings compute, and test data.

curved_points <- function(n, seed = 1) {
  withr::with_seed(seed, hollow_sphere(n) + 0.05 * rnorm(3 * n))
}

# Row i is p(. | i), its width found by a root finder.
naive_neighbor_probabilities <- function(x, perplexity) {
  squared <- unname(as.matrix(dist(x))^2)
  t(vapply(seq_len(nrow(x)), function(i) {
    others <- squared[i, -i] - min(squared[i, -i])
    gaussian <- function(log_width) proportions(exp(-others / exp(log_width)))
    excess <- function(log_width) {
      p <- gaussian(log_width)
      -sum(p[p > 0] * log(p[p > 0])) - log(perplexity)
    }
    append(gaussian(uniroot(excess, c(-20, 20), tol = 1e-12)$root), 0, i - 1)
  }, numeric(nrow(x))))
}

naive_divergence <- function(p, q) {
  sum(p[p > 0] * log(p[p > 0] / q[p > 0]))
}

naive_sne_cost <- function(conditional, map) {
  kernel <- exp(-as.matrix(dist(map))^2)
  diag(kernel) <- 0
  naive_divergence(conditional, kernel / rowSums(kernel)) / nrow(map)
}

naive_tsne_cost <- function(conditional, map) {
  kernel <- 1 / (1 + as.matrix(dist(map))^2)
  diag(kernel) <- 0
  joint <- proportions(conditional + t(conditional))
  naive_divergence(joint, proportions(kernel))
}

naive_sammon_cost <- function(x, map) {
  sum((dist(x) - dist(map))^2 / dist(x))
}

# Compares a gradient with central differences along a few random directions.
expect_gradient <- function(gradient, cost, map) {
  withr::local_seed(1)
  for (trial in 1:4) {
    step <- 1e-6 * rnorm(length(map))
    change <- (cost(map + step) - cost(map - step)) / 2
    testthat::expect_equal(sum(gradient * step) / change, 1, tolerance = 1e-4)
  }
}

expect_same_axes <- function(map, expected, tolerance = 1e-6) {
  expected <- sweep(expected, 2, sign(colSums(map * expected)), "*")
  testthat::expect_equal(unname(map), unname(expected), tolerance = tolerance)
}

# Row i holds the k nearest neighbors of i.
naive_neighbor_rows <- function(x, k) {
  t(apply(as.matrix(dist(x)), 1, function(row) order(row)[1 + seq_len(k)]))
}

# The job that an `embed_*()` function makes of `x`.
job_of <- function(x, ...) embedding_job(x, 2, 2, FALSE)
