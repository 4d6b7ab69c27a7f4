sampling_data <- withr::with_seed(1, gaussian_points(80, 5))
sampling_maps <- list(a = sampling_data[, 1:2], b = sampling_data[, 2:4])
score_some <- function(...) embedding_quality(sampling_data, sampling_maps, ...)

test_that("a sample's estimates and errors agree with naive ones", {
  q <- score_some(sample = 20, seed = 1)
  rows <- unique(point_quality(q)$point)
  expect_length(rows, 20)
  rho <- ranks_of(sampling_data)
  own <- lapply(sampling_maps, function(map) {
    lapply(rows, naive_point_curves, rho = rho, r = ranks_of(map))
  })
  se <- function(values) sd(values) * sqrt(1 / 20 - 1 / 80)
  per_point <- function(map, summary) sapply(own[[map]], summary)

  curves <- quality_curves(q)[1:79, ]
  for (column in c("Q_NX", "R_NX")) {
    values <- per_point("a", function(curves) curves[[column]])
    expect_equal(curves[[column]], rowMeans(values))
    expect_equal(curves[[paste0(column, "_se")]], apply(values, 1, se))
  }
  summaries <- list(
    Q_avg = function(curves) mean(curves$Q_NX),
    B_avg = function(curves) mean(curves$B_NX),
    AUC = naive_auc
  )
  for (name in names(summaries)) {
    expect_equal(
      quality_table(q)[[paste0(name, "_se")]][[2]],
      se(per_point("b", summaries[[name]]))
    )
  }

  paired <- list(
    list("AUC", NULL, naive_auc), list("Q_avg", NULL, summaries$Q_avg),
    list("continuity", 15, function(curves) curves$continuity[[15]])
  )
  for (case in paired) {
    gaps <- per_point("a", case[[3]]) - per_point("b", case[[3]])
    found <- compare_embeddings(q, case[[1]], case[[2]], baseline = "b")
    expect_equal(found$difference, c(mean(gaps), 0))
    expect_equal(found$se, c(se(gaps), 0))
    expect_equal(found$upper[[1]], mean(gaps) + qt(0.975, 19) * se(gaps))
  }
})

test_that("intervals cover the exact values about as often as they claim", {
  withr::local_seed(2)
  x <- gaussian_points(400, 4)
  criteria <- c("Q_avg", "AUC", "Q_local", "Q_global")
  exact <- unlist(quality_table(embedding_quality(x, x[, 1:2]))[criteria])
  tables <- do.call(rbind, lapply(1:150, function(seed) {
    quality_table(embedding_quality(x, x[, 1:2], sample = 80, seed = seed))
  }))
  for (name in criteria) {
    errors <- tables[[paste0(name, "_se")]]
    expect_gte(mean(abs(tables[[name]] - exact[[name]]) <= 1.96 * errors), 0.85)
    expect_lte(mean(errors), 1.3 * sd(tables[[name]]))
  }
})

test_that("the bootstrap's grid formula is exact on a full grid", {
  q <- score_some()
  expect_equal(
    split_on_grid(quality_curves(q)$Q_NX[1:79], 1:79, 80),
    unlist(quality_table(q)[1, c("Q_local", "Q_global")])
  )
})

test_that("errors are 0 for all points, and NA for chosen or single ones", {
  errors <- function(...) {
    q <- score_some(...)
    unique(c(unlist(quality_table(q)[10:14]), quality_curves(q, 5)$Q_NX_se))
  }
  expect_identical(errors(), 0)
  expect_identical(errors(points = 1:10), NA_real_)
  expect_identical(errors(sample = 1), NA_real_)
  expect_identical(score_some(sample = 80), score_some())
  expect_identical(score_some(sample = Inf), score_some())
  expect_identical(score_some(points = 80:1), score_some())
})

