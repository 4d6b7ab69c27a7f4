skip_if_not_installed("hdf5r")
skip_if_not_installed("Matrix")

versions <- c("0.6", "0.7", "0.8", "newest")
store_of <- function(path) cell_store(read_file(path))
data_of <- function(...) quietly(prepare_inputs(...))$data

with_params <- function(..., others = NULL, envir = parent.frame()) {
  params <- list(...)
  names(params) <- sprintf("uns/neighbors/params/%s", names(params))
  changes <- c(`uns/neighbors/params` = as_group, params, others)
  local_edited(changes, envir = envir)
}

test_that("every layout is scored against its recorded reference", {
  case <- file_case()
  expected <- curves_of(
    case$pca[, 1:4], list(X_umap = case$umap),
    metric = "cosine"
  )
  for (version in versions) {
    curves <- expect_note(
      curves_of(h5ad(version)), "reference",
      "\"X_umap\" with \"X_pca\" (columns 1:4, cosine", "scanpy"
    )
    expect_identical(curves, expected)
  }
})

test_that("every layout gives its names, matrices and default labels", {
  case <- file_case()
  for (version in versions) {
    store <- store_of(h5ad(version))
    expect_identical(store$cells, case$cells)
    expect_identical(store$reduction("X_pca"), case$pca)
    expect_identical(store$reduction("X_umap"), case$umap)
    expect_identical(store$assay("X")$features, paste0("gene", 1:60))
    expect_s4_class(store$assay("X")$read(NULL), "dgCMatrix")
    expect_identical(as.matrix(store$assay("X")$read(NULL)), case$counts)
    inputs <- quietly(prepare_inputs(h5ad(version), default_labels = TRUE))
    expect_identical(inputs$labels, case$types)
  }
})

test_that("dense, CSR and CSC matrices give the chosen columns in order", {
  counts <- file_case()$counts
  for (version in c("0.8", "newest")) {
    for (name in c("X", "csc", "dense")) {
      read <- store_of(h5ad(version))$assay(name)$read
      for (columns in list(NULL, c(60, 3, 17, 18), 1:5, 9:4, 7)) {
        expected <- counts[, columns %||% 1:60, drop = FALSE]
        expect_identical(as.matrix(read(columns)) + 0, expected)
      }
    }
  }
  data <- data_of(
    h5ad("newest"),
    reference = "dense", reference_dims = c("gene9", "gene2")
  )
  expect_equal(data$values, counts[, c(9, 2)])
})

test_that("a layer that is a table gives the chosen columns too", {
  case <- file_case()
  path <- local_edited(list(
    `var/_index` = letters[1:4],
    `layers/table` = \(file, name) file$obj_copy_from(file, "obsm/frame", name)
  ))
  for (dims in list(2:3, c(4, 2))) {
    data <- data_of(path, reference = "table", reference_dims = dims)
    expect_identical(unname(data$values), unname(case$pca[, dims]))
  }
})

test_that("sparse matrices are the same for any size of block", {
  counts <- unname(file_case()$counts)
  source <- new_source(h5ad("newest"), "`data`")
  for (name in c("X", "layers/csc")) {
    values <- with_hdf5(source, function(file) {
      read_h5ad_sparse(file, describe_h5ad_matrix(file, name), 5:9, block = 37)
    })
    expect_identical(as.matrix(values), counts[, 5:9])
  }
})

test_that("unsorted and repeated indices are read as SciPy reads them", {
  withr::local_seed(1)
  for (name in c("X", "layers/csc")) {
    shape <- if (name == "X") c(20, 60) else c(60, 20)
    major <- sort(sample.int(shape[[1]], 900, TRUE))
    minor <- sample.int(shape[[2]], 900, TRUE)
    values <- as.double(sample(-9:9, 900, TRUE))
    parts <- list(
      indptr = c(0L, cumsum(tabulate(major, shape[[1]]))),
      indices = minor - 1L, data = values
    )
    path <- local_edited(rlang::set_names(parts, \(x) paste0(name, "/", x)))
    expected <- Matrix::sparseMatrix(major, minor, x = values, dims = shape)
    found <- with_hdf5(new_source(path, "`data`"), function(file) {
      read_h5ad_sparse(file, describe_h5ad_matrix(file, name), NULL, 400)
    })
    expect_identical(found, if (name == "X") expected else Matrix::t(expected))
  }
})

