case <- input_case(named = TRUE)
x <- case$x
y <- case$y

test_that("non-finite values are counted and the first is placed", {
  for (bad in c(NA, NaN, Inf, -Inf)) {
    diverged <- replace(y, cbind(c(9, 4, 20), c(1, 2, 2)), bad)
    expect_refused(
      curves_of(x, list(UMAP = diverged)), "nonfinite",
      '3 missing or infinite values in embedding "UMAP"',
      paste0("is ", bad, ', in row 4 ("AAC-4"), column 2 ("b")')
    )
  }
  expect_refused(curves_of(c(1L, NA, 3L), 1:3), "nonfinite", "row 2, column 1")
  expect_refused(curves_of(c(TRUE, TRUE, NA), 1:3), "nonfinite", "row 3")
  skip_if_not_installed("Matrix")
  sparse <- Matrix::sparseMatrix(c(5, 2, 3), c(1, 3, 4), x = c(NA, Inf, 1))
  expect_refused(curves_of(sparse, 1:5), "nonfinite", "Inf, in row 2, column 3")
})

test_that("the scan finds a value at any place in its blocks", {
  for (place in c(1, 255:257, 512:513, 600)) {
    for (values in list(numeric(600), integer(600))) {
      values[place] <- NA
      expect_equal(cpp_find_nonfinite(values), list(count = 1, first = place))
    }
  }
  expect_equal(cpp_find_nonfinite(rep(.Machine$double.xmax, 600))$count, 0)
})

test_that("missing and negative distances are placed", {
  for (place in 1:10) {
    d <- replace(dist(1:5), place, NA)
    pair <- which(is.na(as.matrix(d)), arr.ind = TRUE)[2, ]
    expect_refused(
      curves_of(d, 1:5), "distances",
      sprintf("NA, in row %d, column %d", pair[[1]], pair[[2]])
    )
  }
  d <- unname(as.matrix(dist(x)))
  negative <- replace(d, cbind(c(7, 3), c(2, 5)), -1)
  expect_refused(
    curves_of(negative, y, metric = "precomputed"),
    "distances", "2 missing or negative distances", "-1, in row 3, column 5"
  )
  expect_refused(
    curves_of(replace(d, 2, NA), y, metric = "precomputed"), "distances", "Inf"
  )
})

test_that("rows without a cosine or a correlation are named", {
  x[7, ] <- 2
  expect_silent(curves_of(x, y, metric = "cosine"))
  expect_refused(
    curves_of(x, y, metric = "correlation"), "flat_row",
    "1 constant row of `data`", 'row 7 ("AAC-7")'
  )
  x[c(9, 12), ] <- 0
  expect_refused(
    curves_of(x, y, metric = "cosine"), "flat_row", "2 zero rows", "row 9"
  )
  expect_refused(
    curves_of(y, x, embedding_metric = "cosine"), "flat_row", "the embedding"
  )
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  expect_refused(curves_of(sparse, y, metric = "cosine"), "flat_row", "row 9")
  expect_refused(
    curves_of(sparse, y, metric = "correlation"), "flat_row", "3 constant rows"
  )
})

test_that("flat rows agree with a naive search, dense or sparse", {
  skip_if_not_installed("Matrix")
  withr::local_seed(2)
  for (columns in 1:4) {
    m <- matrix(sample(0:3, 500 * columns, TRUE), 500)
    sparse <- as_general_sparse(Matrix::Matrix(m, sparse = TRUE))
    # Some zeros are stored, and some are not.
    sparse@x[sparse@x == 3] <- 0
    m[m == 3] <- 0L
    for (zero in c(TRUE, FALSE)) {
      naive <- which(rowSums(m != if (zero) 0 else m[, 1]) == 0)
      expect_identical(cpp_flat_rows(m, zero), naive)
      expect_identical(cpp_flat_rows(sparse, zero), naive)
    }
  }
})

test_that("a map's missing rows are counted, with the way to drop them", {
  map <- y
  map[c(4, 9), ] <- NaN
  expect_refused(
    curves_of(x, map), "nonfinite", "in 2 rows", "disconnected",
    "keep <- is.finite(rowSums(map))", "data[keep, ]", "map[keep, ]"
  )
})
