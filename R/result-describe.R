# What a result compared, in words that every view shares.

#' What the embeddings were compared with, or `NULL` if that is not known
#' @param x A result.
#' @noRd
describe_data <- function(x) {
  space <- x$data$space
  if (is.null(space)) {
    return(NULL)
  }
  metric <- describe_metric(space)
  maps <- Filter(\(map) !is.na(map$dims), lapply(x$embeddings, `[[`, "space"))
  in_maps <- unique(vapply(maps, describe_metric, ""))
  # A map's distances go without saying only where all are Euclidean.
  if (length(in_maps) > 0 && !all(c(in_maps, metric) == "Euclidean")) {
    metric <- paste0(
      metric, "; ", paste(in_maps, collapse = " or "), " in the embedding",
      if (length(x$embeddings) > 1) "s"
    )
  }
  columns <- if (!is.na(space$dims)) count_of(space$dims, "column")
  paste(c(x$data$reference, columns, metric), collapse = ", ")
}

#' @param space A space, or a list from `describe_space()`.
#' @noRd
describe_metric <- function(space) {
  if (!is.null(space$geodesic_k)) {
    return(paste("geodesic, k =", space$geodesic_k))
  }
  after_a_name <- space$metric %in% c("euclidean", "manhattan")
  if (after_a_name) capitalize(space$metric) else space$metric
}

#' Sentences on where the neighbors came from, if that is not the default
#' @param x A result.
#' @noRd
search_notes <- function(x) {
  c(
    if (!is.null(x$within)) {
      paste0(
        "Neighbors were taken within each of ", format_count(nlevels(x$within)),
        " batches."
      )
    },
    if (!is.null(x$projected)) {
      "Neighbors were taken among the points that were not projected."
    },
    if (!is.null(x$fingerprints$graph)) {
      "The data's neighbors were taken from `graph`, as given."
    }
  )
}

#' The end of a sentence that says what each map was compared with
#' @param q A result.
#' @param word String: a preposition.
#' @noRd
describe_references <- function(q, word) {
  parts <- by_reference(q)
  data <- paste0("(", lapply(parts, describe_data), ")")
  if (length(parts) == 1) {
    return(paste("", word, "the data", data))
  }
  maps <- lapply(parts, function(part) list_names(names(part$embeddings)))
  each <- paste(maps, data, collapse = "; ")
  paste(", each", word, "its own reference:", each)
}

not_ranked <- function() {
  paste(
    "Maps with different references are not ranked against each other. To rank",
    "them, set",
    advice("`reference` and `metric`.", "--reference and --metric.")
  )
}

#' Write "100 of 1,000 points"
#' @param some,all Whole numbers.
#' @noRd
share_of_points <- function(some, all) {
  paste(format_count(some), "of", count_of(all, "point"))
}
