# The check and its parts beside those of an older commit, named by BASELINE.

#' Install that commit as `make` would, unless an earlier run did
#' @return A string: its library.
baseline_library <- function() {
  git <- function(...) trimws(processx::run("git", c(...))$stdout)
  commit <- git("rev-parse", "--verify", paste0(settings$baseline, "^{commit}"))
  folder <- file.path(
    normalizePath(settings$folder), paste0("R-", getRversion(), "-", commit)
  )
  if (!dir.exists(folder)) {
    message("  Compiling ", settings$baseline)
    work <- withr::local_tempdir(tmpdir = dirname(folder))
    parts <- file.path(work, c("source.tar", "source", "library"))
    git("archive", "--output", parts[[1]], commit)
    utils::untar(parts[[1]], exdir = parts[[2]])
    dir.create(parts[[3]])
    callr::rcmd(
      "INSTALL", c("--no-docs", "-l", parts[[3]], parts[[2]]),
      env = c(
        MAKEFLAGS = paste0("-j", settings$threads), EXTRA_CXXFLAGS = "-g0",
        R_MAKEVARS_USER = normalizePath("tools/Makevars"), CCACHE_NOHASHDIR = 1
      ),
      fail_on_status = TRUE
    )
    stopifnot(file.rename(parts[[3]], folder))
  }
  folder
}

#' A check and its print, by the package that the library paths lead to
#' @param input String: one of `input_makers`.
#' @param labels `NULL`, or an expression.
measure_check <- function(input, labels) {
  step <- bquote({
    check <- check_embedding(x, maps, labels = .(labels), seed = 1)
    capture.output(print(check))
  })
  value <- quote(
    list(Q_NX = quality_table(check)$Q_NX, from = find.package("embedqc"))
  )
  measure_steps(input, list(step), value)[[1]]
}

#' @inheritParams measure_check
#' @param run As for `check_row()`.
measure_both_checks <- function(input, labels, run = in_turns) {
  older <- baseline_library()
  m <- run(function() {
    list(
      new = measure_check(input, labels),
      old = withr::with_libpaths(older, measure_check(input, labels), "prefix")
    )
  })
  stopifnot(m$new$value$from != m$old$value$from)
  check_agreement(m$new$value$Q_NX, m$old$value$Q_NX)
  m
}

bench_baseline <- function() {
  once <- function(turn) turn()
  labeled <- list(
    measure_both_checks("cells_10k", quote(labels)),
    measure_both_checks("cells_100k", quote(labels)),
    measure_both_checks("cells_1m", quote(labels), once)
  )
  plain <- list(
    measure_both_checks("cells_10k", NULL),
    measure_both_checks("cells_100k", NULL)
  )
  rows <- function(pairs, case) {
    do.call(rbind, lapply(pairs, function(m) {
      slowdown_row(case, m$new, settings$baseline, m$old, 1.25)
    }))
  }
  large <- labeled[[3]]$new
  small <- labeled[[2]]$new
  rbind(
    rows(labeled, "A check with labels"), rows(plain, "A check without labels"),
    report_row(
      "A check of ten times the points", large,
      large$megabytes / small$megabytes, "× the memory",
      at_most = 10, against = format_cost(small)
    )
  )
}

bench_baseline_parts <- function() {
  calls <- alist(
    half = embedding_quality(x, maps),
    components = embedding_quality(x, maps),
    components = distance_quality(x, maps),
    components = geodesic_dissimilarity(x, maps),
    half = coranking_matrix(x, maps[[1]]),
    cells_100k = nearest_neighbors(x),
    cells_100k = neighbor_quality(x, maps)
  )
  older <- baseline_library()
  row <- function(input, call) {
    once <- function() measure_steps(input, list(call))[[1]]
    m <- in_turns(function() {
      list(new = once(), old = withr::with_libpaths(older, once(), "prefix"))
    })
    case <- paste0(call[[1]], "()")
    slowdown_row(case, m$new, settings$baseline, m$old, 1.05)
  }
  do.call(rbind, unname(Map(row, names(calls), calls)))
}
