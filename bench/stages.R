# Runs stages.cpp, whose path is the argument, on the benchmark's main inputs.
settings <- list(data = Sys.getenv("DATA"), scale = 1, folder = ".build/bench")
dir.create(settings$folder, recursive = TRUE, showWarnings = FALSE)
source("bench/inputs.R")

for (input in c("components", "pixels")) {
  x <- read_input(input)$x
  file <- tempfile()
  writeBin(as.double(c(x, read_input(input)$maps[[1]])), file)
  stopifnot(system2(commandArgs(trailingOnly = TRUE), c(file, dim(x))) == 0)
}
