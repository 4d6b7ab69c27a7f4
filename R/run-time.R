#' A rough guess of the time that one thread takes to score one point
#'
#' It decides the size of a first chunk and whether to announce a long run, so a
#' factor of two does not matter. The constants are nanoseconds per pair.
#'
#' @param job List from `engine_job()`.
#' @noRd
seconds_per_point <- function(job) {
  nanoseconds <- vapply(job$spaces, function(space) {
    8 + switch(space$kind,
      dense = space$dims / 25,
      sparse = sum((diff(space$values@p) / space$n)^2),
      graph = 200,
      4
    )
  }, numeric(1))
  sum(nanoseconds) * job$spaces[[1]]$n / 1e9
}

#' Say beforehand that scoring every point will take minutes
#' @param comparison List from `prepare_comparison()`.
#' @param job List from `engine_job()`.
#' @param threads Number of threads that share the work.
#' @noRd
announce_long_run <- function(comparison, job, threads = comparison$threads) {
  minutes <- seconds_per_point(job) * length(job$points) / threads / 60
  if (comparison$design != "all" || minutes < 1.5) {
    return(invisible())
  }
  duration <- if (minutes < 120) {
    paste(signif(round(minutes), 2), "minutes")
  } else {
    paste(format_count(signif(minutes / 60, 2)), "hours")
  }
  inform_embedqc(
    c(
      "Scoring all {format_count(comparison$n)} points exactly will take
       roughly {duration}.",
      i = "{.code sample = 1000} gives unbiased estimates far sooner."
    ),
    "long_run"
  )
}
