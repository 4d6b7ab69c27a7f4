# What holds for the result of every scoring function.
alike_data <- withr::with_seed(1, round(gaussian_points(130, 5), 2))
alike_maps <- list(
  a = alike_data[, 1:2], b = alike_data[, 2:4], c = alike_data[, 5:4]
)

for (name in names(scorers)) {
  score <- function(maps = alike_maps, ...) {
    scorers[[name]](alike_data, maps, ties = "random", seed = 1, ...)
  }

  test_that(paste(name, "is the same however it is run"), {
    plain <- score(sample = 110)
    expect_reproducible(function(n) score(sample = 110, threads = n))
    withr::local_options(embedqc.chunk_seconds = 0)
    folder <- withr::local_tempdir()
    expect_identical(score(sample = 110, checkpoint = folder), plain)
    expect_gt(length(list.files(folder)), 2)
    resumed <- quietly(score(sample = 110, checkpoint = folder))
    expect_identical(resumed, plain)
    skip_if_not_installed("future")
    expect_identical(score(sample = 110, backend = "future"), plain)
    expect_length(engines, 0)
  })

  test_that(paste(name, "has a long table, and can be cut and compared"), {
    q <- score(sample = 60)
    wide <- quality_table(q)
    long <- quality_table(q, long = TRUE)
    expect_named(long, c("embedding", "measure", "estimate", "se", "best"))
    cell <- function(row, column) wide[[column]][row] %||% NA_real_
    rows <- as.integer(long$embedding)
    expect_equal(long$estimate, mapply(cell, rows, long$measure))
    sampled <- paste0(long$measure, "_se") %in% names(wide)
    expect_equal(
      long$se[sampled], mapply(cell, rows, paste0(long$measure, "_se"))[sampled]
    )
    expect_true(all(long$se[sampled] > 0))

    expect_identical(
      select_embeddings(q, c("c", "a")), score(alike_maps[c(3, 1)], sample = 60)
    )
    expect_identical(select_embeddings(q, -2), select_embeddings(q, c(1, 3)))
    compared <- compare_embeddings(q)
    own <- long[long$measure == compared$criterion[[1]], ]
    best <- if (own$best[[1]] == "low") min(own$estimate) else max(own$estimate)
    expect_equal(compared$difference, own$estimate - best)
    expect_identical(compared$se > 0, own$estimate != best)
    expect_draws(plot_points(q))
  })
}

test_that("every reader answers or clearly refuses every kind of result", {
  x <- alike_data
  maps <- alike_maps[c("a", "c")]
  labels <- 1:130 %% 4
  axes <- function(data, axis = 2) data[, c(1, axis)]
  results <- quietly(list(
    curves = embedding_quality(x, maps),
    coranking = as_embedding_quality(coranking_matrix(x, maps$a)),
    neighbors = neighbor_quality(x, maps),
    distances = distance_quality(x, maps),
    patches = geodesic_dissimilarity(x, maps),
    reliability = reliability_test(x, maps["a"], null = axes, seed = 1),
    clusters = cluster_quality(x, maps, labels = labels),
    check = check_embedding(x, maps, labels = labels),
    bare_check = check_embedding(x, maps),
    repair = repair_embedding(x, maps["a"], labels = labels),
    tuning = tune_embedding(x, axes, list(axis = 2:3), labels = labels)
  ))
  kinds <- sub("^kind_", "embedqc_", ls(topenv(), pattern = "^kind_"))
  expect_setequal(vapply(results, \(q) class(q)[[1]], ""), kinds)

  all <- names(results)
  of_maps <- setdiff(all, "tuning")
  of_points <- setdiff(of_maps, "coranking")
  checks <- c("check", "bare_check", "repair")
  of_groups <- c("clusters", "check", "repair")
  with_curves <- c("curves", "coranking", checks)
  # Each reader, and the kinds that it must answer.
  readers <- list(
    list(quality_table, all),
    list(\(q) quality_table(q, long = TRUE), all),
    list(\(q) quality_table(q, runs = TRUE), "tuning"),
    list(as.data.frame, all), list(summary, all), list(format, all),
    list(autoplot, all), list(best_embedding, "tuning"),
    list(compare_embeddings, of_maps),
    list(\(q) select_embeddings(q, 1), of_maps),
    list(merge_quality, of_points),
    list(point_quality, of_points), list(plot_points, of_points),
    list(\(q) add_quality(data.frame(row = 1:130), q), of_points),
    list(group_quality, of_groups), list(pair_quality, of_groups),
    list(plot_clusters, of_groups), list(plot_diagram, with_curves),
    list(\(q) group_curves(q, labels), setdiff(with_curves, "coranking")),
    list(quality_curves, with_curves), list(plot_curves, with_curves),
    list(\(q) plot_neighbors(q, 1), checks),
    list(island_quality, c("clusters", checks)),
    list(\(q) feature_quality(q, x), c("clusters", checks)),
    list(quality_findings, c("clusters", checks)), list(methods_text, checks),
    list(\(q) write_report(q, withr::local_tempfile()), checks)
  )
  for (reader in readers) {
    for (kind in all) {
      answer <- tryCatch(
        quietly(reader[[1]](results[[kind]])),
        embedqc_error = identity
      )
      if (inherits(answer, "error")) {
        expect_false(kind %in% reader[[2]], info = conditionMessage(answer))
        expect_match(conditionMessage(answer), "result|co-ranking", info = kind)
      } else {
        # A table of one column is one that lost its scores.
        expect_gt(length(answer), is.data.frame(answer))
      }
    }
  }
})

