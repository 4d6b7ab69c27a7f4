# Data whose faithful map is known, and faults to plant in a map. A scene has
# the data `x`, that `map` and each point's `group`. Faults are planted in group
# 1, and those that need a second group use group 2.

#' Each shape gives `n` points: their `map`, and their place `x` if not flat
shapes <- list(
  clusters = function(n) {
    group <- sample(7, n, TRUE, prob = 0.62^(1:7))
    angle <- 2 * pi * c(0, 1, 3, 5, 2, 4, 6) / 7
    spread <- cbind(
      c(1.6, 1, 0.5, 1.3, 0.4, 0.9, 0.6), c(0.9, 1.2, 0.5, 0.6, 1, 0.9, 0.3)
    )
    # The third has heavy tails.
    scatter <- matrix(stats::rt(2 * n, ifelse(group == 3, 5, Inf)), n)
    centers <- 17 * cbind(cos(angle), sin(angle))
    list(map = centers[group, ] + spread[group, ] * scatter, group = group)
  },
  tree = function(n) {
    forks <- c(0, 7i, -6 + 12i, 5 + 13i, -12 + 13i, -6 + 19i, 3 + 20i, 11 + 15i)
    branch <- sample(2:8, n, TRUE, prob = c(3, 2, 2, 1, 1, 1, 1))
    start <- forks[c(NA, 1, 2, 2, 3, 3, 4, 4)[branch]]
    at <- start + stats::runif(n) * (forks[branch] - start)
    list(map = cbind(Re(at), Im(at)) + stats::rnorm(2 * n, sd = 0.35))
  },
  helix = function(n) {
    along <- stats::runif(n, 0, 50)
    across <- stats::rnorm(n, sd = 0.4)
    turned <- (3 + across) * cbind(cos(along / 3), sin(along / 3))
    list(map = cbind(along, across), x = cbind(turned, along / 4))
  },
  loop = function(n) {
    angle <- stats::runif(n, -pi, pi)
    list(map = stats::runif(n, 4.3, 5.7) * cbind(cos(angle), sin(angle)))
  }
)

#' @param n Whole number.
#' @param radius Numbers: each point's distance from the origin.
around <- function(n, radius) {
  angle <- stats::runif(n, -pi, pi)
  radius * cbind(cos(angle), sin(angle))
}

#' Faithful maps that invite a false alarm. Each is its data's first columns.
awkward_maps <- list(
  `Heavy tails` = \(n) matrix(stats::rt(2 * n, 2), n),
  `Skewed axes` = \(n) matrix(stats::rlnorm(2 * n), n),
  `A core in a halo` = \(n) normal_matrix(n, 2) * sample(c(1, 1, 12), n, TRUE),
  `Discs in a thin background` = function(n) {
    disc <- sample(0:3, n, TRUE, c(1, 16, 8, 4))
    around(n, sqrt(stats::runif(n)) * ifelse(disc == 0, 20, 2)) +
      cbind(c(0, -9, 9, 0), c(0, 0, 0, 9))[disc + 1, ]
  },
  `Nested rings` = \(n) around(n, 4 * sample(3, n, TRUE) + stats::runif(n)),
  `Fifty clusters of any size` = function(n) {
    group <- sample(50, n, TRUE, 1 / 1:50)
    20 * normal_matrix(50, 2)[group, ] +
      normal_matrix(n, 2) * stats::rlnorm(50, -0.5, 0.7)[group]
  },
  # The steps must exceed the noise, or the data have no such stacks.
  `Rounded values` = \(n) 4 * round(4 * normal_matrix(n, 2)),
  `One axis` = \(n) matrix(20 * stats::rexp(n)),
  `Three axes` = \(n) matrix(stats::rt(3 * n, 4), n)
)

noises <- list(
  low = list(sd = 0.05, columns = 12), high = list(sd = 0.25, columns = 40)
)

#' @param shape,noise Strings: names in `shapes` and `noises`.
#' @param n Whole number.
make_scene <- function(shape, n, noise) {
  scene <- shapes[[shape]](n)
  x <- if (is.null(scene$x)) scene$map else scene$x
  if (is.null(scene$group)) {
    # A shape of one piece gives a fifth of its points to a round cluster.
    scene$group <- 1 + (stats::runif(n) < 0.2)
    blob <- scene$group == 2
    x[blob, 1:2] <- scene$map[blob, ] <- stats::rnorm(2 * sum(blob), -14)
    x[blob, -(1:2)] <- 0
  }
  columns <- noises[[noise]]$columns
  jitter <- stats::rnorm(n * (columns - ncol(x)), sd = noises[[noise]]$sd)
  rotation <- qr.Q(qr(matrix(stats::rnorm(columns^2), columns)))
  scene$x <- cbind(x, matrix(jitter, n)) %*% rotation
  scene
}

#' A map for each kind of fault, in a random place and direction
#' @param scene List with `map` and `group`.
#' @return A named list: each has its `map`, and the `groups` concerned.
plant_faults <- function(scene) {
  map <- scene$map
  first <- which(scene$group == 1)
  second <- which(scene$group == 2)
  center <- function(rows) apply(map[rows, ], 2, stats::median)
  placed <- function(rows, at, groups = 1) {
    map[rows, ] <- at
    list(map = map, groups = groups)
  }
  shifted <- function(rows, by, ...) {
    placed(rows, t(t(map[rows, ]) + by), ...)
  }
  width <- max(diff(apply(map, 2, stats::quantile, c(0.01, 0.99))))
  offshore <- function(rows) {
    shifted(rows, c(max(map[, 1]) + width / 8 - min(map[rows, 1]), 0))
  }
  onto_second <- function(rows) {
    shifted(rows, center(second) - center(rows), 1:2)
  }

  angle <- stats::runif(1, -0.6, 0.6)
  direction <- c(cos(angle), sin(angle))
  in_line <- first[order(-map[first, ] %*% direction)]
  end <- function(share) utils::head(in_line, share * length(first))
  spot <- map[in_line[[round(stats::runif(1, 0.3, 0.7) * length(first))]], ]
  patch <- function(size) {
    first[order(colSums((t(map[first, ]) - spot)^2))[seq_len(size)]]
  }
  hundredth <- nrow(map) %/% 100
  spanning <- sample(c(first, second), 4 * hundredth)
  way <- outer(stats::runif(length(spanning)), center(second) - spot)
  list(
    `Tear of a tenth` = offshore(end(0.1)),
    `Tear of 40%` = offshore(end(0.4)),
    `Narrow tear` = shifted(end(0.4), direction * width / 30),
    `Random half moved` = offshore(sample(first, 0.45 * length(first))),
    `Islet of 15` = offshore(patch(15)),
    `Islet of 2%` = offshore(patch(2 * hundredth)),
    `15 strays` = onto_second(patch(15)),
    `2% strays` = onto_second(patch(2 * hundredth)),
    Overlap = shifted(second, spot - center(second), 1:2),
    Bridge = placed(
      spanning, t(t(way) + spot) + stats::rnorm(length(way), sd = width / 300),
      1:2
    )
  )
}

#' The loop of that scene, cut and drawn as two thirds of a circle
#' @param scene List from `make_scene()`.
open_loop <- function(scene) {
  loop <- scene$group == 1
  at <- complex(real = scene$map[loop, 1], imaginary = scene$map[loop, 2])
  at <- complex(modulus = Mod(at), argument = Arg(at) * 2 / 3)
  scene$map[loop, ] <- cbind(Re(at), Im(at))
  list(`Cut loop` = list(map = scene$map, groups = 1))
}
