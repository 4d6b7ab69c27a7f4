scene <- island_scene()
torn <- moved_by(scene$map, torn_rows(scene), c(-6, 0))

test_that("a faithful map is sound, and its islands are the groups", {
  for (seed in 1:3) {
    own <- island_scene(seed = seed)
    verdict <- assess_map(own$x, own$map)
    expect_equal(as.character(verdict$grade), "sound")
    expect_length(verdict$faults, 0)
    expect_equal(as.character(verdict$islands$status), rep("real", 4))
    pairs <- na.omit(data.frame(verdict$island, own$group))
    expect_equal(nrow(unique(pairs)), 4)
    expect_gt(nrow(pairs), 890)
  }
})

test_that("an invented gap concerns its smaller side", {
  verdict <- assess_map(scene$x, torn)
  rows <- torn_rows(scene)
  expect_equal(as.character(verdict$grade), "flawed")
  expect_equal(which(verdict$fault == "invented"), rows)
  expect_equal(verdict$concerned, length(rows) / 900)
  fault <- verdict$faults[[1]]
  expect_equal(scene$group[fault$ends], c(1, 1))
  expect_equal(fault$ends %in% rows, c(TRUE, FALSE))
  expect_equal(verdict$islands$partner[fault$islands], rev(fault$islands))

  patch <- order(rowSums(scene$map^2))[1:12]
  verdict <- assess_map(scene$x, moved_by(scene$map, patch, c(8, 8)))
  expect_setequal(which(!is.na(verdict$fault)), patch)
  expect_equal(
    as.character(verdict$islands$status), rep(c("real", "invented"), c(4, 1))
  )
})

test_that("a crack is unclear, and a plain gap in its place is invented", {
  for (seed in 1:5) {
    withr::local_seed(seed)
    # An even strip, whose points are one unit apart.
    strip <- as.matrix(expand.grid(1:40, 1:3)) + runif(240, -0.05, 0.05)
    x <- cbind(strip, matrix(rnorm(120 * 20, sd = 0.5), 120))
    end <- which(strip[, 1] > 24.5)
    crack <- assess_map(x, moved_by(strip, end, c(3.5, 0)))
    expect_equal(as.character(crack$islands$status), rep("unclear", 2))
    expect_equal(as.character(crack$grade), "sound")
    gap <- assess_map(x, moved_by(strip, end, c(8, 0)))
    expect_equal(which(gap$fault == "invented"), end)
  }
})

test_that("a crack that cuts hundreds of links is invented too", {
  status_of <- function(rows) {
    sheet <- as.matrix(expand.grid(1:12, seq_len(rows)))
    x <- sheet + withr::with_seed(1, runif(length(sheet), -0.05, 0.05))
    map <- moved_by(x, sheet[, 1] > 7, c(2.8, 0))
    unique(as.character(assess_map(x, map)$islands$status))
  }
  expect_equal(status_of(25), "unclear")
  expect_equal(status_of(60), "invented")
})

test_that("no part of a curve is real for having only small neighbors", {
  withr::local_seed(1)
  along <- 1:330 + runif(330, -0.3, 0.3)
  x <- cbind(along, matrix(rnorm(330 * 3, sd = 0.5), 330))
  statuses_with <- function(breaks) {
    map <- cbind(along + 40 * findInterval(1:330, breaks), x[, 2])
    as.character(assess_map(x, map)$islands$status)
  }
  expect_equal(statuses_with(c(151, 181)), c("unclear", "unclear", "invented"))
  expect_equal(statuses_with(301), c("real", "invented"))
})

test_that("chains of islands are joined as by a closure of all pairs", {
  for (seed in 1:20) {
    withr::local_seed(seed)
    pairs <- matrix(sample(30, 2 * seed, TRUE), ncol = 2)
    joined <- diag(30)
    joined[rbind(pairs, pairs[, 2:1])] <- 1
    for (step in 1:5) joined <- sign(joined %*% joined)
    first <- max.col(joined, "first")
    expect_equal(joined_islands(30, pairs[, 1], pairs[, 2]), first)
  }
})

