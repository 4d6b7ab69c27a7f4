skip_if_not_installed("SeuratObject")

pbmc <- suppressMessages(SeuratObject::pbmc_small)
pca <- SeuratObject::Embeddings(pbmc[["pca"]])
tsne <- list(tsne = SeuratObject::Embeddings(pbmc[["tsne"]]))
normalized <- Matrix::t(pbmc[["RNA"]]@data)

reduction_of <- function(values, key, ...) {
  colnames(values) <- paste0(key, "_", seq_len(ncol(values)))
  SeuratObject::CreateDimReducObject(
    values,
    key = paste0(key, "_"), assay = "RNA", ...
  )
}

# These add a reduction and log it with the calls that Seurat's functions use.
# nolint start: object_name_linter.
RunUMAP <- function(object, dims = NULL, reduction = "pca", nn.name = NULL,
                    metric = "cosine", reduction.name = "umap", assay = "RNA",
                    umap.method = "uwot", n.components = 2) {
  object[[reduction.name]] <- reduction_of(
    pca[, 1 + seq_len(n.components)], reduction.name,
    global = TRUE
  )
  SeuratObject::LogSeuratCommand(object)
}
RunPCA <- function(object, reduction.name = "pca", assay = "RNA") {
  object[[reduction.name]] <- reduction_of(pca, reduction.name)
  SeuratObject::LogSeuratCommand(object)
}
# The last step of RunHarmony(), and the only one that is logged.
ProjectDim <- function(object, reduction, overwrite = TRUE, assay = "RNA") {
  SeuratObject::LogSeuratCommand(object)
}
# nolint end
umap <- list(umap = pca[, 2:3])

test_that("a map is scored against what it was made from", {
  q <- expect_note(
    embedding_quality(pbmc), "reference",
    'Comparing "tsne" with reduction "pca" (columns 1:5), by euclidean'
  )
  expect_identical(quality_curves(q), curves_of(pca[, 1:5], tsne))
  expect_equal(round(quality_table(q)$Q_local, 2), 0.80)
  q <- expect_note(
    embedding_quality(pbmc, reference = "pca"), "reference", "all 19 columns"
  )
  expect_equal(round(quality_table(q)$Q_local, 2), 0.61)
})

test_that("the record gives the metric, and arguments overrule it", {
  object <- RunUMAP(pbmc, dims = 1:10)
  expect_identical(
    expect_note(curves_of(object, "umap"), "reference", "1:10", "cosine"),
    curves_of(pca[, 1:10], umap, metric = "cosine")
  )
  expect_identical(
    quietly(curves_of(object, reference_dims = 1:7, metric = "manhattan")),
    curves_of(pca[, 1:7], c(tsne, umap), metric = "manhattan")
  )
})

test_that("the latest record of a map counts", {
  object <- RunUMAP(pbmc, dims = 1:10)
  object <- RunUMAP(object, dims = 1:2, reduction = "tsne")
  object <- RunUMAP(object, dims = 1:4)
  expect_note(curves_of(object, "umap"), "reference", '"pca" (columns 1:4)')
})

test_that("records that do not settle the reference ask for one", {
  expect_refused(
    curves_of(RunUMAP(pbmc, dims = 1:6)), "reference", "`reference`",
    '"tsne", reference = "pca", reference_dims = 1:5, metric = "euclidean"',
    'reference_dims = 1:6, metric = "cosine"'
  )
  for (object in list(
    RunUMAP(pbmc, nn.name = "weighted.nn"),
    RunUMAP(pbmc, dims = 1:5, metric = "hamming"),
    RunUMAP(pbmc, dims = 1:5, reduction = "harmony")
  )) {
    expect_refused(curves_of(object, "umap"), "reference", "`reference`")
  }
})

test_that("without a record the whole PCA is the reference", {
  expect_identical(
    expect_note(curves_of(pbmc, umap), "reference", "all 19", "no record"),
    curves_of(pca, umap)
  )
  expect_identical(
    expect_note(
      curves_of(pbmc, list("tsne", umap = umap$umap)), "reference",
      'no record of what "umap"'
    ),
    curves_of(pca[, 1:5], c(tsne, umap))
  )
  expect_note(curves_of(pbmc, tsne), "reference", "given by its name")
  expect_refused(curves_of(pbmc, metric = "precomputed"), "size", "square")
  pbmc@commands <- list()
  expect_identical(quietly(curves_of(pbmc)), curves_of(pca, tsne))
  expect_match(capture_messages(curves_of(pbmc)), "from. If it", all = FALSE)
  pbmc[["pca"]] <- NULL
  expect_refused(curves_of(pbmc), "reference", "called PCA", '"RNA"')
})

