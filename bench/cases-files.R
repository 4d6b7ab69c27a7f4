# Checks that start from a file.

#' Write an .h5ad file with a map, and a sparse `X` stored by row
#'
#' Each cell has a value in one of every 24 neighboring columns.
#'
#' @param path String.
#' @param n Whole number: the cells, of which each has 2,000 values.
write_sparse_h5ad <- function(path, n) {
  filled <- 2000
  file <- hdf5r::H5File$new(path, "w")
  on.exit(file$close_all())
  put <- function(group, name, values) {
    group$create_dataset(name, values, chunk_dims = NULL, gzip_level = NULL)
  }
  sizes <- c(obs = n, var = 24 * filled)
  for (name in names(sizes)) {
    table <- file$create_group(name)
    table$create_attr("_index", "_index")
    put(table, "_index", paste0(name, seq_len(sizes[[name]])))
  }
  # Cells of one type draw from the same 3 of each 24 columns.
  types <- sample.int(8, n, replace = TRUE)
  put(file$create_group("obsm"), "X_umap", t(normal_matrix(n, 2) + 10 * types))
  put(file[["obs"]], "leiden", paste(types))
  file[["obs"]]$create_attr("column-order", "leiden")
  x <- file$create_group("X")
  x$create_attr("encoding-type", "csr_matrix")
  x$create_attr("shape", as.integer(sizes))
  put(x, "indptr", as.integer(0:n * filled))
  put(x, "data", log1p(stats::rexp(n * filled)))
  put(x, "indices", 24L * (seq_len(filled) - 1L) +
        rep(3L * types, each = filled) - sample.int(3, n * filled, TRUE))
}

# The memory is what the call adds to a process with its packages loaded.
bench_files <- function() {
  if (!all(vapply(c("hdf5r", "Matrix", "RSpectra"), rlang::is_installed, NA))) {
    return(blank_row("Sparse X of a file", "needs hdf5r, Matrix and RSpectra"))
  }
  path <- withr::local_tempfile(fileext = ".h5ad")
  n <- scaled(20000)
  withr::with_seed(1, write_sparse_h5ad(path, n))
  megabytes <- 12 * 2000 * n / 1e6
  row <- function(metric) {
    check <- bquote(check_embedding(
      .(path), reference = "X", metric = .(metric), sample = 24, seed = 1
    ))
    m <- measure_steps("half", rounds = 1, list(
      quote(lapply(c("hdf5r", "Matrix", "RSpectra"), loadNamespace)),
      check,
      quote(options(embedqc.max_bytes = 1e5)),
      bquote(stopifnot(tryCatch(
        is.null(.(check)), embedqc_error_too_large = function(error) TRUE
      )))
    ))
    m <- lapply(m, utils::modifyList, list(n = n, dims = 48000))
    case <- paste0("Sparse X of a file, ", figure(megabytes), " MB, ", metric)
    added <- (m[[2]]$megabytes - m[[1]]$megabytes) / megabytes
    rbind(
      report_row(case, m[[2]], added, "× the matrix", at_most = 3),
      slowdown_row("Refusing it", m[[4]], "the check", m[[2]], 0.1)
    )
  }
  rbind(row("euclidean"), row("cosine"))
}
