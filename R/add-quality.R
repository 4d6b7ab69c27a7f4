#' Put per-point scores into your object
#'
#' Adds a column `<embedding>_<score>` for each score of [point_quality()] to
#' the cell metadata of a Seurat or SingleCellExperiment object, or to a data
#' frame. Columns of those names are replaced.
#'
#' Rows are matched by name, so the object may have been reordered or filtered
#' since. A data frame's names may be its row names or one of its columns. Only
#' if the result or the object has no names are rows matched by position, and
#' their number must then agree. Points that were not scored get `NA`.
#'
#' @param object A Seurat or SingleCellExperiment object, or a data frame.
#' @param x Any result that has per-point scores.
#' @param ... Must be empty.
#' @param K Whole number among the result's `point_k`. By default the one
#'   nearest to 15.
#' @return `object`, with the new columns.
#' @examples
#' x <- scale(mtcars)
#' check <- check_embedding(x, list(pca = prcomp(x)$x[, 1:2]), k = 5)
#' head(add_quality(mtcars[c("mpg", "cyl")], check))
#' @export
add_quality <- function(object, x, ..., K = NULL) {
  check_no_dots()
  call <- current_env()
  check_given(object, "object", call)
  x <- check_result(x)
  cells <- inherits(object, c("Seurat", "SingleCellExperiment"))
  if (!cells && !is.data.frame(object)) {
    expected <- "a Seurat or SingleCellExperiment object or a data frame"
    abort_argument(object, expected, "object", call)
  }
  scores <- point_scores(x)
  scores$group <- NULL
  K <- check_point_k(scores, if (!is.null(K)) check_whole(K), x)
  table <- point_table(x, scores, K[which.min(abs(K - 15))])

  rows <- if (cells) {
    result_rows(list(colnames(object)), ncol(object), x, call)
  } else {
    own_names <- if (!counts_rows(rownames(object))) list(rownames(object))
    result_rows(own_names, nrow(object), x, call, as.list(object))
  }
  rows <- match(rows, x$points)
  for (embedding in levels(table$embedding)) {
    own <- which(table$embedding == embedding)[rows]
    for (score in names(scores)) {
      object[[paste0(embedding, "_", score)]] <- table[[score]][own]
    }
  }
  object
}

#' For each row of an object, the point of a result that it is, or `NA`
#' @param names List of at most one vector: the object's own names of its rows.
#' @param count Whole number of its rows.
#' @param x A result.
#' @param call Environment.
#' @param columns List of vectors that may name its rows too.
#' @noRd
result_rows <- function(names, count, x, call, columns = list()) {
  known <- Filter(length, c(list(x$names), x$keys))
  is_id <- function(column) {
    # Numbers would match a few numeric names by chance, so all of them must.
    is.atomic(column) && !anyDuplicated(column) &&
      (!is.numeric(column) || all(number_text(column) %in% unlist(known)))
  }
  candidates <- c(Filter(length, names), Filter(is_id, columns))
  rows <- best_match(candidates, known)
  if (anyNA(rows)) {
    inform_embedqc(
      "The result lacks {count_of(sum(is.na(rows)), 'row')} of {.arg object},
       whose scores are NA.",
      "match"
    )
  }
  problem <- if (length(rows) > 0) {
    NULL
  } else if (length(candidates) > 0 && length(known) > 0) {
    "Can't match the rows of {.arg object} by name to the result's points, which
     are named like {list_names(known[[1]], 2)}."
  } else if (count != x$n) {
    "{.arg object} has {count_of(count, 'row')} and the result
     {count_of(x$n, 'point')}, and there are no names to match them by."
  }
  if (!is.null(problem)) {
    abort_embedqc(problem, "match", call)
  }
  rows %||% seq_len(count)
}

#' Match by the two sets of names that have the most in common
#' @param candidates,known Lists of vectors of names.
#' @return The places in one of `known`, or `NULL` if no name is shared.
#' @noRd
best_match <- function(candidates, known) {
  best <- NULL
  for (ids in lapply(candidates, \(ids) repair_text(number_text(ids)))) {
    for (own in lapply(known, \(own) repair_text(number_text(own)))) {
      rows <- if (identical(ids, own)) {
        seq_along(ids)
      } else if (!anyDuplicated(own)) {
        match(ids, own)
      }
      if (sum(!is.na(rows)) > sum(!is.na(best))) best <- rows
    }
  }
  best
}
