# The benchmark's inputs. Each is a list of `x`, the data, `maps`, its 2-D
# embeddings, and `labels`, and reaches the measured process as a file.

#' A size at the scale of this run
#' @param count Number.
scaled <- function(count) {
  max(20, round(count * settings$scale))
}

#' @param n,dims Whole numbers.
normal_matrix <- function(n, dims) {
  matrix(stats::rnorm(n * dims), n, dims)
}

#' Ten overlapping classes, with the variance falling from column to column
#' @param n,dims Whole numbers.
generate_classes <- function(n, dims = 50) {
  labels <- sample.int(10, n, replace = TRUE)
  column <- function(j) (stats::rnorm(10)[labels] + stats::rnorm(n)) / sqrt(j)
  list(x = vapply(seq_len(dims), column, numeric(n)), labels = labels)
}

#' A stand-in for images: 784 whole numbers up to 255, most of them 0
#' @param n Whole number.
generate_pixels <- function(n) {
  classes <- generate_classes(n)
  x <- classes$x %*% normal_matrix(50, 784) + normal_matrix(n, 784)
  list(x = pmin(pmax(round(60 * x - 150), 0), 255), labels = classes$labels)
}

#' Like the principal components of cells: 40 types of unequal abundance in 8
#' lineages, each spread along a few programs of its own, over a floor of noise
#' @param n Whole number.
generate_cells <- function(n) {
  strength <- sqrt((1 + 11 * (1:50)^-0.9)^2 - 1)
  draw <- function(count) sweep(normal_matrix(count, 50), 2, strength, "*")
  centers <- draw(8)[sample.int(8, 40, TRUE), ] + 0.35 * draw(40)
  labels <- sample.int(40, n, TRUE, prob = 1 / 1:40)
  x <- normal_matrix(n, 50) * stats::rlnorm(n, sdlog = 0.2)
  for (type in 1:40) {
    rows <- which(labels == type)
    programs <- rbind(centers[type, ], 0.4 * normal_matrix(3, 50))
    x[rows, ] <- x[rows, ] +
      cbind(rep(1, length(rows)), normal_matrix(length(rows), 3)) %*% programs
  }
  axes <- stats::prcomp(utils::head(x, 50000))$rotation
  with_maps(list(x = unname(x %*% axes), labels = labels))
}

#' Like the vectors of a language model: rows of unit length in 768 columns,
#' each the sum of one of 200 topics, 64 factors that all share, and noise
#' @param n Whole number.
generate_text <- function(n) {
  topics <- normal_matrix(200, 768)[sample.int(200, n, replace = TRUE), ]
  factors <- normal_matrix(n, 64) %*% normal_matrix(64, 768)
  x <- topics + 0.2 * factors + normal_matrix(n, 768)
  x / sqrt(rowSums(x^2))
}

#' A sparse matrix whose pattern is the same for any values
#' @param values Function of their count.
fill_sparse <- function(values) {
  x <- Matrix::rsparsematrix(scaled(3000), 2000, density = 0.03)
  axes <- normal_matrix(ncol(x), 2)
  x@x <- values(length(x@x))
  with_maps(list(x = x), from = as.matrix(x %*% axes))
}

#' Ten copies of each image of 28 by 28 pixels, moved by a pixel or two
#' @param project Function from a matrix of pixels to the columns to keep.
shift_images <- function(project) {
  images <- read_input("pixels")
  moves <- rbind(expand.grid(right = -1:1, down = -1:1), c(2, 0))
  copies <- Map(function(right, down) {
    pixel <- outer((0:27 + right) %% 28, 28 * ((0:27 + down) %% 28), "+") + 1
    project(images$x[, (c(pixel) - 1) %% ncol(images$x) + 1])
  }, moves$right, moves$down)
  rows <- sample.int(10 * nrow(images$x))
  labels <- rep(images$labels, 10)
  with_maps(list(x = do.call(rbind, copies)[rows, ], labels = labels[rows]))
}

#' @param path String: an .rds file with a matrix or a `list(x, digit)`.
read_data <- function(path) {
  data <- readRDS(path)
  if (is.matrix(data)) {
    data <- list(x = data, digit = seq_len(nrow(data)) %% 10)
  }
  if (!is.list(data) || !is.matrix(data$x) || ncol(data$x) < 3 ||
    length(data$digit) != nrow(data$x)) {
    stop(
      path, " must hold a matrix of three or more columns, or a list of such ",
      "a matrix, `x`, and a class for each of its rows, `digit`.",
      call. = FALSE
    )
  }
  list(x = unname(data$x), labels = data$digit)
}

#' Evenly spaced rows, since a file may be sorted by class
#' @param data List of `x` and `labels`.
#' @param n Whole number: the most rows to keep.
thin <- function(data, n) {
  rows <- unique(round(seq(1, nrow(data$x), length.out = n)))
  list(x = data$x[rows, ], labels = data$labels[rows])
}

