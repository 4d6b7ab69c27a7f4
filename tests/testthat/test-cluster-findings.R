clean <- faithful_clusters()
findings <- function(map, x = clean$x, labels = clean$labels) {
  quality_findings(cluster_quality(x, map, labels = labels))
}
rows_of <- function(group) which(clean$labels %in% group)
moved <- function(rows, by, map = clean$map) {
  map[rows, ] <- map[rows, ] + rep(by, each = length(rows))
  map
}
resized <- function(group, times, map = clean$map) {
  rows <- rows_of(group)
  map[rows, ] <- map[rows, ] + (times - 1) * scale(map[rows, ], scale = FALSE)
  map
}
expect_finding <- function(found, kind, group, text) {
  expect_identical(found$kind, kind)
  expect_identical(as.character(found$group), group)
  expect_match(found$text, text)
}

test_that("a faithful map has no findings", {
  found <- findings(clean$map)
  expect_identical(
    vapply(found, class, ""),
    c(
      embedding = "factor", kind = "character", group = "factor",
      other = "factor", value = "numeric", text = "character",
      grade = "character", n = "integer"
    )
  )
  expect_identical(nrow(found), 0L)
  q <- cluster_quality(clean$x, clean$map, labels = clean$labels)
  expect_match(format(q), "The embedding is sound: no fault", all = FALSE)
})

test_that("a torn cluster is found, and not called inflated", {
  half <- rows_of("g")[clean$map[rows_of("g"), 1] > 160]
  q <- cluster_quality(clean$x, moved(half, c(20, 0)), labels = clean$labels)
  found <- quality_findings(q)
  smaller <- min(length(half), 150L - length(half))
  expect_finding(found, "torn", "g", paste("\"g\" cuts off", smaller, "points"))
  expect_identical(found$n, smaller)
  expect_identical(found$value, smaller / 1200)
  expect_gt(group_quality(q)$width[[7]], 2)
})

test_that("merged and parted clusters are found, once for each pair", {
  found <- findings(moved(rows_of("b"), c(-12, -3)))
  # Where two clusters overlap, some points are surrounded by the other.
  merged <- found[found$kind != "misplaced", ]
  expect_identical(merged$kind, "merged")
  expect_setequal(as.character(c(found$group, merged$other)), c("a", "b"))
  expect_match(merged$text, "groups that are separate in the data")

  found <- findings(moved(rows_of("f"), c(10, 0)))
  # The few of "e" that lay deep in "f" are left behind, as strays.
  expect_identical(found$kind, c("parted", "stray"))
  found <- found[1, ]
  expect_setequal(as.character(c(found$group, found$other)), c("e", "f"))
  expect_match(found$text, "but is not in the data")
})

test_that("inflated, shrunk and scrambled clusters are found", {
  expect_finding(findings(resized("g", 3)), "inflated", "g", "3 times as wide")
  expect_finding(findings(resized("g", 0.3)), "shrunk", "g", "0.3 times as")
  map <- clean$map
  map[rows_of("c"), ] <- map[withr::with_seed(1, sample(rows_of("c"))), ]
  expect_finding(findings(map), "scrambled", "c", "if shuffled")
})

test_that("three misplaced points are a caution, and two just strays", {
  map <- clean$map
  map[1:2, ] <- map[rows_of("h")[1:2], ] + 0.01
  expect_finding(findings(map), "stray", "a", "draws 2 of the points")
  map[3, ] <- map[rows_of("g")[[1]], ] + 0.01
  found <- findings(map)
  expect_identical(found$grade, c("fault", "caution"))
  expect_finding(found[2, ], "misplaced", "a", "150 points.* 3 \\(2.0%\\)")

  # They pull the centroid away, which alone is no reason to call "a" inflated.
  q <- cluster_quality(clean$x, map, labels = clean$labels)
  expect_gt(group_quality(q)$width[[1]], 2)
  wide <- replace(resized("a", 2.5), c(1:3, 1201:1203), map[1:3, ])
  expect_match(findings(wide)$text[[2]], "\\(2\\.5 times without stray")
})

