case <- input_case()
x <- case$x
y <- case$y
shuffle <- case$shuffle
id <- 1000L + withr::with_seed(2, sample(9000, 30))
clean <- curves_of(x, y)

test_that("leading identifiers on both sides are left out and name the rows", {
  leads <- list(
    data.frame(FID = id, IID = id), data.frame(FID = 0, IID = id),
    data.frame(family = id %% 7, id), data.frame(sample = 1:30),
    data.frame(sample = 1e15 + id)
  )
  headless <- function(table) {
    stats::setNames(table, paste0("V", seq_along(table)))
  }
  for (lead in leads) {
    for (rows in list(1:30, shuffle)) {
      data <- cbind(lead, x)
      map <- data.frame(cbind(lead, y)[rows, ], row.names = NULL)
      expect_identical(expect_silent(quietly(curves_of(data, map))), clean)
      if (!counts_rows(lead[[1]])) {
        expect_identical(
          expect_silent(quietly(curves_of(headless(data), headless(map)))),
          clean
        )
      }
    }
  }
  inputs <- expect_note(
    prepare_inputs(data.frame(FID = id, IID = id, x), `rownames<-`(y, id)),
    "columns", 'columns 1 ("FID"), 2 ("IID") of `data`'
  )
  expect_identical(inputs$data$names, as.character(id))
})

test_that("shared identifiers go, wherever the other side keeps them", {
  expect_identical(
    quietly(curves_of(data.frame(id, x), data.frame(y, id)[shuffle, ])), clean
  )
  counts <- round(x * 1e3)
  expect_identical(
    quietly(curves_of(data.frame(id, counts), data.frame(id, y)[shuffle, ])),
    curves_of(counts, y)
  )
  kept <- shuffle[1:20]
  expect_identical(
    quietly(curves_of(data.frame(id, x)[kept, ], data.frame(id, y))),
    curves_of(x[kept, ], y[kept, ])
  )
})

test_that("a column of the other side's row names names the rows", {
  ids <- 1e5 * shuffle
  for (names in list(ids, sprintf("%09.0f", ids))) {
    named <- `rownames<-`(x, names)
    maps <- list(
      data.frame(SampleID = ids, y), data.frame(y, ids), cbind(ids, y)
    )
    for (map in maps) {
      expect_identical(
        expect_silent(quietly(curves_of(named, map[shuffle, ]))), clean
      )
    }
  }
  map <- `rownames<-`(y, id)[shuffle, ]
  expect_identical(quietly(curves_of(data.frame(x, id), map)), clean)
})

test_that("identifiers on one side only may be real, and stay with a warning", {
  expect_identical(
    expect_caution(
      curves_of(data.frame(site = 0, depth = id, x), y), "kept_column",
      '1 ("site"), 2 ("depth")'
    ),
    curves_of(unname(cbind(0, id, x)), y)
  )
})

test_that("no guess leaves out fractions, or leaves one column", {
  table <- function(values, ...) stats::setNames(data.frame(values), c(...))
  for (name in c("...1", "", "X", "V1")) {
    expect_identical(expect_silent(curves_of(x, table(y, name, "b"))), clean)
    expect_identical(
      expect_silent(curves_of(table(x, name, "b", "c", "d"), y)), clean
    )
  }
  pair <- unname(cbind(id, y[, 2]))
  for (name in c("...1", "X", "V1")) {
    expect_identical(
      expect_caution(curves_of(x, table(pair, name, "y")), "kept_column"),
      curves_of(x, pair)
    )
  }
  rownames(x) <- rownames(pair) <- id
  expect_identical(curves_of(x, pair), curves_of(unname(x), unname(pair)))
  rownames(x) <- NULL
  whole <- unname(cbind(id, rev(id), id %% 97))
  expect_identical(as_space(table(whole[, 1:2], "V1", "V3"))$dims, 2L)
  expect_identical(as_space(table(whole, "V1", "V3", "V4"))$dims, 3L)
  counts <- table(cbind(id %% 3, x), "...1", letters[1:4])
  expect_identical(expect_caution(as_space(counts), "kept_column")$dims, 5L)
  inputs <- expect_caution(
    prepare_inputs(data.frame(depth = id, x), data.frame(depth = id, y[, 1])),
    "kept_column"
  )
  expect_identical(c(inputs$data$dims, inputs$embeddings[[1]]$dims), c(5L, 2L))
  expect_identical(quietly(as_space(data.frame(X = 1:30, y[, 1])))$dims, 1L)
})

