test_that("maps show point_quality() at the coordinates, worst last", {
  inputs <- plot_inputs()
  q <- embedding_quality(inputs$x, inputs$maps)
  scores <- point_quality(q, 5)
  for (criterion in c("Q_NX", "trustworthiness", "continuity", "AUC")) {
    points <- plot_points(q, 5, criterion)$data
    expect_false(any(tapply(-points$value, points$embedding, is.unsorted)))
    points <- points[order(points$embedding, points$point), ]
    expect_equal(points$value, scores[[criterion]])
    expect_equal(cbind(points$x, points$y), do.call(rbind, inputs$maps))
  }
  expect_equal(plot_points(q)$data, plot_points(q, 15, "Q_NX")$data)

  g <- geodesic_dissimilarity(inputs$x, inputs$maps[2])
  expect_equal(plot_points(g)$data$value, sort(point_quality(g)$dissimilarity))
})

test_that("dark is bad, on one scale for all maps", {
  for (score in c(embedding_quality, geodesic_dissimilarity)) {
    plot <- plot_points(plot_result(score = score))
    colors <- drawn(plot, "GeomPoint")[[2]]$colour
    green <- grDevices::col2rgb(colors)["green", ]
    sign <- if (identical(score, embedding_quality)) 1 else -1
    expect_false(is.unsorted(green[order(sign * plot$data$value)]))
    expect_gt(diff(range(green)), 100)
  }
})

test_that("a perfect map is bright all over", {
  x <- plot_inputs()$x[, 1:2]
  for (score in c(embedding_quality, geodesic_dissimilarity)) {
    colors <- drawn(plot_points(score(x, 3 * x)), "GeomPoint")[[2]]$colour
    expect_gt(min(grDevices::col2rgb(colors)["green", ]), 200)
  }
  expect_equal(score_limits(c(-0.2, 0.7)), c(-0.2, 0.7))
})

test_that("each map has equal aspect at its own scale", {
  x <- plot_inputs()$x
  maps <- list(x[, 1:2], cbind(x[, 1], 1000 * x[, 2]), x[, 1], 0 * x[, 1:2], x)
  plot <- plot_points(embedding_quality(x, maps, ties = "random", seed = 1))
  panels <- ggplot2::ggplot_build(plot)$layout$panel_params
  width <- vapply(panels, function(panel) diff(panel$x.range), 1)
  expect_equal(width, vapply(panels, function(panel) diff(panel$y.range), 1))
  expect_gt(width[[2]], 100 * width[[1]])
  expect_equal(plot$theme$aspect.ratio, 1)
  text <- gsub("\n", " ", expect_draws(plot))
  expect_true("embedding_3 (1 axis, jittered)" %in% text)
  expect_true("embedding_5 (2 of 5 axes)" %in% text)
})

test_that("points that were not scored lie underneath", {
  inputs <- plot_inputs(maps = 1)
  q <- embedding_quality(inputs$x, inputs$maps, points = c(7, 40))
  layers <- drawn(plot_points(q), "GeomPoint")
  expect_setequal(layers[[1]]$x, inputs$maps[[1]][-c(7, 40), 1])
  expect_setequal(layers[[2]]$x, inputs$maps[[1]][c(7, 40), 1])
  expect_draws(plot_points(plot_result(3, points = 2), criterion = "AUC"))
})

test_that("a crowded map drops only points next to a worse one", {
  withr::local_seed(1)
  map <- matrix(runif(4000), 2000)
  scores <- runif(1000)
  kept <- map_points(map, 1:1000, scores, high_is_best = TRUE, cells = 10)
  expect_lte(nrow(kept), 11^2)
  covered <- vapply(1:1000, function(i) {
    near <- abs(kept$x - map[i, 1]) <= 0.1 & abs(kept$y - map[i, 2]) <= 0.1
    any(kept$value[near] <= scores[[i]], na.rm = TRUE)
  }, NA)
  expect_true(all(covered))

  q <- plot_result(30000, 2, sample = 5, seed = 1)
  layers <- drawn(plot_points(q), "GeomPoint")
  expect_lt(nrow(layers[[1]]), 30000)
  expect_equal(nrow(layers[[2]]), 10)
})

test_that("plot_points() says what it can draw", {
  x <- plot_inputs()$x
  q <- embedding_quality(x, list(`{d}` = dist(x), map = x[, 1:2]))
  expect_message(
    plot <- plot_points(q), "{d}",
    fixed = TRUE, class = "embedqc_message_no_coordinates"
  )
  expect_equal(levels(plot$data$embedding), "map")
  expect_refusal(plot_points(q, 7), "5, 15, and 50", "not_kept")
  expect_refusal(plot_points(q, c(5, 15)), "`K` must be a whole number")
  expect_refusal(plot_points(q, criterion = "B_NX"), "continuity")

  g <- geodesic_dissimilarity(x, dist(x))
  expect_refusal(plot_points(g), "no coordinates", "no_coordinates")
  expect_refusal(plot_points(g, 5), "depend on `K`")
  expect_refusal(plot_points(g, criterion = "AUC"), "dissimilarity")
  bare <- as_embedding_quality(coranking_matrix(x, x))
  expect_refusal(plot_points(bare), "no per-point", "not_kept")
})

test_that("the caption of a large map warns that density shows", {
  caption <- function(...) plot_points(plot_result(...))$labels$caption
  expect_match(caption(5001, 1, progress = FALSE), "Dense regions")
  expect_no_match(caption(5001, 1, sample = 20, seed = 1), "Dense regions")
  expect_no_match(caption(), "Dense regions")
})
