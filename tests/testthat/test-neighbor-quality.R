naive_neighbor_points <- function(from, to, k) {
  rho <- naive_ranks(from)
  r <- naive_ranks(to)
  rows <- lapply(seq_len(nrow(from)), function(i) {
    near <- rho[i, ] %in% 1:k
    c(
      Q_NX = mean(r[i, near] <= k),
      reach = sort(r[i, near])[[ceiling(k / 2)]] / (nrow(from) - 1),
      radius = to[i, r[i, ] == k], radius_data = from[i, rho[i, ] == k]
    )
  })
  as.data.frame(do.call(rbind, rows))
}

near_data <- withr::with_seed(1, gaussian_points(120, 6))
near_maps <- list(a = near_data[, 1:2], b = near_data[, 2:6])

test_that("every score agrees with a naive computation", {
  withr::local_seed(1)
  map <- round(gaussian_points(90, 2), 1)
  for (x in awkward_points(90, 7)) {
    k <- sample(c(1, 2, 15, 89), 1)
    n <- ties_by_row(neighbor_quality(x, map, k = k))
    points <- naive_neighbor_points(naive_distances(x), naive_distances(map), k)
    expect_equal(point_quality(n)[-(1:4)], points)
    curves <- naive_curves(ranks_of(x), ranks_of(map), 1:k)
    expect_equal(quality_curves(n)[2:6], curves[1:5])
    density <- suppressWarnings(
      cor(points$radius, points$radius_data, method = "spearman")
    )
    expect_equal(
      unlist(quality_table(n)[2:7]),
      c(
        K = k, Q_NX = curves$Q_NX[[k]], R_NX = curves$R_NX[[k]],
        reach = median(points$reach), density = density, rank = 1
      )
    )
  }
  expect_named(point_quality(n)[1:4], c("embedding", "point", "name", "K"))
})

test_that("curves, errors and groups are the full sort's, by either tie rule", {
  withr::local_seed(2)
  x <- round(gaussian_points(900, 12))
  maps <- list(x[, 1:2], x[, 3], stats::dist(x[, 1:7]))
  for (ties in c("first", "random")) {
    score <- function(scorer, ...) {
      ties_by_row(scorer(
        x, maps, ...,
        labels = 1:900 %% 4, ties = ties, sample = 300, seed = 3
      ))
    }
    n <- score(neighbor_quality, k = 20)
    q <- score(embedding_quality, point_k = 20)
    curves <- quality_curves(n)
    expect_equal(curves, quality_curves(q, 1:20)[names(curves)])
    expect_true("neighborhood_hit_data" %in% names(curves))
    groups <- group_curves(q)
    expect_equal(group_curves(n), groups[groups$K <= 20, ], ignore_attr = TRUE)
  }
})

test_that("`within` scores each batch as if it were all the data", {
  batch <- rep(c("p", "q", "p", "r"), 30)
  n <- neighbor_quality(near_data, near_maps$a, k = 8, within = batch)
  parts <- lapply(split(1:120, batch), function(rows) {
    neighbor_quality(near_data[rows, ], near_maps$a[rows, ], k = 8)
  })
  expect_equal(
    point_quality(n)[order(batch), -(1:3)],
    do.call(rbind, lapply(parts, point_quality))[-(1:3)],
    ignore_attr = TRUE
  )
  curves <- lapply(parts, function(part) quality_curves(part)[3:6])
  expect_equal(
    quality_curves(n)[3:6], curves$p / 2 + curves$q / 4 + curves$r / 4
  )
  expect_output(print(n), "within each of 3 batches")

  some <- neighbor_quality(
    near_data, near_maps$a,
    k = 8, within = batch, sample = 40, seed = 1
  )
  others <- table(batch)[batch[some$points]] - 1
  r_nx <- (others * point_quality(some)$Q_NX - 8) / (others - 8)
  expect_equal(
    unlist(quality_table(some)[c("R_NX", "R_NX_se")], use.names = FALSE),
    c(mean(r_nx), sd(r_nx) * sqrt(2 / 3 / 40))
  )
  expect_refused(
    neighbor_quality(near_data, near_maps, k = 30, within = batch),
    "within", "\"q\" has 30"
  )
})

