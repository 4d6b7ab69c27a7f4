printed <- function(x) {
  paste(format(x), collapse = " ")
}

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
  expect_false(any(grepl("prefers|Estimated", lines)))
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

test_that("printing says when the rank is no verdict", {
  withr::local_seed(1)
  centers <- gaussian_points(50, 4)
  x <- centers[rep(1:50, 2), ] + gaussian_points(100, 4) / 100
  # Keeping twins together and nothing else is perfect at K = 1 only.
  maps <- list(twins = sample(50)[rep(1:50, 2)] + x[, 1] / 1e3, near = x[, 1:3])
  maps$near <- maps$near + gaussian_points(100, 3) / 5
  q <- embedding_quality(x, maps)
  expect_match(printed(q), 'prefers "twins", Q_NX "near" and AUC "near"')
  expect_no_match(printed(select_embeddings(q, "twins")), "prefers")

  expect_equal(quality_table(q)$K_max, c(1, 1))
  expect_no_match(printed(q), "means little")
  maps$near <- maps$near + gaussian_points(100, 3) / 2
  q <- embedding_quality(x, maps)
  sizes <- paste("K_max runs from 1 to", quality_table(q)$K_max[[2]])
  expect_match(printed(q), paste("means little here:", sizes))
})

test_that("printing gives the scores that people report, in the same order", {
  x <- scale(mtcars)
  q <- embedding_quality(x, list(poor = x[, 1:2], good = x[, 1:8]))
  lines <- format(q)
  at <- grep("K +Q_NX trustworthiness continuity", lines)
  shown <- read.table(text = lines[at + 0:2])
  expected <- quality_table(q, K = 15)[2:1, names(shown)]
  expect_equal(rownames(shown), c("good", "poor"))
  expect_equal(
    sprintf("%.4f", unlist(shown)), sprintf("%.4f", unlist(expected))
  )
  for (n in 3:5) {
    expect_no_match(printed(embedding_quality(2^(1:n), 3^(1:n))), "NA")
  }
})

test_that("distance scores that are free of scale come first", {
  x <- scale(mtcars)
  for (sample in list(NULL, 9)) {
    text <- printed(distance_quality(x, x[, 1:2], sample = sample))
    expect_match(text, "dims scaled_stress.*nonmetric_stress.* stress .*sammon")
  }
})

test_that("differences are a data frame that says what it does not cover", {
  x <- scale(mtcars)
  q <- embedding_quality(x, list(x[, 1:2], x[, 3:4]), sample = 9, seed = 1)
  found <- compare_embeddings(q)
  expect_s3_class(found, "data.frame")
  expect_output(
    expect_invisible(print(found)),
    "seeds are not covered.*embedding_2.*were sampled.*tune_embedding"
  )
  expect_output(print(found[0, c("embedding", "difference")]), "0 rows")
})

test_that("printing distrusts K_max for a sampled map at chance level", {
  withr::local_seed(2)
  x <- gaussian_points(300, 3)
  maps <- list(noise = gaussian_points(300, 2), good = x[, 1:2])
  text <- function(...) printed(embedding_quality(...))
  expect_match(text(x, maps, sample = 50), "sample: \"noise\"[.] K_max")
  expect_false(grepl("chance", text(x, maps)))
})
