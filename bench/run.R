# Times embedqc beside its peers, and reports each target as met or missed.
# It fails if a case cannot run or two programs disagree, but not on a miss.
#   make bench [DATA=file.rds] [CASES=sklearn,hard] [SCALE=0.1] [PYTHON=path]
#     [BASELINE=commit] [PEERS=folder]
# DATA holds a matrix or a list(x, digit), CASES names groups (the functions
# `bench_*` in cases*.R), and SCALE multiplies every size, for a quick trial.
# The group `baseline` times the check beside BASELINE's, by default 0.2.0's.

settings <- list(
  data = Sys.getenv("DATA"),
  cases = strsplit(Sys.getenv("CASES"), "[, ]+")[[1]],
  scale = as.numeric(Sys.getenv("SCALE", "1")),
  # Debian's packages serve this Python, whichever comes first on the PATH.
  python = Sys.getenv("PYTHON", "/usr/bin/python3"),
  baseline = Sys.getenv("BASELINE", "a44864c"),
  threads = 2,
  turns = 3,
  folder = ".build/bench"
)

parts <- list.files("bench", "^(inputs|measure|peers|report|cases.*)[.]R$")
for (part in parts) {
  source(file.path("bench", part))
}
groups <- mget(ls(pattern = "^bench_"))
names(groups) <- sub("^bench_", "", names(groups))

#' A failure costs only the rows of its own group
#' @param name String: one of `groups`.
run_group <- function(name) {
  message(name)
  rows <- tryCatch(groups[[name]](), error = function(error) {
    message("  Failed: ", conditionMessage(error))
    blank_row(name, "FAILED")
  })
  message(paste0("  ", rows$Case, ": ", rows$embedqc, "; ", rows$Result, "\n"))
  rows
}

chosen <- if (length(settings$cases) > 0) settings$cases else names(groups)
if (!all(chosen %in% names(groups))) {
  stop("CASES must be among ", toString(names(groups)), ".", call. = FALSE)
}
if (!isTRUE(settings$scale > 0)) {
  stop("SCALE must be a positive number.", call. = FALSE)
}
if (nzchar(settings$data) && !file.exists(settings$data)) {
  stop("There is no file ", settings$data, ".", call. = FALSE)
}
dir.create(settings$folder, recursive = TRUE, showWarnings = FALSE)
# A file of the wrong shape stops the run here, not once in every group.
invisible(input_file("pixels"))

rows <- do.call(rbind, lapply(chosen, run_group))
report <- c(describe_run(), "", markdown_table(rows))
path <- file.path(settings$folder, "report.md")
writeLines(report, path)
writeLines(c("", report, "", paste("Saved as", path)))
quit(status = as.integer("FAILED" %in% rows$Verdict))