test_that("a map's shuffled row numbers are never a coordinate in silence", {
  saved <- through_csv(x)
  for (cell in list(1:30, 0:29)) {
    maps <- list(data.frame(cell, y), data.frame(y, cell), cbind(y, cell))
    for (map in maps) {
      map <- `rownames<-`(map[shuffle, ], NULL)
      expect_caution(quietly(curves_of(saved, map)), "kept_column", '"cell"')
    }
  }
  map <- through_csv(data.frame(y)[shuffle, ])
  expect_caution(quietly(curves_of(saved, map)), "row_order")
  expect_silent(curves_of(x, apply(x[, 1:3], 2, rank)))
})

test_that("identifiers after a map's axes are never a coordinate in silence", {
  for (data in list(x, data.frame(x, sample = id))) {
    for (map in list(data.frame(y, sample = id), cbind(y, sample = id))) {
      expect_caution(curves_of(data, map), "kept_column", '3 ("sample")')
    }
  }
  expect_silent(curves_of(data.frame(x, reads = id), y))
  expect_silent(curves_of(x, data.frame(y, gears = id %% 3)))
})

test_that("the row numbers left by a sort or a filter identify no column", {
  as_unnamed <- function(x) unname(as.matrix(x))
  league <- data.frame(place = rank(x[, 3]), x)[shuffle, ]
  days <- data.frame(x, day = 1:30)[-5, ]
  for (table in list(league, as.matrix(league), days, longley[4:7])) {
    map <- prcomp(table)$x[, 1:2]
    expect_identical(
      expect_caution(curves_of(table, map), "kept_column"),
      curves_of(as_unnamed(table), unname(map))
    )
  }
  sorted <- data.frame(x)[shuffle, ]
  ranks <- cbind(rank(sorted$a), sorted$b)
  expect_identical(curves_of(sorted, ranks), curves_of(x[shuffle, ], ranks))
  expect_caution(
    curves_of(sorted, data.frame(cell = 1:30, y[shuffle, ])), "kept_column"
  )
  # Names that the user gave still do.
  map <- data.frame(cell = shuffle, y)[30:1, ]
  expect_identical(quietly(curves_of(`rownames<-`(x, shuffle), map)), clean)
})

test_that("identifiers that no rule leaves out still draw a warning", {
  plink <- data.frame(V1 = id %% 7, V2 = paste0("s", id), x)
  expect_caution(quietly(curves_of(plink, y)), "kept_column", '"V1"')
  expect_caution(curves_of(cbind(sample = id, x), y), "kept_column", "sample")
  subject <- id[c(2, 2:30)]
  expect_caution(
    curves_of(data.frame(subject, x), data.frame(subject, y)), "kept_column"
  )
})

test_that("identifiers from 1 to N name the rows like any others", {
  named <- function(x) `rownames<-`(x, shuffle)
  plink <- data.frame(FID = 0, IID = shuffle, x)
  expect_identical(quietly(curves_of(plink, named(y)[30:1, ])), clean)
  expect_identical(
    quietly(curves_of(plink[30:1, ], named(y)[30:1, ])),
    curves_of(x[30:1, ], y[30:1, ])
  )
  map <- data.frame(y, cell = 1:30)[shuffle, ]
  expect_identical(
    quietly(curves_of(data.frame(x)[shuffle, ], map)),
    curves_of(x[shuffle, ], y[shuffle, ])
  )
})
