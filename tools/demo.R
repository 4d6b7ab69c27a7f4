# Scores embeddings of the bundled digits, prints the table and draws the plots:
#   Rscript tools/demo.R <folder for the pictures>

library(embedqc)

pixels <- mnist_digits$pixels
set.seed(1)

message("Embedding ", nrow(pixels), " handwritten digits")
components <- prcomp(pixels, rank. = 50)$x
embeddings <- list(
  PCA = components[, 1:2],
  Isomap = embed_isomap(pixels),
  `t-SNE` = Rtsne::Rtsne(components, pca = FALSE)$Y
)
if (requireNamespace("uwot", quietly = TRUE)) {
  embeddings$UMAP <- uwot::umap(components)
}

quality <- embedding_quality(pixels, embeddings)
print(quality)

coranking <- coranking_matrix(pixels, embeddings$`t-SNE`)
pictures <- list(
  curves = list(plot_curves(quality, log_k = TRUE), width = 7, height = 5),
  diagram = list(plot_diagram(quality), width = 6, height = 5),
  coranking = list(plot_coranking(coranking, K = 30), width = 6, height = 5),
  points = list(plot_points(quality, K = 15), width = 7, height = 6),
  shepard = list(plot_shepard(pixels, embeddings), width = 7, height = 6)
)

folder <- commandArgs(trailingOnly = TRUE)[[1]]
dir.create(folder, recursive = TRUE, showWarnings = FALSE)
paths <- file.path(normalizePath(folder), paste0(names(pictures), ".png"))
for (i in seq_along(pictures)) {
  do.call(ggplot2::ggsave, c(paths[[i]], pictures[[i]], dpi = 100))
}
writeLines(c("", "The pictures are in:", paste0("  ", paths)))