test_that("overlaps, strays, bridges and cut loops are told apart", {
  withr::local_seed(1)
  third <- which(scene$group == 3)
  patch <- order(rowSums(scene$map^2))[1:8]
  span <- c(sapply(1:2, function(i) sample(which(scene$group == i), 25)))
  ring <- scene$group == 4
  maps <- list(
    overlap = moved_by(scene$map, third, c(15, -15)),
    stray = moved_by(scene$map, patch, c(15, 0)),
    speck = moved_by(scene$map, patch[1:4], c(8, 8)),
    bridge = scene$map, cut = scene$map
  )
  maps$bridge[span, ] <- cbind(seq(2, 13, length.out = 50), 0)
  radius <- sqrt(rowSums((scene$map - 18)^2))
  opened <- 18 + radius * cbind(cos(0.7 * scene$angle), sin(0.7 * scene$angle))
  maps$cut[ring, ] <- opened[ring, ]
  check <- quiet_check(scene$x, maps)
  faults <- lapply(rlang::set_names(names(maps)), function(name) {
    assess_islands(check, name)$faults[[1]]
  })

  kinds <- vapply(faults, `[[`, "", "kind", USE.NAMES = FALSE)
  expect_equal(kinds, c("overlap", "stray", "stray", "bridge", "cut"))
  sides <- lapply(faults$overlap$sides, function(i) unique(scene$group[i]))
  expect_equal(sides, list(2, 3))
  expect_gt(length(faults$overlap$points), 250)
  expect_setequal(faults$stray$points, patch)
  expect_equal(scene$group[faults$stray$ends], c(1, 1))
  expect_equal(faults$stray$islands, c(3, 2))
  expect_setequal(faults$speck$points, patch[1:4])
  expect_true(all(faults$bridge$points %in% span))
  expect_setequal(scene$group[faults$bridge$ends], 1:2)
  expect_true(all(ring[faults$cut$points]))
  expect_gt(min(abs(scene$angle[faults$cut$ends])), 2.8)
})

test_that("the gaps' numbers agree with naive code", {
  # Pieces of at most 50 points, so that the dip reads all of the smaller one.
  withr::local_seed(2)
  x <- matrix(rnorm(130 * 3), 130) %*% diag(c(2, 1, 0.5))
  piece <- findInterval(rank(x[, 1]), c(0, 36, 81))
  map <- x[, 1:2] + cbind(20 * piece, 0)
  found <- new_reading(quiet_check(x, map), "islands", 1)
  lists <- function(x) t(apply(as.matrix(dist(x)), 1, order))[, 2:11]
  idx <- lists(x)
  expect_equal(found$island, 4 - piece)
  expect_gte(length(found$gaps$from), 2)
  for (i in seq_along(found$gaps$from)) {
    gap <- lapply(found$gaps, `[[`, i)
    a <- which(piece == piece[[gap$from]])
    b <- which(piece == piece[[gap$to]])
    across <- c(sum(idx[a, ] %in% b), sum(idx[b, ] %in% a))
    inner <- min(
      naive_inner_flow(a, gap$from, map, idx),
      naive_inner_flow(b, gap$to, map, idx)
    )
    near <- b[order(colSums((t(map[b, ]) - map[gap$to, ])^2))][seq_along(a)]
    expect_equal(gap[-(1:2)], list(
      links = sum(across), outward = mean(!idx[a, ] %in% a),
      focus = across[[1]] / sum(!idx[a, ] %in% a),
      passage = min(across) / inner, dip = naive_dip(x, a, near),
      clearance = naive_clearance(map, gap$from, a, b, idx)
    ))
  }
})

test_that("disorder agrees with a count over all pairs", {
  withr::local_seed(3)
  x <- matrix(rnorm(200 * 3), 200)
  idx <- t(apply(as.matrix(dist(x)), 1, order))[, 1:11]
  for (blur in c(0, 1, 100)) {
    map <- x[, 1:2] + rnorm(400, sd = blur)
    d <- as.matrix(dist(map))
    lost <- vapply(1:200, function(i) {
      mean(outer(d[i, idx[i, -1]], d[i, -idx[i, ]], `>`))
    }, 0)
    expect_lt(abs(assess_map(x, map)$disorder - 2 * mean(lost)), 0.03)
  }
})

test_that("no period in the rows, nor copies of a point, feign disorder", {
  for (period in c(2, 5, 20, 30)) {
    rows <- rep_len(seq(1, 900, length.out = period), 600)
    expect_equal(assess_map(scene$x[rows, ], scene$map[rows, ])$disorder, 0)
    blur <- withr::with_seed(period, matrix(rnorm(1200, sd = 1e-3), 600))
    x <- scene$x[rows, ] + blur[, 1]
    map <- scene$map[rows, ] + blur[, 2]
    expect_lt(assess_map(x, map)$disorder, 1.3 / period)
  }
  rows <- c(rep(1, 810), 1:90 * 10)
  verdict <- assess_map(scene$x[rows, ], scene$map[rows, ])
  expect_equal(as.character(verdict$grade), "sound")
})

test_that("maps near chance are unfit, and nothing on them is called real", {
  withr::local_seed(4)
  maps <- list(matrix(rnorm(1800), 900), torn[sample(900), ], 0 * torn)
  for (map in maps) {
    verdict <- assess_map(scene$x, map)
    expect_equal(as.character(verdict$grade), "unfit")
    expect_equal(verdict$reason, "chance")
    expect_equal(fault_kinds_of(verdict), "chance")
    expect_equal(unique(as.character(verdict$islands$status)), "unclear")
  }
})

