# Every form of the same numbers must give the same result, in every function.

scorers <- list(
  function(...) {
    q <- embedding_quality(...)
    scores <- point_quality(q)
    list(quality_table(q), quality_curves(q), scores[names(scores) != "name"])
  },
  function(...) {
    point_quality(geodesic_dissimilarity(..., patch_size = 5))$dissimilarity
  },
  function(...) quality_table(distance_quality(...)),
  function(...) as.vector(coranking_matrix(...))
)

# Functions of a matrix with row names. Distances take the metric's name too.
coordinate_forms <- list(
  matrix = identity,
  integer = function(x) `storage.mode<-`(x, "integer"),
  data_frame = as.data.frame,
  annotated = function(x) {
    data.frame(cell = rownames(x), x, type = "T", gap = NA, row.names = NULL)
  },
  csv = through_csv,
  csv_with_index = function(x) {
    through_csv(data.frame(cell = rownames(x), x, row.names = NULL))
  },
  tibble = function(x) through_csv(x, csv_readers()[[4]]),
  data_table = function(x) through_csv(x, csv_readers()[[5]]),
  dense = function(x) Matrix::Matrix(x, sparse = FALSE),
  sparse = function(x) Matrix::Matrix(x, sparse = TRUE),
  triplets = function(x) {
    methods::as(Matrix::Matrix(x, sparse = TRUE), "TsparseMatrix")
  },
  result = function(x) list(points = x, stress = 0.1)
)
distance_forms <- list(
  dist = dist,
  square = function(x, metric) as.matrix(dist(x, metric)),
  square_csv = function(x, metric) through_csv(as.matrix(dist(x, metric)))
)

# The object, and the metric to pass with it.
in_form <- function(x, form, metric) {
  if (form %in% names(coordinate_forms)) {
    list(coordinate_forms[[form]](x), metric)
  } else {
    list(distance_forms[[form]](x, metric), "precomputed")
  }
}

# Small whole numbers survive a file, and their ties expose any change of order.
random_counts <- function(n, columns) {
  x <- matrix(sample(0:9, n * columns, TRUE) + 0, n)
  # No row may be constant.
  x[, 1] <- sample(10:20, n, TRUE)
  `dimnames<-`(x, list(paste0("cell-", seq_len(n)), letters[seq_len(columns)]))
}

test_that("every form of the same data gives the same scores", {
  skip_if_not_installed("Matrix")
  withr::local_seed(6)
  score <- function(...) {
    suppressWarnings(
      quietly(lapply(scorers, function(scorer) scorer(...))),
      classes = "embedqc_warning_ties"
    )
  }
  for (metric in c("euclidean", "manhattan", "cosine", "correlation")) {
    n <- sample(12:40, 1)
    x <- random_counts(n, sample(5:9, 1))
    y <- random_counts(n, 3)
    expected <- score(x, y, metric = metric, embedding_metric = metric)
    # Only the types of storage and the distances depend on the metric.
    forms <- switch(metric,
      euclidean = c(names(coordinate_forms), names(distance_forms)),
      manhattan = c("integer", "sparse", "csv", "dist"),
      c("integer", "sparse", "csv")
    )
    partners <- sample(forms)
    for (i in seq_along(forms)) {
      data <- in_form(x, forms[[i]], metric)
      map <- in_form(y[sample(n), ], partners[[i]], metric)
      expect_equal(
        score(
          data[[1]], map[[1]],
          metric = data[[2]], embedding_metric = map[[2]]
        ),
        expected,
        tolerance = 1e-12, info = paste(metric, forms[[i]], partners[[i]])
      )
    }
  }
})

test_that("a single-cell object gives the scores of its parts", {
  skip_if_not_installed("SeuratObject")
  pbmc <- suppressMessages(SeuratObject::pbmc_small)
  pca <- SeuratObject::Embeddings(pbmc[["pca"]])
  tsne <- list(tsne = SeuratObject::Embeddings(pbmc[["tsne"]]))
  for (scorer in scorers) {
    expect_identical(quietly(scorer(pbmc, "tsne")), scorer(pca[, 1:5], tsne))
    expect_identical(
      quietly(scorer(pbmc, "tsne", reference = "pca", reference_dims = 2:9)),
      scorer(pca[, 2:9], tsne)
    )
  }
})

test_that("a Shepard diagram matches rows as the scores do", {
  case <- input_case(named = TRUE)
  shuffled <- dist(case$y[case$shuffle, ])
  expect_identical(
    ggplot2::layer_data(quietly(plot_shepard(data.frame(case$x), shuffled))),
    ggplot2::layer_data(plot_shepard(case$x, case$y))
  )
})

test_that("errors name the function that the user called", {
  for (name in c(
    "embedding_quality", "geodesic_dissimilarity", "distance_quality",
    "coranking_matrix", "plot_shepard"
  )) {
    for (map in list(1:19, c(1:19, NA), data.frame(a = rep("1,5", 20)))) {
      error <- expect_error(
        do.call(name, list(1:20, map)),
        class = "embedqc_error"
      )
      expect_identical(conditionCall(error)[[1]], as.name(name))
    }
  }
})
