case <- input_case(named = TRUE)
x <- case$x
y <- case$y
shuffle <- case$shuffle
clean <- curves_of(unname(x), unname(y))
renamed <- function(x, names) `rownames<-`(x, names)

test_that("the same names in another order are matched", {
  expect_identical(expect_silent(curves_of(x, y)), clean)
  for (map in list(y[shuffle, ], dist(y[shuffle, ]))) {
    expect_identical(
      expect_note(curves_of(x, map), "matched", "by name"), clean
    )
  }
  square <- as.matrix(dist(y[shuffle, ]))
  expect_identical(
    quietly(curves_of(x, square, embedding_metric = "precomputed")), clean
  )
  mangled <- renamed(y, make.names(rownames(y)))[shuffle, ]
  expect_identical(expect_note(curves_of(x, mangled), "matched"), clean)
})

test_that("missing and automatic names mean position", {
  for (names in list(NULL, 1:30, 0:29, rep("", 30))) {
    expect_identical(expect_silent(curves_of(x, renamed(y, names))), clean)
    expect_identical(expect_silent(curves_of(renamed(x, names), y)), clean)
  }
  expect_identical(curves_of(renamed(x, 1:30), renamed(y, 0:29)), clean)
})

test_that("duplicated names pass only if identical or unrelated", {
  twice <- rep(letters[1:15], 2)
  x <- renamed(x, twice)
  expect_identical(expect_silent(curves_of(x, renamed(y, twice))), clean)
  expect_identical(expect_caution(curves_of(x, y), "position"), clean)
  expect_refused(
    curves_of(x, renamed(y, rev(twice))), "row_names", 'Duplicated: "a"'
  )
})

test_that("unrelated names mean position, and overlapping ones an error", {
  expect_identical(
    expect_caution(
      curves_of(x, renamed(y, paste0("{", 1:30))), "position", '"{1"', '"AAC-1"'
    ),
    clean
  )
  rownames(y)[29:30] <- c("new", NA)
  expect_refused(
    curves_of(x, list(UMAP = y)), "row_names", "28 names in 30 rows",
    '2 only in `data`: "AAC-29", "AAC-30"', '2 only in embedding "UMAP": "new"'
  )
})

test_that("different row counts are an error that suggests t() if it helps", {
  expect_refused(
    curves_of(x, y[1:20, ]), "row_count", "`data` has 30", "embedding has 20"
  )
  expect_refused(curves_of(t(x), y), "row_count", "`data` has as many", "t()")
  expect_refused(curves_of(x, t(x)), "row_count", "embedding has as many")
  expect_refused(curves_of(dist(x), y[-1, ]), "row_count", "header")
})

test_that("the row numbers of sorted and subsetted tables are names", {
  x <- data.frame(unname(x))
  y <- data.frame(unname(y))
  rows <- shuffle[1:20]
  expect_identical(
    expect_note(curves_of(x[rows, ], y[sort(rows), ]), "matched"),
    curves_of(x[rows, ], y[rows, ])
  )
  expect_refused(curves_of(x[rows, ], y[shuffle[2:21], ]), "row_names")
  expect_silent(curves_of(x[rows, ], data.frame(y[rows, ], row.names = NULL)))
  expect_silent(curves_of(x[shuffle, ], unname(case$y)[shuffle, ]))
})

test_that("matching by position warns when the names speak against it", {
  table <- data.frame(unname(x))
  map <- data.frame(unname(y))
  expect_identical(
    expect_caution(curves_of(table, map[shuffle, ]), "row_order", "embedding"),
    curves_of(unname(x), y[shuffle, ])
  )
  fresh <- data.frame(unname(y)[shuffle, ])
  expect_identical(
    expect_silent(curves_of(table[shuffle, ], fresh)),
    curves_of(x[shuffle, ], y[shuffle, ])
  )
  expect_silent(curves_of(table, renamed(y, paste0(shuffle, ".1"))))
  expect_caution(
    curves_of(unname(x), list(a = y, b = y[shuffle, ])), "row_order",
    'embedding "a" and embedding "b"'
  )
})

barcodes <- withr::with_seed(3, {
  replicate(30, paste(sample(c("A", "C", "G", "T"), 12, TRUE), collapse = ""))
})

