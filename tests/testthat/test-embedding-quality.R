# These numbers are from no paper. They follow from the formulas in
# ?embedqc_criteria and the ranks of seven points on a line, no two of whose
# distances from a point are equal. The naive code derives them again.
test_that("the worked example holds", {
  q <- embedding_quality(worked_data, worked_map, point_k = 2)
  curves <- quality_curves(q)
  expect_equal(curves$Q_NX, c(1 / 7, 5 / 7, 17 / 21, 5 / 7, 4 / 5, 1))
  expect_equal(curves$B_NX, -c(0, 1 / 14, 1 / 21, 1 / 28, 1 / 5, 1 / 6))
  worked <- list(
    R_NX = c(-0.028571, 0.571429, 0.619048, 0.142857, -0.2, NA),
    trustworthiness = c(0.714286, 0.795918, 0.809524, 0.571429, 0, NA),
    continuity = c(0.685714, 0.755102, 0.785714, 0.285714, 0, NA),
    MRRE_false = c(0.238095, 0.267857, 0.269231, 0.293956, 0.309349, 0.334638),
    MRRE_missing = c(0.261905, 0.303571, 0.291209, 0.340659, 0.357143, 0.359589)
  )
  expect_equal(lapply(curves[names(worked)], round, 6), worked)
  expect_curves(q, ranks_of(cbind(worked_data)), ranks_of(cbind(worked_map)))
  scalars <- c(
    K_max = 2, Q_avg = 0.696825, B_avg = -0.086905, L = 0.833333,
    Q_local = 0.428571, Q_global = 0.807619, AUC = 0.201112
  )
  expect_equal(round(unlist(quality_table(q)[names(scalars)]), 6), scalars)
  expect_equal(point_quality(q)$Q_NX, c(1, 1, 1, 1, 0, 0.5, 0.5))
})

pca_row <- function(x) {
  table <- quality_table(embedding_quality(x, prcomp(x, rank. = 2)$x))
  columns <- c("Q_avg", "B_avg", "L", "Q_global", "Q_local")
  round(unlist(table[columns], use.names = FALSE), 4)
}

test_that("PCA of the zeros gives the first row of the paper's Table 3", {
  expect_equal(
    pca_row(mnist_zeros$pixels), c(0.7486, 0.0939, 0.7828, 0.8332, 0.4446)
  )
})

test_that("PCA of Frey's faces gives the first row of the paper's Table 4", {
  skip_if_not_installed("RnavGraphImageData")
  utils::data("frey", package = "RnavGraphImageData", envir = environment())
  expect_equal(
    pca_row(t(as.matrix(frey))), c(0.7445, 0.1140, 0.8152, 0.8168, 0.4259)
  )
})

test_that("curves agree with the naive definitions on awkward inputs", {
  withr::local_seed(1)
  for (n in c(3, 4, 17, 33, 65, 130)) {
    inputs <- awkward_points(n, sample(c(1:5, 9, 20), 1))
    maps <- sample(awkward_points(n, 2))
    for (i in seq_along(inputs)) {
      q <- ties_by_row(embedding_quality(inputs[[i]], maps[[i]]))
      expect_curves(
        q, ranks_of(inputs[[i]]), ranks_of(maps[[i]]),
        info = paste(n, names(inputs)[[i]], names(maps)[[i]])
      )
    }
  }
})

test_that("coordinates rank exactly as their dist() does", {
  skip_if_not(R.version$arch == "x86_64", "dist() may fuse multiply-adds")
  withr::local_seed(2)
  for (x in awkward_points(700, 12)) {
    q <- ties_by_row(embedding_quality(x, dist(x)))
    expect_identical(quality_curves(q)$Q_NX, rep(1, 699))
  }
})

test_that("every metric follows its direct formula, dense and sparse", {
  withr::local_seed(3)
  inputs <- awkward_points(90, 7)
  inputs$sparse <- inputs$random * (inputs$pixels < 60)
  for (name in names(inputs)) {
    x <- cbind(inputs[[name]], -1, 0)
    forms <- list(x)
    if (requireNamespace("Matrix", quietly = TRUE)) {
      forms[[2]] <- Matrix::Matrix(x, sparse = TRUE)
    }
    for (metric in c("euclidean", "manhattan", "cosine", "correlation")) {
      for (form in forms) {
        q <- ties_by_row(embedding_quality(
          form, naive_distances(x, metric),
          metric = metric, embedding_metric = "precomputed"
        ))
        expect_true(all(quality_curves(q)$Q_NX == 1), paste(name, metric))
      }
    }
  }
})

test_that("sparse log counts, whose distances nearly tie, rank exactly", {
  skip_if_not_installed("Matrix")
  withr::local_seed(5)
  # Enough rows for two stretches of sums, and some zeros that are stored.
  x <- Matrix::rsparsematrix(1700, 150, 0.15)
  x@x <- log1p(rpois(length(x@x), 0.3) + (runif(length(x@x)) > 0.05))
  points <- sample.int(1700, 31)
  for (metric in c("euclidean", "manhattan")) {
    map <- gaussian_points(1700, 2)
    rank_rows <- function(row_of) {
      t(vapply(sort(points), \(i) naive_rank_row(row_of(i), i), numeric(1700)))
    }
    rho <- rank_rows(naive_metric(x, metric))
    r <- rank_rows(naive_metric(map, "euclidean"))
    q <- embedding_quality(
      x, map, metric = metric, points = points, ties = "first", threads = 1
    )
    kept <- cumsum(tabulate(pmax(rho, r))) / (31 * 1:1699)
    expect_equal(quality_curves(q)$Q_NX, kept, tolerance = 1e-12)
  }
})

