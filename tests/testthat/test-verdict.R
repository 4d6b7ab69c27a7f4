# The verdict as users meet it. test-islands.R tries the method behind it.

scene <- island_scene()
torn <- moved_by(scene$map, torn_rows(scene), c(-8, 0))
noise <- withr::with_seed(1, gaussian_points(900, 2))
told <- function(x) squish(paste(format(x), collapse = " "))
kinds_of <- function(check) quality_findings(check)$kind
scene_check <- function(map, ...) quiet_check(scene$x, map, ...)
three <- scene_check(list(noise = noise, torn = torn, true = scene$map))

test_that("the table leads with the grade, and ends with the errors", {
  table <- quality_table(three)
  expect_identical(names(table)[1:3], c("embedding", "verdict", "concerned"))
  expect_identical(table$verdict, factor(grades, grades, ordered = TRUE))
  expect_identical(table$concerned, c(900, length(torn_rows(scene)), 0) / 900)
  expect_identical(table$metric, rep("euclidean", 3))
  expect_identical(table$reference, rep("data", 3))
  expect_false(is.unsorted(endsWith(names(table), "_se")))
  expect_match(told(three), "^true is sound.* torn is flawed.* noise is unfit")
})

test_that("a sound map ranks above a flawed one that keeps more neighbors", {
  check <- scene_check(list(torn = torn, blurred = scene$map + noise / 8))
  expect_identical(quality_table(check)$rank, 2:1)
  expect_identical(quality_table(check, "Q_NX")$rank, 1:2)
  expect_match(told(check), 'Best: "blurred", with a better grade than "torn"')
  expect_match(told(scene_check(list(noise, noise[, 2:1]))), "Best: none of")
})

test_that("points and islands say where the fault is", {
  check <- scene_check(list(m = torn), labels = letters[scene$group])
  added <- add_quality(data.frame(row = 1:900), check)
  expect_identical(which(added$m_fault == "invented"), torn_rows(scene))
  islands <- island_quality(check)
  expect_named(
    islands, c("embedding", "island", "n", "status", "partner", "group")
  )
  expect_identical(islands$n, tabulate(added$m_island))
  invented <- islands[islands$status == "invented", ]
  expect_identical(as.character(invented$group), c("a", "a"))
  expect_identical(invented$partner, rev(invented$island))
  expect_match(told(check), "Islands: 3 are real .* and 2 are invented")
  expect_refusal(island_quality(neighbor_quality(noise, noise)), "no islands")
})

test_that("labels only name the faults, and every view tells them", {
  ring <- scene$group == 4
  angle <- 0.75 * scene$angle[ring]
  radius <- sqrt(rowSums((scene$map[ring, ] - 18)^2))
  opened <- scene$map
  opened[ring, ] <- 18 + radius * cbind(cos(angle), sin(angle))
  maps <- list(
    invented = torn, cut = opened,
    overlap = moved_by(scene$map, scene$group == 3, c(15, -15)),
    stray = moved_by(scene$map, 1:4, c(15, 0))
  )
  named <- c("torn", "cut", "merged", "stray")
  marks <- c("Dashed lines", "Solid lines", "Outlines", "Crosses")
  for (i in seq_along(maps)) {
    plain <- scene_check(maps[i])
    labeled <- scene_check(maps[i], labels = scene$group)
    expect_identical(point_quality(plain)$fault, point_quality(labeled)$fault)
    found <- quality_findings(plain)[1, ]
    expect_identical(found$kind, names(maps)[[i]])
    expect_identical(kinds_of(labeled)[[1]], named[[i]])
    expect_identical(found$n, sum(point_quality(plain)$fault %in% found$kind))
    views <- view_texts(plain)
    expect_match(views[["plot"]], marks[[i]])
    views <- views[names(views) != "plot"]
    expect_match(views, sub(":.*", "", found$text), fixed = TRUE)
    expect_match(views, paste("is", quality_table(plain)$verdict))
    expect_lte(length(format(labeled)), 32)
  }
})

test_that("tuning prefers a sound map, and says what it passed over", {
  maps <- list(torn = torn, blurred = scene$map + noise / 8)
  tune <- function(names) {
    embed <- function(data, map) maps[[map]]
    tune_embedding(scene$x, embed, list(map = names), seeds = 1, sample = 5)
  }
  tuning <- tune(names(maps))
  table <- quality_table(tuning)
  expect_gt(table$Q_NX[[1]], table$Q_NX[[2]])
  expect_identical(as.character(table$verdict), c("flawed", "sound"))
  passed <- "map = torn scores better, but its maps are flawed"
  expect_match(told(tuning), paste0("neighbors: map = blurred.*", passed))
  expect_match(methods_text(tuning), passed)
  expect_message(best <- best_embedding(tuning), passed)
  expect_identical(best, maps$blurred)
  expect_message(best_embedding(tune("torn")), "No map is sound")

  by_seed <- function(data, any, seed) maps[[seed]]
  mixed <- tune_embedding(scene$x, by_seed, list(any = 1), seeds = 1:2)
  expect_match(told(mixed), "1 of 2 sound")
  expect_identical(best_embedding(mixed), maps$blurred)
})

