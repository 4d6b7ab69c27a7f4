# Turns measurements into rows of the report, and those into Markdown.

#' Three significant digits
#' @param x Number.
figure <- function(x) {
  format(signif(x, 3), big.mark = ",", scientific = FALSE)
}

#' @param measurement List, from `measure()`.
format_cost <- function(measurement) {
  seconds <- stats::median(measurement$seconds)
  paste(figure(seconds), "s,", figure(measurement$megabytes), "MB")
}

#' One row, judged against a bound if there is one
#'
#' @param case String.
#' @param ours Measurement.
#' @param results Numbers, one for each turn. The bound applies to their median.
#' @param unit String that follows the result and the bound.
#' @param at_least,at_most `NULL` or a number; one of them at most.
#' @param against String: what `ours` is compared with.
report_row <- function(case, ours, results, unit, at_least = NULL,
                       at_most = NULL, against = "") {
  result <- stats::median(results)
  spread <- if (length(results) > 1) {
    paste0(" (", figure(min(results)), "–", figure(max(results)), ")")
  }
  target <- verdict <- ""
  if (length(c(at_least, at_most)) > 0) {
    sign <- if (is.null(at_most)) "≥ " else "≤ "
    target <- paste0(sign, figure(c(at_least, at_most)), unit)
    met <- all(result >= at_least, result <= at_most)
    verdict <- if (is.na(met)) "not measured" else if (met) "met" else "MISSED"
  }
  data.frame(
    Case = case,
    Data = paste(prettyNum(c(ours$n, ours$dims), ","), collapse = " × "),
    embedqc = format_cost(ours), Against = against,
    Result = paste0(figure(result), unit, spread), Target = target,
    Verdict = verdict
  )
}

#' A row for how many times as fast embedqc is
#' @param case,name Strings: what `ours` and `other` are.
#' @param ours,other Measurements.
#' @param at_least Number.
speedup_row <- function(case, ours, name, other, at_least) {
  report_row(
    case, ours, other$seconds / ours$seconds, "× as fast",
    at_least = at_least, against = paste0(name, ": ", format_cost(other))
  )
}

#' A row for how many times as long a case takes as a plainer one
#' @param case,name Strings: what `ours` and `other` are.
#' @param ours,other Measurements.
#' @param at_most `NULL` or a number.
slowdown_row <- function(case, ours, name, other, at_most = NULL) {
  report_row(
    case, ours, ours$seconds / other$seconds, "× the time",
    at_most = at_most, against = paste0(name, ": ", format_cost(other))
  )
}

#' The same for the time per pair of a scored point and another point
#' @param case,name Strings: what `ours` and `other` are.
#' @param ours,other Measurements; `other` scores all its points.
#' @param at_most Number.
#' @param scored Whole number: the points that `ours` scores.
pair_row <- function(case, ours, name, other, at_most, scored = ours$n) {
  our_time <- 1e9 * ours$seconds / scored / (ours$n - 1)
  other_time <- 1e9 * other$seconds / other$n / (other$n - 1)
  report_row(
    paste0(case, ": ", figure(our_time), " ns a pair"),
    ours, our_time / other_time, "× the time",
    at_most = at_most,
    against = paste0(
      figure(other$n), " points, ", name, ": ",
      figure(stats::median(other_time)), " ns"
    )
  )
}

#' @param case String.
#' @param ours Measurement.
#' @param at_most Number of megabytes.
memory_row <- function(case, ours, at_most) {
  report_row(case, ours, ours$megabytes, " MB", at_most = at_most)
}

#' A row for a case that was not measured
#' @param case,verdict Strings.
blank_row <- function(case, verdict) {
  data.frame(
    Case = case, Data = "", embedqc = "", Against = "", Result = "",
    Target = "", Verdict = verdict
  )
}

#' @param rows Data frame of text.
markdown_table <- function(rows) {
  columns <- Map(function(name, cells) {
    cells <- format(c(name, cells))
    append(cells, strrep("-", nchar(cells[[1]], "width")), after = 1)
  }, names(rows), rows)
  paste("|", do.call(paste, c(unname(columns), sep = " | ")), "|")
}

#' The conditions of the run, as a Markdown list
describe_run <- function() {
  cpu <- if (file.exists("/proc/cpuinfo")) readLines("/proc/cpuinfo")
  models <- sub(".*: ", "", grep("^model name", cpu, value = TRUE))
  compiler <- tools::Rcmd(c("config", "CXX17"), stdout = TRUE)
  version <- function(package) paste(package, utils::packageVersion(package))
  paste("-", c(
    paste0(
      "Hardware: ", c(models, R.version$arch)[[1]], ", ",
      parallelly::availableCores(), " cores, best instruction set ", best_simd()
    ),
    paste0("Software: ", toString(c(
      utils::osVersion, paste("R", getRversion()),
      system(paste(compiler, "--version"), intern = TRUE)[[1]],
      version("embedqc"), version("coRanking"), peer_versions(),
      tryCatch(run_python(), error = function(error) "no scikit-learn")
    ))),
    paste0(
      "Data: ",
      if (nzchar(settings$data)) basename(settings$data) else "generated",
      ", its principal components and its shifted copies, with one 2-D ",
      "embedding unless stated. All other data are generated"
    ),
    paste0(
      "Method: ", settings$threads, " threads unless stated, a fresh process ",
      "for each measurement, and its peak resident memory (1 MB = 10^6 ",
      "bytes). A ratio is the median over turns, with its range in parentheses"
    ),
    if (settings$scale != 1) {
      paste("Sizes are scaled by", settings$scale, "but targets are not")
    }
  ))
}
