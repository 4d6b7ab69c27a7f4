# Results are plain lists that users save, so their layout is a file format;
# docs/formats.md describes it. A change needs a new version and a migration in
# `check_result()`.
result_format <- 1L

result_makers <- c(
  embedqc_quality = "embedding_quality",
  embedqc_dissimilarity = "geodesic_dissimilarity",
  embedqc_distance_quality = "distance_quality"
)

#' A result that says what is compared, and as yet holds no scores
#' @param comparison List from `prepare_comparison()`.
#' @param class String: a name of `result_makers`.
#' @param settings Named list of the arguments that shape the scores.
#' @noRd
new_result <- function(comparison, class, settings = list()) {
  embeddings <- lapply(comparison$embeddings, function(space) {
    list(space = describe_space(space), coordinates = map_coordinates(space))
  })
  data <- comparison$data
  result <- result_of(
    class, comparison$n, settings, embeddings,
    data = list(space = describe_space(data)),
    names = data$names, scoring = comparison
  )
  # Groups that are given later may be named after any of these columns.
  result$keys <- if (!identical(data$keys, list(data$names))) data$keys
  result
}

#' @param class String: a name of `result_makers`.
#' @param n Integer.
#' @param settings,embeddings,data Lists.
#' @param names `NULL` or a character vector.
#' @param scoring List with `points`, `design`, `ties` and `seed`.
#' @noRd
result_of <- function(class, n, settings, embeddings, data = list(),
                      names = NULL,
                      scoring = list(points = seq_len(n), design = "all")) {
  structure(
    list(
      format_version = result_format, n = n, names = names,
      points = scoring$points, design = scoring$design, ties = scoring$ties,
      seed = scoring$seed, settings = settings, data = data,
      embeddings = embeddings
    ),
    class = c(class, "embedqc_result")
  )
}

#' Put scores into a result
#' @param result List from `new_result()`.
#' @param scores List with, per embedding, a list of `sums` and `by_point`.
#' @noRd
with_scores <- function(result, scores) {
  result$embeddings <- Map(c, result$embeddings, scores)
  result
}

#' @param space A space.
#' @noRd
describe_space <- function(space) {
  list(
    dims = space$dims, metric = space$metric, geodesic_k = space$geodesic_k,
    fingerprint = c(
      cpp_fingerprint(space$values),
      if (!is.null(space$rows)) cpp_fingerprint(space$rows)
    )
  )
}

#' Up to two columns to draw, or `NULL` for distances
#' @param space A space.
#' @noRd
map_coordinates <- function(space) {
  if (is.na(space$dims)) {
    return(NULL)
  }
  map <- space$values
  if (space$dims > 2) {
    map <- map[, 1:2]
  }
  # A plain matrix is shared with the user's, not copied.
  plain <- is.double(map) && identical(names(attributes(map)), "dim")
  if (plain) map else matrix(as.double(as.matrix(map)), nrow = space$n)
}

#' Check that an argument is a result that this version can read
#' @param q Any object.
#' @param classes Character vector: the names of `result_makers` that will do.
#' @param arg String.
#' @param call Environment.
#' @noRd
check_result <- function(q, classes = names(result_makers),
                         arg = caller_arg(q), call = caller_env()) {
  check_given(q, arg, call)
  if (!inherits(q, classes)) {
    makers <- paste0("`", result_makers[classes], "()`", collapse = " or ")
    abort_argument(q, paste("a result of", makers), arg, call)
  }
  check_format(q$format_version, result_format, "This result", call)
  q
}

#' @param version Any object: the format version found.
#' @param known Integer: the newest version that can be read.
#' @param what String that begins a sentence.
#' @param call Environment.
#' @noRd
check_format <- function(version, known, what, call) {
  if (!isTRUE(version <= known)) {
    abort_embedqc(
      c(
        "{what} has format version {version %||% NA}, but this embedqc reads
         versions up to {known}.",
        i = "Update embedqc to open it."
      ),
      "format", call
    )
  }
}

#' Bind one data frame per embedding, behind an `embedding` factor
#' @param q A result.
#' @param columns Function of one of `q$embeddings` that returns a named list of
#'   columns. Single values are recycled.
#' @noRd
by_embedding <- function(q, columns) {
  parts <- lapply(unname(q$embeddings), function(embedding) {
    part <- columns(embedding)
    rows <- if (all(lengths(part) > 0)) max(lengths(part)) else 0
    lapply(part, function(x) if (length(x) == rows) x else rep_len(x, rows))
  })
  rows <- vapply(parts, function(part) length(part[[1]]), integer(1))
  embedding <- structure(
    rep(seq_along(parts), rows),
    levels = names(q$embeddings), class = "factor"
  )
  bound <- do.call(Map, c(list(f = function(...) unname(c(...))), parts))
  list2DF(c(list(embedding = embedding), bound))
}

#' The row names of the scored points, or `NA`
#' @param q A result.
#' @noRd
point_names <- function(q) {
  q$names[q$points] %||% rep(NA_character_, length(q$points))
}

#' Ranks from 1 for the highest; what is equal in every key shares the lowest
#' @param ... Numeric vectors: the keys, most important first.
#' @noRd
rank_highest <- function(...) {
  keys <- lapply(list(...), function(key) rank(-key, ties.method = "min"))
  combined <- Reduce(function(major, minor) major * length(major) + minor, keys)
  rank(combined, ties.method = "min")
}

#' @export
as.data.frame.embedqc_result <- function(x, ..., rank_by = NULL) {
  quality_table(x, rank_by)
}

#' @export
summary.embedqc_result <- function(object, rank_by = NULL, ...) {
  check_no_dots(...)
  quality_table(object, rank_by)
}