test_that("a true map that keeps few neighbors is not called scrambled", {
  withr::local_seed(1)
  labels <- rep(1:2, each = 2000)
  x <- gaussian_points(4000, 30) + 20 * labels
  q <- cluster_quality(x, x[, 1:2], labels = labels)
  groups <- group_quality(q)
  expect_lt(max(groups$Q_NX), 0.05)
  expect_gt(min(groups$Q_NX / groups$Q_NX_shuffled), 2)
  expect_false("scrambled" %in% kinds_of(q))
})

test_that("nothing can be read from a map near chance", {
  even <- faithful_clusters()
  rows <- withr::with_seed(1, sample(1200))
  check <- quiet_check(even$x, even$map[rows, ], labels = even$labels)
  expect_match(told(check), "^The map is unfit.*Spreads: do not read")
  expect_no_match(told(check), "can be read|Islands")
})

test_that("few points get a smaller k, and the level of chance", {
  x <- scene$x[1:20 * 45, ]
  check <- quiet_check(x, noise[1:20, ])
  expect_identical(quality_table(check)$K, 5L)
  expect_match(told(check), "a random map would keep 1.3 of 5")
  expect_match(told(quiet_check(x, x[, 1:2], k = 15)), "would keep 11.8 of 15")
  expect_match(told(quiet_check(x[-1, ], x[-1, 1:2])), "not graded.* 20 points")
  expect_match(told(scene_check(torn, k = 4)), "not graded.* 5 neighbors")
})

test_that("distinct clusters are not parted, though neighbors cross", {
  withr::local_seed(1)
  labels <- rep(1:3, c(12, 200, 200))
  x <- gaussian_points(412, 5) + cbind(c(0, 9, 40)[labels], 0, 0, 0, 0)
  map <- moved_by(x[, 1:2], labels == 1, c(-30, 0))
  q <- cluster_quality(x, map, labels = labels)
  expect_gt(pair_quality(q)$contact_data[[2]], 0.25)
  expect_false("parted" %in% kinds_of(q))
})

test_that("labels at chance get no findings, and a line on why", {
  for (count in c(2, 5, 40)) {
    labels <- withr::with_seed(count, sample(count, 900, TRUE))
    check <- scene_check(scene$map, labels = labels)
    expect_length(kinds_of(check), 0)
    expect_match(told(check), "Groups were not judged.*by chance")
    expect_match(told(check), "Spreads: not judged: the labels are mingled")
  }
  expect_identical(kinds_of(scene_check(torn, labels = labels)), "invented")
})

test_that("a group in pieces has no spread, even if the gap is real", {
  labels <- c(1, 1, 2, 3)[scene$group]
  map <- moved_by(scene$map, scene$group == 2, c(60, 0))
  check <- scene_check(map, labels = labels)
  expect_gt(group_quality(check)$width[[1]], 2)
  expect_false("inflated" %in% kinds_of(check))
  expect_match(told(check), "The 2 groups that are whole .* at 0.98 to 1 times")
})

test_that("a torn cluster of 28 points is found", {
  rows <- c(which(scene$group == 1)[1:28], which(scene$group > 1))
  map <- moved_by(scene$map[rows, ], order(scene$map[1:28, 1])[1:14], c(-9, 0))
  check <- quiet_check(scene$x[rows, ], map, labels = scene$group[rows])
  expect_identical(kinds_of(check)[[1]], "torn")
})

test_that("a false bridge that is a group warns of reading a transition", {
  span <- c(1:15, 301:315)
  map <- scene$map
  map[span, ] <- cbind(seq(2, 13, length.out = 30), noise[1:30] / 10)
  check <- scene_check(map, labels = replace(scene$group, span, 5))
  expect_match(told(check), "bridge between clusters [12] and [12].*transition")
  expect_false("parted" %in% kinds_of(check))
})

test_that("the yardstick follows the metric, and one column has none", {
  x <- (scene$x[1:200 * 4, ] + 1) * exp(noise[1:200])
  for (metric in c("cosine", "correlation")) {
    unit <- x - (metric == "correlation") * rowMeans(x)
    pca <- prcomp(unit / sqrt(rowSums(unit^2)))$x[, 1:2]
    forms <- list(x, if (rlang::is_installed("Matrix")) {
      Matrix::Matrix(x, sparse = TRUE)
    })
    for (data in Filter(length, forms)) {
      found <- quiet_check(data, pca, metric = metric)$yardstick$coordinates
      expect_equal(abs(found), abs(unname(pca)), tolerance = 1e-6)
    }
  }
  expect_no_match(told(quiet_check(x[, 1], x[, 2])), "components keep")
})

test_that("maps without islands, or in one spot, are told and drawn", {
  withr::local_pdf(NULL)
  few <- quiet_check(scene$x[1:8, ], scene$map[1:8, ])
  expect_identical(nrow(island_quality(few)), 0L)
  spot <- scene_check(0 * noise)
  expect_match(told(spot), "^The map is unfit")
  for (check in list(few, spot)) {
    expect_silent(plot(check))
    expect_match(report_text(check), "The map is")
  }
})
