# Times uwot::umap2() with its defaults. peers.R describes the arguments.

source("bench/measure.R")
file <- commandArgs(TRUE)[[1]]
sizes <- as.integer(commandArgs(TRUE)[-1])
x <- matrix(readBin(file, "double", sizes[[1]] * sizes[[2]]), sizes[[1]])
input <- tempfile()
saveRDS(list(x = x), input, compress = FALSE)
step <- bquote(
  map <- umap2(x, n_threads = .(sizes[[3]]), n_sgd_threads = .(sizes[[3]]))
)
set.seed(1)
run <- run_steps(input, list(step), quote(map), "uwot", sizes[[3]], 1)[[1]]
writeBin(c(run$seconds, run$megabytes, run$value), file)
