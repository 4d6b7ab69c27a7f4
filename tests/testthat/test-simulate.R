test_that("the sphere's points are uniform on the unit sphere", {
  sphere <- withr::with_seed(1, hollow_sphere(2000))
  expect_equal(dim(sphere), c(2000, 3))
  expect_equal(rowSums(sphere^2), rep(1, 2000))
  # Archimedes: each coordinate of such points is itself uniform.
  for (column in 1:3) {
    expect_gt(ks.test(sphere[, column], "punif", -1, 1)$p.value, 0.01)
  }
})

test_that("the roll follows equation 15, with noise in all six columns", {
  clean <- withr::with_seed(1, swiss_roll(2000, noise = 0))
  radius <- sqrt(clean[, 1]^2 + clean[, 2]^2)
  expect_equal(clean[, 1], radius * cos(3 * pi * radius))
  expect_equal(clean[, 2], radius * sin(3 * pi * radius))
  expect_gt(ks.test(radius^2, "punif")$p.value, 0.01)
  expect_gt(ks.test(clean[, 3], "punif", 0, pi)$p.value, 0.01)
  expect_equal(clean[, 4:6], matrix(0, 2000, 3))

  noise <- withr::with_seed(1, swiss_roll(2000)) - clean
  expect_equal(apply(noise, 2, sd) / 0.1, rep(1, 6), tolerance = 0.05)
})

test_that("the mixture lies on a cylinder that unrolls to the mixed sources", {
  mixture <- pnl_mixture()
  y <- mixture$observed
  z <- mixture$sources %*% t(rbind(c(0.1, 0.9), c(0.8, 0.2)))
  expect_equal(y[, 1] + 1i * y[, 2], exp(1i * pi * z[, 1]) / pi)
  expect_equal(y[, 3], z[, 2])
  expect_equal(mixture$sources[250, ], c(triangle = pi / 2, sine = -1))
})

test_that("the generators keep their shape for one point and check `n`", {
  expect_equal(dim(hollow_sphere(1)), c(1, 3))
  expect_equal(dim(swiss_roll(1)), c(1, 6))
  expect_equal(dim(pnl_mixture(1)$observed), c(1, 3))
  for (generate in list(hollow_sphere, swiss_roll, pnl_mixture)) {
    expect_error(generate(0), "`n`", class = "embedqc_error_argument")
  }
  expect_error(swiss_roll(noise = -1), class = "embedqc_error_argument")
})
