test_that("the scalars follow from the naive curves", {
  withr::local_seed(1)
  x <- gaussian_points(101, 4)
  curves <- naive_curves(ranks_of(x), ranks_of(x[, 1:2]))
  best <- which.max(curves$LCMC)
  expect_equal(
    quality_table(embedding_quality(x, x[, 1:2])),
    data.frame(
      embedding = factor("embedding"), Q_avg = mean(curves$Q_NX),
      B_avg = mean(curves$B_NX), L = (101 - best) / 100,
      Q_global = mean(curves$Q_NX[best:100]),
      Q_local = mean(curves$Q_NX[1:best]), rank = 1L, K_max = best,
      AUC = naive_auc(curves), Q_avg_se = 0, B_avg_se = 0, Q_global_se = 0,
      Q_local_se = 0, AUC_se = 0, R_avg = mean(curves$R_NX[-100]), R_avg_se = 0
    )
  )
})

test_that("a rotated copy is perfect, and a bad map is worse than random", {
  withr::local_seed(2)
  x <- gaussian_points(200, 6)
  q <- embedding_quality(x, 3 * x %*% qr.Q(qr(gaussian_points(6, 6))))
  table <- quality_table(q)
  ones <- c("Q_avg", "Q_local", "Q_global", "AUC", "L", "K_max")
  expect_true(all(table[ones] == 1, table$B_avg == 0))
  expect_true(all(point_quality(q)$AUC == 1))

  q <- embedding_quality(worked_data, worked_data[c(7, 1, 6, 2, 5, 3, 4)])
  expect_equal(round(quality_table(q)$AUC, 6), -0.110601)
})

test_that("K_max is the first of equal fractions, whatever the rounding", {
  withr::local_seed(3)
  trials <- replicate(500, {
    n <- sample(4:12, 1)
    k <- seq_len(n - 1)
    # LCMC is the same at every K, unless an overlap is lowered by one.
    overlap <- k * (k + sample(0:2, 1)) - sample(0:1, n - 1, TRUE)
    c(
      found = k_max(overlap, n - 1, n),
      # 27720 is a multiple of every K, so these are whole numbers.
      exact = which.max(overlap * (27720 / k) - 27720 * k),
      rounded = which.max(overlap / (k * (n - 1)) - k / (n - 1))
    )
  })
  expect_identical(trials["found", ], trials["exact", ])
  expect_true(any(trials["rounded", ] != trials["exact", ]))
})

test_that("trustworthiness stays exact where its sums pass 2^53", {
  n <- 2e6
  k <- seq_len(n - 1)
  # Every point sees the others in exactly the reverse order.
  excess <- hard_excess(n * pmax(n - 2 * k, 0), n * pmin(k, n - 1 - k))
  sizes <- c(1, 2, n - 3, n - 2)
  expect_identical(rank_score(excess[sizes], sizes, n, n), rep(0, 4))
})

test_that("ranks go by the chosen criterion, and equals share the lowest", {
  expect_identical(
    rank_highest(c(1, 3, 3, 3, 2), c(9, 1, 2, 1, 0)), c(5L, 2L, 1L, 2L, 4L)
  )
  withr::local_seed(4)
  x <- gaussian_points(60, 5)
  q <- embedding_quality(x, list(z = x[, 1], b = x[, 1:3], a = x[, 1:3], x))
  table <- quality_table(q, rank_by = "AUC")
  expect_identical(levels(table$embedding), c("z", "b", "a", "embedding_4"))
  expect_identical(table$rank, c(4L, 2L, 2L, 1L))
  expect_identical(as.data.frame(q), quality_table(q))
  expect_identical(summary(q, rank_by = "AUC"), table)
  expect_identical(summary(q, "AUC"), table)
  expect_identical(as.data.frame(q, rank_by = "AUC"), table)
  expect_refused(summary(q, "bogus"), "argument", "`rank_by`")
  expect_refused(summary(q, by = "AUC"), "argument", "by = ")
  expect_error(quality_table(q, "B_avg"), "Q_local", class = "embedqc_error")
})

test_that("readers refuse what they cannot read", {
  q <- embedding_quality(worked_data, worked_map)
  d <- distance_quality(worked_data, worked_map)
  expect_error(quality_table(1), "embedding_quality", class = "embedqc_error")
  expect_error(quality_table(d, "AUC"), "rank_by", class = "embedqc_error")
  expect_error(quality_curves(d), class = "embedqc_error_argument")
  expect_error(quality_curves(q, 7), "1 to 6", class = "embedqc_error_argument")
  q$format_version <- 99L
  expect_error(quality_table(q), "Update", class = "embedqc_error_format")
})
