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

# A row for each estimate, with its standard error.
estimates <- function(q) {
  table <- quality_table(q)
  curves <- quality_curves(q, K = 10)
  from <- function(source, criterion, label = criterion) {
    data.frame(
      criterion = label, embedding = as.character(source$embedding),
      value = source[[criterion]], se = source[[paste0(criterion, "_se")]]
    )
  }
  paired <- function(criterion) {
    row <- compare_embeddings(q, criterion, baseline = "PCA")[2, ]
    data.frame(
      criterion = paste(criterion, "difference"), embedding = "t-SNE - PCA",
      value = row$difference, se = row$se
    )
  }
  rbind(
    from(table, "Q_avg"), from(table, "B_avg"), from(table, "AUC"),
    from(curves, "Q_NX", "Q_NX(10)"), from(table, "Q_local"),
    from(table, "Q_global"), paired("AUC"), paired("Q_local")
  )
}

set.seed(1)
x <- stats::prcomp(read_points(Sys.getenv("DATA")), rank. = 50)$x
maps <- list(PCA = x[, 1:2], `t-SNE` = Rtsne::Rtsne(x, pca = FALSE)$Y)
exact <- estimates(embedding_quality(x, maps))
sampled <- lapply(seq_len(draws), function(seed) {
  estimates(embedding_quality(x, maps, sample = sample_size, seed = seed))
})
values <- sapply(sampled, `[[`, "value")
errors <- sapply(sampled, `[[`, "se")

coverage <- rowMeans(abs(values - exact$value) <= 1.96 * errors)
inflation <- rowMeans(errors) / apply(values, 1, stats::sd)
target <- ifelse(grepl("Q_local|Q_global", exact$criterion), 0.85, 0.9)
cat(
  sprintf("%d samples of %d from %d points\n\n", draws, sample_size, nrow(x)),
  "| Criterion | Embedding | Exact | Coverage | Mean se / spread | Targets |\n",
  "|---|---|---:|---:|---:|---|\n",
  sprintf(
    "| %s | %s | %.4f | %.1f%% | %.2f | %s |\n",
    exact$criterion, exact$embedding, exact$value, 100 * coverage, inflation,
    ifelse(coverage >= target & inflation <= 1.3, "met", "missed")
  ),
  sep = ""
)
