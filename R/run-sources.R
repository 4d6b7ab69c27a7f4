# Choosing what each map of a single-cell object is compared with. A *source* is
# a list of `name` (a reduction or an assay), `dims` (NULL for all), `metric`
# and `within` (NULL or a metadata column). Records are often missing or stale,
# so the map itself is evidence too: it keeps most neighbors of its true source.

# A mild batch effect costs less than this factor in fit, and a strong one more.
clearly_better <- 1.25

#' @param given List of the `data`, their `store` or `NULL`, and the `maps`.
#' @param stored Named character vector: the reductions among the maps.
#' @inheritParams open_inputs
#' @return A source for each map.
#' @noRd
choose_sources <- function(given, stored, asked) {
  store <- given$store
  fit <- source_fitter(store, asked)
  has_coordinates <- function() {
    read <- \() read_space(given$data, NULL, "`data`")
    !is.null(store) || !is.na(suppressMessages(read())$dims)
  }
  Map(function(values, name, label) {
    source <- asked$source
    map <- list(values = values, label = label, stored = c(stored, NA)[name])
    sought <- !is.null(store) && is.null(source$name)
    if (sought && inherits(values, "embedqc_repair")) {
      map$records <- own_records(values)
    }
    if (is.null(source$metric %||% map$records)) {
      own <- recorded_metric(values, label, has_coordinates())
      source$metric <- if (!identical(own, "euclidean")) own
      told <- "Compared {label} with {own} distances, from which it was made."
      inform_if(!is.null(source$metric), "metric", told)
    }
    if (sought) {
      source <- find_source(map, source, store, fit, asked)
    }
    if (is.null(store)) source else plain_source(source)
  }, given$maps, names(given$maps), embedding_labels(names(given$maps)))
}

#' A source in the one form by which equal ones are known
#' @param x List: a record or a source.
#' @noRd
plain_source <- function(x) {
  list(
    name = x$name, dims = x$dims, metric = x$metric %||% "euclidean",
    within = x$within
  )
}

#' Follow a map's record, or else take the candidate that fits it best
#' @param map List of its `values`, its `label`, its `stored` name or `NA`, and
#'   any `records` that it brings.
#' @param own List: the parts of a source that the user set.
#' @param fit Function from `source_fitter()`.
#' @inheritParams source_fitter
#' @noRd
find_source <- function(map, own, store, fit, asked) {
  own <- Filter(Negate(is.null), own)
  records <- usable_records(map, own, store, asked)
  candidates <- setdiff(source_candidates(store), map$stored)
  options <- records %||% lapply(candidates, function(name) {
    # The columns and metric of scanpy's graph are the likeliest for any map.
    graph <- Find(\(x) x$name == name, store$records[["neighbors"]])
    usual <- list(name = name, dims = graph$dims)
    usual$metric <- Find(\(x) x %in% coordinate_metrics, graph$metric)
    replace(usual, names(own), own)
  })
  if (length(options) == 0) {
    message <- "Can't tell what {map$label} was made from: it has no record, and
                no reduction could be its source."
    abort_source(message, map, list(), store, asked)
  }
  fits <- if (length(options) > 1) vapply(options, \(x) mean(fit(map, x)), 0)
  # Any map keeps more neighbors within batches than across them.
  batched <- !vapply(options, \(option) is.null(option$within), NA)
  places <- order(-(fits %||% 0) / clearly_better^batched)
  source <- options[[places[[1]]]]
  if (!is.null(records)) {
    rivals <- setdiff(candidates, lapply(records, `[[`, "name"))
    check_uncontradicted(map, source, rivals, store, fit, asked)
  }
  tell_source(map, options[places], fits[places], own)
  source
}

#' A map's records as far as the user has not overruled them, or `NULL`
#' @inheritParams find_source
#' @noRd
usable_records <- function(map, own, store, asked) {
  records <- map$records %||% store$records[[as.character(map$stored)]]
  if (is.null(records)) {
    return(NULL)
  }
  unique(lapply(records, function(record) {
    record <- replace(record, names(own), own)
    record$within <- if (is.null(asked$within)) record$within
    problem <- record$problem %||% record_problem(record, own, store, asked)
    if (!is.null(problem)) {
      message <- "Can't follow the record of {map$label}: {problem}."
      abort_source(message, map, list(), store, asked)
    }
    record
  }))
}

