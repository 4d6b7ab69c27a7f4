plot_matrix <- function(n = 30, ...) {
  plot_result(n, 1, ..., score = coranking_matrix)
}

# Each rectangle must hold the full matrix's pairs at the ranks that it covers.
expect_cells <- function(plot, full) {
  cells <- plot$data
  expect_equal(sum(cells$pairs), sum(full))
  cells <- cells[unique(round(seq(1, nrow(cells), length.out = 300))), ]
  ranks <- function(from, to) (from + 0.5):(to - 0.5)
  covered <- Map(
    function(rows, columns) full[rows, columns],
    Map(ranks, cells$ymin, cells$ymax), Map(ranks, cells$xmin, cells$xmax)
  )
  expect_equal(cells$pairs, sapply(covered, sum))
  expect_equal(cells$mean_pairs, sapply(covered, mean))
}

test_that("the heat map holds the matrix, with data ranks running down", {
  m <- plot_matrix()
  plot <- plot_coranking(m)
  expect_cells(plot, m)
  expect_equal(nrow(plot$data), sum(m > 0))
  # Where on the panel the outlines of the blocks end, from its bottom left.
  for (K in c(3, 20)) {
    outlines <- plot_coranking(m, K)
    layout <- ggplot2::ggplot_build(outlines)$layout
    ends <- layout$coord$transform(
      drawn(outlines, "GeomSegment")[[1]], layout$panel_params[[1]]
    )
    share <- if (K == 3) log(7) / log(59) else K / 29
    expect_equal(ends$x, c(share, 0, 0))
    expect_equal(ends$y, c(1, 1 - share, 1))
    expect_equal(ends$yend, c(0, 1 - share, 1 - share))
  }
})

test_that("large, binned and truncated matrices are drawn at their ranks", {
  m <- plot_matrix(451)
  expect_cells(plot_coranking(m), m)
  expect_length(unique(plot_coranking(m)$data$xmin), 200)
  expect_cells(plot_coranking(m, K = 10), m)
  expect_cells(plot_coranking(plot_matrix(451, bins = 7)), m)
  expect_cells(plot_coranking(plot_matrix(451, bins = 333), K = 10), m)
  corner <- plot_matrix(451, max_rank = 50, bins = 9)
  expect_cells(plot_coranking(corner), m[1:50, 1:50])
  labels <- drawn(plot_coranking(corner, 20), "GeomLabel")[[1]]$label
  expect_match(labels, "^(mild|hard)\n")
})

test_that("another package's matrix is drawn like ours", {
  m <- plot_matrix()
  foreign <- structure(as.integer(m), dim = dim(m), class = "coranking")
  expect_equal(plot_coranking(foreign, 5)$data, plot_coranking(m, 5)$data)
})

test_that("each block's label lies in the block and gives its count", {
  m <- plot_matrix()
  for (K in c(4, 15, 27)) {
    labels <- drawn(plot_coranking(m, K), "GeomLabel")[[1]]
    rank <- if (K < 29 / 3) 10^labels[c("x", "y")] else labels
    block <- paste0(
      ifelse(pmax(rank$x, rank$y) > K + 0.5, "hard", "mild"),
      ifelse(rank$x < rank$y, "_intrusions", "_extrusions")
    )
    expect_length(unique(block), 4)
    counts <- unlist(coranking_blocks(m, K)[block])
    expect_equal(labels$label, paste(counts, sub("_", "\n", block)))
  }
  expect_match(drawn(plot_coranking(m, 1), "GeomLabel")[[1]]$label, "hard")
  expect_match(drawn(plot_coranking(m, 29), "GeomLabel")[[1]]$label, "mild")
})

test_that("tiny, sampled and empty matrices draw", {
  x <- c(0, 1, 3)
  expect_draws(plot_coranking(coranking_matrix(x, x), K = 1))
  expect_draws(plot_coranking(coranking_matrix(x, x, max_rank = 1), K = 1))
  empty <- coranking_matrix(x, c(0, 3, 1), max_rank = 1, points = 1)
  expect_equal(sum(empty), 0)
  expect_match(expect_draws(plot_coranking(empty)), "1 of 3", all = FALSE)
})

test_that("plot_coranking() refuses what it cannot draw", {
  expect_refusal(plot_coranking(plot_matrix(), 30), "from 1 to 29")
  expect_refusal(plot_coranking(diag(3) / 2), "counts", "coranking")
})

test_that("K must cover the first bin", {
  m <- plot_matrix(101, bins = 7)
  expect_refusal(plot_coranking(m, 13), "from 14 to 100")
  expect_equal(min(plot_coranking(m, 14)$data$xmax), 14.5)
})

test_that("the caption says when the matrix is cut off", {
  caption <- function(...) gsub("\n", " ", plot_coranking(...)$labels$caption)
  m <- plot_matrix(max_rank = 10)
  expect_match(caption(m), "cut off at rank 10 of 29\\.")
  expect_match(caption(m, 5), "10 of 29; the hard counts include pairs beyond")
  expect_no_match(caption(m, 10), "hard counts")
  expect_no_match(caption(plot_matrix(), 5), "cut off")
})

test_that("no cell's outline lies on top of a fill", {
  layers <- drawn(plot_coranking(plot_matrix()), "GeomRect")
  expect_equal(layers[[1]]$colour, layers[[2]]$fill)
  expect_true(all(is.na(layers[[2]]$colour)))
})