test_that("a co-ranking matrix is the same in chunks", {
  withr::local_options(embedqc.chunk_seconds = 0)
  count <- function(...) coranking_matrix(alike_data, alike_maps$a, ...)
  expect_identical(count(checkpoint = withr::local_tempdir()), count())
  skip_if_not_installed("future")
  expect_identical(count(bins = 9, backend = "future"), count(bins = 9))
})

test_that("one pass gives what separate passes give", {
  comparison <- prepare_comparison(alike_data, alike_maps, list())
  inputs <- local_engine(comparison)
  tallies <- function(options) {
    inputs$options <- options
    run_pass(inputs, 1:130, 2L, ignore_progress)$spaces[[3]]
  }
  options <- list(
    curves = list(grid = c(1, 129), point_k = 5, moments = TRUE),
    stress = list(), triplets = list(), lists = list(k = 7, distances = TRUE),
    hits = list(k = 9, ranked = FALSE, labels = 1:130 %% 3),
    dissimilarity = list(patch_size = 6, in_embedding = FALSE)
  )
  alone <- lapply(seq_along(options), function(i) tallies(options[i]))
  expect_identical(tallies(options), do.call(c, alone))
})

test_that("a paired error is that of the mean difference", {
  d <- distance_quality(alike_data, alike_maps, sample = 40, seed = 2)
  points <- point_quality(d)
  own <- split(points$triplet_accuracy, points$embedding)
  expect_equal(
    compare_embeddings(d, "triplet_accuracy", baseline = "b")$se[[1]],
    sd(own$a - own$b) * sqrt((1 - 40 / 130) / 40)
  )
  expect_equal(quality_table(d)$triplet_accuracy, unname(sapply(own, mean)))
})

test_that("a table at a K adds that size's scores, and can rank by them", {
  q <- embedding_quality(alike_data, alike_maps, sample = 50, seed = 1)
  table <- quality_table(q, K = 15, rank_by = "continuity")
  columns <- c("K", "Q_NX", "trustworthiness", "continuity", "Q_NX_se")
  expect_equal(table[columns], quality_curves(q, 15)[columns])
  expect_identical(table$rank, rank(-table$continuity, ties.method = "min"))
  plain <- names(quality_table(q))
  expect_identical(names(table)[seq_along(plain)], plain)
  own <- point_quality(q, 15)
  expect_equal(
    table$continuity_se[[1]], sd(own$continuity[1:50]) * sqrt(80 / 130 / 50)
  )
  expect_true(all(is.na(quality_table(q, K = 7)$continuity_se)))
  expect_true(all(quality_table(q, K = 7)$Q_NX_se > 0))
  expect_refused(quality_table(q, "Q_NX"), "argument", "give a `K`")
  expect_refused(quality_table(q, K = 130), "argument", "1 to 129")
  d <- distance_quality(alike_data, alike_maps)
  expect_refused(quality_table(d, K = 5), "argument", "distance_quality")
})

test_that("the error of R_avg is close to that of the points' own values", {
  q <- embedding_quality(alike_data, alike_maps$a, sample = 50, seed = 1)
  rho <- ranks_of(alike_data)
  r <- ranks_of(alike_maps$a)
  own <- vapply(q$points, function(point) {
    mean(naive_point_curves(rho, r, point)$R_NX, na.rm = TRUE)
  }, 0)
  table <- quality_table(q)
  expect_equal(table$R_avg, mean(own))
  exact <- sd(own) * sqrt(80 / 130 / 50)
  expect_equal(table$R_avg_se / exact, 1, tolerance = 0.05)
})

test_that("what is unknown is refused, and never read as something else", {
  q <- embedding_quality(worked_data, list(a = worked_map))
  for (bad in list("z", 2, c(1, 1), character(), NA, -1)) {
    expect_error(select_embeddings(q, bad), class = "embedqc_error_argument")
  }
  later <- structure(q, class = c("embedqc_later", "embedqc_result"))
  expect_refused(quality_table(later), "format", "embedqc_later")
  q$measures$later <- list()
  expect_refused(quality_table(q), "format", "later")

  comparison <- prepare_comparison(worked_data, worked_map, list())
  refuse <- function(inputs, text) {
    expect_error(run_pass(inputs, 1:7, 1L, ignore_progress), text)
  }
  inputs <- local_engine(comparison)
  refuse(c(inputs, list(options = list(later = list()))), "unknown measure")
  comparison$data$metric <- "later"
  refuse(local_engine(comparison), "unknown metric")
})

test_that("per-point scores keep to the memory limit", {
  withr::local_options(embedqc.max_bytes = 1e5)
  expect_refused(
    embedding_quality(alike_data, alike_maps, point_k = 1:128),
    "too_large", "point_k"
  )
  expect_refused(
    embedding_quality(alike_data, alike_maps, metric = geodesic_metric(100)),
    "too_large", "100 neighbors"
  )
})

test_that("groups default to the result's labels", {
  labels <- 1:130 %% 3
  q <- embedding_quality(alike_data, alike_maps, labels = labels)
  expect_identical(group_curves(q), group_curves(q, labels))
  bare <- embedding_quality(alike_data, alike_maps)
  expect_refused(group_curves(bare), "argument", "`groups` is missing")
})

test_that("parts with different thresholds merge", {
  part <- function(...) geodesic_dissimilarity(alike_data, alike_maps, ...)
  expect_identical(
    merge_quality(part(points = 1:9), part(points = 10:130, threshold = 1)),
    part()
  )
})
