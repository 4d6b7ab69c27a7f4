# Compares a plot of one embedding with a table of the given distances.
expect_shepard <- function(plot, x, y) {
  bin <- function(d) cut(d, seq(0, max(d), length.out = 71), FALSE, TRUE, FALSE)
  counts <- table(factor(bin(x), 1:70), factor(bin(y), 1:70))
  cells <- plot$data
  at <- round(70 * cbind(cells$xmax / max(x), cells$ymax / max(y)))
  expect_equal(cells$pairs, c(counts[at]))
  expect_equal(sum(cells$pairs), length(x))
  slope <- unname(stats::coef(stats::lm(y ~ 0 + x)))
  expect_equal(drawn(plot, "GeomAbline")[[1]]$slope, slope)
}

both_ways <- function(...) rep(c(dist(...)), 2)

test_that("the Shepard diagram counts every pair, by the given metrics", {
  x <- plot_inputs()$x
  expect_shepard(plot_shepard(x, x[, 1]), both_ways(x), both_ways(x[, 1]))
  plot <- plot_shepard(
    x, x[, 1:2],
    metric = geodesic_metric(8), embedding_metric = "manhattan"
  )
  expect_shepard(
    plot, rep(c(geodesic_distances(x, 8)), 2), both_ways(x[, 1:2], "manhattan")
  )
})

test_that("large data are sampled alike in every form, by the seed alone", {
  x <- plot_inputs(1100)$x
  withr::local_seed(1)
  state <- .Random.seed
  plot <- plot_shepard(x, x[, 1:2], seed = 3)
  expect_identical(.Random.seed, state)
  rows <- embedding_quality(x, x[, 1], sample = 1000, seed = 3)$points
  expect_shepard(plot, both_ways(x[rows, ]), both_ways(x[rows, 1:2]))
  expect_equal(plot_shepard(dist(x), x[, 1:2], seed = 3)$data, plot$data)
  expect_match(plot$labels$caption, "1,000 of\\s1,100")

  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  expect_equal(plot_shepard(sparse, x[, 1:2], seed = 3)$data, plot$data)
})

test_that("infinite distances are left out, and the caption says so", {
  x <- plot_inputs()$x
  far <- dist(x)
  far[1:10] <- Inf
  plot <- plot_shepard(far, x[, 1:2])
  kept <- function(d) rep(d[-(1:10)], 2)
  expect_shepard(plot, kept(far), kept(dist(x[, 1:2])))
  expect_match(plot$labels$caption, "infinite")
  expect_no_match(plot_shepard(x, x)$labels$caption, "infinite")
  expect_refusal(plot_shepard(far + Inf, x), "No pair", "infinite")
})

test_that("collapsed, tiny and huge inputs give a Shepard diagram", {
  x <- c(0, 1, 3)
  expect_draws(plot_shepard(x, list(x, 0 * x)))
  expect_draws(plot_shepard(0 * x, x))
  huge <- plot_shepard(1e200 * x, 2e200 * x)
  expect_equal(drawn(huge, "GeomAbline")[[1]]$slope, 2)
  expect_refusal(plot_shepard(x, x, bins = 3), "bins")
  expect_refusal(plot_shepard(x, x, seed = "a"), "seed")
})
