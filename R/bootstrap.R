bootstrap_replicates <- 400

#' Q_local and Q_global in resamples of the scored points
#'
#' Each resample finds its own K_max, on the grid of K at which the points'
#' overlaps are kept. The resamples depend on the seed alone, so those of two
#' embeddings are paired.
#'
#' @param q A sampled result of `embedding_quality()`.
#' @param embedding One of `q$embeddings`.
#' @return A list of two numeric vectors, `Q_local` and `Q_global`.
#' @noRd
bootstrap_split <- function(q, embedding) {
  grid <- q$settings$grid
  scored <- length(q$points)
  by_point <- t(embedding$by_point$overlaps) / grid
  observed <- rowMeans(by_point)
  # Sampling without replacement varies less than the bootstrap, which also
  # falls short by its own factor (scored - 1) / scored.
  shrink <- sqrt((1 - scored / q$n) * scored / (scored - 1))

  replicates <- with_stream(q$seed, "bootstrap", {
    vapply(seq_len(bootstrap_replicates), function(replicate) {
      counts <- tabulate(sample.int(scored, replace = TRUE), scored)
      resampled <- drop(by_point %*% counts) / scored
      split_on_grid(observed + shrink * (resampled - observed), grid, q$n)
    }, numeric(2))
  })
  list(Q_local = replicates[1, ], Q_global = replicates[2, ])
}

#' Q_local and Q_global of a curve that is linear between the points of a grid
#' @param q_nx Numeric vector.
#' @param grid Integer vector, from 1 to `n - 1`.
#' @param n Number.
#' @noRd
split_on_grid <- function(q_nx, grid, n) {
  last <- length(grid)
  best <- which.max(q_nx - grid / (n - 1))
  between <- diff(grid) * (q_nx[-1] + q_nx[-last]) / 2 + diff(q_nx) / 2
  sums <- cumsum(c(q_nx[[1]], between))
  c(
    sums[[best]] / grid[[best]],
    (sums[[last]] - sums[[best]] + q_nx[[best]]) / (n - grid[[best]])
  )
}

#' @param q A result.
#' @param replicates Numeric vector, evaluated only for a sample.
#' @noRd
bootstrap_se <- function(q, replicates) {
  if (is_estimate(q)) stats::sd(replicates) else mean_se(q, NA)
}

#' Is this a random sample, large enough to have standard errors?
#' @param q A result.
#' @noRd
is_estimate <- function(q) {
  q$design == "sample" && length(q$points) > 1
}
