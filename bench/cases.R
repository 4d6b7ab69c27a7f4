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

#' Both programs' co-ranking matrix and Q_NX curve
measure_coranking <- function() {
  peer <- measure_steps(
    "half", expression(m <- coranking(x, maps[[1]]), curve <- Q_NX(m)),
    value = quote(list(diagonal = diag(m), curve = curve)),
    package = "coRanking"
  )
  peer[[2]]$seconds <- peer[[1]]$seconds + peer[[2]]$seconds
  curves <- measure("half", value = quote(quality_curves(result)$Q_NX))
  full <- measure_steps(
    "half", expression(m <- coranking_matrix(x, maps[[1]])), quote(diag(m))
  )[[1]]
  check_agreement(curves$value, peer[[2]]$value$curve)
  check_agreement(full$value, peer[[1]]$value$diagonal)
  list(
    curves = curves, full = full, peer_full = peer[[1]], peer_curve = peer[[2]]
  )
}

bench_coranking <- function() {
  m <- in_turns(measure_coranking)
  both <- "`coranking()` + `Q_NX()`"
  rbind(
    speedup_row("All curves", m$curves, both, m$peer_curve, 100),
    speedup_row("Co-ranking matrix", m$full, "`coranking()`", m$peer_full, 20)
  )
}

bench_sklearn <- function() {
  m <- in_turns(function() {
    list(
      components = measure_curves(),
      peer_components = measure_sklearn("components", K = 5),
      twelve = measure_curves("twelve_maps"),
      pixels = measure_curves("pixels"),
      peer_pixels = measure_sklearn("pixels", K = 5)
    )
  })
  row <- function(case, ours, peer, at_least) {
    # scikit-learn orders tied distances as they happen to fall.
    check_agreement(ours$value, peer$value, tolerance = 1e-5)
    speedup_row(case, ours, "scikit-learn, one K", peer, at_least)
  }
  rbind(
    row("All curves", m$components, m$peer_components, 12),
    row("All curves", m$pixels, m$peer_pixels, 6),
    row("12 embeddings against one", m$twelve, m$peer_components, 2)
  )
}

#' A variant of the plain case, in turns with the plain case
#' @param variant Function that returns a measurement.
beside_plain <- function(variant) {
  in_turns(function() list(variant = variant(), plain = measure_curves()))
}

bench_threads <- function() {
  m <- beside_plain(function() measure_curves(threads = 1))
  check_agreement(m$plain$value, m$variant$value, tolerance = 0)
  speedup_row("Two threads", m$plain, "one thread", m$variant, 1.7)
}

bench_simd <- function() {
  capped_row <- function(case, level, at_most = NULL) {
    if (best_simd() %in% c("baseline", level)) {
      verdict <- paste("does not apply:", best_simd(), "is the best path")
      return(blank_row(case, verdict))
    }
    m <- beside_plain(function() measure_curves(env = c(EMBEDQC_SIMD = level)))
    check_agreement(m$variant$value, m$plain$value, tolerance = 0)
    slowdown_row(case, m$variant, best_simd(), m$plain, at_most)
  }
  rbind(
    capped_row("Capped at AVX2", "avx2", 1.6),
    capped_row("Capped at the baseline", "baseline")
  )
}

bench_hard <- function() {
  hard_row <- function(case, input) {
    m <- beside_plain(function() measure(input))
    slowdown_row(case, m$variant, "ordinary data", m$plain, 4)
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

# Few distinct values make many distances equal, or nearly so.
bench_counts <- function() {
  m <- in_turns(function() {
    list(counts = measure("sparse_counts"), plain = measure("sparse_uniform"))
  })
  slowdown_row("Sparse log counts", m$counts, "uniform values", m$plain, 4)
}

bench_geodesic <- function() {
  case <- "Geodesic Dissimilarity"
  m <- beside_plain(function() measure("components", "geodesic_dissimilarity"))
  rbind(
    slowdown_row(case, m$variant, "all curves", m$plain, 1),
    memory_row(case, measure("generated_50k", "geodesic_dissimilarity"), 500)
  )
}

bench_distances <- function() {
  m <- in_turns(function() {
    list(
      ours = measure(
        "half", "distance_quality",
        value = quote(unlist(quality_table(result)[c("pearson", "spearman")]))
      ),
      base = measure_steps("half", expression({
        a <- dist(x)
        b <- dist(maps[[1]])
        result <- c(cor(a, b), cor(a, b, method = "spearman"))
      }), quote(result), package = "stats")[[1]]
    )
  })
  check_agreement(m$ours$value, m$base$value)
  speedup_row("Distance measures", m$ours, "`dist()` + `cor()`", m$base, 5)
}

# No exported function runs just these three, so this calls the executor itself.
bench_joint <- function() {
  score <- quote(function(x, maps, more) {
    comparison <- prepare_comparison(x, maps, list())
    curves <- ranking_measures(comparison, NULL)
    measures <- c(curves, no_settings(more))
    result <- new_result(comparison, "embedqc_quality", measures)
    run_measures(result, comparison, "Scoring")
  })
  steps <- lapply(list(character(), c("rank_correlation", "stress")), \(more) {
    bquote(eval(quote(.(score)), asNamespace("embedqc"))(x, maps, .(more)))
  })
  m <- measure_steps("components", steps, rounds = 7)
  case <- "Curves, rank correlation and stresses"
  slowdown_row(case, m[[2]], "curves alone", m[[1]], 1.4)
}

bench_labels <- function() {
  m <- beside_plain(function() measure_curves(labels = quote(labels)))
  slowdown_row("With labels", m$variant, "without", m$plain)
}

# The large cases run once, between two turns of the small one.
bench_exact <- function() {
  before <- measure_curves()
  large <- measure("generated_100k")
  small <- pool_turns(before, measure_curves())
  rbind(
    memory_row("All curves", measure("generated_50k"), 500),
    pair_row("All curves", large, "exact", small, 2)
  )
}

bench_million <- function() {
  size <- scaled(1000)
  measure_small <- function() {
    list(one = measure_curves(), two = measure("two_maps"))
  }
  before <- measure_small()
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
  small <- Map(pool_turns, before, measure_small())
  case <- paste(figure(size), "sampled, 2 embeddings")
  ours <- steps[[1]]
  shown <- steps[[2]]
  rbind(
    pair_row(case, ours, "2 embeddings", small$two, 3, size),
    pair_row(case, ours, "1 embedding", small$one, 3, size),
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
