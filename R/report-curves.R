# The report's curves, as small SVG charts that stay legible on a phone.

#' @param x A result of `check_embedding()`.
#' @return A list of lines, each with `name`, `values`, `color` and `dashes`.
#' @noRd
curve_lines <- function(x) {
  K <- drawn_k(x$n, NULL)
  curves <- quality_curves(with_yardsticks(x), K)
  # Beyond half of the points these two plunge for all but perfect maps.
  curves[curves$K > x$n / 2, c("trustworthiness", "continuity")] <- NA
  random <- list(`A random map` = data.frame(K, Q_NX = K / (x$n - 1)))
  values <- c(split(curves, curves$embedding), random)
  maps <- length(x$embeddings)
  pcs <- length(values) - maps - 1
  dashes <- rep(c("none", "10 4", "10 4 1 4"), each = length(embedding_colors))
  dashes <- c(rep_len(dashes, maps), sprintf("%.0f 5", 7 * seq_len(pcs) - 2))
  context <- rep(rev(context_colors), c(pcs, 1))
  as_rows(
    name = names(values), values = values, dashes = c(dashes, "0.1 5"),
    color = c(rep_len(embedding_colors, maps), context)
  )
}

#' What inst/report/chart.html draws
#' @param score,title Strings.
#' @param lines List from `curve_lines()`.
#' @param n Whole number: the number of points.
#' @noRd
curve_chart <- function(score, title, lines, n) {
  lines <- Filter(function(line) any(is.finite(line$values[[score]])), lines)
  scores <- unlist(lapply(lines, function(line) line$values[[score]]))
  y_ticks <- pretty(c(min(scores, 0.9, na.rm = TRUE), 1), 4)
  x_ticks <- 10^seq(0, log10(n - 1), by = if (n > 2e4) 2 else 1)
  x_of <- function(K) round(42 + 262 * log(K) / log(n - 1), 1)
  y_of <- function(value) round(8 + 170 * (1 - value) / (1 - min(y_ticks)), 1)
  y_text <- if (score == "Q_NX") percent_text else format_score
  list(
    title = title,
    across = as_rows(at = x_of(x_ticks), text = format_count(x_ticks)),
    up = as_rows(at = y_of(y_ticks), text = y_text(y_ticks)),
    paths = lapply(rev(lines), function(line) {
      values <- line$values[is.finite(line$values[[score]]), ]
      steps <- paste(x_of(values$K), y_of(values[[score]]), collapse = " ")
      c(line[c("color", "dashes")], steps = steps)
    })
  )
}
