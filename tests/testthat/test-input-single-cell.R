skip_if_not_installed("SingleCellExperiment")

case <- input_case(named = TRUE)
x <- case$x
maps <- list(UMAP = case$y, TSNE = x[, 2:4])
expression <- cbind(x, e = x[, 1] * x[, 2])
types <- rep(c("T", "B"), 15)

experiment <- function(reductions = c(list(PCA = x), maps)) {
  SingleCellExperiment::SingleCellExperiment(
    list(
      counts = Matrix::Matrix(t(expression), sparse = TRUE),
      logcounts = t(expression)
    ),
    reducedDims = reductions, colData = data.frame(type = types)
  )
}
sce <- experiment()

test_that("the small reductions are scored against the PCA", {
  expect_identical(
    expect_note(
      curves_of(sce, labels = "type"), "reference",
      'Comparing "UMAP", "TSNE" with reduction "PCA" (all 4 columns)'
    ),
    curves_of(x, maps, labels = types)
  )
  expect_identical(
    quietly(curves_of(sce, c(mine = "TSNE"), reference_dims = c(1, 3))),
    curves_of(x[, c(1, 3)], list(mine = maps$TSNE))
  )
  shuffled <- list(UMAP = case$y[case$shuffle, ])
  expect_identical(quietly(curves_of(sce, shuffled)), curves_of(x, maps[1]))
  expect_identical(
    curves_of(x, SingleCellExperiment::reducedDims(sce)[-1]), curves_of(x, maps)
  )
})

test_that("dense and sparse assays can be the reference", {
  for (assay in c("counts", "logcounts")) {
    expect_identical(
      expect_note(curves_of(sce, reference = assay), "reference", assay),
      curves_of(expression, maps)
    )
  }
  expect_refused(
    curves_of(sce, reference = "data"), "unknown_name", '"counts", "logcounts"'
  )
})

test_that("cells need no names, or no distinct ones", {
  expected <- curves_of(x, maps, labels = types)
  for (cells in list(NULL, rep(c("a", "b", "c"), 10))) {
    colnames(sce) <- cells
    expect_identical(quietly(curves_of(sce, labels = "type")), expected)
  }
})

test_that("the reference is not one of the default maps", {
  small <- experiment(list(PCA = x[, 1:3], UMAP = case$y))
  expect_identical(quietly(curves_of(small)), curves_of(x[, 1:3], maps[1]))
  expect_refused(curves_of(experiment(list(PCA = x[, 1:3]))), "no_map", '"PCA"')
  expect_refused(curves_of(experiment(list())), "no_map", "none")
})