#' The first 50 principal components, kept between runs
#' @param x Numeric matrix.
principal_components <- function(x) {
  path <- file.path(settings$folder, paste0("pca-", rlang::hash(x), ".rds"))
  if (!file.exists(path)) {
    centered <- scale(x, scale = FALSE)
    axes <- eigen(crossprod(centered), symmetric = TRUE)$vectors
    saveRDS(centered %*% axes[, seq_len(min(50, ncol(x)))], path)
  }
  readRDS(path)
}

#' Add embeddings: columns 1 and 2, then 2 and 3, and so on
#' @param data List of `x` and `labels`.
#' @param count Whole number of embeddings.
#' @param from Numeric matrix to take the columns from.
with_maps <- function(data, count = 1, from = data$x) {
  map <- function(i) from[, (i - 1:0) %% ncol(from) + 1]
  c(data, list(maps = lapply(seq_len(count), map)))
}

# Ways to make data awkward, each a function from a numeric matrix to another.
distortions <- list(
  binary = function(x) (x > 0) + 0,
  twins = function(x) x[sample(ceiling(seq_len(nrow(x)) / 2)), ],
  collapsed = function(x) x[replace(seq_len(nrow(x)), c(FALSE, TRUE), 1), ],
  outlier = function(x) rbind(1e9, x[-1, ]),
  clusters = function(x) {
    centers <- 1e6 * normal_matrix(10, ncol(x))
    x / stats::sd(x) + centers[sample.int(10, nrow(x), replace = TRUE), ]
  },
  rotated = function(x) x %*% qr.Q(qr(normal_matrix(ncol(x), ncol(x)))),
  noise = function(x) normal_matrix(nrow(x), ncol(x))
)

#' Makers of an input made awkward, with a projection that inherits the trouble
#' @param input String: one of `input_makers`.
#' @param prefix String that goes before each name of `distortions`.
distorted_inputs <- function(input, prefix = "") {
  makers <- lapply(distortions, function(distort) {
    function() {
      x <- distort(read_input(input)$x)
      with_maps(list(x = x), from = x %*% normal_matrix(ncol(x), 2))
    }
  })
  stats::setNames(makers, paste0(prefix, names(makers)))
}

input_makers <- list(
  pixels = function() {
    n <- scaled(10000)
    given <- nzchar(settings$data)
    data <- if (given) thin(read_data(settings$data), n) else generate_pixels(n)
    with_maps(data, from = principal_components(data$x))
  },
  components = function() {
    data <- read_input("pixels")
    with_maps(list(x = principal_components(data$x), labels = data$labels))
  },
  half = function() with_maps(thin(read_input("components"), scaled(5000))),
  two_maps = function() with_maps(read_input("components")["x"], 2),
  twelve_maps = function() with_maps(read_input("components")["x"], 12),
  shifted = function() {
    pixels <- read_input("pixels")$x
    center <- colMeans(pixels)
    axes <- eigen(stats::cov(pixels), symmetric = TRUE)$vectors
    axes <- axes[, seq_len(min(50, ncol(pixels)))]
    shift_images(function(x) sweep(x, 2, center) %*% axes)
  },
  shifted_10k = function() with_maps(thin(read_input("shifted"), scaled(1e4))),
  shifted_pixels = function() shift_images(identity),
  trajectory = function() {
    with_maps(list(x = apply(normal_matrix(scaled(1e5), 50), 2, cumsum)))
  },
  gaussian = function() with_maps(list(x = normal_matrix(scaled(6e4), 8))),
  crowded = function() {
    x <- read_input("gaussian")$x
    with_maps(list(x = x * exp(stats::rnorm(nrow(x), 0, 2))))
  },
  cells_10k = function() generate_cells(scaled(1e4)),
  cells_100k = function() generate_cells(scaled(1e5)),
  cells_1m = function() generate_cells(scaled(1e6)),
  text = function() with_maps(list(x = generate_text(scaled(5e4)))),
  sparse_counts = function() fill_sparse(\(n) log1p(1 + stats::rpois(n, 0.3))),
  sparse_uniform = function() fill_sparse(stats::runif),
  sparse = function() {
    x <- Matrix::rsparsematrix(
      scaled(10000), scaled(20000),
      density = 0.05, rand.x = function(n) log1p(stats::rexp(n))
    )
    with_maps(list(x = x), from = as.matrix(x %*% normal_matrix(ncol(x), 2)))
  },
  generated_50k = function() with_maps(generate_classes(scaled(5e4))),
  generated_100k = function() with_maps(generate_classes(scaled(1e5))),
  generated_200k = function() with_maps(generate_classes(scaled(2e5)), 20),
  flat_1m = function() with_maps(generate_classes(scaled(1e6), 5)),
  generated_1m = function() with_maps(generate_classes(scaled(1e6)), 2)
)
input_makers <- c(
  input_makers, distorted_inputs("components"),
  distorted_inputs("shifted", "shifted_")
)

#' The file that holds an input, written at first use
#' @param name String: one of `input_makers`.
input_file <- function(name) {
  path <- file.path(tempdir(), paste0(name, ".rds"))
  if (!file.exists(path)) {
    input <- withr::with_seed(1, input_makers[[name]]())
    saveRDS(input, path, compress = FALSE)
  }
  path
}

#' @param name String: one of `input_makers`.
read_input <- function(name) {
  readRDS(input_file(name))
}
