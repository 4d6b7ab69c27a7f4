#' Keep some of a result's embeddings
#'
#' Nothing is recomputed. The outcome is what scoring only those embeddings
#' would have given, and every table and plot takes it.
#'
#' @param x Any result but a tuning.
#' @param which Character or numeric vector: the embeddings' names or positions,
#'   in the order wanted. Negative numbers leave embeddings out.
#' @return A result of the same class, or of a repair a plain check.
#' @seealso [merge_quality()] joins results.
#' @examples
#' x <- scale(mtcars)
#' q <- embedding_quality(x, list(a = x[, 1:2], b = x[, 3:4], c = x[, 5:6]))
#' select_embeddings(q, c("c", "a"))
#' @export
select_embeddings <- function(x, which) {
  x <- check_result(x)
  check_has(x$embeddings, x, "embeddings to select")
  check_given(which, "which")
  known <- names(x$embeddings)
  chosen <- if (is.character(which) || is.factor(which)) {
    as.character(which)
  } else if (is.numeric(which) && isTRUE(all(which < 0))) {
    known[check_whole(which, -length(known), -1, several = TRUE)]
  } else {
    known[check_whole(which, 1, length(known), several = TRUE)]
  }
  unknown <- setdiff(chosen, known)
  problem <- if (length(unknown) > 0) {
    "There is no embedding named {list_names(unknown)}."
  } else if (length(chosen) == 0) {
    "{.arg which} selects no embedding."
  } else if (anyDuplicated(chosen)) {
    "{.arg which} selects {list_names(chosen[duplicated(chosen)])} twice."
  }
  abort_if(
    !is.null(problem), "argument",
    problem, i = "The result has {list_names(known, 20)}."
  )
  gather_embeddings(list(x), chosen)
}

#' @param q A result.
#' @param update Function from one of its `result_parts()` to another.
#' @noRd
update_parts <- function(q, update) {
  if (!is.null(q$sampled)) {
    q$sampled <- update(q$sampled)
  }
  update(q)
}
