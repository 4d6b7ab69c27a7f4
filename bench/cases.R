# What is measured, and the targets. Each group gives rows of the report.

best_simd <- function() {
  embedqc:::simd_level()
}

#' All curves of the first embedding, keeping trustworthiness for comparison
#' @param input String: one of `input_makers`.
#' @param ... Passed to `measure()`.
measure_curves <- function(input = "components", ...) {
  value <- quote(quality_curves(result, K = 5)$trustworthiness[[1]])
  measure(input, value = value, ...)
}

#' `coranking()`, and then `Q_NX()` on its result
measure_coranking <- function() {
  measure_steps(
    "half", expression(m <- coranking(x, maps[[1]]), curve <- Q_NX(m)),
    value = quote(list(diagonal = diag(m), curve = curve)),
    package = "coRanking"
  )
}

#' @param case String.
#' @param input,peer_input Strings: two of `input_makers`.
#' @param at_least Number.
sklearn_row <- function(case, input, at_least, peer_input = input) {
  ours <- measure_curves(input)
  peer <- measure_sklearn(peer_input, K = 5)
  # scikit-learn orders tied distances as they happen to fall.
  check_agreement(ours$value, peer$value, tolerance = 1e-5)
  speedup_row(case, ours, "scikit-learn, one K", peer, at_least)
}

bench_coranking <- function() {
  steps <- measure_coranking()
  both <- steps[[2]]
  both$seconds <- steps[[1]]$seconds + steps[[2]]$seconds
  curves <- measure("half", value = quote(quality_curves(result)$Q_NX))
  check_agreement(curves$value, both$value$curve)
  full <- measure_steps(
    "half", expression(m <- coranking_matrix(x, maps[[1]])), quote(diag(m))
  )[[1]]
  check_agreement(full$value, both$value$diagonal)
  rbind(
    speedup_row("All curves", curves, "`coranking()` + `Q_NX()`", both, 100),
    speedup_row("Co-ranking matrix", full, "`coranking()`", steps[[1]], 20)
  )
}

bench_sklearn <- function() {
  rbind(
    sklearn_row("All curves", "components", 12),
    sklearn_row("All curves", "pixels", 6),
    sklearn_row("12 embeddings against one", "twelve_maps", 2, "components")
  )
}

bench_threads <- function() {
  one <- measure_curves(threads = 1)
  check_agreement(measure_curves()$value, one$value, tolerance = 0)
  speedup_row("Two threads", measure_curves(), "one thread", one, 1.7)
}

bench_simd <- function() {
  capped_row <- function(case, level, at_most = NULL) {
    if (best_simd() %in% c("baseline", level)) {
      verdict <- paste("does not apply:", best_simd(), "is the best path")
      return(blank_row(case, verdict))
    }
    capped <- measure_curves(env = c(EMBEDQC_SIMD = level))
    check_agreement(capped$value, measure_curves()$value, tolerance = 0)
    slowdown_row(case, capped, best_simd(), measure_curves(), at_most)
  }
  rbind(
    capped_row("Capped at AVX2", "avx2", 1.6),
    capped_row("Capped at the baseline", "baseline")
  )
}

bench_hard <- function() {
  hard_row <- function(case, input) {
    slowdown_row(case, measure(input), "ordinary data", measure_curves(), 4)
  }
  rbind(
    hard_row("Binary columns", "binary"),
    hard_row("Every row twice", "twins"),
    hard_row("Half the rows equal", "collapsed"),
    hard_row("One outlier at 1e9", "outlier"),
    hard_row("Ten clusters 1e6 widths apart", "clusters")
  )
}

# These ratios are close to 1, so the metrics take turns in one process, where a
# spell of noise hits them alike.
bench_metrics <- function() {
  metric_rows <- function(input, targets) {
    steps <- lapply(tolower(c("Euclidean", names(targets))), function(metric) {
      bquote(embedding_quality(x, maps, metric = .(metric)))
    })
    times <- measure_steps(input, steps, rounds = 5)
    row <- function(case, ours, at_most) {
      slowdown_row(case, ours, "Euclidean", times[[1]], at_most)
    }
    do.call(rbind, unname(Map(row, names(targets), times[-1], targets)))
  }
  angles <- list(Cosine = 1.3, Correlation = 1.3)
  rbind(
    metric_rows("components", c(angles, list(Manhattan = NULL))),
    metric_rows("pixels", angles)
  )
}

bench_sparse <- function() {
  value <- quote(with(point_quality(result), AUC[point <= 20]))
  sparse <- measure("sparse", value = value)
  dense <- measure_steps("sparse", expression(
    result <- embedding_quality(as.matrix(x), maps, points = 1:20)
  ), value)[[1]]
  check_agreement(sparse$value, dense$value, tolerance = 0)
  memory_row("Sparse, 5% filled", sparse, 1000)
}

bench_geodesic <- function() {
  case <- "Geodesic Dissimilarity"
  ours <- measure("components", "geodesic_dissimilarity")
  rbind(
    slowdown_row(case, ours, "all curves", measure_curves(), 1),
    memory_row(case, measure("generated_50k", "geodesic_dissimilarity"), 500)
  )
}

bench_distances <- function() {
  ours <- measure(
    "half", "distance_quality",
    value = quote(unlist(quality_table(result)[c("pearson", "spearman")]))
  )
  base <- measure_steps("half", expression({
    a <- dist(x)
    b <- dist(maps[[1]])
    result <- c(cor(a, b), cor(a, b, method = "spearman"))
  }), quote(result), package = "stats")[[1]]
  check_agreement(ours$value, base$value)
  speedup_row("Distance measures", ours, "`dist()` + `cor()`", base, 5)
}

bench_labels <- function() {
  labeled <- measure_curves(labels = quote(labels))
  slowdown_row("With labels", labeled, "without", measure_curves())
}

bench_exact <- function() {
  large <- measure("generated_100k")
  rbind(
    memory_row("All curves", measure("generated_50k"), 500),
    pair_row("All curves", large, "exact", measure_curves(), 2)
  )
}

bench_million <- function() {
  size <- scaled(1000)
  steps <- measure_steps("generated_1m", list(
    bquote(result <- embedding_quality(x, maps, sample = .(size), seed = 1)),
    quote({
      capture.output(print(result))
      png(tempfile(), width = 1000, height = 700)
      print(plot_curves(result))
      print(plot_diagram(result))
      print(plot_points(result))
      dev.off()
    })
  ))
  case <- paste(figure(size), "sampled, 2 embeddings")
  ours <- steps[[1]]
  shown <- steps[[2]]
  rbind(
    pair_row(case, ours, "2 embeddings", measure("two_maps"), 3, size),
    pair_row(case, ours, "1 embedding", measure_curves(), 3, size),
    report_row("Its table and 3 plots", shown, shown$seconds, " s", NULL, 10),
    memory_row("Scoring, table and plots", shown, 2500)
  )
}

bench_many <- function() {
  size <- scaled(2000)
  threads_row <- function(threads) {
    ours <- measure(
      "generated_200k",
      sample = size, seed = 1, threads = threads
    )
    case <- paste(figure(size), "sampled, 20 embeddings,", threads, "threads")
    memory_row(case, ours, 1500)
  }
  rbind(threads_row(2), threads_row(32))
}

groups <- list(
  coranking = bench_coranking, sklearn = bench_sklearn, threads = bench_threads,
  simd = bench_simd, hard = bench_hard, metrics = bench_metrics,
  sparse = bench_sparse, geodesic = bench_geodesic, distances = bench_distances,
  labels = bench_labels, exact = bench_exact, million = bench_million,
  many = bench_many
)