#' @param record A cell store's record.
#' @inheritParams find_source
#' @return `NULL`, or why the record can't be followed.
#' @noRd
record_problem <- function(record, own, store, asked) {
  width <- c(store$reductions, store$assays)[record$name]
  numbers <- if (is.null(own$dims) && is.numeric(record$dims)) record$dims
  named <- is.null(own$metric) && is.character(record$metric)
  if (is.na(width)) {
    paste("its source", quote_text(record$name), "is no longer in the data")
  } else if (any(numbers > width)) {
    paste(quote_text(record$name), "no longer has all the recorded columns")
  } else if (named && !record$metric %in% coordinate_metrics) {
    paste("its metric", quote_text(record$metric), "is not available")
  } else if (is.null(record$within)) {
    NULL
  } else if (!asked$takes_within) {
    "it was made batch by batch, so use check_embedding() or neighbor_quality().
     A `reference` that you set here is scored across the batches"
  } else if (!record$within %in% store$columns) {
    "it was made batch by batch, so give those batches as `within`"
  }
}

#' Refuse a record if another candidate fits the map clearly better
#' @param source The recorded source.
#' @param rivals Character vector of reductions and assays.
#' @inheritParams find_source
#' @noRd
check_uncontradicted <- function(map, source, rivals, store, fit, asked) {
  # A map of thousands of noisy genes may well fit their PCA better.
  if (isTRUE(store$assays[source$name] > most_panel_features)) {
    return(invisible())
  }
  for (name in rivals) {
    # A map that was left behind was likely made with the same settings.
    dims <- if (isTRUE(all(source$dims <= store$reductions[name]))) source$dims
    rival <- replace(source, c("name", "dims"), list(name, dims))
    kept <- cbind(fit(map, source), fit(map, rival))
    gain <- kept[, 2] - kept[, 1]
    beyond_chance <- mean(gain) > 4 * stats::sd(gain) / sqrt(length(gain))
    fits <- colMeans(kept)
    if (isTRUE(beyond_chance && fits[[2]] > clearly_better * fits[[1]])) {
      message <- "The record of {map$label} may be out of date. It names
        {list_names(source$name)}, of whose neighbors the map keeps
        {format_fit(fits[[1]])}, but it keeps {format_fit(fits[[2]])} of those
        in {list_names(name)}."
      abort_source(message, map, list(rival, source), store, asked)
    }
  }
}

#' The one source for a function that takes no map
#' @inheritParams source_fitter
#' @param maps `NULL`, or a list of names: the maps that may show the source.
#' @noRd
common_source <- function(store, asked, maps = default_maps(store, asked)) {
  own <- Filter(Negate(is.null), asked$source)
  if (!is.null(own$name)) {
    return(own)
  }
  # scanpy's graph is what its next map will be made from. If its record allows
  # two inputs, only a map can tell them apart.
  graphs <- store$records[["neighbors"]]
  graph <- if (length(graphs) == 1) "neighbors"
  asked$takes_within <- TRUE
  fit <- source_fitter(store, asked)
  sources <- lapply(graph %||% names(maps), function(name) {
    values <- if (is.null(graph)) store$reduction(name)
    map <- list(values = values, label = quote_text(name), stored = name)
    suppressMessages(find_source(map, own, store, fit, asked))
  })
  if (length(sources) == 0) {
    names <- source_candidates(store)
    names <- Find(\(name) is_like(name, pca_name), names) %||% names
    sources <- graphs %||% lapply(names, \(name) c(list(name = name), own))
  }
  inputs <- unique(lapply(sources, \(x) list(name = x$name, dims = x$dims)))
  if (length(inputs) != 1) {
    abort_source("Can't tell which data to use.", NULL, sources, store, asked)
  }
  metrics <- unique(lapply(sources, `[[`, "metric"))
  source <- inputs[[1]]
  source$metric <- if (length(metrics) == 1) metrics[[1]]
  inform_embedqc("reference", "Used {describe_source(source)} as the data.")
  source
}
