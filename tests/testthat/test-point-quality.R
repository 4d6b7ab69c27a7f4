test_that("per-point scores are each point's own curves", {
  withr::local_seed(1)
  x <- gaussian_points(45, 5)
  rownames(x) <- paste0("cell", 1:45)
  sizes <- c(1, 8, 23, 43)
  q <- embedding_quality(x, x[, 1:2], point_k = sizes)
  scores <- point_quality(q)
  expect_named(scores, c(
    "embedding", "point", "name", "K", "Q_NX", "trustworthiness", "continuity",
    "AUC"
  ))
  expect_identical(scores$name, rep(rownames(x), 4))

  rho <- ranks_of(x)
  r <- ranks_of(x[, 1:2])
  columns <- c("K", "Q_NX", "trustworthiness", "continuity")
  for (point in 1:45) {
    own <- naive_point_curves(rho, r, point)
    expect_equal(
      scores[scores$point == point, c(columns, "AUC")],
      cbind(own[sizes, columns], AUC = naive_auc(own)),
      ignore_attr = TRUE, tolerance = 1e-12
    )
  }
  expect_equal(mean(scores$AUC), quality_table(q)$AUC)
})

test_that("the default sizes are those that fit", {
  kept <- function(n) {
    unique(point_quality(embedding_quality(2^(1:n), 3^(1:n)))$K)
  }
  expect_identical(
    lapply(c(3, 6, 7, 17, 52), kept),
    list(1L, 1L, 5L, c(5L, 15L), c(5L, 15L, 50L))
  )
})

test_that("asking for what was not kept says what was", {
  q <- embedding_quality(worked_data, worked_map, point_k = c(4, 2))
  expect_error(point_quality(q, 3), "2 and 4", class = "embedqc_error_not_kept")
  bare <- embedding_quality(worked_data, worked_map, point_k = integer())
  expect_identical(quality_table(bare), quality_table(q))
  expect_length(unlist(bare$embeddings[[1]]$tallies$curves$by_point), 0)
  expect_error(point_quality(bare), "point_k", class = "embedqc_error_not_kept")
  expect_error(group_curves(bare, 1:7), class = "embedqc_error_not_kept")
})