test_that("the direct formulas are the usual cosine and correlation", {
  withr::local_seed(4)
  x <- gaussian_points(20, 6) + 100
  measured <- function(metric) {
    run <- run_settings(threads = 1, progress = FALSE)
    unname(as.matrix(space_distances(as_space(x, metric), run)))
  }
  expect_equal(measured("correlation"), 1 - cor(t(x)))
  expect_equal(measured("cosine"), 1 - tcrossprod(x / sqrt(rowSums(x^2))))

  x <- rbind(c(1, 0), c(10, 1), c(0, 1), c(1, 10))
  first <- function(metric) {
    q <- embedding_quality(x, atan2(x[, 2], x[, 1]), metric = metric)
    quality_curves(q, 1)$Q_NX
  }
  expect_equal(c(first("cosine"), first("euclidean")), c(1, 0.5))
})

test_that("precomputed distances may be asymmetric, tied and infinite", {
  withr::local_seed(5)
  values <- c(0, -0, 1e-320, 1e-300, 1:5, 1e308, .Machine$double.xmax, Inf)
  for (n in c(5, 80)) {
    from <- matrix(sample(values, n^2, TRUE), n)
    to <- matrix(sample.int(1000, n^2, TRUE), n)
    q <- ties_by_row(embedding_quality(
      from, to,
      metric = "precomputed", embedding_metric = "precomputed"
    ))
    expect_curves(q, naive_ranks(from), naive_ranks(to))
  }
})

test_that("ranks stay exact past 16-bit and 32-bit boundaries", {
  withr::local_seed(6)
  for (n in c(46342, 65535, 65536, 65537, 65538, 131073, 131074)) {
    x <- round(gaussian_points(n, 5), 2)
    rows <- c(1, n)
    rank_rows <- function(x) {
      t(sapply(rows, function(i) naive_rank_row(naive_row(x, i), i)))
    }
    q <- ties_by_row(embedding_quality(x, x[, 1:2], points = rows))
    sizes <- c(1, 100, 40000, n - 2)
    expect_curves(q, rank_rows(x), rank_rows(x[, 1:2]), sizes, info = n)
  }
})

test_that("extreme magnitudes rank as the rescaled data do", {
  withr::local_seed(7)
  x <- gaussian_points(60, 6)
  for (metric in c("euclidean", "manhattan", "cosine", "correlation")) {
    curves <- function(x, y) {
      quality_curves(embedding_quality(x, y, metric = metric))
    }
    for (scale in 2^c(-1000, -664, 664, 1020)) {
      expect_identical(curves(x * scale, x[, 1:2] / scale), curves(x, x[, 1:2]))
    }
  }
  beside_constant <- embedding_quality(cbind(x * 2^-700, 1e300), x)
  expect_identical(quality_table(beside_constant)$Q_avg, 1)
  whole <- round(x * 1000)
  expect_identical(quality_table(embedding_quality(whole + 1e8, whole))$AUC, 1)
})

test_that("one extreme value leaves the other points' ranks alone", {
  withr::local_seed(13)
  x <- gaussian_points(50, 5)
  beside <- function(scale, extreme, metric) {
    q <- embedding_quality(
      rbind(x * scale, extreme), rbind(x, 1e9),
      metric = metric, embedding_metric = metric, points = 1:50
    )
    quality_table(q)$AUC
  }
  expect_identical(beside(1, 1e250, "euclidean"), 1)
  expect_identical(beside(2^-570, 1, "euclidean"), 1)
  expect_identical(beside(2^-660, 1e308, "manhattan"), 1)
  expect_error(
    beside(1, .Machine$double.xmax, "euclidean"), "`data`.*too widely",
    class = "embedqc_error_range"
  )
})

test_that("a missing argument is named, in the user's call", {
  q <- embedding_quality(worked_data, worked_map)
  m <- coranking_matrix(worked_data, worked_map)
  calls <- alist(
    embedding_quality(), distance_quality(), geodesic_distances(), embed_cmds(),
    quality_table(), group_curves(q), coranking_blocks(m), plot_curves(),
    as_embedding_quality(), plot_shepard()
  )
  for (call in calls) {
    error <- expect_error(eval(call), "is missing", class = "embedqc_error")
    expect_identical(conditionCall(error), call)
  }
})

test_that("duplicates and collapsed data follow the tie rule", {
  trust <- function(x, y) {
    quality_curves(ties_by_row(embedding_quality(x, y)), 1)$trustworthiness
  }
  expect_equal(trust(c(0, 1, 1, 0), c(-5, 5, 5, -5)), 1)
  expect_equal(trust(c(0, 0, 0), 0:2), 2 / 3)
})