test_that("an assay can be the reference, and stays sparse", {
  expect_identical(
    expect_note(
      curves_of(pbmc, reference = "RNA"), "reference", 'layer "data" of assay'
    ),
    curves_of(as.matrix(normalized), tsne)
  )
  genes <- colnames(normalized)[230:31]
  inputs <- quietly(
    prepare_inputs(pbmc, NULL, reference = "RNA", reference_dims = genes)
  )
  expect_identical(inputs$data$values, normalized[, genes])
})

test_that("labels can name a metadata column, and a reduction stands alone", {
  expect_identical(
    quietly(curves_of(pbmc, labels = "groups")),
    curves_of(pca[, 1:5], tsne, labels = pbmc$groups)
  )
  expect_identical(
    curves_of(pbmc[["pca"]], list(tsne = pbmc[["tsne"]])), curves_of(pca, tsne)
  )
})

test_that("unknown names list the known ones", {
  expect_refused(curves_of(pbmc, "umap"), "unknown_name", '"pca", "tsne"')
  expect_refused(
    curves_of(pbmc, reference = "SCT"), "unknown_name", '"tsne"', '"RNA"'
  )
  expect_refused(curves_of(pbmc, labels = "type"), "unknown_name", '"groups"')
  expect_refused(curves_of(pbmc, reference = pca), "argument", "single name")
})

test_that("reference_dims must be distinct columns of the reference", {
  with_dims <- function(dims) quietly(curves_of(pbmc, reference_dims = dims))
  expect_refused(with_dims(1:30), "argument", "from 1 to 19")
  expect_refused(with_dims(c(1, 1)), "argument", "twice")
  expect_refused(with_dims("PC_0"), "unknown_name", '"PC_1"')
  expect_caution(with_dims(10), "reference_dims", "1:10")
})

test_that("Seurat 5 layers are joined in the order of the cells", {
  skip_if_not_installed("SeuratObject", "5.0.0")
  expected <- curves_of(normalized, tsne, labels = pbmc$letter.idents)
  score <- function(object) {
    curves_of(object, reference = "RNA", labels = "letter.idents")
  }
  assay <- methods::as(pbmc[["RNA"]], "Assay5")
  suppressWarnings(pbmc[["RNA"]] <- assay)
  expect_identical(quietly(score(pbmc)), expected)
  pbmc[["RNA"]] <- suppressMessages(split(assay, f = pbmc$groups))
  expect_true("data.g1" %in% SeuratObject::Layers(pbmc))
  expect_identical(quietly(score(pbmc)), expected)

  SeuratObject::DefaultLayer(assay) <- "counts"
  SeuratObject::LayerData(assay, "data") <- NULL
  pbmc[["RNA"]] <- suppressMessages(split(assay, f = pbmc$groups))
  counts <- Matrix::t(SeuratObject::LayerData(assay, "counts"))
  expect_identical(
    expect_note(score(pbmc), "reference", 'layer "counts"'),
    curves_of(counts, tsne, labels = pbmc$letter.idents)
  )
})

test_that("a record that its reduction has outlived is not trusted", {
  rerun <- grep("^RunPCA", names(pbmc@commands))
  pbmc@commands[[rerun]]@time.stamp <- Sys.time()
  expect_caution(quietly(curves_of(pbmc)), "stale_record", '"pca"', '"tsne"')
  expect_refused(
    curves_of(RunUMAP(pbmc, dims = 1:30), "umap"), "reference",
    "recorded columns"
  )
})

test_that("the user's columns are not credited to the record", {
  expect_note(
    curves_of(pbmc, reference_dims = 1:10), "reference",
    "You set `reference_dims`"
  )
})

test_that("identities are the default labels, if there are two or more", {
  inputs <- expect_note(
    prepare_inputs(pbmc, within = "groups", default_labels = TRUE),
    "reference", "identities"
  )
  expect_identical(inputs$labels, unname(SeuratObject::Idents(pbmc)))
  expect_identical(inputs$within, factor(unname(pbmc$groups)))
  expect_null(quietly(prepare_inputs(pbmc))$labels)
  SeuratObject::Idents(pbmc) <- "all"
  expect_null(quietly(prepare_inputs(pbmc, default_labels = TRUE))$labels)
})

test_that("a function without embeddings gets the default reference", {
  inputs <- expect_note(
    prepare_inputs(pbmc, embeddings_arg = NULL), "reference", "Using reduction"
  )
  expect_length(inputs$embeddings, 0)
  expect_identical(inputs$data$values, pca[, 1:5])
  expect_identical(inputs$data$reference, "pca 1:5")
  pbmc[["tsne"]] <- NULL
  inputs <- quietly(prepare_inputs(pbmc, embeddings_arg = NULL))
  expect_identical(inputs$data$values, pca)
  expect_length(prepare_inputs(pca, embeddings_arg = NULL)$embeddings, 0)
})

