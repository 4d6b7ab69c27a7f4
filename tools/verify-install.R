# Installs a tarball, and then the last commit by its git URL, each into a new
# library outside the checkout, and scores and repairs maps with each:
#   Rscript tools/verify-install.R <tarball>

#' Runs in a new R process
#' @param path String: the library.
try_package <- function(path) {
  library(embedqc, lib.loc = path)
  pixels <- embedqc::mnist_zeros$pixels
  quality <- embedding_quality(pixels, list(PCA = prcomp(pixels)$x[, 1:2]))
  print(quality)
  # Lee and Verleysen (2010), Table 3.
  stopifnot(abs(quality_table(quality)$Q_local - 0.4446) < 5e-5)
  cells <- embedqc::blood_cells
  better <- repair_embedding(cells$pcs, cells$umap, metric = "cosine")
  print(better)
  stopifnot(diff(quality_table(better)$Q_NX) > 0)
}

#' @param source String, for the report.
#' @param install Function that installs into the library it is given.
verify <- function(source, install) {
  path <- tempfile("library")
  dir.create(path)
  install(path)
  callr::r(try_package, list(path), show = TRUE)
  message("The package installs and runs from ", source, ".")
}

tarball <- normalizePath(commandArgs(trailingOnly = TRUE)[[1]])
url <- paste0("file://", getwd())
setwd(tempdir())

verify(tarball, function(path) {
  utils::install.packages(tarball, path, repos = NULL, quiet = TRUE)
})
verify(url, function(path) {
  remotes::install_git(
    url,
    git = "external", dependencies = FALSE, force = TRUE, quiet = TRUE,
    lib = path
  )
})
