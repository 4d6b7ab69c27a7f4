# The nulls of reliability_test(): from the user's argument to comparisons that
# can be scored, and from their scores to quantiles.

# Fewer points would leave the 5% quantile to chance.
least_null_sample <- 1000

#' Is this a function, or a list of `data` and `embedding`?
#' @noRd
is_one_null <- function(x) {
  pair <- rlang::is_bare_list(x, 2) &&
    setequal(names(x), c("data", "embedding"))
  is.function(x) || (pair && !is_one_null(x$data))
}

#' @param null Any object: the user's argument.
#' @param names Character vector: the embeddings.
#' @return A list with a function or a pair for each of `names`.
#' @noRd
as_nulls <- function(null, names) {
  if (is_one_null(null) && length(names) == 1) {
    return(stats::setNames(list(null), names))
  }
  listed <- rlang::is_bare_list(null) && all(vapply(null, is_one_null, NA))
  check_that(null, listed || is_one_null(null), paste(
    "a function, `list(data = , embedding = )`, or a list of those with the",
    "embeddings' names"
  ))
  lacking <- setdiff(names, if (listed) names(null))
  abort_if(
    length(lacking) > 0, "null",
    "{.arg null} has no element named {list_names(lacking)}.",
    i = "Each embedding needs a null made by its own method and settings.
         Pass a list with the names {list_names(names)}."
  )
  null[names]
}

#' A comparison for each set of null data, with the embeddings that share it
#' @param nulls List from `as_nulls()`.
#' @param comparison List from `prepare_comparison()`.
#' @param common List from `common_arguments()`.
#' @noRd
null_comparisons <- function(nulls, comparison, common) {
  permuted <- if (any(vapply(nulls, is.function, NA))) permuted_data(comparison)
  spaces <- Map(function(null, name) {
    if (is.function(null)) {
      null <- embed_null(null, permuted, name, comparison)
    }
    null_spaces(null, name, comparison, common)
  }, nulls, names(nulls))

  if (comparison$design == "sample") {
    common$sample <- max(length(comparison$points), least_null_sample)
  }
  common$points <- NULL
  chosen <- choose_points(comparison$data, common, FALSE)
  comparison[c("points", "design")] <- chosen[c("points", "design")]
  data_keys <- vapply(spaces, function(null) space_key(list(null$data)), "")
  lapply(unname(split(spaces, data_keys)), function(shared) {
    comparison$data <- shared[[1]]$data
    comparison$embeddings <- lapply(shared, `[[`, "embedding")
    # A method that does not repeat itself gets a new folder, not a refusal.
    if (!is.null(comparison$checkpoint)) {
      folder <- paste0("null-", space_key(all_spaces(comparison)))
      comparison$checkpoint <- file.path(comparison$checkpoint, folder)
    }
    comparison
  })
}

#' A string that tells some spaces from others
#' @param spaces List of spaces.
#' @noRd
space_key <- function(spaces) {
  described <- unlist(lapply(spaces, describe_space))
  cpp_fingerprint(charToRaw(paste(described, collapse = " ")))
}

#' The data with each column in a random order of its own
#' @param comparison List from `prepare_comparison()`, with a `seed`.
#' @noRd
permuted_data <- function(comparison) {
  x <- comparison$data$values
  n <- comparison$n
  abort_if(
    is.na(comparison$data$dims), "null",
    "Can't make a null from distances: they have no columns to permute.",
    i = "Pass {.code null = list(data = , embedding = )}."
  )
  with_stream(comparison$seed, "null_data", {
    if (is.matrix(x)) {
      for (column in seq_len(ncol(x))) x[, column] <- x[sample.int(n), column]
    } else {
      filled <- diff(x@p)
      rows <- unlist(lapply(filled, function(count) sample.int(n, count))) - 1L
      sorted <- order(rep(seq_along(filled), filled), rows)
      x@i <- rows[sorted]
      x@x <- x@x[sorted]
    }
  })
  x
}

#' @param embed Function: the user's.
#' @param permuted Matrix or dgCMatrix.
#' @inheritParams null_spaces
#' @noRd
embed_null <- function(embed, permuted, name, comparison) {
  embedding <- withCallingHandlers(
    with_stream(comparison$seed, "null_embedding", embed(permuted)),
    error = function(error) {
      abort_embedqc(
        "null", parent = error,
        "The {.arg null} function for {embedding_labels(name)} failed on the
         permuted data."
      )
    }
  )
  list(data = permuted, embedding = embedding)
}

#' Read a null as its comparison's data and embedding were read
#' @param pair List of `data` and `embedding`: any objects.
#' @param name String: the embedding.
#' @inheritParams null_comparisons
#' @noRd
null_spaces <- function(pair, name, comparison, common) {
  label <- paste("the null of", embedding_labels(name))
  # A single-cell object may have chosen the metric.
  metric <- common$metric %||%
    if (comparison$data$metric != "precomputed") comparison$data$metric
  data <- as_space(pair$data, metric, paste("the data of", label))
  own <- comparison$embeddings[[name]]
  map <- as_space(
    plotted_axes(pair$embedding, label),
    if (!is.na(own$dims)) common$embedding_metric, label,
    "embedding_metric"
  )
  problem <- if (data$n != own$n) {
    "The data of {label} have {count_of(data$n, 'point')}, not
     {format_count(own$n)}."
  } else if (map$n != own$n) {
    "There are {count_of(map$n, 'row')} in {label}, not {format_count(own$n)}."
  } else if (isTRUE(map$dims != own$dims)) {
    "The number of columns of {label} is {map$dims}, not {own$dims}."
  }
  abort_if(
    !is.null(problem), "null",
    problem, i = "A null must have the shape of what it is compared with."
  )
  list(data = data, embedding = match_rows(map, data))
}

#' @param scored The result for a null.
#' @param name String: the embedding.
#' @noRd
null_quantiles <- function(scored, name) {
  values <- point_reliability(new_reading(scored, "reliability", name))
  abort_if(
    all(is.na(values)), "null",
    "No point has a reliability in the null of {embedding_labels(name)}: each
     is equally far from all its neighbors, as in a collapsed map."
  )
  ends <- stats::quantile(values, c(0.05, 0.95), na.rm = TRUE, names = FALSE)
  c(lower = ends[[1]], upper = ends[[2]])
}
