tune_data <- withr::with_seed(99, gaussian_points(90, 4) %*% diag(4:1))

noisy <- function(data, noise, axis = 2) {
  data[, c(1, axis)] + stats::rnorm(2 * nrow(data), sd = noise)
}

without_seconds <- function(tuning) {
  tuning$runs$seconds <- NULL
  tuning
}

tuning_text <- function(x) gsub("\\s+", " ", paste(format(x), collapse = " "))

test_that("the tables hold each run's own scores, and their means", {
  grid <- data.frame(noise = c(0.1, 2, 0.1), axis = c(2, 2, 3))
  labels <- rep(1:4, length.out = 90)
  tuning <- tune_embedding(
    tune_data, noisy, grid, seeds = 4:6, labels = labels, k = 8
  )
  runs <- quality_table(tuning, runs = TRUE)
  maps <- Map(function(noise, axis, seed) {
    withr::with_seed(seed, noisy(tune_data, noise, axis))
  }, rep(grid$noise, each = 3), rep(grid$axis, each = 3), 4:6)
  expected <- quality_table(
    check_embedding(tune_data, maps, labels = labels, k = 8)
  )
  scores <- c(
    "Q_NX", "AUC", "rank_correlation", "density", "label_trustworthiness",
    "label_continuity", "layout", "misplaced", "concerned"
  )
  expect_named(
    runs, c("noise", "axis", "seed", scores, "seconds", "error", "verdict")
  )
  expect_identical(runs$verdict, expected$verdict)
  expect_identical(runs[scores], expected[scores])

  table <- quality_table(tuning)
  expect_identical(table[1:3], cbind(grid, runs = 3L))
  expect_equal(table$AUC, colMeans(matrix(runs$AUC, 3)))
  expect_equal(table$Q_NX_sd, apply(matrix(runs$Q_NX, 3), 2, sd))
  between <- combn(4:6, 2, function(pair) {
    naive_curves(
      ranks_of(maps[[pair[[1]]]]), ranks_of(maps[[pair[[2]]]]), 8
    )$Q_NX
  })
  expect_equal(table$stability[[2]], mean(between))
  expect_identical(table$pareto, c(TRUE, FALSE, FALSE))
  expect_identical(best_embedding(tuning), maps[[which.max(runs$Q_NX[1:3])]])

  long <- quality_table(tuning, long = TRUE)
  expect_identical(long$estimate[long$measure == "AUC"], table$AUC)
  expect_identical(levels(long$embedding)[[2]], "noise = 2, axis = 2")
})

test_that("an `embed` that wants the graph gets it, from one search", {
  seen <- list()
  embed <- function(data, n_neighbors = NULL, graph, other = NULL) {
    seen[[length(seen) + 1]] <<- graph
    data[, 1:2]
  }
  searches <- 0
  count <- function() searches <<- searches + 1
  suppressMessages(
    trace(
      "find_neighbors", as.call(list(count)), print = FALSE,
      where = asNamespace("embedqc")
    )
  )
  tune_embedding(tune_data, embed, list(n_neighbors = c(30, 4)), seeds = 1)
  suppressMessages(untrace("find_neighbors", where = asNamespace("embedqc")))
  expect_identical(searches, 1)
  tune_embedding(tune_data, embed, list(other = 1), seeds = 1, k = 6)
  expect_identical(seen, lapply(c(30, 4, 7), function(k) {
    nearest_neighbors(tune_data, k, include_self = TRUE)
  }))
})

test_that("printing names the best, and what the seeds cannot tell from it", {
  tune <- function(...) tuning_text(tune_embedding(tune_data, noisy, ...))
  expect_match(
    tune(list(noise = c(0.4, 0.01))),
    "neighbors: noise = 0.01. Its lead is larger.*overall layout: noise = 0.01"
  )
  close <- tune(list(noise = c(1, 1.001, 9)))
  expect_match(close, "cannot be told from noise = 1(.001)?[.] Best")
  expect_match(tune(list(noise = 1:2), seeds = 1), "With one map of it")

  values <- withr::with_seed(1, matrix(rnorm(120, rep(1:40 / 5, each = 3)), 3))
  table <- data.frame(
    x = colMeans(values), x_sd = apply(values, 2, sd), runs = 3
  )
  best <- which.max(table$x)
  welch <- apply(
    values, 2, function(x) t.test(values[, best], x)$p.value < 0.05
  )
  expect_identical(is_distinct(table, "x", best), welch)
})