test_that("a wrong layout and a wrong density are found", {
  places <- clean$centers[c(1, 8, 2, 7, 3, 3, 4, 5), ]
  places[6, 1] <- places[6, 1] + 2
  map <- clean$map + (places - clean$centers)[rep(1:8, each = 150), ]
  expect_finding(findings(map), "layout", NA_character_, "between clusters")

  # Pulling each cluster's rim in makes it as crowded as its core.
  x <- clean$x[rows_of(c("a", "c", "g")), ]
  labels <- rep(c(1, 3, 7), each = 150)
  offsets <- x[, 1:2] - clean$centers[labels, ]
  radius <- sqrt(rowSums(offsets^2))
  map <- clean$centers[labels, ] + offsets / radius * pchisq(radius^2, 2)^0.3
  found <- findings(map, x, labels)
  expect_finding(found, "density", NA_character_, "Crowding")
  n <- neighbor_quality(x, map)
  expect_equal(found$value, quality_table(n)$density)
  expect_identical(quality_findings(n)$text, found$text)
  d <- distance_quality(x, map, sample = 5)
  expect_refusal(quality_findings(d), "has no findings")
})

test_that("a small group has no finding of its own", {
  rows <- -rows_of("g")[-(1:9)]
  map <- resized("g", 3)[rows, ]
  expect_identical(nrow(findings(map, clean$x[rows, ], clean$labels[rows])), 0L)
})

test_that("batches make no findings when neighbors are taken within them", {
  batch <- rep(1:2, 600)
  x <- cbind(clean$x, 5 * batch)
  q <- clusters_within(x, clean$map, clean$labels, batch)
  expect_identical(nrow(quality_findings(q)), 0L)
  expect_identical(group_quality(q)$pieces, rep(1L, 8))
})

test_that("findings come gravest first, and many of a kind print as one", {
  map <- resized("c", 0.4, resized("g", 2.5, resized("h", 4)))
  labels <- replace(clean$labels, rows_of("g"), "{g} %s")
  q <- cluster_quality(clean$x, list(m = map), labels = labels)
  found <- quality_findings(q)
  expect_identical(found$kind, c("inflated", "inflated", "shrunk"))
  expect_identical(as.character(found$group), c("h", "{g} %s", "c"))
  withr::local_options(width = 500)
  text <- grep("^- ", format(q), value = TRUE)
  expect_length(text, 2)
  expect_match(text[[1]], fixed = TRUE, paste(
    "2 clusters are drawn wider than the typical one: \"h\" (4 times) and",
    "\"{g} %s\" (2.5 times). Do not read their wide spread"
  ))
  expect_identical(text[[2]], paste("-", found$text[[3]]))
  map <- clean$map[withr::with_seed(1, sample(1200)), ]
  q <- cluster_quality(clean$x, map, labels = clean$labels)
  expect_match(format(q), "8 clusters have.* and 4 more\\.", all = FALSE)
})

test_that("cases in one place are named once, and all are counted", {
  expect_identical(list_some(c("a", "a", "b")), "a and b")
  expect_identical(list_some(c("a", letters[1:6])), "a, b, c, d and 3 more")
})

test_that("a single-cell object brings its labels, and has cells", {
  skip_if_not_installed("SingleCellExperiment")
  sce <- SingleCellExperiment::SingleCellExperiment(
    list(counts = matrix(0, 2, 1200)),
    reducedDims = list(PCA = clean$x, UMAP = moved(rows_of("f"), c(10, 0)))
  )
  SingleCellExperiment::colLabels(sce) <- clean$labels
  found <- quality_findings(quietly(cluster_quality(sce, "UMAP")))
  expect_match(found$text[[1]], "150 cells.*between cell types")
})

test_that("a share is never rounded to none or to all", {
  expect_identical(
    percent_text(c(0, 1e-5, 0.014, 0.0999, 0.22, 0.999, 1)),
    c("0%", "under 0.1%", "1.4%", "10%", "22%", "over 99%", "100%")
  )
})