test_that("random ties use one order for the data and one for embeddings", {
  withr::local_seed(8)
  x <- awkward_points(150, 6)$binary
  q <- embedding_quality(x, x[, 1:2], ties = "random", seed = 3)
  order_for <- function(purpose) with_stream(3, purpose, sample.int(150))
  expect_curves(
    q, naive_ranks(naive_distances(x), order_for("data_ties")),
    naive_ranks(naive_distances(x[, 1:2]), order_for("embedding_ties"))
  )

  collapsed <- function(ties) {
    flat <- numeric(500)
    quality_table(embedding_quality(flat, flat, ties = ties))$AUC
  }
  expect_identical(collapsed("first"), 1)
  expect_lt(abs(collapsed("random")), 0.2)
})

test_that("results are identical for all threads and instruction sets", {
  withr::local_seed(9)
  for (x in awkward_points(333, 11)) {
    x <- cbind(x, -1)
    metric <- sample(c("euclidean", "manhattan", "cosine", "correlation"), 1)
    expect_reproducible(function(threads) {
      embedding_quality(
        x, list(x[, 1:2], x[, 3:9]),
        metric = metric, labels = 1:333 %% 4, sample = 300, ties = "random",
        seed = 1, threads = threads
      )
    })
  }
})

test_that("trustworthiness equals scikit-learn 1.2.1's", {
  withr::local_seed(2010)
  x <- gaussian_points(300, 8) %*% diag(8:1)
  # sklearn.manifold.trustworthiness(x, x[:, :2], n_neighbors=K, metric=metric)
  frozen <- list(
    euclidean = c(0.8281543624161, 0.8234520547945, 0.8566855057106),
    manhattan = c(0.8913310961969, 0.8797511415525, 0.8300906628989),
    cosine = c(0.8127293064877, 0.8025433789954, 0.7912195337337),
    correlation = c(0.8068120805369, 0.7965410958904, 0.7822486165077)
  )
  for (metric in names(frozen)) {
    q <- embedding_quality(x, x[, 1:2], metric = metric)
    found <- quality_curves(q, c(1, 5, 149))$trustworthiness
    expect_equal(found, frozen[[metric]], tolerance = 1e-12)
  }
})

test_that("curves equal the coRanking package's", {
  skip_if_not_installed("coRanking")
  withr::local_seed(10)
  x <- gaussian_points(211, 10)
  q <- embedding_quality(x, x[, 1:2])
  theirs <- coRanking::coranking(x, x[, 1:2])
  curves <- quality_curves(q)
  expect_equal(curves$Q_NX, unname(coRanking::Q_NX(theirs)))
  expect_equal(curves$LCMC, unname(coRanking::LCMC(theirs)))
  expect_equal(curves$R_NX[-210], unname(coRanking::R_NX(theirs)))
})

test_that("neighborhood hits agree with a naive count", {
  withr::local_seed(11)
  x <- gaussian_points(70, 5)
  # The hits of a group with most points are counted in another way.
  labels <- rep(1:4, c(40, 1, 20, 9))[rank(x[, 1] + x[, 3])]
  hits <- function(ranks, rows) {
    same <- outer(labels, labels, "==")[rows, ]
    ranks <- ranks[rows, ]
    vapply(1:69, function(k) mean(same[ranks > 0 & ranks <= k]), 0)
  }
  for (rows in list(1:70, c(3, 40, 41))) {
    q <- embedding_quality(x, x[, 1:2], labels = labels, points = rows)
    curves <- quality_curves(q)
    expect_equal(curves$neighborhood_hit, hits(ranks_of(x[, 1:2]), rows))
    expect_equal(curves$neighborhood_hit_data, hits(ranks_of(x), rows))
  }
  expect_null(quality_curves(embedding_quality(x, x))$neighborhood_hit)
})

test_that("an embedding's scores do not depend on the others", {
  withr::local_seed(12)
  x <- awkward_points(80, 6)$tenths
  score <- function(maps) embedding_quality(x, maps, ties = "random", seed = 1)
  together <- score(list(a = x[, 1:2], b = x[, 3:5]))
  expect_identical(together$embeddings$b, score(x[, 3:5])$embeddings[[1]])
})

test_that("bad arguments are named", {
  score <- function(...) embedding_quality(worked_data, worked_map, ...)
  bad <- list(
    point_k = 6, point_k = 1.5, point_k = NA, ties = "last", threads = 0,
    threads = "two", backend = "mpi", progress = "yes", sample = 0,
    sample = c(9, 10), seed = 0.5, checkpoint = 1, thread = 1
  )
  for (i in seq_along(bad)) {
    error <- expect_error(
      do.call(score, bad[i]), names(bad)[[i]],
      class = "embedqc_error_argument"
    )
    expect_identical(conditionCall(error)[[1]], quote(embedding_quality))
  }
  expect_error(score(worked_map), "forget to name")
  withr::local_envvar(EMBEDQC_SIMD = "sse9")
  expect_error(score(), "EMBEDQC_SIMD", class = "embedqc_error_argument")
})