test_that("a run that fails is recorded, and tried again from a checkpoint", {
  calls <- 0
  broken <- TRUE
  embed <- function(data, noise) {
    calls <<- calls + 1
    if (broken && noise == 2) stop("no {luck}")
    if (noise == 3) data[-1, ] else noisy(data, noise)
  }
  folder <- withr::local_tempdir()
  tune <- function(...) {
    tune_embedding(tune_data, embed, list(noise = 1:3), seeds = 1:2, ...)
  }
  first <- tune(checkpoint = folder)
  errors <- quality_table(first, runs = TRUE)$error
  expect_identical(errors[1:4], c(NA, NA, "no {luck}", "no {luck}"))
  expect_match(errors[5:6], "89")
  expect_identical(quality_table(first)$runs, c(2L, 0L, 0L))
  expect_match(
    tuning_text(first), "4 of 6 runs failed, the first with: no {luck}",
    fixed = TRUE
  )
  expect_draws(autoplot(first))

  broken <- FALSE
  calls <- 0
  again <- expect_note(tune(checkpoint = folder), "resume", "2 of 6")
  # One saved run is made again, and then the four that failed.
  expect_identical(calls, 5)
  expect_identical(without_seconds(again), without_seconds(tune()))
  expect_refused(
    tune_embedding(
      tune_data, noisy, list(noise = 1:3), seeds = 1:2, checkpoint = folder
    ),
    "checkpoint", "`embed`"
  )
})

test_that("R's random state is left alone, also with a sample", {
  withr::local_seed(1)
  before <- .Random.seed
  tuning <- tune_embedding(tune_data, noisy, list(noise = c(0, 0)), sample = 20)
  expect_identical(.Random.seed, before)
  # Equal maps score alike only on the same sample.
  expect_length(unique(quality_table(tuning, runs = TRUE)$AUC), 1)
  expect_match(tuning_text(tuning), "same 20 random points")
})

test_that("workers give the same result, and get what `embed` refers to", {
  skip_without_processes()
  skip_if_not_installed("future")
  found <- in_new_process(function() {
    RNGkind("Wichmann-Hill")
    evalq(envir = globalenv(), {
      amount <- 2
      shake <- function(x, noise) x + amount * rnorm(length(x), sd = noise)
      embed <- function(data, noise) shake(data[, 1:2], noise)
    })
    tune <- function(...) {
      tune_embedding(
        chunked_data, get("embed"), list(noise = 1:2), seeds = 1:2, ...
      )
    }
    future::plan("multisession", workers = 2)
    lapply(list(tune(), tune(backend = "future")), quality_table)
  })
  expect_identical(found[[1]]$runs, c(2L, 2L))
  expect_identical(found[[2]], found[[1]])
})

test_that("bad input is refused before any run", {
  never <- function(data, noise, seed, graph, n_neighbors) stop("ran")
  refuse <- function(grid, kind, why, ...) {
    expect_refused(tune_embedding(tune_data, never, grid, ...), kind, why)
  }
  refuse(data.frame(), "grid", "empty")
  refuse(data.frame(noise = numeric()), "grid", "empty")
  refuse(list(1), "grid", "name")
  refuse(list(nois = 1), "grid", "\"nois\"")
  refuse(list(data = 1), "grid", "does not take")
  refuse(list(seed = 1), "grid", "\"seed\"")
  refuse(list(Q_NX_sd = 1), "grid", "results use")
  refuse(list(n_neighbors = 91), "argument", "2 to 90")
  refuse(list(noise = 1), "argument", "twice", seeds = c(1, 1))
  refuse(list(noise = 1), "runs", "ran")
  expect_refused(
    tune_embedding(tune_data, 1, list(a = 1)), "argument", "function"
  )
  q <- embedding_quality(worked_data, worked_map)
  expect_refused(best_embedding(q), "argument", "tune_embedding")
  expect_refused(quality_table(q, runs = TRUE), "argument", "no runs")
})

test_that("the plots show the front, and a heat map for two parameters", {
  tuning <- tune_embedding(
    tune_data, noisy, list(noise = c(10, 0.5), axis = 2:3)
  )
  table <- quality_table(tuning)
  tradeoff <- autoplot(tuning, type = "tradeoff")
  points <- drawn(tradeoff, "GeomPoint")
  expect_equal(points[[1]]$y, table$Q_NX)
  expect_setequal(points[[2]]$x, table$rank_correlation[table$pareto])
  heat <- autoplot(tuning, type = "heatmap")[[1]]
  expect_identical(heat$data$value, table$Q_NX)
  expect_identical(levels(heat$data$x), c("0.5", "10"))
  withr::local_pdf(NULL)
  expect_s3_class(expect_silent(plot(tuning)), "patchwork")
  single <- tune_embedding(tune_data, noisy, list(noise = 1), seeds = 1)
  expect_draws(autoplot(single))
  expect_refusal(autoplot(single, type = "heatmap"), "two parameters")
  expect_refused(select_embeddings(tuning, 1), "argument", "tune_embedding")
})

test_that("a map that records another metric stops the tuning at once", {
  calls <- 0
  embed <- function(data, axis) {
    calls <<- calls + 1
    list(embedding = tune_data[, c(1, axis)], nn = list(cosine = list()))
  }
  tune <- function(data = tune_data, ...) {
    quality_table(tune_embedding(data, embed, list(axis = 2:3), ...))$Q_NX[[1]]
  }
  score <- function(...) {
    quality_table(neighbor_quality(tune_data, tune_data[, 1:2], ...))$Q_NX
  }
  expect_refused(tune(), "metric", 'metric = "cosine"')
  expect_identical(calls, 1)
  expect_equal(tune(metric = "cosine"), score(metric = "cosine"))
  expect_equal(tune(metric = "euclidean"), score())
  expect_equal(tune(dist(tune_data)), score())
})

