# The calls behind tests/testthat/fixtures/, on whole numbers that are the same
# on every platform. They must not change; see docs/formats.md.
fixture_data <- outer(1:120, 1:6, function(i, j) (i * i * j + 7 * i) %% 251)
rownames(fixture_data) <- paste0("cell", 1:120)
fixture_maps <- list(a = fixture_data[, 1:2], b = fixture_data[, 3:5])

fixture_call <- function(score, ..., maps = fixture_maps) {
  score(fixture_data, maps, ties = "random", seed = 1, ...)
}

fixture_sampled <- function(...) {
  fixture_call(embedding_quality, labels = 1:120 %% 3, sample = 100, ...)
}

# A table that has two columns of unique text.
fixture_keyed <- function() {
  keys <- list(sample = paste0("s", 1:120), cell = rownames(fixture_data))
  table <- data.frame(keys, unname(fixture_data))
  quietly(embedding_quality(table, fixture_maps$a, ties = "random", seed = 1))
}

fixture_objects <- function() {
  matrix <- fixture_call(coranking_matrix, maps = fixture_maps$a)
  list(
    sampled = fixture_sampled(),
    half = fixture_call(embedding_quality, points = 1:60),
    dissimilarity = fixture_call(geodesic_dissimilarity),
    distances = fixture_call(distance_quality),
    matrix = matrix,
    binned = fixture_call(coranking_matrix, maps = fixture_maps$a, bins = 7),
    converted = as_embedding_quality(matrix),
    metric = geodesic_metric(9)
  )
}

# The kinds of result that format 1 did not have.
fixture_kinds <- function() {
  labels <- 1:120 %% 3
  scrambled <- fixture_data[c(61:120, 1:60), 1:3] - fixture_data[, 4:6]
  null <- list(data = scrambled, embedding = scrambled[, 1:2])
  pick <- function(data, column) data[, c(column, 6)]
  list(
    neighbors = fixture_call(neighbor_quality, labels = labels, sample = 100),
    clusters = fixture_call(cluster_quality, labels = labels),
    reliability = fixture_call(
      reliability_test,
      maps = fixture_maps["a"], null = null
    ),
    check = fixture_call(check_embedding, labels = labels, sample = 100),
    tuning = tune_embedding(
      fixture_data, pick, list(column = 1:3),
      ties = "random", seed = 1
    )
  )
}

fixture_tuning <- function(...) {
  x <- outer(1:40, 1:4, function(i, j) sin(i * j + i^2))
  embed <- function(data, noise) data[, 1:2] + stats::rnorm(80, sd = noise)
  tune_embedding(x, embed, list(noise = c(0.1, 1)), seeds = 1:2, k = 5, ...)
}

# What format 3 added, each with what was read from it when it was saved: a
# repair differs between compilers, and later surveys may find other islands.
fixture_verdicts <- function() {
  scene <- island_scene(300)
  torn <- moved_by(scene$map, torn_rows(scene), c(-6, 0))
  results <- quietly(list(
    torn = quiet_check(scene$x, torn, labels = scene$group),
    batches = quiet_check(scene$x, torn, within = 1:300 %% 2),
    projected = quiet_check(scene$x, scene$map, projected = scene$group == 3),
    references = mixed_checks()$both,
    repair = repair_embedding(scene$x, torn, labels = scene$group)
  ))
  lapply(results, \(x) list(result = x, readings = verdict_readings(x)))
}

verdict_readings <- function(check) {
  list(
    quality_table(check), point_quality(check), island_quality(check),
    quality_findings(check)[c("embedding", "kind", "grade", "n")]
  )
}
