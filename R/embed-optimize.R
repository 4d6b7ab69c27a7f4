#' Lower a cost by L-BFGS
#'
#' @param start Numeric matrix: the first map.
#' @param objective Function of a map and the driver's settings, which returns a
#'   list of its `cost` and `gradient`.
#' @param iterations Integer: the most to run.
#' @param job List from `embedding_job()`.
#' @noRd
minimize_cost <- function(start, objective, iterations, job) {
  report <- local_progress(job$progress, "Embedding")
  with_driver(threads = job$threads, fun = function(driver) {
    # optim() asks for the cost and the gradient in turn; one pass gives both.
    last <- NULL
    passes <- 0
    evaluate <- function(values) {
      if (!identical(values, last$values)) {
        last <<- objective(matrix(values, job$n), driver)
        last$values <<- values
        passes <<- passes + 1
        report(min(passes / iterations, 1))
      }
      last
    }
    first_cost <- evaluate(c(start))$cost
    fit <- stats::optim(
      c(start), function(x) evaluate(x)$cost, function(x) evaluate(x)$gradient,
      method = "L-BFGS-B", control = list(maxit = iterations, lmm = 10)
    )
    if (first_cost - fit$value <= 1e-12 * abs(first_cost)) {
      warn_unmoved()
    }
    matrix(fit$par, job$n)
  })
}

warn_unmoved <- function() {
  warn_embedqc(
    "convergence", "The method could not improve on its starting map.",
    i = "Symmetric data can cause this; a little noise breaks the symmetry."
  )
}
