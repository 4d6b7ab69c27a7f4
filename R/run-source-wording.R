# Telling users which source was chosen, or asking them for one.

#' @param options List of sources, the chosen one first.
#' @param fits `NULL`, or a numeric vector in the same order.
#' @inheritParams find_source
#' @noRd
tell_source <- function(map, options, fits, own) {
  source <- options[[1]]
  evidence <- if (length(fits) > 1 && !is.na(fits[[2]])) {
    paste0(
      "the best fit: the map keeps ", format_fit(fits[[1]]), " of its ",
      "neighbors, and ", format_fit(fits[[2]]), " of those in ",
      describe_source(options[[2]])
    )
  }
  set <- c(dims = "columns", metric = "metric")[names(own)]
  set <- paste(set, collapse = " and ")
  reason <- if (is.null(source$why)) {
    paste(
      "Its source is not recorded, and this is",
      evidence %||% "the only candidate"
    )
  } else {
    paste0(
      source$why,
      if (length(own) > 0) paste(", but for the", set),
      if (!is.null(evidence)) paste(", and is", evidence)
    )
  }
  inform_embedqc(
    "reference",
    "Compared {map$label} with {describe_source(source)}. {reason}."
  )
}

describe_source <- function(source) {
  dims <- if (!is.null(source$dims)) paste("columns", format_span(source$dims))
  metric <- source$metric %||% "euclidean"
  metric <- if (is.character(metric)) describe_metric(list(metric = metric))
  details <- c(
    dims %||% "all columns", paste(metric %||% "geodesic", "distance"),
    sprintf("within each %s", quote_text(source$within))
  )
  paste0(quote_text(source$name), " (", toString(details), ")")
}

#' @param fit Number: a share.
#' @noRd
format_fit <- function(fit) {
  paste0(format_number(100 * fit), "%")
}

#' Ask for a reference, and give a call for each likely one
#' @param message String in cli's markup.
#' @param sources List of sources.
#' @inheritParams find_source
#' @noRd
abort_source <- function(message, map, sources, store, asked) {
  calls <- unique(vapply(sources, suggest_source, "", map$stored, asked))
  remedy <- if (length(calls) > 0) {
    c(i = "Choose one:", plain_bullets(calls, " "))
  } else {
    c(
      i = "Set {.arg reference}, and any {.arg reference_dims} and
           {.arg metric}.",
      list_bullets(stored_names(store))
    )
  }
  abort_embedqc(
    "reference", message, remedy, calls = calls, .envir = caller_env()
  )
}

#' Write the user's call again with a source, to paste
#' @param map `NULL`, `NA` or the name of a reduction.
#' @inheritParams open_inputs
#' @noRd
suggest_source <- function(source, map, asked) {
  map <- unname(map[!is.na(map)])
  settings <- Filter(length, list(
    reference = source$name, reference_dims = source$dims,
    metric = Find(is.character, source$metric), within = source$within
  ))
  if (advice(FALSE, TRUE)) {
    settings$reference_dims <- if (length(source$dims)) index_text(source$dims)
    flags <- paste0("--", sub("reference_", "", names(settings)))
    words <- c(shQuote(map), paste(flags, shQuote(settings)))
    verb <- if (identical(asked$arg, "embedding")) "repair" else "check"
    words <- c("embedqc", verb, "DATA", words, "--out DIR")
    return(paste(words, collapse = " "))
  }
  typed <- rlang::error_call(user_frame()) %||% quote(check_embedding(data))
  if (length(map) > 0) {
    typed <- rlang::call_match(typed, function(data, embeddings, ...) NULL)
    typed$embeddings <- NULL
    typed[[asked$arg]] <- map
  }
  # A whole object from do.call(), or a block of code, does not fit on a line.
  long <- lengths(lapply(typed, deparse, 500, nlines = 2)) > 1
  typed[long] <- list(quote(AS_BEFORE))
  deparse1(rlang::call_modify(typed, !!!settings), control = NULL)
}