test_that("the verdict depends on no k from 10, thread count or form of data", {
  expected <- assess_map(scene$x, torn, threads = 1)
  expect_identical(assess_map(scene$x, torn, k = 30, threads = 2), expected)
  graph <- nearest_neighbors(scene$x, 15)
  expect_identical(assess_map(scene$x, torn, graph = graph), expected)
  expect_equal(assess_map(dist(scene$x), torn), expected)
  expect_equal(assess_map(scene$x * 1e200, torn * 1e-200), expected)

  far <- cbind(scene$x, 100, -100)
  others <- list(
    assess_map(scene$x, dist(torn)),
    assess_map(scene$x, cbind(torn, scene$x[, 3])),
    assess_map(far, torn, metric = "manhattan"),
    assess_map(far, torn, metric = "cosine"),
    assess_map(far, torn, metric = "correlation")
  )
  for (verdict in others) {
    expect_equal(verdict$fault, expected$fault)
  }
  one <- scene$group == 1
  along <- geodesic_metric(10)
  verdict <- assess_map(scene$x[one, ], torn[one, ], metric = along)
  expect_equal(verdict$fault, assess_map(scene$x[one, ], torn[one, ])$fault)
  expect_equal(fault_kinds_of(verdict), "invented")
})

test_that("batches are compared within themselves", {
  batch <- rep(1:2, 450)
  shifted <- cbind(scene$x, 30 * batch)
  expect_equal(fault_kinds_of(assess_map(shifted, scene$map))[[1]], "overlap")
  expect_length(assess_map(shifted, scene$map, within = batch)$faults, 0)
  verdict <- assess_map(shifted, torn, within = batch)
  expect_equal(which(verdict$fault == "invented"), torn_rows(scene))

  apart <- assess_map(shifted, scene$map + 50 * batch, within = batch)
  expect_length(apart$faults, 0)
  expect_equal(unique(as.character(apart$islands$status)), "unclear")
})

test_that("awkward inputs get a true verdict, or the reason for none", {
  reason <- function(...) {
    verdict <- assess_map(...)
    expect_true(is.na(verdict$grade) && is.na(verdict$concerned))
    verdict$reason
  }
  expect_equal(reason(scene$x[1:10, ], torn[1:10, ], k = 3), "few_points")
  expect_equal(reason(scene$x, torn, k = 2), "few_neighbors")
  expect_equal(reason(0 * scene$x, torn), "one_spot")

  verdict <- assess_map(scene$x, moved_by(torn, 900, c(1e9, 0)))
  expect_equal(which(!is.na(verdict$fault)), c(torn_rows(scene), 900))
  for (copies in c(2, 15)) {
    rows <- rep(seq(1, 900, by = copies), copies)
    expect_length(assess_map(scene$x[rows, ], scene$map[rows, ])$faults, 0)
  }
  line <- scene$x[scene$group == 1, c(1, 3)]
  expect_length(assess_map(line, line[, 1, drop = FALSE])$faults, 0)
  split <- cbind(line[, 1] + 5 * (line[, 1] > 0.3))
  expect_equal(fault_kinds_of(assess_map(line, split)), "invented")

  centers <- as.matrix(expand.grid(1:20, 1:20))[rep(1:400, 12), ]
  specks <- centers + withr::with_seed(5, runif(9600, 0, 0.05))
  verdict <- assess_map(specks, specks)
  expect_equal(as.character(verdict$islands$status), rep("real", 400))
})

test_that("the blood cells' maps are sound until a cluster is torn", {
  umap <- blood_cells$umap
  cluster <- which(blood_cells$cluster == "0")
  half <- cluster[umap[cluster, 1] > median(umap[cluster, 1])]
  maps <- list(umap, blood_cells$tsne, moved_by(umap, half, c(5, 0)))
  check <- quiet_check(blood_cells$pcs, rlang::set_names(maps, letters[1:3]))
  grades <- vapply(1:3, function(i) paste(assess_islands(check, i)$grade), "")
  expect_equal(grades, c("sound", "sound", "flawed"))
})

test_that("a tear is listed even if it concerns under 1% of the points", {
  umap <- blood_cells$umap
  cluster <- which(blood_cells$cluster == "10")
  half <- cluster[umap[cluster, 1] > median(umap[cluster, 1])]
  verdict <- assess_map(blood_cells$pcs, moved_by(umap, half, c(5, 0)))
  expect_equal(which(verdict$fault == "invented"), half)
  expect_lt(verdict$concerned, 0.01)
})

