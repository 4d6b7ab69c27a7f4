# The neighbor search, and the calls that are built on it. These cases are long,
# so their peers run once.

#' @param input String: one of `input_makers`.
#' @param k Whole number.
#' @param ... Further arguments of `nearest_neighbors()`.
#' @param env As for `measure_steps()`.
measure_search <- function(input, k, ..., env = NULL) {
  search <- as.call(list(quote(nearest_neighbors), quote(x), k, ...))
  measure_steps(
    input, list(bquote(result <- .(search))), bquote(mean(result$dist[, .(k)])),
    env = env
  )[[1]]
}

bench_neighbors <- function() {
  kept <- quote(quality_curves(result, K = 1:100)$Q_NX)
  ours <- function() {
    list(
      scores = measure("shifted", "neighbor_quality", k = 100, value = kept),
      patches = measure("shifted", "geodesic_dissimilarity"),
      hundred = measure_search("shifted", 100)
    )
  }
  before <- ours()
  full <- measure("shifted", value = kept)
  brute <- measure_sklearn("shifted", 100, "neighbors")
  m <- Map(pool_turns, before, ours())
  check_agreement(m$scores$value, full$value, tolerance = 1e-15)
  check_agreement(m$hundred$value / brute$value, 1)
  name <- "`embedding_quality()`"
  search <- "`nearest_neighbors(k = 100)`"
  rbind(
    speedup_row("`neighbor_quality(k = 100)`", m$scores, name, full, 12),
    speedup_row("`geodesic_dissimilarity()`", m$patches, name, full, 12),
    speedup_row(search, m$hundred, "scikit-learn", brute, 5)
  )
}

bench_faiss <- function() {
  row <- function(input, metric, at_least) {
    before <- measure_search(input, 15, metric = metric)
    peer <- measure_peer(paste0("faiss_", metric), read_input(input)$x)
    ours <- pool_turns(before, measure_search(input, 15, metric = metric))
    # faiss works in single precision.
    check_agreement(ours$value / mean(peer$value), 1, tolerance = 1e-5)
    speedup_row(paste("15 neighbors,", metric), ours, "faiss", peer, at_least)
  }
  rbind(row("text", "cosine", 5), row("shifted", "euclidean", 13))
}

bench_searches <- function() {
  plain <- measure_search("shifted", 100)
  row <- function(case, input, at_most = NULL, ...) {
    ours <- measure_search(input, 100, ...)
    slowdown_row(paste("Search:", case), ours, "the digits", plain, at_most)
  }
  rbind(
    row("rotated at random", "shifted_rotated", 2),
    row("pure noise", "shifted_noise", 4),
    row("half the rows equal", "shifted_collapsed", 4),
    row("one outlier at 1e9", "shifted_outlier", 4),
    row("tight clusters far apart", "shifted_clusters", 4),
    row("a trajectory in order", "trajectory", 4),
    row("cosine", "shifted", metric = "cosine"),
    row("784 columns", "shifted_pixels"),
    if (best_simd() == "avx512") {
      row("capped at AVX2", "shifted", env = c(EMBEDQC_SIMD = "avx2"))
    }
  )
}

bench_scales <- function() {
  slowdown_row(
    "Search: rows of very different scales", measure_search("crowded", 15),
    "unscaled", measure_search("gaussian", 15), 3
  )
}

bench_search_million <- function() {
  before <- measure_search("cells_100k", 15)
  million <- measure_search("cells_1m", 15)
  tenth <- pool_turns(before, measure_search("cells_100k", 15))
  slowdown_row("Search: simulated cells", million, "a tenth", tenth, 30)
}

bench_growth <- function() {
  inputs <- c("cells_10k", "cells_100k", "cells_1m")
  sizes <- lapply(inputs, measure, "neighbor_quality")
  million <- sizes[[3]]
  points <- scaled(500)
  full <- measure("cells_1m", sample = points, seed = 1)
  full$seconds <- full$seconds * million$n / points
  case <- "`neighbor_quality()`, simulated cells"
  rbind(
    do.call(rbind, lapply(sizes, \(m) report_row(case, m, m$seconds, " s"))),
    speedup_row(case, million, "all ranks, extrapolated", full, 60),
    memory_row(case, million, 3000)
  )
}

#' @param input String: one of `input_makers`.
#' @param at_most Number: the share of UMAP's time.
#' @param run Function: `in_turns()`, or one that calls its argument once.
check_row <- function(input, at_most, run = in_turns) {
  file <- withr::local_tempfile()
  steps <- list(
    bquote(map <- readRDS(.(file))),
    quote(capture.output(print(check_embedding(x, map, labels = labels))))
  )
  m <- run(function() {
    umap <- measure_peer("umap2", read_input(input)$x)
    saveRDS(umap$value, file)
    # As users run it: once, with whatever it has yet to load.
    list(umap = umap, check = measure_steps(input, steps, rounds = 1)[[2]])
  })
  slowdown_row("A printed check", m$check, "`uwot::umap2()`", m$umap, at_most)
}

bench_check <- function() {
  rbind(check_row("shifted_10k", 0.15), check_row("shifted", 0.07))
}

bench_check_million <- function() {
  check_row("cells_1m", 0.5, function(turn) turn())
}

bench_tuning <- function() {
  m <- measure_steps("components", list(bquote({
    grid <- expand.grid(
      n_neighbors = c(10, 15, 30), min_dist = c(0.01, 0.1, 0.5)
    )
    umap <- function(data, ..., graph = NULL) {
      uwot::umap(data, ..., nn_method = graph, n_threads = .(settings$threads))
    }
    tuning <- tune_embedding(x, umap, grid)
    stopifnot(quality_table(tuning)$runs == 3)
  }), quote({
    for (row in rep(seq_len(nrow(grid)), 3)) {
      do.call(umap, c(list(x), grid[row, ]))
    }
  })))
  slowdown_row("Tuning, 27 runs", m[[1]], "27 plain UMAPs", m[[2]], 1)
}
