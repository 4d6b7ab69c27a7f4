# The HTML report of 100,000 points: its size, and its speed in Chromium.

#' @param file String: the path of a report.
#' @return Seconds to `open` it, and to answer a click on a `point` or `group`.
time_report <- function(file) {
  message("  ", basename(file), ": in Chromium")
  output <- processx::run("node", c("bench/report-times.js", file))
  seconds <- as.numeric(strsplit(output$stdout, "\n")[[1]])
  stats::setNames(seconds, c("open", "point", "group"))
}

bench_report <- function() {
  file <- withr::local_tempfile(fileext = ".html")
  steps <- list(
    quote(check <- check_embedding(x, maps, labels = labels, seed = 1)),
    bquote(write_report(check, .(file)))
  )
  ours <- measure_steps("shifted", steps, rounds = 1)[[2]]
  seconds <- replicate(settings$turns, time_report(file))
  row <- function(case, results, unit, at_most) {
    report_row(paste("Report:", case), ours, results, unit, at_most = at_most)
  }
  rbind(
    row("its size", file.size(file) / 1e6, " MB", 20),
    row("opening it", seconds["open", ], " s", 3),
    row("a click on a point", 1000 * seconds["point", ], " ms", 100),
    row("a click on a group", 1000 * seconds["group", ], " ms", 100)
  )
}
