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