test_that("an assay past the memory limit is refused, but not a part of it", {
  counts <- file_case()$counts
  dense <- local_edited(list(X = t(counts)))
  read <- function(path, ...) data_of(path, reference = "X", ...)$values
  paths <- c(h5ad("newest"), dense)
  sizes <- c(12 * sum(counts != 0), 8 * length(counts))
  for (i in 1:2) {
    withr::local_options(embedqc.max_bytes = sizes[[i]])
    expect_equal(dim(read(paths[[i]])), c(20, 60))
    withr::local_options(embedqc.max_bytes = sizes[[i]] - 1)
    expect_error(read(paths[[i]]), class = "embedqc_error_too_large")
    expect_equal(dim(read(paths[[i]], reference_dims = 1:30)), c(20, 30))
    withr::local_options(embedqc.max_bytes = 100)
    expect_error(
      read(paths[[i]], reference_dims = 1:30),
      class = "embedqc_error_too_large"
    )
  }
  expect_equal(dim(data_of(dense, reference = "X_pca")$values), c(20, 6))
})

test_that("obsm may hold sparse matrices, data frames and half precision", {
  case <- file_case()
  for (version in c("0.8", "newest")) {
    values <- function(name) {
      as.matrix(data_of(h5ad(version), reference = name)$values)
    }
    expect_identical(values("sparse"), case$counts[, 1:30])
    expect_identical(
      values("frame"), `colnames<-`(case$pca[, 1:4], letters[1:4])
    )
    expect_identical(values("half"), case$pca)
  }
})

test_that("every kind of column is read, with its missing values", {
  types <- file_case()$types
  for (version in c("0.8", "newest")) {
    column <- store_of(h5ad(version))$column
    expect_identical(column("partial"), replace(types, 2, NA))
    expect_identical(
      column("louvain"), factor(c(10, 2, 10)[types], c(10, 2))
    )
    expect_identical(column("count"), replace(0:19, 2, NA))
    expect_identical(column("flag"), types == "B")
    expect_identical(column("donor"), paste0("115292150460684697", 6:8)[types])
  }
  expect_refused(
    embedding_quality(h5ad("newest"), labels = "partial"), "labels", "cell-2"
  )
})

test_that("without use_rep, scanpy's rules choose the reference", {
  case <- file_case()
  expect_identical(data_of(with_params())$values, case$pca)
  expect_identical(data_of(with_params())$metric, "euclidean")
  expect_identical(data_of(with_params(n_pcs = 5))$values, case$pca[, 1:5])
  expect_identical(
    as.matrix(data_of(with_params(n_pcs = 0))$values), case$counts
  )
  expect_identical(data_of(sample_file("no-x.h5ad"))$values, case$pca[, 1:3])

  # A map of a few variables, and one made before the others were dropped.
  narrow <- list(X = t(unname(case$counts[, 1:8])), `var/_index` = paste(1:8))
  expect_identical(data_of(with_params(n_pcs = 5, others = narrow))$dims, 5L)
  narrow$`obsm/X_umap` <- t(prcomp(unname(case$counts[, 1:8]))$x[, 1:2])
  path <- with_params(n_pcs = 5, others = narrow)
  expect_identical(data_of(path)$values, case$counts[, 1:8])
  path <- local_edited(c(narrow, list(uns = NULL)))
  expect_identical(data_of(path)$values, case$counts[, 1:8])
})

test_that("only what is recorded is claimed", {
  for (params in list(
    list(method = "snn", n_neighbors = 20), list(metric = "precomputed")
  )) {
    inputs <- expect_note(
      prepare_inputs(do.call(with_params, params)), "reference", "not recorded"
    )
    expect_identical(inputs$data$values, file_case()$pca)
  }
  expect_note(
    prepare_inputs(with_params(metric = "cosine")), "reference",
    "scanpy's default", "names no input"
  )
})

test_that("the record's other forms are followed, or refused", {
  expect_identical(data_of(with_params(use_rep = "X", n_pcs = 5))$dims, 60L)
  expect_identical(data_of(with_params(layer = "dense"))$kind, "dense")
  expect_identical(data_of(with_params(metric = "l1"))$metric, "manhattan")
  expect_refused(
    data_of(with_params(metric = "jaccard")), "reference", "jaccard"
  )
  expect_refused(
    data_of(with_params(use_rep = "X_scVI")), "reference", "X_scVI"
  )
  expect_refused(data_of(with_params(n_pcs = 7)), "reference", "columns")
  expect_refused(data_of(with_params(n_pcs = "all")), "file_damaged", "n_pcs")
})

test_that("a map from elsewhere gets the recorded reference too", {
  case <- file_case()
  data <- data_of(h5ad("newest"), case$umap[20:1, ])
  expect_identical(data$values, case$pca[, 1:4])
  expect_identical(data$metric, "cosine")
})

