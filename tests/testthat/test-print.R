test_that("printing sorts, rounds and keeps names as typed", {
  withr::local_options(width = 80)
  maps <- list(worked_map, best = worked_data)
  names(maps)[[1]] <- "{x} caf\u00e9"
  q <- embedding_quality(worked_data, maps)
  lines <- format(q)
  expect_match(lines[[1]], "2 embeddings of 7 points")
  expect_match(lines[[3]], "dims +Q_avg +B_avg +L +Q_global +Q_local +K_max")
  expect_match(lines[[4]], "^best +1 1.0000 +0.0000")
  expect_match(lines[[5]], "^\\{x\\} caf.* 0.6968 -0.0869 0.8333 +0.8076")
  expect_length(unique(nchar(lines[3:5], "width")), 1)
  expect_false(any(grepl("AUC prefers|Estimated", lines)))
  expect_output(expect_invisible(print(q)), "Q_local")
})

test_that("printing says when scores are partial", {
  scorers <- list(embedding_quality, geodesic_dissimilarity, distance_quality)
  x <- scale(mtcars)
  for (score in scorers) {
    expect_output(print(score(x, x[, 1:4], sample = 9)), "Estimated.*9 points")
    expect_output(print(score(x, x[, 1:4], points = 3)), "1 point only")
  }
})

test_that("printing notes when AUC picks another winner", {
  withr::local_seed(1)
  centers <- gaussian_points(50, 4)
  x <- centers[rep(1:50, 2), ] + gaussian_points(100, 4) / 100
  # Keeping twins together and nothing else is perfect at K = 1 only.
  maps <- list(twins = sample(50)[rep(1:50, 2)] + x[, 1] / 1e3, near = x[, 1:3])
  maps$near <- maps$near + gaussian_points(100, 3) / 5
  expect_output(print(embedding_quality(x, maps)), "AUC prefers \"near\"")
})

test_that("printing distrusts K_max for a sampled map at chance level", {
  withr::local_seed(2)
  x <- gaussian_points(300, 3)
  maps <- list(noise = gaussian_points(300, 2), good = x[, 1:2])
  text <- function(...) paste(format(embedding_quality(...)), collapse = " ")
  expect_match(text(x, maps, sample = 50), "sample: \"noise\"[.] K_max")
  expect_false(grepl("chance", text(x, maps)))
})
