test_that("an epoch of CCA follows the rule of Herault and others", {
  x <- curved_points(40)
  target <- as.matrix(dist(x))
  start <- withr::with_seed(2, matrix(rnorm(80), 40))
  pins <- withr::with_seed(3, sample(40))

  map <- start
  for (i in pins) {
    for (j in setdiff(1:40, i)) {
      away <- map[j, ] - map[i, ]
      d <- sqrt(sum(away^2))
      delta <- target[i, j]
      share <- if (d > delta) delta / d - 1 else (delta^2 - d^2) / (4 * delta^2)
      map[j, ] <- map[j, ] + (d <= 1.5) * 0.3 * share * away
    }
  }
  epoch <- function(d) cpp_cca_epoch(dist(x), start, pins, 1.5, 0.3, d)
  expect_equal(with_driver(epoch, 1L), map)
})

test_that("CCA restores the short distances that CMDS crushes", {
  x <- withr::with_seed(1, hollow_sphere(300))
  short_error <- function(map) {
    close <- dist(map) < 0.3
    mean((dist(x)[close] - dist(map)[close])^2)
  }
  torn <- withr::with_seed(1, embed_cca(x))
  expect_lt(short_error(torn), short_error(embed_cmds(x)) / 100)
})
