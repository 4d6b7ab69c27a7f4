case <- input_case(named = TRUE)
x <- case$x
y <- case$y
classes <- rep(c("T", "B", "NK"), 10)

test_that("embeddings are named by the list, else by position", {
  names_of <- function(maps) levels(curves_of(x, maps)$embedding)
  expect_identical(names_of(y), "embedding")
  expect_identical(names_of(list(y)), "embedding")
  expect_identical(
    names_of(list(y, `{z}` = x, y[, 1])), c("embedding_1", "{z}", "embedding_3")
  )
  expect_refused(names_of(list(a = y, a = y)), "argument", "duplicated", '"a"')
  expect_refused(names_of(list(embedding_2 = y, y)), "argument", "duplicated")
  expect_refused(names_of(list()), "argument", "at least one embedding")
  expect_refused(names_of(NULL), "argument", "`embeddings`")
})

test_that("a reference needs a single-cell object", {
  expect_refused(curves_of(x, y, reference = "pca"), "argument", "Seurat")
  expect_refused(curves_of(x, y, reference_dims = 1:2), "argument", "columns")
})

test_that("labels of any type give the same classes", {
  expected <- curves_of(x, y, labels = classes)
  forms <- list(
    factor(classes, c("T", "unused", "NK", "B")), ordered(classes),
    match(classes, classes), data.frame(classes), matrix(classes),
    c(T = "t", B = "b", NK = "nk")[classes]
  )
  for (labels in forms) {
    expect_identical(expect_silent(curves_of(x, y, labels = labels)), expected)
  }
  named <- stats::setNames(classes, rownames(x))[case$shuffle]
  expect_identical(
    expect_note(curves_of(x, y, labels = named), "matched", "`labels`"),
    expected
  )
  names(named)[1] <- "other"
  expect_refused(curves_of(x, y, labels = named), "row_names", "`labels`")
})

test_that("named labels that go by position say so, as an embedding would", {
  named <- stats::setNames(classes, rownames(x))[case$shuffle]
  by_position <- curves_of(x, y, labels = unname(named))
  others <- stats::setNames(named, paste0("other", 1:30))
  expect_identical(
    expect_note(curves_of(x, y, labels = others), "position", "`labels`"),
    by_position
  )
  numbered <- stats::setNames(named, case$shuffle)
  expect_caution(
    curves_of(unname(x), unname(y), labels = numbered), "row_order", "`labels`"
  )
  expect_caution(
    curves_of(unname(x), y, labels = named), "row_order", "`labels`",
    "the embedding"
  )
  expect_silent(curves_of(unname(x), unname(y), labels = named))
})

test_that("missing labels, or a wrong number of them, are refused", {
  with_labels <- function(labels) curves_of(x, y, labels = labels)
  expect_refused(with_labels(classes[-1]), "labels", "30 points, not 29")
  expect_refused(with_labels("type"), "labels", "not its name")
  expect_refused(with_labels(as.list(classes)), "argument", "`labels`")
  gaps <- replace(classes, c(4, 8), NA)
  forms <- list(
    gaps, addNA(gaps), replace(classes, c(4, 8), ""),
    replace(1:30, c(4, 8), NaN)
  )
  for (labels in forms) {
    expect_refused(
      with_labels(labels), "labels", "2 missing values", 'row 4 ("AAC-4")'
    )
  }
})

test_that("labels matched through a text column raise no doubt of the order", {
  # Neither column comes first, so neither names the rows.
  table <- data.frame(unname(x), cell = rownames(x), well = paste0("w", 1:30))
  named <- stats::setNames(classes, rownames(x))[case$shuffle]
  expect_identical(
    expect_silent(quietly(curves_of(table, y, labels = named))),
    curves_of(x, y, labels = classes)
  )
})
