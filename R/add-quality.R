#' Put per-point scores into your object
#'
#' Adds a column `<embedding>_<score>` for each score of [point_quality()] to
#' the cell metadata of a Seurat or SingleCellExperiment object, or to a data
#' frame. Columns of those names are replaced.
#'
#' Rows are matched by name, so the object may have been reordered or filtered
#' since. A data frame's names may be its row names or one of its columns, in
#' any spelling that [embedqc_inputs] allows. Only if the result or the object
#' has no names are rows matched by position: their number must then agree, and
#' shuffled row numbers draw a warning. Points that were not scored get `NA`.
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
    result_rows(kept_names(colnames(object)), ncol(object), x, call)
  } else {
    result_rows(kept_names(rownames(object)), nrow(object), x, call, object)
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
#' @param names `NULL` or a character vector: the object's names of its rows.
#' @param count Whole number of its rows.
#' @param x A result.
#' @param call Environment.
#' @param columns List of vectors that may name its rows too.
#' @noRd
result_rows <- function(names, count, x, call, columns = list()) {
  known <- lapply(Filter(length, c(list(x$names), x$keys)), repair_text)
  evidence <- vapply(as.list(columns), naming_evidence, 0, x)
  ids <- lapply(as.list(columns)[evidence == 1], number_text)
  candidates <- c(Filter(length, list(names)), ids)
  rows <- best_match(lapply(candidates, repair_text), known)
  if (anyNA(rows)) {
    inform_embedqc(
      "The result lacks {count_of(sum(is.na(rows)), 'row')} of {.arg object},
       whose scores are NA.",
      "match"
    )
  }
  problem <- if (length(rows) > 0) {
    NULL
  } else if (any(!is.null(names), evidence > 0.5) && length(known) > 0) {
    "Can't match the rows of {.arg object} by name to the result's points, which
     are named like {list_names(known[[1]], 2)}. Give them those names."
  } else if (count != x$n) {
    "{.arg object} has {count_of(count, 'row')} and the result
     {count_of(x$n, 'point')}, and they share no names to be matched by."
  }
  if (!is.null(problem)) {
    abort_embedqc(problem, "match", call)
  }
  if (is.null(rows) && is_numbering(names %||% x$names)) {
    warn_embedqc(
      "Matched the rows of {.arg object} to the result by position, but the row
       numbers of one run {list_names(names %||% x$names, 3)}. If rows were
       sorted on one side only, the scores are on the wrong rows.",
      "row_order", call
    )
  }
  rows %||% seq_len(count)
}

#' How much does a column look like the names of a result's points?
#' @param column Any object.
#' @param x A result.
#' @return A number from 0 to 1. For numbers, which may match by chance, it is
#'   the share of the shorter side that the other has.
#' @noRd
naming_evidence <- function(column, x) {
  if (!is.atomic(column) || is.matrix(column) || !is_nearly_unique(column)) {
    return(0)
  } else if (!is.numeric(column)) {
    return(1)
  }
  # Any ranking holds the row numbers that a sort leaves.
  known <- as_number(c(if (!is_numbering(x$names)) x$names, unlist(x$keys)))
  found <- sum(as_plain_numbers(column) %in% known[!is.na(known)])
  min(1, found / min(length(column), x$n))
}

#' Match by the two sets of names that have the most in common
#' @param candidates,known Lists of character vectors.
#' @return The places in one of `known`, or `NULL` if no name is shared.
#' @noRd
best_match <- function(candidates, known) {
  best <- NULL
  for (ids in candidates) {
    for (own in known) {
      rows <- if (identical(ids, own)) seq_along(ids) else find_shared(own, ids)
      if (sum(!is.na(rows)) > sum(!is.na(best))) best <- rows
    }
  }
  best
}

#' The place of each of `ids` in `own`, where either may have more names
#' @param own,ids Character vectors.
#' @noRd
find_shared <- function(own, ids) {
  whole <- function(names, wanted) match_keys(list(names), list(wanted))$rows
  places <- whole(ids, own)
  if (!is.null(places)) {
    match(seq_along(ids), places)
  } else if (!anyDuplicated(own)) {
    whole(own, ids) %||% match(ids, own)
  }
}