test_that("names match once what all of a side share at an end is removed", {
  forms <- c("%s", "%s-1", "s1_%s", "s1_%s-1", "%s-1_2", "{\u00e9}%s")
  for (pair in utils::combn(forms, 2, simplify = FALSE)) {
    data <- renamed(x, sprintf(pair[[1]], barcodes))
    map <- renamed(y, sprintf(pair[[2]], barcodes))[shuffle, ]
    expect_identical(
      expect_note(curves_of(data, map), "matched", "is taken to be"), clean
    )
  }
  map <- renamed(y, paste0("s1_", rownames(y)))[shuffle, ]
  expect_identical(expect_note(curves_of(x, map), "matched"), clean)
})

test_that("names that only number the rows do not reorder them", {
  map <- renamed(y[shuffle, ], paste0("row", 1:30))
  expect_identical(
    expect_caution(curves_of(x[shuffle, ], map), "position"),
    curves_of(x[shuffle, ], y[shuffle, ])
  )
  for (form in c("well%d", "%dx1", "w%02d", "%d00")) {
    wells <- renamed(y[shuffle, ], sprintf(form, rev(shuffle)))
    expect_identical(
      expect_caution(curves_of(x[shuffle, ], wells), "position"),
      curves_of(x[shuffle, ], y[shuffle, ])
    )
  }
})

test_that("two runs of numbers are two sets of points", {
  map <- renamed(y, 2040:2011)
  expect_identical(
    expect_caution(curves_of(renamed(x, 1011:1040), map), "position"), clean
  )
})

test_that("distances of more points respect the memory limit", {
  withr::local_options(embedqc.max_bytes = 7000)
  expect_refused(curves_of(x[1:20, ], dist(y)), "too_large", "some points")
})

test_that("a map of more points than the data is taken by name", {
  kept <- shuffle[1:20]
  expected <- curves_of(x[kept, ], y[kept, ])
  gaps <- y
  gaps[shuffle[[30]], ] <- NaN
  maps <- list(
    y, gaps, dist(y), data.frame(cell = rownames(y), y, row.names = NULL),
    renamed(y, paste0(rownames(y), "-1"))
  )
  for (map in maps) {
    expect_identical(
      expect_note(curves_of(x[kept, ], map), "matched", "Left out 10 points"),
      expected
    )
  }
  square <- as.matrix(dist(y))
  expect_identical(
    quietly(curves_of(x[kept, ], square, embedding_metric = "precomputed")),
    expected
  )
  first <- x[1:20, ]
  expect_identical(quietly(curves_of(first, y)), curves_of(first, y[1:20, ]))
  expect_refused(curves_of(x[kept, ], y[-kept[[1]], ]), "row_count")
  expect_refused(curves_of(x[kept, ], y[c(1:30, kept[[1]]), ]), "row_count")
  expect_refused(curves_of(x[kept, ], unname(y)), "row_count")
})

test_that("Latin-1 bytes in names and labels become text that can be drawn", {
  skip_if_not(l10n_info()[["UTF-8"]])
  bytes <- paste0("caf\xe9", 1:30)
  labels <- stats::setNames(rep(c("na\xefve", "B"), 15), bytes)
  maps <- stats::setNames(list(renamed(y, bytes)[shuffle, ]), "\xb5map")
  for (form in list(labels, factor(labels))) {
    inputs <- quietly(prepare_inputs(renamed(x, bytes), maps, labels = form))
    expect_identical(inputs$data$names, paste0("caf\u00e9", 1:30))
    expect_setequal(levels(inputs$labels), c("na\u00efve", "B"))
    expect_named(inputs$embeddings, "\u00b5map")
    expect_equal(inputs$embeddings[[1]]$values, y, ignore_attr = TRUE)
  }
  # A result saved with the bytes still finds its groups.
  saved <- list(n = 30, names = bytes)
  expect_identical(
    quietly(as_labels(labels[shuffle], saved, "groups", NULL)),
    factor(rep(c("na\u00efve", "B"), 15))
  )
  q <- quietly(embedding_quality(renamed(x, bytes), maps))
  withr::local_pdf(NULL)
  expect_no_error(print(plot_curves(q, groups = labels)))
})
