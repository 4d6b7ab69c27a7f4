#' Mix two signals and roll the mixture into a cylinder
#'
#' The post-nonlinear mixture on which Torres and Fu try the Geodesic
#' Dissimilarity. A triangle wave and a sine wave are mixed linearly, and the
#' flat sheet that results is bent into three dimensions without stretching.
#' An embedding that unrolls the sheet leaves a linear mixture, which
#' independent component analysis can separate. Nothing is random.
#'
#' At the times \eqn{t = 1, \ldots, n} the sources \eqn{x}, their mixture
#' \eqn{z} and the observations \eqn{y} are
#' \deqn{x = (\arccos(\cos(0.034 \pi t)), \sin(0.006 \pi t))}
#' \deqn{z = (0.1 x_1 + 0.9 x_2, 0.8 x_1 + 0.2 x_2)}
#' \deqn{y = (\cos(\pi z_1), \sin(\pi z_1), \pi z_2) / \pi}
#' This is our reconstruction of the paper's equation 1, which is only partly
#' legible in the text available to us. The signals repeat after 1,000 steps, so
#' a larger `n` adds no new points.
#'
#' @param n Whole number: how many time steps.
#' @return A list of two numeric matrices with `n` rows: `observed`, with three
#'   columns, and `sources`, with the columns `triangle` and `sine`.
#' @inherit geodesic_dissimilarity references
#' @seealso `vignette("torres-fu")`
#' @examples
#' mixture <- pnl_mixture()
#' matplot(mixture$sources, type = "l", lty = 1)
#' pairs(mixture$observed, pch = ".")
#' @export
pnl_mixture <- function(n = 1000) {
  time <- seq_len(check_whole(n))
  sources <- cbind(
    triangle = acos(cos(0.034 * pi * time)), sine = sin(0.006 * pi * time)
  )
  around <- drop(sources %*% c(0.1, 0.9))
  along <- drop(sources %*% c(0.8, 0.2))
  observed <- cbind(
    cos(pi * around) / pi, sin(pi * around) / pi, along,
    deparse.level = 0
  )
  list(observed = observed, sources = sources)
}
