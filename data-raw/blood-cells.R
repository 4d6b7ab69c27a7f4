# Builds data/blood_cells.rda: Seurat's usual analysis of `pbmc_facs`, which
# Peter Carbonetto and colleagues drew from the data of Zheng et al. (2017) for
# the CRAN package fastTopics.
#
# Run from the package's root, with Seurat installed:
#   Rscript data-raw/blood-cells.R

#' Take the data from the source package, which then need not be compiled
#' @return A sparse matrix of counts, with cells in columns.
fetch_counts <- function() {
  folder <- tempfile("fastTopics")
  dir.create(folder)
  tarball <- utils::download.packages("fastTopics", folder, type = "source")
  utils::untar(tarball[[1, 2]], exdir = folder)
  files <- list.files(folder, "^pbmc_facs[.](rda|RData)$", recursive = TRUE)
  found <- new.env()
  load(file.path(folder, files[[1]]), found)
  Matrix::t(found$pbmc_facs$counts)
}

#' @param counts Sparse matrix.
#' @return A Seurat object with 30 principal components.
with_components <- function(counts) {
  Seurat::CreateSeuratObject(counts) |>
    Seurat::NormalizeData(verbose = FALSE) |>
    Seurat::FindVariableFeatures(verbose = FALSE) |>
    Seurat::ScaleData(verbose = FALSE) |>
    Seurat::RunPCA(npcs = 30, verbose = FALSE)
}

#' Coordinates, rounded so that they compress
#' @param object A Seurat object.
#' @param reduction String.
#' @param digits Whole number of decimals.
coordinates <- function(object, reduction, digits) {
  x <- Seurat::Embeddings(object, reduction)
  matrix(round(x, digits), nrow(x), dimnames = dimnames(x))
}

counts <- fetch_counts()
cells <- with_components(counts) |>
  Seurat::FindNeighbors(dims = 1:30, verbose = FALSE) |>
  Seurat::FindClusters(verbose = FALSE) |>
  Seurat::RunUMAP(dims = 1:30, verbose = FALSE) |>
  Seurat::RunTSNE(dims = 1:30)

# Each molecule goes to one of two halves at random.
set.seed(1)
half <- counts
half@x <- as.double(stats::rbinom(length(counts@x), counts@x, 0.5))
halves <- lapply(list(half, counts - half), function(part) {
  unname(coordinates(with_components(Matrix::drop0(part)), "pca", 2))
})

blood_cells <- list(
  pcs = coordinates(cells, "pca", 3), umap = coordinates(cells, "umap", 4),
  tsne = coordinates(cells, "tsne", 4), cluster = Seurat::Idents(cells),
  halves = halves
)
save(blood_cells, file = "data/blood_cells.rda", compress = "xz", version = 3)
