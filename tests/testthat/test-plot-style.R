test_that("an embedding looks the same in every plot, in any company", {
  looks <- function(plot) {
    markers <- rev(drawn(plot, "GeomPoint"))[[1]]
    as.list(markers[1:3, c("colour", "shape")])
  }
  expected <- looks(plot_curves(plot_result()))
  expect_length(unique(expected$colour), 3)
  expect_equal(looks(plot_diagram(plot_result(maps = 12))), expected)
  expect_equal(looks(autoplot(plot_result(score = distance_quality))), expected)
})

test_that("many embeddings differ by more than hue", {
  plot <- plot_curves(plot_result(20, 30), "Q_NX")
  lines <- drawn(plot, "GeomLine")[[2]]
  expect_equal(nrow(unique(lines[c("colour", "linetype")])), 30)
  markers <- drawn(plot, "GeomPoint")[[1]]
  expect_length(unique(markers$shape[1:12]), 12)
  expect_equal(nrow(unique(markers[c("colour", "shape")])), 30)
  expect_true(all(paste0("map", 1:30) %in% expect_draws(plot)))
})

test_that("names print as typed in every plot", {
  inputs <- plot_inputs(20, 5)
  names(inputs$maps) <- c(
    "{x} %s", "al\u00e9atoire", "NA", "a[1]^2 \\n", strrep("long name ", 6)
  )
  q <- embedding_quality(inputs$x, inputs$maps)
  plots <- list(
    plot_curves(q), plot_diagram(q), plot_points(q),
    plot_curves(q, groups = rep(names(inputs$maps), 4)),
    plot_shepard(inputs$x, inputs$maps),
    autoplot(distance_quality(inputs$x, inputs$maps))
  )
  for (plot in plots) {
    text <- gsub("\n", " ", expect_draws(plot))
    expect_equal(setdiff(trimws(names(inputs$maps)), text), character())
  }
})

test_that("wrapping breaks at separators and loses no character", {
  expect_equal(
    wrap_text(c("short", "umap_harmony_30", "abcdefghijk", "a\nb c"), 8),
    c("short", "umap_\nharmony_\n30", "abcdefgh\nijk", "a\nb c")
  )
})

test_that("rank axes have whole breaks", {
  expect_equal(whole_breaks(c(0.95, 2.05)), 1:2)
  expect_equal(round_numbers(c(1, 2000)), 10^(0:3))
  expect_equal(round_numbers(c(1, 7)), c(1, 2, 5))
  expect_equal(format_number(c(0.003, 1e6)), c("0.003", "1,000,000"))
})