test_that("a seed fixes the sample and leaves R's random state alone", {
  withr::local_seed(3)
  state <- .Random.seed
  q <- score_some(sample = 10, seed = 5)
  score_some()
  table <- quality_table(q)
  expect_identical(.Random.seed, state)
  expect_false(identical(score_some(sample = 10, seed = 6)$points, q$points))

  drawn <- withr::with_seed(4, score_some(sample = 10))
  expect_identical(withr::with_seed(4, score_some(sample = 10)), drawn)
  expect_identical(score_some(sample = 10, seed = drawn$seed), drawn)

  kinds <- RNGkind("Wichmann-Hill")
  withr::defer(RNGkind(kinds[[1]]))
  rm(".Random.seed", envir = globalenv())
  expect_identical(quality_table(score_some(sample = 10, seed = 5)), table)
  expect_false(exists(".Random.seed", globalenv()))
  expect_identical(RNGkind()[[1]], "Wichmann-Hill")
})

test_that("points may be numbers, names or flags", {
  x <- scale(mtcars)
  pick <- function(points) embedding_quality(x, x[, 1:2], points = points)
  expect_identical(pick(c("Valiant", "Mazda RX4")), pick(c(1, 6)))
  expect_identical(pick(1:32 %in% c(1, 6)), pick(c(6, 1)))
  expect_error(pick("{Mazda}"), "{Mazda}", fixed = TRUE)
  for (bad in list(c(1, 1), TRUE, logical(32), integer(), 0, 33, -1, NA, 1.5)) {
    expect_error(pick(bad), "points", class = "embedqc_error")
  }
  expect_error(score_some(points = "a"), "no row names")
  expect_error(score_some(points = 1, sample = 2), "not both")
})

test_that("comparisons default to the best, and need a sample for errors", {
  found <- compare_embeddings(score_some(), "Q_local")
  expect_named(found, c(
    "embedding", "baseline", "criterion", "difference", "se", "lower", "upper"
  ))
  expect_identical(found$baseline, c("b", "b"))
  expect_true(found$difference[[1]] < 0 && all(is.na(found[5:7])))

  twins <- embedding_quality(
    sampling_data, sampling_maps[c(1, 1, 2)] |> unname(),
    sample = 30, seed = 1
  )
  errors <- compare_embeddings(twins, "Q_local", baseline = "embedding_1")$se
  expect_identical(errors > 0, c(FALSE, FALSE, TRUE))

  q <- score_some()
  first <- quality_table(q)$embedding[1]
  expect_identical(compare_embeddings(q, baseline = first)$baseline[[1]], "a")
  expect_error(compare_embeddings(q, baseline = c("a", "b")), "one name")
  expect_error(compare_embeddings(q, "Q_NX"), "5, 15, and 50")
  expect_error(compare_embeddings(q, "AUC", K = 5), "leave `K` out")
  expect_error(compare_embeddings(q, baseline = "c"), "\"a\" or \"b\"")
})

test_that("long runs are announced before any work", {
  first_word <- function(code) {
    tryCatch(code, embedqc_message_long_run = conditionMessage)
  }
  x <- sqrt(1:1e6)
  told <- first_word(embedding_quality(x, x))
  expect_match(told, "hours.*`sample`.*neighbor_quality")
  # Looking for ties takes seconds at this size, and once is enough.
  told <- first_word(coranking_matrix(x, x, bins = 5, ties = "first"))
  expect_match(told, "`sample`")
  few <- x[1:1000]
  expect_match(
    first_word(geodesic_dissimilarity(few, few, patch_size = 600)), "minutes"
  )
  expect_silent(embedding_quality(few, few))
  expect_silent(embedding_quality(x, x, sample = 2, ties = "first"))
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  told <- first_word(
    embedding_quality(sparse, x, metric = geodesic_metric(), ties = "first")
  )
  expect_match(told, "neighbors of 1,000,000 points")
})

test_that("points may be named in the data's own Latin-1 bytes", {
  x <- c(worked_data, 99)
  names(x) <- c(letters[1:7], "caf\xe9")
  expect_identical(embedding_quality(x, x, points = "caf\xe9")$points, 8L)
})
