# The verdict's misses and false alarms, by kind of fault and by N. The tables
# are saved as verdict.md beside the report; docs/verdict.md quotes them.

#' @param x Numeric matrix.
#' @param maps Named list of matrices.
#' @param ... Passed to `check_embedding()`.
#' @return A named list, from `assess_islands()`.
verdicts_of <- function(x, maps, ...) {
  check <- suppressMessages(embedqc::check_embedding(
    x, maps, ...,
    sample = 10, seed = 1, threads = settings$threads, progress = FALSE
  ))
  sapply(names(maps), embedqc:::assess_islands, q = check, simplify = FALSE)
}

#' A fault is found if 5 more points are marked than in the scene's own map, and
#' 80% of those lie in the groups concerned
#' @param verdict,fault,scene Lists, as in `judge_scene()`.
#' @param before Logical vector: the points marked in the scene's own map.
is_found <- function(verdict, fault, scene, before) {
  marked <- !is.na(verdict$fault) & !before
  sum(marked) >= 5 && mean(scene$group[marked] %in% fault$groups) >= 0.8
}

#' A row for the scene's own map, and for each fault planted in it
#' @param scene List from `make_scene()`.
#' @param shape String.
judge_scene <- function(scene, shape) {
  planted <- c(plant_faults(scene), if (shape == "loop") open_loop(scene))
  maps <- c(list(None = scene$map), lapply(planted, `[[`, "map"))
  verdicts <- verdicts_of(scene$x, maps)
  before <- !is.na(verdicts$None$fault)
  found <- Map(is_found, verdicts[-1], planted, list(scene), list(before))
  data.frame(fault = names(maps), shape, right = c(!any(before), unlist(found)))
}

#' @param n Whole number.
#' @param seeds Integer vector.
judge_shapes <- function(n, seeds) {
  cases <- expand.grid(
    shape = names(shapes), noise = names(noises), seed = seeds,
    stringsAsFactors = FALSE
  )
  rows <- Map(function(shape, noise, seed) {
    withr::with_seed(seed, judge_scene(make_scene(shape, n, noise), shape))
  }, cases$shape, cases$noise, 1000 * cases$seed + seq_len(nrow(cases)))
  cbind(do.call(rbind, rows), set = paste("N =", figure(n)))
}

#' Is each awkward map free of faults?
#' @inheritParams judge_shapes
judge_awkward <- function(n, seeds) {
  cases <- expand.grid(
    shape = names(awkward_maps), noise = names(noises), seed = seeds,
    stringsAsFactors = FALSE
  )
  right <- Map(function(shape, noise, seed) {
    withr::local_seed(seed)
    map <- awkward_maps[[shape]](n)
    x <- cbind(map, noise$sd * normal_matrix(n, noise$columns))
    verdicts_of(x, list(map = map))$map$concerned == 0
  }, cases$shape, noises[cases$noise], 1000 * cases$seed + seq_len(nrow(cases)))
  data.frame(cases[1], right = unlist(right), set = paste("N =", figure(n)))
}

#' Faults planted in the blood cells' maps, in two clusters drawn at random
#' @param seeds Integer vector.
judge_blood <- function(seeds) {
  cells <- embedqc::blood_cells
  rows <- lapply(seeds, function(seed) {
    withr::local_seed(seed)
    # Clusters of different islands, so that laying one on the other is a fault.
    pair <- sample(c("0", "1", "2", "4"), 2)
    scene <- list(
      x = cells$pcs, map = cells[[c("umap", "tsne")[seed %% 2 + 1]]],
      group = match(cells$cluster, pair, nomatch = 3)
    )
    judge_scene(scene, "blood cells")[-1, ]
  })
  cbind(do.call(rbind, rows), set = "Blood cells")
}

#' @param x Numeric matrix.
#' @param seeds Integer vector.
#' @param ... Passed to `uwot::umap()`.
umaps_of <- function(x, seeds, ...) {
  lapply(stats::setNames(seeds, paste0("seed", seeds)), function(seed) {
    withr::with_seed(seed, uwot::umap(x, ..., n_threads = settings$threads))
  })
}

#' Seurat's UMAP, with half of a cluster pulled away in a random direction
#' @param count Whole number.
torn_umaps <- function(count) {
  cells <- embedqc::blood_cells
  # Half of the last cluster is under 1% of the cells.
  clusters <- rep_len(utils::head(levels(cells$cluster), -1), count)
  lapply(stats::setNames(clusters, paste0("torn", seq_len(count))), \(cluster) {
    map <- cells$umap
    angle <- stats::runif(1, 0, 2 * pi)
    direction <- c(cos(angle), sin(angle))
    along <- ifelse(cells$cluster == cluster, map %*% direction, NA)
    half <- which(along > stats::median(along, na.rm = TRUE))
    map[half, ] <- t(t(map[half, ]) + stats::runif(1, 2, 8) * direction)
    map
  })
}