test_that("a graph in any form gives the search's scores", {
  x <- `rownames<-`(near_data, paste0("c", 1:120))
  score <- function(...) point_quality(neighbor_quality(x, near_maps, ...))
  plain <- nearest_neighbors(x, 15)
  with_self <- nearest_neighbors(x, 20, include_self = TRUE)
  self_inside <- with_self
  self_inside$idx[1:60, 1:3] <- with_self$idx[1:60, c(2, 3, 1)]
  shuffled <- nearest_neighbors(x[c(7:120, 1:6), ], 15)
  for (graph in list(plain, with_self, self_inside, shuffled)) {
    expect_identical(quietly(score(graph = graph)), score())
  }
  expect_output(print(neighbor_quality(x, x, graph = plain)), "from `graph`")

  # It is really used.
  other <- nearest_neighbors(near_maps$a, 15)
  expect_identical(score(graph = other)$Q_NX[1:120], rep(1, 120))

  skip_if_not_installed("SeuratObject")
  seurat <- methods::new(
    methods::getClass("Neighbor", where = asNamespace("SeuratObject")),
    nn.idx = unname(shuffled$idx) + 0, nn.dist = shuffled$dist,
    cell.names = rownames(shuffled$idx)
  )
  expect_note(neighbor_quality(x, x, graph = seurat), "matched", "`graph`")
  expect_identical(quietly(score(graph = seurat)), score())
})

test_that("a graph that does not fit is refused", {
  idx <- nearest_neighbors(near_data, 15)$idx
  refuse <- function(idx, why, ...) {
    expect_refused(
      neighbor_quality(near_data, near_maps, graph = list(idx = idx), ...),
      "graph", why
    )
  }
  refuse(idx[-1, ], "119 rows")
  refuse(idx[, -1], "too few columns")
  refuse(cbind(1:120, idx[, -15]), "too few columns")
  refuse(idx - 1, "count from 0")
  for (bad in c(121, NA, 1.5)) refuse(replace(idx, 123, bad), "row 3 holds")
  refuse(idx[, c(1, 1:14)], "twice")
  refuse(cbind(1:120, 1:120, idx), "twice")
  refuse(idx, "different batches", within = 1:120 %% 2)
  expect_refused(
    neighbor_quality(near_data, near_maps, graph = 1), "argument", "Neighbor"
  )
})

test_that("bad sizes are refused", {
  expect_refused(
    neighbor_quality(near_data, near_maps, k = 120), "argument", "1 to 119"
  )
  n <- neighbor_quality(near_data, near_maps)
  expect_refused(quality_table(n, K = 5), "not_kept", "K = 15")
  expect_refused(quality_curves(n, 16), "argument", "1 to 15")
  withr::local_options(embedqc.max_bytes = 1000)
  expect_refused(neighbor_quality(near_data, near_maps), "too_large", "sample")
})

test_that("reach finds the points that were moved", {
  map <- near_maps$a
  map[1:3, ] <- -5 * map[1:3, ] / sqrt(rowSums(map[1:3, ]^2))
  x <- cbind(near_maps$a, 0)
  reach <- point_quality(neighbor_quality(x, map, k = 5))$reach
  expect_setequal(order(-reach)[1:3], 1:3)
})

test_that("weighted statistics are those of repeated values", {
  withr::local_seed(5)
  x <- sample(6, 40, TRUE)
  y <- round(x + rnorm(40))
  weights <- tabulate(sample(40, 41, TRUE), 40)
  expect_equal(
    weighted_spearman(x, y)(weights),
    cor(rep(x, weights), rep(y, weights), method = "spearman")
  )
  expect_equal(weighted_median(y)(weights), median(rep(y, weights)))
})

test_that("its plots draw", {
  n <- neighbor_quality(near_data, near_maps, labels = 1:120 %% 2, sample = 90)
  expect_equal(max(plot_curves(n)$data$K), 15)
  expect_draws(plot_curves(n, c("R_NX", "neighborhood_hit")))
  expect_draws(plot_curves(n, groups = 1:120 %% 2))
  expect_draws(plot_points(n, criterion = "reach"))
  expect_equal(autoplot(n)$data, plot_points(n)$data)
  expect_refusal(plot_curves(n, "continuity"), "continuity")
  expect_refusal(plot_diagram(n), "neighbor_quality")
})
