# How honest are the standard errors? Scores 200 samples of 200 from about 2,000
# real points, and compares each estimate with the exact value. `DATA` names an
# .rds file with a matrix or a `list(x, ...)`; the default is the bundled
# digits.
library(embedqc)

draws <- 200
sample_size <- 200

read_points <- function(path) {
  if (!nzchar(path)) {
    both <- rbind(embedqc::mnist_digits$pixels, embedqc::mnist_zeros$pixels)
    return(unique(both))
  }
  x <- readRDS(path)
  x <- if (is.list(x)) x$x else x
  x[unique(round(seq(1, nrow(x), length.out = 2000))), ]
}

#' A row for each estimate that has a standard error
#' @param ... The arguments of the scoring functions.
estimates <- function(...) {
  q <- embedding_quality(...)
  results <- list(q, neighbor_quality(...), distance_quality(...))
  rows <- do.call(rbind, lapply(results, quality_table, long = TRUE))
  paired <- function(criterion) {
    row <- compare_embeddings(q, criterion, baseline = "PCA")[2, ]
    data.frame(
      embedding = "t-SNE - PCA", measure = criterion,
      estimate = row$difference, se = row$se
    )
  }
  rows <- rows[rows$measure != "L", c("embedding", "measure", "estimate", "se")]
  rbind(rows, paired("AUC"), paired("Q_local"))
}

set.seed(1)
x <- stats::prcomp(read_points(Sys.getenv("DATA")), rank. = 50)$x
maps <- list(PCA = x[, 1:2], `t-SNE` = Rtsne::Rtsne(x, pca = FALSE)$Y)
exact <- estimates(x, maps)
sampled <- lapply(seq_len(draws), function(seed) {
  estimates(x, maps, sample = sample_size, seed = seed)
})
values <- sapply(sampled, `[[`, "estimate")
errors <- sapply(sampled, `[[`, "se")

coverage <- rowMeans(abs(values - exact$estimate) <= 1.96 * errors)
inflation <- rowMeans(errors) / apply(values, 1, stats::sd)
target <- ifelse(grepl("Q_local|Q_global", exact$measure), 0.85, 0.9)
cat(
  sprintf("%d samples of %d from %d points\n\n", draws, sample_size, nrow(x)),
  "| Score | Embedding | Exact | Coverage | Mean se / spread | Targets |\n",
  "|---|---|---:|---:|---:|---|\n",
  sprintf(
    "| %s | %s | %.4f | %.1f%% | %.2f | %s |\n",
    exact$measure, exact$embedding, exact$estimate, 100 * coverage, inflation,
    ifelse(coverage >= target & inflation <= 1.3, "met", "missed")
  ),
  sep = ""
)