test_that("maps that differ only in their metric are compared by Euclid's", {
  object <- RunUMAP(pbmc, dims = 1:5)
  expect_identical(
    expect_note(curves_of(object), "reference", "1:5", "different metrics"),
    curves_of(pca[, 1:5], c(tsne, umap))
  )
})

test_that("records that disagree give a call to paste for each map", {
  object <- RunUMAP(pbmc, dims = 1:10)
  error <- expect_error(embedding_quality(object), class = "embedqc_error")
  text <- gsub("\\s+", " ", cli::ansi_strip(conditionMessage(error)))
  calls <- regmatches(text, gregexpr("embedding_quality\\([^)]*\\)", text))[[1]]
  pasted <- lapply(calls, function(code) quietly(eval(str2lang(code))))
  expect_identical(
    lapply(pasted, quality_curves),
    list(
      curves_of(pca[, 1:5], tsne),
      curves_of(pca[, 1:10], umap, metric = "cosine")
    )
  )
})

expect_doubt <- function(object, maps, ...) {
  expect_caution(quietly(curves_of(object, maps)), "stale_record", ...)
  expect_silent(quietly(curves_of(object, maps, reference = "pca")))
}

test_that("a map whose record was erased draws a warning", {
  object <- RunUMAP(pbmc, dims = 1:10)
  expect_silent(quietly(curves_of(object, "umap")))
  object <- RunUMAP(object, dims = 1:5, reduction.name = "umap5")
  expect_doubt(object, c("umap", "umap5"), '"umap": It is not, or no longer')
  expect_doubt(object, "umap", '"umap": It is not, or no longer')
  expect_silent(quietly(curves_of(object, "umap5")))
})

test_that("a record that a later run uncovered draws a warning", {
  pbmc[["integ"]] <- reduction_of(pca[, 19:1], "integ")
  object <- RunUMAP(RunUMAP(pbmc, dims = 1:10), 1:10, "integ")
  expect_silent(quietly(curves_of(object, "umap")))
  object <- RunUMAP(
    object, 1:10, "integ",
    reduction.name = "umap3d", n.components = 3
  )
  expect_doubt(object, "umap", "RunUMAP() ran after")
})

test_that("signs that the reference was made again draw a warning", {
  object <- RunUMAP(pbmc, dims = 1:10)
  object <- RunPCA(suppressWarnings(RunPCA(object)), "other")
  expect_doubt(object, "umap", "RunPCA() ran after", '"pca"')
  pbmc[["harmony"]] <- reduction_of(pca[, 19:1], "harmony")
  object <- RunUMAP(ProjectDim(pbmc, "harmony"), 1:10, "harmony")
  expect_silent(quietly(curves_of(object, "umap")))
  expect_doubt(ProjectDim(object, "harmony"), "umap", "ProjectDim() ran")
})

test_that("signs that a map was replaced draw a warning", {
  object <- RunUMAP(pbmc, dims = 1:10)
  for (map in list(
    reduction_of(pca[, 4:5], "umap"),
    reduction_of(pca[, 4:6], "umap", global = TRUE),
    reduction_of(pca[, 4:5], "refUMAP", global = TRUE)
  )) {
    object@reductions$umap <- map
    expect_doubt(object, "umap", "may have been replaced")
  }
})

test_that("after a sketch, the reduction of as many cells is named", {
  cells <- colnames(pbmc)[seq(1, 80, by = 2)]
  pbmc@commands <- list()
  pbmc@reductions <- list(
    pca = reduction_of(pca[cells, ], "pca"),
    umap = reduction_of(tsne$tsne[cells, ], "umap"),
    pca.full = reduction_of(pca, "pcafull"),
    full.umap = reduction_of(tsne$tsne, "fullumap")
  )
  expect_refused(curves_of(pbmc), "row_count", 'reference = "pca.full"')
  expect_refused(
    curves_of(pbmc, "umap", reference = "pca.full"), "row_count",
    'reference = "pca")'
  )
  expected <- curves_of(
    pca[cells, ], list(full.umap = tsne$tsne[cells, ]),
    labels = pbmc$groups[cells]
  )
  for (labels in list("groups", pbmc$groups)) {
    expect_identical(
      quietly(curves_of(pbmc, "full.umap", reference = "pca", labels = labels)),
      expected
    )
  }
})

test_that("a function that takes no map follows no map's record", {
  object <- RunUMAP(pbmc, dims = 1:6, metric = "hamming")
  expect_identical(
    expect_note(embed_cmds(object), "reference", "all 19 columns"),
    embed_cmds(pca)
  )
})