test_that("keys work without X_, and unknown ones list the known", {
  path <- h5ad("newest")
  expect_identical(
    data_of(path, "umap", reference = "pca")$values, file_case()$pca
  )
  expect_refused(data_of(path, "tsne"), "unknown_name", "tsne", "\"X_umap\"")
  expect_refused(
    data_of(path, reference = "raw"), "unknown_name", "\"X_pca\"", "\"csc\""
  )
  expect_refused(data_of(path, labels = "type"), "unknown_name", "\"leiden\"")
  expect_refused(
    data_of(local_edited(list(`obsm/X_umap` = NULL))), "no_map", "\"X_pca\""
  )
})

test_that("a file stands for its only map, or its default labels", {
  case <- file_case()
  map <- expect_note(
    read_file(h5ad("0.6"), "embedding"), "file_entry", "X_umap"
  )
  expect_identical(map, case$umap)
  labels <- expect_note(
    read_file(h5ad("0.6"), "labels"), "file_entry", "louvain"
  )
  expect_identical(labels, stats::setNames(case$types, case$cells))
  two <- local_edited(list(`obsm/X_tsne` = t(unname(case$umap))))
  expect_refused(read_file(two, "embedding"), "no_map", "X_tsne", "X_umap")
  expect_refused(
    read_file(sample_file("no-x.h5ad"), "labels"), "labels", "leiden"
  )
})

test_that("shapes that claim more than is stored are refused unread", {
  claiming <- function(dims, ...) {
    function(file, name) {
      file$create_dataset(name, dtype = hdf5r::h5types$double, dims = dims, ...)
    }
  }
  hollow <- claiming(c(1e9, 20), chunk_dims = c(10, 10))
  path <- local_edited(list(`obsm/X_pca` = hollow))
  expect_refused(data_of(path), "file_damaged", "20 by 1,000,000,000", "more")
  path <- local_edited(list(`obsm/X_pca` = function(file, name) {
    dataset <- hollow(file, name)
    dataset[1, 1] <- 1
  }))
  expect_refused(data_of(path), "file_damaged", "more than the file holds")
  path <- local_edited(list(`obsm/X_pca` = matrix(0, 6, 19)))
  expect_refused(data_of(path), "file_damaged", "19 by 6 values, not 20 by 6")

  # What is not scored is not read.
  path <- local_edited(list(X = hollow))
  expect_identical(data_of(path)$values, file_case()$pca[, 1:4])
  expect_refused(data_of(path, reference = "X"), "file_damaged", "not 20 by 60")
})

test_that("damaged sparse matrices and categories are refused", {
  damaged <- function(...) {
    data_of(local_edited(list(...)), reference = "X", labels = "leiden")
  }
  expect_refused(damaged(`X/indptr` = 0:20 * 1e9), "file_damaged", "pointers")
  expect_refused(damaged(`X/indptr` = 0:19), "file_damaged", "pointers")
  expect_refused(damaged(`X/indices` = rep(60, 999)), "file_damaged", "indices")
  expect_refused(damaged(`X/data` = NULL), "file_damaged", 'data" is missing')
  expect_refused(damaged(`obs/leiden/codes` = 1:20), "file_damaged", "codes")
  expect_refused(damaged(`obs/leiden/codes` = 0:2), "file_damaged", "3 values")
})

test_that("truncated files and other kinds are refused", {
  bytes <- bytes_of(h5ad("0.8"))
  for (size in c(4, 100, length(bytes) - 1)) {
    path <- local_file_of(bytes[seq_len(size)], ".h5ad")
    expect_refused(data_of(path), "file_damaged", "cut short")
  }
  expect_refused(data_of(local_file_of("a,b", ".h5ad")), "file_damaged", "HDF5")
  expect_refused(
    data_of(local_edited(list(obs = NULL))), "file_format", "not AnnData"
  )
})

test_that("LZF is named as the cause, unless HDF5 has the plugin", {
  read <- function() store_of(sample_file("lzf.h5ad"))$reduction("X_pca")
  if (is.matrix(try(read(), silent = TRUE))) {
    expect_identical(unname(read()), matrix(0, 20, 6))
  } else {
    expect_refused(read(), "file_format", "lzf", "compression = \"gzip\"")
  }
})

test_that("the file is left unchanged and closed, also after an error", {
  for (version in versions) {
    path <- local_edited(list(`X/data` = NULL), version)
    before <- bytes_of(path)
    watcher <- hdf5r::H5File$new(path, "r")
    data_of(path, default_labels = TRUE)
    expect_refused(data_of(path, reference = "X"), "file_damaged", "X/data")
    expect_identical(as.integer(watcher$get_obj_count()), 1L)
    watcher$close()
    expect_identical(bytes_of(path), before)
  }
})

test_that("a table whose index has lost its name is called damaged", {
  path <- local_edited(list(obs = function(file, name) {
    file$create_group(name)$create_attr("_index", "")
  }))
  expect_refused(data_of(path), "file_damaged", '"obs" is damaged')
})
