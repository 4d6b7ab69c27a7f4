naive_tie_share <- function(x, size) {
  distances <- naive_distances(x)
  vapply(seq_len(NROW(x)), function(i) {
    sorted <- sort(distances[i, -i])
    tied <- sorted == sorted[[size]]
    inside <- sum(tied[1:size])
    inside * (1 - inside / sum(tied)) / size
  }, 0)
}

test_that("sorting and selecting both measure ties as defined", {
  withr::local_seed(1)
  for (x in c(awkward_points(60, 6), awkward_points(7, 2))) {
    comparison <- prepare_comparison(x, x, list(ties = "random"))
    inputs <- local_engine(comparison)
    shares <- function(...) {
      inputs$options <- list(...)
      tally <- run_pass(inputs, comparison$points, 2L, ignore_progress, NULL)
      tally$spaces[[1]]$ties$by_point$shares[, 1]
    }
    sorted <- shares(triplets = list())
    expect_equal(sorted, naive_tie_share(x, min(10, nrow(x) - 2)))
    for (k in c(1, 3, nrow(x) - 1)) {
      selected <- shares(lists = list(k = k, distances = FALSE))
      expect_equal(selected, naive_tie_share(x, k))
    }
  }
})

test_that("every scoring function warns about ties that matter", {
  withr::local_seed(2)
  x <- gaussian_points(200, 3)
  collapsed <- x[, 1:2] * (1:200 > 50)
  scorers <- list(
    embedding_quality, coranking_matrix, distance_quality,
    function(...) geodesic_dissimilarity(..., neighbors = "embedding")
  )
  for (score in scorers) {
    expect_warning(
      score(x, list(`{flat}` = collapsed)), "\\{flat\\}.*ties = \"random\"",
      class = "embedqc_warning_ties"
    )
    expect_silent(score(x, collapsed, ties = "random"))
    expect_silent(score(as.matrix(iris[1:4]), prcomp(iris[1:4])$x[, 1:2]))
  }
})
