test_that("autoplot() picks the natural plot and passes options on", {
  expect_identical(embedqc::autoplot, ggplot2::autoplot)
  q <- plot_result()
  expect_equal(autoplot(q, "R_NX")$data, plot_curves(q, "R_NX")$data)
  g <- plot_result(score = geodesic_dissimilarity)
  expect_equal(autoplot(g)$data, plot_points(g)$data)
  m <- plot_result(maps = 1, score = coranking_matrix)
  expect_length(drawn(autoplot(m, K = 5), "GeomLabel"), 1)
  expect_draws(autoplot(as_embedding_quality(m)))
})

test_that("autoplot() has a logarithmic K unless told otherwise", {
  q <- plot_result()
  widest <- function(plot) max(drawn(plot, "GeomLine")[[2]]$x)
  expect_equal(widest(autoplot(q)), log10(59))
  expect_equal(widest(autoplot(q, groups = 1:60 %% 2)), log10(59))
  expect_equal(widest(autoplot(q, log_k = FALSE)), 59)
  expect_equal(widest(plot_curves(q)), 59)
})

test_that("tables without a plot of their own become dot plots", {
  d <- plot_result(score = distance_quality)
  dots <- drawn(autoplot(d), "GeomPoint")[[1]]
  table <- quality_table(d)[c(
    "scaled_stress", "pearson", "spearman", "rank_correlation",
    "triplet_accuracy", "nonmetric_stress", "stress", "sammon_stress"
  )]
  expect_equal(dots$x, unlist(table, use.names = FALSE))
  expect_equal(as.numeric(dots$y), rep(3:1, ncol(table)))

  x <- plot_inputs()$x
  g <- geodesic_dissimilarity(x, dist(x[, 1:2]))
  expect_equal(autoplot(g)$data$value, quality_table(g)$dissimilarity)
  collapsed <- distance_quality(x, 0 * x, ties = "random", seed = 1)
  expect_no_match(expect_draws(autoplot(collapsed)), "Pearson")
})

test_that("plot() draws, and returns the ggplot invisibly", {
  for (score in c(distance_quality, coranking_matrix)) {
    result <- plot_result(20, 1, score = score)
    withr::with_pdf(NULL, {
      plot <- expect_invisible(plot(result))
      expect_gt(length(grid::grid.ls(print = FALSE)$name), 0)
    })
    expect_equal(plot$data, autoplot(result)$data)
  }
})

test_that("errors name autoplot() or plot(), whichever was called", {
  q <- plot_result()
  m <- plot_result(maps = 1, score = coranking_matrix)
  d <- plot_result(score = distance_quality)
  expect_refusal(autoplot(q, "nope"), "Q_NX")
  expect_refusal(plot(q, "nope"), "Q_NX")
  expect_refusal(plot(q, main = "Title"), "`main`.*`log_k`")
  expect_refusal(autoplot(m, K = 0), "from 1 to 59")
  expect_refusal(plot(m, k = 5), "`k`.*`K`")
  expect_refusal(autoplot(d, 1), "Too many")
})
