# The findings of the two papers, as their vignettes reproduce them.

extdata <- function(file) system.file("extdata", file, package = "embedqc")
published <- read.csv(extdata("lee-verleysen-published.csv"))
stored <- readRDS(extdata("lee-verleysen-embeddings.rds"))
criteria <- c("Q_avg", "B_avg", "L", "Q_global", "Q_local")

# Our scores and the paper's, with their rows in the same order.
score_table <- function(table, data, maps) {
  paper <- published[published$table == table, ]
  if (table > 1) {
    maps[["CMDS Eucl."]] <- embed_cmds(data)
    maps[["CMDS geod."]] <- embed_isomap(data, k = 6)
  }
  ours <- quality_table(embedding_quality(data, maps[paper$embedding]))
  list(ours = as.matrix(ours[criteria]), paper = as.matrix(paper[criteria]))
}

expect_cmds_rows <- function(table) {
  testthat::expect_equal(c(round(table$ours[1:2, ], 4)), c(table$paper[1:2, ]))
}

test_that("NLM crushes the sphere and CCA tears it", {
  withr::local_seed(1)
  sphere <- hollow_sphere()
  maps <- list(NLM = embed_nlm(sphere), CCA = embed_cca(sphere))
  scores <- quality_table(embedding_quality(sphere, maps))
  expect_gt(scores$B_avg[[1]], 0.2)
  expect_lt(scores$B_avg[[2]], -0.1)
  expect_gt(scores$Q_local[[2]], 0.9)
})

test_that("Lee and Verleysen's tables are reproduced", {
  skip_if_not_installed("RSpectra")
  zeros <- score_table(3, mnist_zeros$pixels, stored$zeros)
  expect_cmds_rows(zeros)

  skip_if_not_installed("RnavGraphImageData")
  data("frey", package = "RnavGraphImageData", envir = environment())
  faces <- score_table(4, t(as.matrix(frey)), stored$faces)
  expect_cmds_rows(faces)

  sphere <- score_table(1, withr::with_seed(1, hollow_sphere()), stored$sphere)
  roll <- score_table(2, withr::with_seed(1, swiss_roll()), stored$roll)
  gaps <- unlist(lapply(list(sphere, roll, zeros, faces), function(table) {
    table$ours[, "Q_local"] - table$paper[, "Q_local"]
  }))
  expect_length(gaps, 38)
  expect_gte(sum(abs(gaps) <= 0.05), 28)
})

test_that("Torres and Fu's verdicts are reproduced", {
  skip_if_not_installed("Matrix")
  withr::local_seed(1)
  mixture <- pnl_mixture()
  y <- mixture$observed
  maps <- list(
    isomap = embed_isomap(y), lle = embed_lle(y),
    laplacian = embed_laplacian(y), cca = embed_cca(y)
  )
  scores <- quality_table(geodesic_dissimilarity(y, maps))$dissimilarity
  names(scores) <- names(maps)
  expect_named(which.min(scores), "isomap")
  expect_lt(scores[["lle"]], 0.1)
  expect_gt(scores[["laplacian"]], 0.1)

  skip_if_not_installed("fastICA")
  for (map in maps[c("isomap", "lle")]) {
    match <- abs(cor(fastICA::fastICA(map, 2)$S, mixture$sources))
    expect_gt(min(apply(match, 2, max)), 0.98)
  }
})
