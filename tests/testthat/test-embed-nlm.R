test_that("Sammon's stress and its gradient match the formula", {
  x <- curved_points(140)
  for (dims in 1:3) {
    map <- withr::with_seed(2, matrix(rnorm(140 * dims), 140))
    found <- with_driver(\(d) cpp_sammon_objective(dist(x), 1e-9, map, d), 2L)
    expect_equal(found$cost, naive_sammon_cost(x, map))
    expect_gradient(found$gradient, \(map) naive_sammon_cost(x, map), map)
  }
})

test_that("NLM lowers the stress at least as far as MASS::sammon()", {
  skip_if_not_installed("MASS")
  x <- curved_points(80)
  stress <- naive_sammon_cost(x, embed_nlm(x))
  early <- naive_sammon_cost(x, embed_nlm(x, iterations = 2))
  expect_lt(early, naive_sammon_cost(x, embed_cmds(x)))
  expect_lt(stress, early)
  peer <- MASS::sammon(dist(x), trace = FALSE)$points
  expect_lt(stress, 1.001 * naive_sammon_cost(x, peer))
})

test_that("flat and nearly flat data come back without a warning", {
  for (height in c(0, 1e-8, 1e-5, 1e-4, 1e-3, 1e-2)) {
    x <- curved_points(60) %*% diag(c(1, 1, height))
    map <- expect_silent(embed_nlm(x, progress = FALSE))
    expect_equal(c(dist(map)), c(dist(x)), tolerance = 1e-3)
  }
})

test_that("NLM leaves its start despite near copies or a symmetric lattice", {
  x <- curved_points(60)
  lattice <- as.matrix(expand.grid(3 * 1:4, 2.5 * 1:4, 2 * 1:3))
  gain <- function(x, map) {
    naive_sammon_cost(x, map) / naive_sammon_cost(x, embed_cmds(x))
  }
  expect_lt(gain(x, embed_nlm(rbind(x, x[1:5, ] + 1e-13))[1:60, ]), 0.9)
  expect_lt(gain(lattice, embed_nlm(lattice)), 0.9)
})

test_that("an optimizer that cannot move says so", {
  job <- job_of(curved_points(5))
  level <- function(map, driver) list(cost = 1, gradient = numeric(10))
  expect_warning(
    minimize_cost(matrix(0, 5, 2), level, 10L, job),
    class = "embedqc_warning_convergence"
  )
})
