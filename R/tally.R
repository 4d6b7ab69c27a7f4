# A tally holds the scores of some points: `points`, and for the `data` and for
# each of the `embeddings` a list of `sums` (over the points) and `by_point`
# (matrices with a row per point). Tallies of disjoint points add up exactly,
# which is all that chunks, workers, checkpoints and merging need. A result has
# the same fields, and more.

#' Score some points in this process
#' @param job List from `engine_job()`, with the chunk's `points`.
#' @param options List of `grid`, `point_k`, `labels` and `moments`.
#' @param threads Integer.
#' @param report Function of the finished share.
#' @param call Environment or `NULL`.
#' @noRd
tally_curves <- function(job, options, threads, report = ignore_progress,
                         call = NULL) {
  output <- with_driver(
    function(driver) cpp_tally_curves(job, options, driver),
    threads, report, call
  )
  list(
    points = job$points,
    data = list(
      sums = list(hits = output$data_hits),
      by_point = list(tie_shares = output$tie_shares)
    ),
    embeddings = output$embeddings
  )
}

#' @param a A tally or result, whose other fields are kept, or `NULL`.
#' @param b A tally or result for other points.
#' @noRd
add_tallies <- function(a, b) {
  if (is.null(a)) {
    return(b)
  }
  points <- c(a$points, b$points)
  rows <- order(points)
  add <- function(x, y) {
    for (name in names(x$sums)) {
      x$sums[[name]] <- x$sums[[name]] + y$sums[[name]]
    }
    if (length(x$sums$squared_misses) > 0) {
      x$sums$squared_misses <- carry_digits(x$sums$squared_misses)
    }
    for (name in names(x$by_point)) {
      both <- rbind(x$by_point[[name]], y$by_point[[name]])
      x$by_point[[name]] <- both[rows, , drop = FALSE]
      dimnames(x$by_point[[name]]) <- dimnames(y$by_point[[name]])
    }
    x
  }
  a$points <- points[rows]
  a$data <- add(a$data, b$data)
  a$embeddings <- Map(add, a$embeddings, b$embeddings)
  a
}

# Sums of squares outgrow a double, so the engine keeps them as two digits.
squares_base <- 2^32

#' @param digits Numeric matrix: low digits, then high digits.
#' @noRd
carry_digits <- function(digits) {
  carry <- digits[, 1] %/% squares_base
  cbind(digits[, 1] - carry * squares_base, digits[, 2] + carry)
}
