skip_if_not_installed("Matrix")

# The two sizes reach both eigensolvers.
test_that("LLE agrees with the textbook's dense algorithm", {
  for (n in c(60, 250)) {
    x <- curved_points(n)
    neighbors <- naive_neighbor_rows(x, 8)
    residuals <- diag(n)
    for (i in seq_len(n)) {
      gram <- tcrossprod(sweep(x[neighbors[i, ], ], 2, x[i, ]))
      weights <- solve(gram + diag(1e-3 * sum(diag(gram)), 8), rep(1, 8))
      residuals[i, neighbors[i, ]] <- -proportions(weights)
    }
    expected <- svd(residuals)$v[, n - 1:2] * sqrt(n)
    expect_same_axes(embed_lle(x, k = 8), expected, tolerance = 1e-5)
  }
})

test_that("Laplacian eigenmaps are the slow modes of a walk on the graph", {
  for (n in c(60, 250)) {
    x <- curved_points(n)
    joined <- matrix(0, n, n)
    joined[cbind(seq_len(n), c(naive_neighbor_rows(x, 8)))] <- 1
    joined <- pmax(joined, t(joined))
    walk <- eigen(joined / rowSums(joined))
    modes <- Re(walk$vectors[, order(-Re(walk$values))[2:3]])
    expected <- sweep(modes, 2, sqrt(colSums(rowSums(joined) * modes^2)), "/")
    expect_same_axes(embed_laplacian(x, k = 8), expected)
  }
})

test_that("copies, however many, do not change the map", {
  x <- curved_points(60)
  rows <- c(1:30, rep(7, 20), 31:60, 2)
  for (embed in list(embed_lle, embed_laplacian)) {
    expect_equal(embed(x[rows, ]), embed(x)[rows, ])
  }
})

test_that("a graph in pieces and too many neighbors are refused", {
  apart <- rbind(curved_points(20), curved_points(20) + 100)
  for (embed in list(embed_lle, embed_laplacian, embed_isomap)) {
    expect_error(embed(apart, k = 5), "pieces", class = "embedqc_error")
    expect_error(embed(apart, k = 40), "`k`", class = "embedqc_error")
    expect_error(embed(apart, k = 0), "`k`", class = "embedqc_error_argument")
  }
})

test_that("too few distinct points are named as the cause", {
  skip_if_not_installed("Matrix")
  x <- curved_points(5)[rep(1:5, 4), ]
  for (embed in list(embed_lle, embed_laplacian)) {
    expect_refused(embed(x), "argument", "less than 5", "distinct")
    expect_refused(embed(x, dims = 5, k = 4), "argument", "distinct")
  }
})