test_that("three false pieces that are a fifth of all make a map flawed", {
  # Patches of a cluster, each drawn as a speck or an islet in open water.
  judge <- function(groups, count, size) {
    withr::local_seed(groups)
    group <- rep_len(seq_len(groups), 4800)
    map <- 15 * cbind(group %% 4, group %/% 4) + matrix(rnorm(9600), ncol = 2)
    x <- cbind(map, matrix(rnorm(4 * 4800, sd = 0.1), ncol = 4))
    for (i in seq_len(count)) {
      rows <- which(group == i)
      center <- colMeans(map[rows, ])
      rows <- head(rows[order(colSums((t(map[rows, ]) - center)^2))], size)
      map[rows, ] <- t(0.1 * (t(map[rows, ]) - center) + center + 7.5)
    }
    quiet_check(x, map)
  }
  grade <- function(...) as.character(quality_table(judge(...))$verdict)
  for (size in c(3, 12)) {
    expect_identical(grade(4, 2, size), "sound")
    expect_identical(grade(12, 3, size), "flawed")
    expect_identical(grade(13, 3, size), "sound")
  }
  expect_identical(grade(4, 3, 2), "sound")
  expect_match(
    gsub("\\s+", " ", paste(format(judge(4, 3, 3)), collapse = " ")),
    "flawed: 3 of its 7 islands and specks .* only 0.2% of its 4,800 points"
  )
})

test_that("a thin fringe is no island, and stacks on a lattice no strays", {
  withr::local_seed(2)
  with_noise <- function(map) cbind(map, matrix(rnorm(8000, sd = 0.05), 2000))
  for (draw in list(\(n) rt(n, 3), \(n) rt(n, 2), rlnorm)) {
    map <- matrix(draw(4000), ncol = 2)
    expect_identical(assess_map(with_noise(map), map)$islands$island, 1L)
  }
  map <- matrix(round(rnorm(4000, sd = 4)), ncol = 2)
  expect_identical(assess_map(with_noise(map), map)$concerned, 0)
})

test_that("a thin background is not torn from the discs within it", {
  for (seed in 1:15) {
    withr::local_seed(seed)
    disc <- sample(0:3, 600, TRUE, c(1, 8, 4, 2))
    angle <- runif(600, 0, 2 * pi)
    map <- sqrt(runif(600)) * ifelse(disc == 0, 20, 2) *
      cbind(cos(angle), sin(angle)) +
      cbind(c(0, -9, 9, 0), c(0, 0, 0, 9))[disc + 1, ]
    expect_false("invented" %in% assess_map(map, map)$fault)
  }
})

test_that("specks count one by one, even if they add up to an island", {
  rows <- unlist(lapply(1:4, function(group) {
    first <- match(group, scene$group)
    order(colSums((t(scene$x) - scene$x[first, ])^2))[1:3]
  }))
  x <- rbind(scene$x, scene$x[-rows, ] + 0.01)
  map <- rbind(scene$map, scene$map[-rows, ] + 0.01)
  map[rows, ] <- cbind(rep(c(50, 54, 58, 62), each = 3), 1:3 / 100)
  verdict <- assess_map(x, map)
  expect_equal(verdict$islands$n[[5]], 12)
  expect_equal(verdict$pieces, c(false = 4, all = 8))
})

test_that("a few doublets do not excuse one cell type drawn on another", {
  cluster <- blood_cells$cluster
  for (map in blood_cells[c("umap", "tsne")]) {
    center <- function(rows) apply(map[rows, ], 2, median)
    for (pair in list(c("2", "4"), c("0", "2"))) {
      rows <- which(cluster == pair[[1]])
      rows <- rows[order(colSums((t(map[rows, ]) - center(rows))^2))[1:75]]
      moved <- moved_by(map, rows, center(cluster == pair[[2]]) - center(rows))
      verdict <- assess_map(blood_cells$pcs, moved)
      expect_gt(mean(!is.na(verdict$fault[rows])), 0.8)
    }
  }
})

test_that("a random part of a cluster is torn off, whatever its noisy dip", {
  for (seed in 66:70) {
    rows <- withr::with_seed(seed, sample(which(blood_cells$cluster == 1), 260))
    map <- moved_by(blood_cells$tsne, rows, c(55, 0))
    fault <- assess_map(blood_cells$pcs, map)$fault
    expect_gt(mean(fault[rows] %in% "invented"), 0.95)
  }
})

test_that("a check without the measure has no assessment", {
  check <- quiet_check(scene$x, torn)
  check$embeddings[[1]]$tallies$islands <- NULL
  expect_null(assess_islands(check, 1))
})

test_that("the faces of a thick cluster are no overlap, however many points", {
  skip_on_cran()
  withr::local_seed(1)
  x <- matrix(rnorm(6e5), ncol = 3)
  verdict <- assess_map(x, x[, 1:2])
  expect_false("overlap" %in% verdict$fault)
})
