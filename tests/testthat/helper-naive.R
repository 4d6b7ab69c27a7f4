# The definitions written out with N x N matrices, sharing no code with the
# package.

# Distances from one point by the direct formulas. R's vector arithmetic never
# fuses a product with a sum, whereas dist() may on Arm.
naive_row <- function(x, from, metric = "euclidean") {
  naive_metric(x, metric)(from)
}

naive_metric <- function(x, metric) {
  x <- as.matrix(x) + 0
  by_column <- function(term) {
    total <- 0
    for (k in seq_len(ncol(x))) total <- total + term(x[, k])
    total
  }
  if (metric == "euclidean") {
    return(\(from) sqrt(by_column(\(v) (v - v[from]) * (v - v[from]))))
  }
  if (metric == "manhattan") {
    return(\(from) by_column(\(v) abs(v - v[from])))
  }
  weight <- 1
  sums <- numeric(nrow(x))
  if (metric == "correlation") {
    x <- x - apply(x, 1, function(v) sort(v)[(length(v) + 1) %/% 2])
    weight <- ncol(x)
    sums <- by_column(identity)
  }
  spreads <- weight * by_column(function(v) v * v) - sums * sums
  function(from) {
    products <- weight * by_column(function(v) v * v[from]) - sums * sums[from]
    pmax(1 - products / sqrt(spreads * spreads[from]), 0)
  }
}

naive_distances <- function(x, metric = "euclidean") {
  rows <- lapply(seq_len(NROW(x)), naive_metric(x, metric))
  unname(do.call(rbind, rows))
}

naive_rank_row <- function(distances, from, tie_order = seq_along(distances)) {
  distances[from] <- -1
  order(order(distances, order(tie_order))) - 1
}

naive_ranks <- function(distances, tie_order = seq_len(nrow(distances))) {
  t(vapply(
    seq_len(nrow(distances)),
    function(i) naive_rank_row(distances[i, ], i, tie_order),
    numeric(nrow(distances))
  ))
}

ranks_of <- function(x, metric = "euclidean") {
  naive_ranks(naive_distances(x, metric))
}

# `rho` and `r` have a row for each scored point.
naive_curves <- function(rho, r, sizes = seq_len(ncol(rho) - 1)) {
  force(sizes)
  total <- as.double(ncol(rho))
  n <- as.double(nrow(rho))
  r <- r[rho > 0]
  rho <- rho[rho > 0]
  rows <- lapply(as.double(sizes), function(k) {
    kept <- sum(rho <= k & r <= k)
    q_nx <- kept / (k * n)
    g <- if (k < total / 2) {
      n * k * (2 * total - 3 * k - 1)
    } else {
      n * (total - k) * (total - k - 1)
    }
    h <- n * sum(abs(total - 2 * (1:k) + 1) / (1:k))
    last <- if (k == total - 1) NA else 0
    c(
      K = k,
      Q_NX = q_nx,
      B_NX = (sum(rho < r & r <= k) - sum(r < rho & rho <= k)) / (k * n),
      LCMC = q_nx - k / (total - 1),
      R_NX = last + ((total - 1) * kept - k^2 * n) / (k * n * (total - 1 - k)),
      trustworthiness = last + 1 - 2 * sum((rho - k)[r <= k & k < rho]) / g,
      continuity = last + 1 - 2 * sum((r - k)[rho <= k & k < r]) / g,
      MRRE_false = sum((abs(rho - r) / r)[r <= k]) / h,
      MRRE_missing = sum((abs(rho - r) / rho)[rho <= k]) / h
    )
  })
  as.data.frame(do.call(rbind, rows))
}

naive_point_curves <- function(rho, r, point) {
  naive_curves(rho[point, , drop = FALSE], r[point, , drop = FALSE])
}

naive_auc <- function(curves) {
  inner <- curves[-nrow(curves), ]
  sum(inner$R_NX / inner$K) / sum(1 / inner$K)
}

naive_coranking <- function(rho, r) {
  ranks <- seq_len(ncol(rho) - 1)
  counts <- table(factor(rho, ranks), factor(r, ranks))
  matrix(as.double(counts), length(ranks))
}

expect_curves <- function(q, rho, r, sizes = NULL, info = NULL) {
  expected <- naive_curves(rho, r, sizes %||% seq_len(ncol(rho) - 1))
  found <- quality_curves(q, sizes)[names(expected)]
  same <- all.equal(found, expected, tolerance = 1e-12)
  testthat::expect(isTRUE(same), paste(c(info, same), collapse = "\n"))
}

# Row i lists the k nearest of point i.
naive_lists <- function(distances, k) {
  ranks <- naive_ranks(distances)
  t(apply(ranks, 1, order))[, 1 + seq_len(k), drop = FALSE]
}