#' How many maps of each sort get each grade
#' @param seeds Integer vector.
grade_real_maps <- function(seeds) {
  cells <- embedqc::blood_cells
  x <- cells$pcs
  digits <- stats::prcomp(embedqc::mnist_digits$pixels, rank. = 50)$x
  few <- utils::head(seeds, 5)
  grades <- function(maps, data = x, ...) {
    verdicts <- unname(verdicts_of(data, maps, ...))
    table(do.call(c, lapply(verdicts, `[[`, "grade")))
  }
  random <- withr::with_seed(seeds[[1]], list(
    noise = matrix(stats::rnorm(2 * nrow(x)), ncol = 2),
    shuffled = unname(cells$umap[sample(nrow(x)), ])
  ))
  rbind(
    `Blood cells: Seurat's UMAP and t-SNE` = grades(cells[c("umap", "tsne")]),
    `Blood cells: that UMAP, a cluster torn` =
      grades(withr::with_seed(seeds[[1]], torn_umaps(40)), metric = "cosine"),
    `Blood cells: default UMAPs` = grades(umaps_of(x, seeds)),
    `Blood cells: 2 neighbors` = grades(umaps_of(x, few, n_neighbors = 2)),
    `Blood cells: 3 neighbors` = grades(umaps_of(x, few, n_neighbors = 3)),
    `Blood cells: 3 neighbors, min_dist 0.3` =
      grades(umaps_of(x, seeds, n_neighbors = 3, min_dist = 0.3)),
    `Blood cells: the same, by cosine` = grades(
      umaps_of(x, seeds, n_neighbors = 3, min_dist = 0.3, metric = "cosine"),
      metric = "cosine"
    ),
    `Blood cells: noise, shuffled rows` = grades(random),
    `1,000 digits: default UMAPs` = grades(umaps_of(digits, seeds), digits),
    `1,000 digits: PCA` = grades(list(pca = digits[, 1:2]), digits)
  )
}

#' The status of UMAP's islands, where the data's groups are known
#' @param seeds Integer vector.
judge_known_islands <- function(seeds) {
  n <- 1500
  statuses <- function(make) {
    rowSums(vapply(seeds, function(seed) {
      x <- withr::with_seed(seed, make())
      islands <- verdicts_of(x, umaps_of(x, seed))[[1]]$islands
      # A lone island has no gap to judge.
      table(islands$status[nrow(islands) > 1])
    }, integer(3)))
  }
  rbind(
    `Ten separate clusters of unequal size` = statuses(function() {
      group <- sample(10, n, TRUE, prob = 0.75^(1:10))
      centers <- matrix(stats::rnorm(10 * 30, sd = 1.6), 10)
      noise <- stats::rnorm(30 * n)
      centers[group, ] + noise * stats::runif(10, 0.7, 1.3)[group]
    }),
    `One helix` = statuses(function() {
      cbind(shapes$helix(n)$x, matrix(stats::rnorm(9 * n, sd = 0.05), n))
    }),
    `One tree` = statuses(function() {
      cbind(shapes$tree(n)$map, matrix(stats::rnorm(9 * n, sd = 0.05), n))
    })
  )
}

#' @param cells Matrix with names.
#' @param title String: the head of the column of row names.
study_table <- function(cells, title) {
  rows <- data.frame(rownames(cells), cells, check.names = FALSE)
  names(rows)[[1]] <- title
  rows[] <- lapply(rows, function(x) ifelse(is.na(x), "", as.character(x)))
  c(markdown_table(rows), "")
}

bench_verdict <- function() {
  seeds <- 701:710
  planted <- rbind(
    judge_shapes(2000, seeds[1:5]), judge_shapes(scaled(2e4), seeds[6]),
    judge_shapes(scaled(1e5), seeds[7]), judge_blood(seeds)
  )
  planted[-3] <- lapply(planted[-3], function(x) factor(x, unique(x)))
  awkward <- rbind(
    judge_awkward(2000, seeds[1:5]), judge_awkward(scaled(2e4), seeds[6])
  )
  faulty <- planted[planted$fault != "None", ]
  count <- function(right) paste0(sum(right), "/", length(right))
  counts <- function(rows, by) tapply(rows$right, rows[c(by, "set")], count)
  writeLines(c(
    study_table(counts(planted, "fault"), "Fault"),
    study_table(counts(faulty, "shape"), "Shape"),
    study_table(counts(awkward, "shape"), "Faithful map"),
    study_table(grade_real_maps(seeds), "Maps"),
    study_table(judge_known_islands(seeds[1:5]), "Islands in UMAPs of")
  ), file.path(settings$folder, "verdict.md"))

  row <- function(case, right, target) {
    row <- blank_row(case, if (mean(right) >= target) "met" else "MISSED")
    row$Result <- count(right)
    row$Target <- paste0("≥ ", 100 * target, "%")
    row
  }
  found <- split(faulty$right, faulty$set)
  cases <- paste("Faults found:", names(found))
  targets <- c(0.95, rep(0.9, length(found) - 1))
  faithful <- c(planted$right[planted$fault == "None"], awkward$right)
  rbind(
    do.call(rbind, unname(Map(row, cases, found, targets))),
    row("Faithful maps without a fault", faithful, 1)
  )
}
