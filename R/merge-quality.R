#' Join results
#'
#' Adds up results for disjoint sets of `points`, or collects results for
#' different embeddings of the same points. Either way the outcome is identical
#' to that of one run, so separate jobs can share the work.
#'
#' All results must come from the same data and settings. With `sample` or
#' `ties = "random"`, that includes the `seed`. Samples can be joined across
#' embeddings but not across points. Spearman's correlation cannot be added up
#' across points, and becomes `NA`.
#'
#' @param ... Results of [embedding_quality()], [geodesic_dissimilarity()] or
#'   [distance_quality()], all of one kind; or one list of them.
#' @return A result of the same class.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' first <- embedding_quality(x, x[, 1:2], points = 1:75)
#' second <- embedding_quality(x, x[, 1:2], points = 76:150)
#' identical(merge_quality(first, second), embedding_quality(x, x[, 1:2]))
#' @export
merge_quality <- function(...) {
  call <- current_env()
  results <- list(...)
  if (length(results) == 1 && rlang::is_bare_list(results[[1]])) {
    results <- results[[1]]
  }
  if (length(results) == 0) {
    abort_embedqc("There are no results to merge.", "merge", call)
  }
  for (i in seq_along(results)) {
    result <- check_result(results[[i]], arg = paste0("..", i), call = call)
    if (is.null(result$data$space)) {
      abort_embedqc(
        "Can't merge result {i}: it comes from a co-ranking matrix, which does
         not say what data it describes.",
        "merge", call
      )
    }
    abort_merge(setup_difference(results[[1]], result), i, call)
  }

  same_points <- vapply(
    results, function(q) identical(q$points, results[[1]]$points), logical(1)
  )
  if (all(same_points)) {
    join_embeddings(results, call)
  } else {
    join_points(results, call)
  }
}

#' @param difference `NULL`, which is no error, or a string.
#' @param position Integer: the result that differs from the first.
#' @param call Environment.
#' @noRd
abort_merge <- function(difference, position, call) {
  if (!is.null(difference)) {
    abort_embedqc(
      c(
        "Can't merge results 1 and {position}: they differ in {difference}.",
        i = if (difference == "`seed`") {
          "Give every run the same {.arg seed}. Different samples can't be
           pooled; draw one larger sample instead."
        } else {
          "Results can differ in their points or in their embeddings, and in
           nothing else."
        }
      ),
      "merge", call
    )
  }
}

#' @param results List of results for the same points.
#' @param call Environment.
#' @noRd
join_embeddings <- function(results, call) {
  merged <- results[[1]]
  embeddings <- do.call(c, lapply(unname(results), `[[`, "embeddings"))
  repeated <- unique(names(embeddings)[duplicated(names(embeddings))])
  if (length(repeated) > 0) {
    abort_embedqc(
      c(
        "Can't merge results that overlap: the same points are scored more than
         once for an embedding named {list_names(repeated)}.",
        i = "Score disjoint {.arg points}, or name each embedding differently."
      ),
      "merge", call
    )
  }
  merged$embeddings <- embeddings
  merged
}

#' @param results List of results for different points.
#' @param call Environment.
#' @noRd
join_points <- function(results, call) {
  for (i in seq_along(results)) {
    abort_merge(embedding_difference(results[[1]], results[[i]]), i, call)
  }
  points <- unlist(lapply(results, `[[`, "points"), use.names = FALSE)
  shared <- unique(points[duplicated(points)])
  if (length(shared) > 0) {
    abort_embedqc(
      "Can't merge results that overlap: {count_of(length(shared), 'point')}
       would count twice, the first being row {min(shared)}.",
      "merge", call
    )
  }
  in_order <- lapply(results, function(q) {
    q$embeddings <- q$embeddings[names(results[[1]]$embeddings)]
    q
  })
  merged <- Reduce(add_tallies, in_order)
  merged$design <- design_of(points, merged$n)
  if (inherits(merged, "embedqc_distance_quality")) {
    inform_embedqc(
      "{.field spearman} is NA: it can't be added up across points.", "spearman"
    )
    merged$embeddings <- lapply(
      merged$embeddings, replace, "spearman", NA_real_
    )
  }
  merged
}

#' What differs between two results, apart from their points and embeddings
#' @param a,b Results, with or without scores.
#' @return `NULL` or a string.
#' @noRd
setup_difference <- function(a, b) {
  aspects <- function(q) {
    settings <- q$settings[setdiff(names(q$settings), "grid")]
    c(
      list(
        `the function that made them` = class(q)[[1]],
        `the number of points` = q$n,
        `the metric` = q$data$space[c("metric", "geodesic_k")],
        `the data` = q$data$space,
        `the data's row names` = q$names,
        "`ties`" = q$ties,
        "`sample`" = if (q$design == "sample") length(q$points),
        "`seed`" = q$seed
      ),
      stats::setNames(settings, sprintf("`%s`", names(settings)))
    )
  }
  first_difference(aspects(a), aspects(b))
}

#' @inheritParams setup_difference
#' @noRd
embedding_difference <- function(a, b) {
  if (!setequal(names(a$embeddings), names(b$embeddings))) {
    return("the names of the embeddings")
  }
  spaces <- function(q) {
    spaces <- lapply(q$embeddings, `[[`, "space")
    stats::setNames(spaces, paste("embedding", quote_text(names(spaces))))
  }
  first_difference(spaces(a), spaces(b))
}

#' @param a,b Named lists.
#' @noRd
first_difference <- function(a, b) {
  Find(function(name) !identical(a[[name]], b[[name]]), names(a))
}
