# Runs R CMD check beside a tarball, and fails on an error or a warning:
#   Rscript tools/check.R <tarball> [options of R CMD check]

arguments <- commandArgs(trailingOnly = TRUE)
tarball <- normalizePath(arguments[[1]])
flags <- arguments[-1]

# Suggested packages that could not be had were reported on installation.
Sys.setenv(`_R_CHECK_FORCE_SUGGESTS_` = "false")

# The check looks for dependency cycles on CRAN. An empty local repository
# keeps it off the network, which only --as-cran has other uses for.
if (!"--as-cran" %in% flags) {
  repository <- tempfile()
  index <- utils::contrib.url(repository, "source")
  dir.create(index, recursive = TRUE)
  file.create(file.path(index, "PACKAGES"))
  profile <- tempfile()
  repos <- c(CRAN = paste0("file://", repository))
  writeLines(deparse(call("options", repos = repos)), profile)
  Sys.setenv(R_PROFILE_USER = profile)
}

if (!nzchar(Sys.which("pdflatex"))) {
  message("There is no pdflatex, so the PDF manual is not checked.")
  flags <- c(flags, "--no-manual")
}

setwd(dirname(tarball))
status <- tools::Rcmd(c("check", flags, basename(tarball)))
report <- readLines("embedqc.Rcheck/00check.log")
clean <- any(grepl("^Status: (OK|[0-9]+ NOTEs?)$", report))
quit(status = as.integer(status != 0 || !clean))