test_that("a method that sets its own seed gets each of the seeds", {
  embed <- function(data, noise, seed = 42) {
    withr::with_seed(seed, noisy(data, noise))
  }
  tune <- function(f) tune_embedding(tune_data, f, list(noise = 1), seeds = 4:6)
  expect_identical(quality_table(tune(embed)), quality_table(tune(noisy)))
})

test_that("runs that give the same map count as one", {
  # The first setting ignores the seed but for a mirroring. The second gives two
  # different maps, and the third three.
  embed <- function(data, noise, seed) {
    (-1)^seed * withr::with_seed(min(seed, noise), noisy(data, noise^2 / 4))
  }
  for (ties in c("first", "random")) {
    tuning <- tune_embedding(tune_data, embed, list(noise = 1:3), ties = ties)
    table <- quality_table(tuning)
    runs <- quality_table(tuning, runs = TRUE)
    expect_identical(table$runs, 1:3)
    expect_equal(table$Q_NX_sd, c(NA, sd(runs$Q_NX[4:5]), sd(runs$Q_NX[7:9])))
  }
  between <- neighbor_quality(embed(tune_data, 2, 1), embed(tune_data, 2, 2))
  expect_equal(table$stability[1:2], c(NA, quality_table(between)$Q_NX))
  long <- quality_table(tuning, long = TRUE)
  expect_identical(is.na(long$se), as.integer(long$embedding) == 1)
  text <- tuning_text(tuning)
  expect_match(text, "noise = 1. With one map of it.*3 of 9 runs only repeated")
  expect_no_match(text, "lead is larger|cannot be told")

  fixed <- \(data, noise) if (noise < 1) noisy(data, 0.1) else data[, 3:4]
  text <- tuning_text(tune_embedding(tune_data, fixed, list(noise = 0:1)))
  expect_match(text, "unknown, with only one map, for noise = 1")
  expect_no_match(text, "lead is larger|cannot be told")
})

test_that("a map with more room than the others is a failed run", {
  tune <- function(dims) {
    embed <- function(data, dims) data[, seq_len(dims), drop = FALSE]
    tune_embedding(tune_data, embed, list(dims = dims), seeds = 1)
  }
  errors <- function(dims) quality_table(tune(dims), runs = TRUE)$error
  expect_identical(best_embedding(tune(c(4, 4, 3, 2))), tune_data[, 1:2])
  expect_match(errors(c(4, 2))[[1]], "4 columns, but can have at most 3")
  expect_match(errors(c(2, 3, 3))[[1]], "2 columns, but the others have 3")
  expect_refused(tune(4), "runs", "at most 3")
})

test_that("what is inferred about the maps is said once, and kept", {
  embed <- function(data, scale) stats::prcomp(data, scale. = scale)
  tune <- function() tune_embedding(tune_data, embed, list(scale = 0:1 > 0))
  expect_length(grep("first two", capture_messages(tuning <- tune())), 1)
  expect_match(tuning_text(tuning), "Took the first two of the 4 axes")
})

test_that("a checkpoint is refused once `embed` makes other maps", {
  folder <- withr::local_tempdir()
  helper <- noisy
  make <- function(axis) function(data, noise) helper(data, noise, axis)
  tune <- function(axis) {
    grid <- list(noise = 1:2)
    tune_embedding(tune_data, make(axis), grid, checkpoint = folder)
  }
  first <- tune(2)
  expect_refused(tune(3), "checkpoint", "gave another map")
  helper <- function(...) stop("broken")
  expect_refused(tune(2), "checkpoint", "now fails: broken")
  helper <- function(data, noise, axis) noisy(data, 1.01 * noise, axis)
  expect_refused(tune(2), "checkpoint", "gave another map")
  helper <- noisy
  expect_identical(quietly(tune(2)), first)
})

test_that("a method that never repeats itself resumes, unless it changed", {
  calls <- 0
  make <- function(axis) {
    function(data, noise) {
      calls <<- calls + 1
      withr::with_seed(calls, noisy(data, noise, axis))
    }
  }
  folder <- withr::local_tempdir()
  tune <- function(axis) {
    grid <- list(noise = 0.2)
    quietly(tune_embedding(tune_data, make(axis), grid, checkpoint = folder))
  }
  first <- tune(2)
  expect_identical(tune(2), first)
  expect_refused(tune(4), "checkpoint", "gave another map")
})

for (saved in Sys.glob(test_path("fixtures", "*", "tuning"))) {
  test_that(paste("a tuning of", basename(dirname(saved)), "resumes"), {
    folder <- withr::local_tempdir()
    file.copy(list.files(saved, full.names = TRUE), folder)
    again <- expect_note(
      fixture_tuning(checkpoint = folder), "resume", "4 of 4"
    )
    expect_equal(without_seconds(again), without_seconds(fixture_tuning()))
  })
}
