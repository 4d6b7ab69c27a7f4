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
  expect_identical(expect_note(curves_of(x, y), "position"), clean)
  expect_refused(
    curves_of(x, renamed(y, rev(twice))), "row_names", 'Duplicated: "a"'
  )
})

test_that("unrelated names mean position, and overlapping ones an error", {
  expect_identical(
    expect_note(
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
