# The peers that Debian lacks: openTSNE, faiss and uwot 0.2. They come from the
# conda environment PEERS, which micromamba makes at first use.

peer_prefix <- function() {
  Sys.getenv("PEERS", file.path(getwd(), settings$folder, "peers"))
}

#' @param name String: a program in the peers' environment.
peer_program <- function(name) {
  if (!dir.exists(peer_prefix())) {
    packages <- c("opentsne", "faiss-cpu", "r-uwot>=0.2", "r-rcpphnsw")
    if (!nzchar(Sys.which("micromamba"))) {
      stop("Install micromamba, or give PEERS with ", toString(packages), ".")
    }
    processx::run("micromamba", c(
      "create", "-y", "-p", peer_prefix(), "--override-channels",
      "-c", "conda-forge", packages
    ))
  }
  file.path(peer_prefix(), "bin", name)
}

peer_versions <- function() {
  records <- list.files(
    file.path(peer_prefix(), "conda-meta"), "^(opentsne|faiss-cpu|r-uwot)-"
  )
  sub("^(.*)-([^-]+)-[^-]+$", "\\1 \\2", records)
}

# A program, its script and a task. The script's arguments are FILE, N, DIMS,
# THREADS and that task. It reads N x DIMS doubles by column from FILE, and
# writes there its seconds, its peak megabytes and N rows of results.
peers <- list(
  umap2 = c("Rscript", "bench/peer-umap.R"),
  openTSNE = c("python", "bench/peer-conda.py", "tsne"),
  faiss_euclidean = c("python", "bench/peer-conda.py", "euclidean"),
  faiss_cosine = c("python", "bench/peer-conda.py", "cosine")
)

#' @param peer String: one of `peers`.
#' @param x Numeric matrix.
#' @return A measurement, whose `value` is a matrix: the map, or each row's
#'   distance to its 15th neighbor.
measure_peer <- function(peer, x) {
  message("  ", peer)
  file <- withr::local_tempfile()
  writeBin(as.double(x), file)
  command <- peers[[peer]]
  # Nothing of this R's environment may reach the other R.
  processx::run(
    peer_program(command[[1]]),
    c(command[[2]], file, dim(x), settings$threads, command[-(1:2)]),
    env = c(PATH = Sys.getenv("PATH"), thread_limits())
  )
  values <- readBin(file, "double", 2 + 2 * nrow(x))
  list(
    seconds = values[[1]], megabytes = values[[2]],
    value = matrix(values[-(1:2)], nrow(x)), n = nrow(x), dims = ncol(x)
  )
}
