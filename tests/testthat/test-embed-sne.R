affinities_of <- function(x, perplexity) {
  job <- job_of(x)
  sne_start(perplexity, job)$affinities
}

test_that("affinities match a root finder's", {
  x <- curved_points(50)
  p <- naive_neighbor_probabilities(x, 7)
  expected <- c(as.dist(p + t(p))) / 100
  expect_equal(affinities_of(x, 7), expected, tolerance = 1e-6)
})

test_that("more copies than the perplexity share their probability", {
  x <- cbind(rep(c(0, 1), each = 6), 0)
  expect_equal(affinities_of(x, 2), c(dist(x) == 0) / 5 / 12)
})

test_that("the gradients of SNE and t-SNE match finite differences", {
  x <- curved_points(140)
  p <- naive_neighbor_probabilities(x, 10)
  affinities <- affinities_of(x, 10)
  entropy <- -sum(p[p > 0] * log(p[p > 0])) / 140
  for (dims in 1:3) {
    map <- withr::with_seed(2, matrix(rnorm(140 * dims), 140))
    sne <- with_driver(\(d) cpp_sne_objective(affinities, map, d), 2L)
    expect_equal(sne$cost - entropy, naive_sne_cost(p, map), tolerance = 1e-6)
    expect_gradient(sne$gradient, \(map) naive_sne_cost(p, map), map)
    tsne <- with_driver(\(d) cpp_tsne_gradient(affinities, map, d), 2L)
    expect_gradient(tsne, \(map) naive_tsne_cost(p, map), map)
  }
})

test_that("SNE's cost stays finite for a point far from all others", {
  x <- curved_points(20)
  map <- rbind(x[-1, 1:2], 1000)
  found <- with_driver(\(d) cpp_sne_objective(affinities_of(x, 5), map, d), 1L)
  expect_true(all(is.finite(unlist(found))))
})

test_that("the costs of SNE and t-SNE fall with the iterations", {
  x <- curved_points(100)
  p <- naive_neighbor_probabilities(x, 10)
  sne <- vapply(c(1, 5, 100), function(steps) {
    naive_sne_cost(p, embed_sne(x, perplexity = 10, iterations = steps))
  }, 1)
  tsne <- vapply(c(5, 30, 300), function(steps) {
    map <- embed_tsne(x, variant = "pci", perplexity = 10, iterations = steps)
    naive_tsne_cost(p, map)
  }, 1)
  # The start is so small that all points might as well coincide.
  start <- matrix(0, 100, 2)
  sne <- c(naive_sne_cost(p, start), sne)
  tsne <- c(naive_tsne_cost(p, start), tsne)
  for (costs in list(sne, tsne)) {
    expect_lt(max(diff(costs)), 0)
    expect_lt(costs[[4]], costs[[1]] / 4)
  }
})

test_that("equidistant points, which give no lead, bring a warning", {
  class <- "embedqc_warning_convergence"
  expect_warning(embed_sne(diag(20), perplexity = 5), class = class)
  expect_warning(
    embed_tsne(diag(20), variant = "pci", perplexity = 5, iterations = 100),
    class = class
  )
})

test_that("the original t-SNE is Rtsne's on the same coordinates", {
  skip_if_not_installed("Rtsne")
  skip_if_not_installed("callr")
  x <- curved_points(60)
  # Few iterations, because rounding errors soon grow.
  map <- withr::with_seed(1, embed_tsne(x, perplexity = 10, iterations = 8))
  expected <- Rtsne::Rtsne(
    x,
    perplexity = 10, theta = 0, pca = FALSE, max_iter = 8,
    Y_init = withr::with_seed(1, matrix(rnorm(120, sd = 1e-4), 60)),
    stop_lying_iter = 2, mom_switch_iter = 2
  )$Y
  expect_equal(map, expected, tolerance = 1e-3)
})

test_that("the original t-SNE takes copies and obeys set.seed()", {
  skip_if_not_installed("Rtsne")
  skip_if_not_installed("callr")
  x <- curved_points(40)[c(1:40, rep(1, 15)), ]
  run <- function() {
    withr::local_seed(1)
    list(map = embed_tsne(x, perplexity = 5), next_draw = runif(1))
  }
  first <- run()
  expect_true(all(is.finite(first$map)))
  expect_identical(run(), first)
})

test_that("the original t-SNE ends when its R is killed", {
  skip_if_not_installed("Rtsne")
  skip_if_not_installed("ps")
  skip_without_processes()
  skip_if_not(file.exists("/proc/self/maps"))
  session <- callr::r_bg(args = list(curved_points(100)), function(x) {
    embedqc::embed_tsne(x, iterations = 1e9)
  })
  withr::defer(session$kill_tree())
  wait_for <- function(test) {
    for (i in 1:1200) if (test()) break else Sys.sleep(0.05)
    test()
  }
  computes <- function(process) {
    libraries <- file.path("/proc", ps::ps_pid(process), "maps")
    any(grepl("Rtsne", suppressWarnings(or_null(readLines(libraries)))))
  }
  child <- NULL
  expect_true(wait_for(function() {
    # The listing fails if a process ends meanwhile.
    children <- or_null(ps::ps_children(session$as_ps_handle(), TRUE))
    child <<- Find(computes, children)
    !is.null(child)
  }))
  session$signal(tools::SIGKILL)
  expect_true(wait_for(function() {
    (or_null(ps::ps_status(child)) %||% "zombie") == "zombie"
  }))
})

test_that("settings that t-SNE cannot meet are refused", {
  x <- curved_points(40)
  class <- "embedqc_error_argument"
  expect_error(embed_sne(x), "Lower it to 13 or less", class = class)
  expect_error(embed_tsne(x, perplexity = 0), "`perplexity`", class = class)
  expect_error(embed_tsne(x, 4, perplexity = 5), "`dims`", class = class)
  expect_error(embed_tsne(x, variant = "pca"), "`variant`", class = class)
})
