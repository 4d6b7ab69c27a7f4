# Regenerates inst/extdata/lee-verleysen-embeddings.rds: the maps behind
# vignette("lee-verleysen") that are too slow to compute while it is built.
#
# Run from the package's root, with embedqc, Rtsne, callr, RSpectra and
# RnavGraphImageData installed:
#   Rscript data-raw/reproduce.R
#
# The seeds are fixed. CCA and t-SNE amplify rounding errors, so another
# compiler or BLAS gives other maps of similar quality.

library(embedqc)

rlang::check_installed(c("Rtsne", "callr", "RSpectra", "RnavGraphImageData"))
data("frey", package = "RnavGraphImageData")

# A method's name leaves room for the kind of distance, as in the paper's rows.
methods <- list(
  "NLM %s" = embed_nlm,
  "CCA %s" = embed_cca,
  "SNE %s" = embed_sne,
  "tSNE %s" = embed_tsne,
  "tSNE %s PCI" = function(data) embed_tsne(data, variant = "pci")
)

#' Embed, and round to six digits of the map's extent to keep the file small
#'
#' The criteria depend on ranks alone, so the scale need not be kept.
#' @param method Function of the data.
#' @param data Numeric matrix or `dist`.
#' @return An integer matrix.
compact_map <- function(method, data) {
  map <- unname(withr::with_seed(1, method(data)))
  matrix(as.integer(round(1e6 * map / max(abs(map)))), nrow(map))
}

#' Every method on Euclidean and on geodesic distances
#' @param data Numeric matrix.
#' @param label String, for messages.
#' @return A list of integer matrices, named like the paper's rows.
embed_all <- function(data, label) {
  inputs <- list("Eucl." = data, "geod." = geodesic_distances(data, k = 6))
  maps <- list()
  for (method in names(methods)) {
    for (input in names(inputs)) {
      row <- sprintf(method, input)
      message(label, ": ", row)
      maps[[row]] <- compact_map(methods[[method]], inputs[[input]])
    }
  }
  maps
}

# The vignette and the tests draw the sphere and the roll from the same seed.
sphere <- withr::with_seed(1, hollow_sphere())
data_sets <- list(
  roll = withr::with_seed(1, swiss_roll()),
  zeros = mnist_zeros$pixels,
  digits = mnist_digits$pixels,
  faces = t(as.matrix(frey))
)
maps <- Map(embed_all, data_sets, names(data_sets))
maps$sphere <- lapply(c(NLM = embed_nlm, CCA = embed_cca), compact_map, sphere)
saveRDS(maps, "inst/extdata/lee-verleysen-embeddings.rds", compress = "xz")

used <- proc.time()
message(sprintf(
  "Done in %.0f s, using %.0f s of processor time.",
  used[["elapsed"]], sum(used[names(used) != "elapsed"], na.rm = TRUE)
))
