skip_if_not_installed("Matrix")

# What every method promises, tried on short runs.
methods <- list(
  cmds = embed_cmds,
  isomap = embed_isomap,
  lle = embed_lle,
  laplacian = embed_laplacian,
  nlm = function(...) embed_nlm(..., iterations = 5),
  cca = function(...) withr::with_seed(1, embed_cca(..., iterations = 5)),
  sne = function(...) embed_sne(..., perplexity = 5, iterations = 5),
  tsne = function(...) {
    embed_tsne(..., variant = "pci", perplexity = 5, iterations = 5)
  }
)

for (name in names(methods)) {
  embed <- methods[[name]]

  test_that(paste(name, "gives one map for every form of the data"), {
    x <- curved_points(40)
    rownames(x) <- paste0("point", 1:40)
    map <- embed(x)
    expect_identical(dimnames(map), list(rownames(x), NULL))
    expect_equal(embed(as.data.frame(x)), map)
    expect_equal(embed(dist(x)), map)
    expect_equal(embed(Matrix::Matrix(x, sparse = TRUE)), map)
    expect_identical(dim(embed(x, dims = 1)), c(40L, 1L))
    expect_identical(dim(embed(x, dims = 3)), c(40L, 3L))
  })

  test_that(paste(name, "does not depend on the threads or the unit"), {
    x <- curved_points(300)
    map <- embed(x, threads = 1)
    expect_identical(embed(x, threads = 2), map)
    for (unit in 2^c(-600, 600)) {
      rescaled <- embed(x * unit)
      expect_equal(rescaled / max(rescaled), map / max(map))
    }
  })

  test_that(paste(name, "keeps copies of a point together"), {
    map <- embed(curved_points(40)[c(1:40, 1:3, rep(1, 14)), ])
    expect_equal(map[41:43, ], map[1:3, ], tolerance = 1e-4)
    expect_gt(min(dist(map[1:40, ])), 0)
  })

  test_that(paste(name, "refuses what it cannot embed"), {
    x <- curved_points(40)
    expect_error(embed(x, dims = 40), "dims", class = "embedqc_error_argument")
    expect_error(embed(x, dim2 = 2), "dim2", class = "embedqc_error_argument")
    expect_error(embed(x * NA), class = "embedqc_error")
    expect_error(embed(x * 0 + 0.1), class = "embedqc_error_degenerate")
    # Isomap finds paths around infinite distances, unless there are none.
    kind <- if (name == "isomap") "disconnected" else "infinite"
    expect_refused(embed(replace(dist(x), 1:39, Inf)), kind)
    withr::local_options(embedqc.max_bytes = 20000)
    error <- expect_error(embed(dist(x)), "40 points", class = "embedqc_error")
    expect_match(deparse(conditionCall(error))[[1]], "^embed")
  })
}

test_that("only CCA and the original t-SNE draw random numbers", {
  x <- curved_points(40)
  withr::local_seed(1)
  state <- .Random.seed
  for (embed in methods[names(methods) != "cca"]) {
    embed(x)
  }
  expect_identical(.Random.seed, state)
  expect_false(identical(embed_cca(x), embed_cca(x)))
})

test_that("the passes over the pairs stop when the driver is told to", {
  x <- curved_points(40)
  distances <- dist(x)
  halt <- function(share) rlang::abort("Stop.", class = "halt")
  passes <- list(
    \(d) cpp_affinities(distances, 40, 5, d),
    \(d) cpp_sammon_objective(distances, 1, x, d),
    \(d) cpp_sne_objective(distances, x, d),
    \(d) cpp_tsne_gradient(distances, x, d),
    \(d) cpp_cca_epoch(distances, x, 1:40, 1, 0.2, d)
  )
  for (pass in passes) {
    expect_error(with_driver(pass, 2L, halt), class = "halt")
  }
})
