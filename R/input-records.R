# Choosing the reference from the records of a cell store. A record is a hint,
# never proof.

#' Choose the reference when the user names none
#' @param store A cell store.
#' @param maps Named list of names of reductions and of other embeddings.
#' @param dims,metric The user's `reference_dims` and `metric`, which overrule
#'   the records.
#' @param call Environment.
#' @return A list of `name`, `dims` and `metric`, of `notes` and `doubts` (both
#'   sentences).
#' @noRd
infer_reference <- function(store, maps, dims, metric, call) {
  stored <- unlist(Filter(rlang::is_string, maps))
  records <- store$records[intersect(stored, names(store$records))]
  unrecorded <- setdiff(names(maps), names(stored)[stored %in% names(records)])
  if (length(records) == 0) {
    records <- store$default_record
  }
  own <- Filter(Negate(is.null), list(dims = dims, metric = metric))
  records <- lapply(records, replace, names(own), own)
  chosen <- if (length(records) == 0) {
    list(name = find_pca(store, call), dims = dims, metric = metric)
  } else {
    agreed_record(records, dims, metric, store, call)
  }
  doubts <- unlist(lapply(records, `[[`, "doubt"))
  # Where each map has its own record, a missing one may have been overwritten.
  if (length(store$records) > 0 && is.null(store$default_record)) {
    lost <- setdiff(stored, c(names(records), chosen$name))
    doubts[lost] <- paste0("It is not, or no longer, in ", store$recorder, ".")
  }
  chosen$doubts <- sprintf("%s: %s", quote_text(names(doubts)), doubts)
  chosen$notes <- c(
    if (length(records) > 0) record_note(names(records), names(own), store),
    chosen$notes,
    if (length(unrecorded) > 0 || length(records) == 0) {
      no_record_note(unrecorded, if (length(records) == 0) store$records)
    }
  )
  chosen
}

#' @param recorded Character vector: the names of the records that were used.
#' @param own Character vector: those of their fields that the user overruled.
#' @param store A cell store.
#' @noRd
record_note <- function(recorded, own, store) {
  set <- c(dims = "`reference_dims`", metric = "`metric`")[own]
  subject <- if (length(set) > 0) {
    paste0("You set ", paste(set, collapse = " and "), "; the rest")
  }
  paste0(
    subject %||% "This", " is what ", store$recorder, " gives for ",
    list_known(recorded), ". Later changes are not always recorded."
  )
}

#' @param maps Character vector: the maps that have no record.
#' @param unused `NULL`, or a named list of the records of other maps.
#' @noRd
no_record_note <- function(maps, unused) {
  paste0(
    "There is no record of what ",
    if (length(maps) > 0) list_known(maps) else "a map", " was made from. ",
    "If it was something else, set `reference` and `reference_dims`.",
    if (length(unused) > 0) {
      paste0(
        " To use the record of ", list_known(names(unused)),
        ", give a map by its name."
      )
    }
  )
}

#' @inheritParams infer_reference
#' @return The name of the reduction.
#' @noRd
find_pca <- function(store, call) {
  known <- names(store$reductions)
  pca <- find_stored("pca", tolower(known)) %||% "x_pca"
  pca <- known[tolower(known) == pca]
  if (length(pca) != 1) {
    abort_no_reference("there is no single reduction called PCA", store, call)
  }
  pca
}

#' The one reference that all records name
#' @param records Named list of a cell store's records.
#' @inheritParams infer_reference
#' @noRd
agreed_record <- function(records, dims, metric, store, call) {
  record <- records[[1]]
  metrics <- unique(lapply(records, `[[`, "metric"))
  # By default RunUMAP() uses the cosine, and RunTSNE() Euclidean distance.
  mixed <- length(metrics) > 1 && "euclidean" %in% metrics
  inputs <- unique(lapply(records, function(x) c(x$name, sort(paste(x$dims)))))
  width <- store$reductions[toString(record$name)]
  problems <- c(
    "the maps were made in different ways" =
      length(inputs) > 1 || (length(metrics) > 1 && !mixed),
    "the record names no reduction" = is.null(record$name),
    "the recorded reduction is gone" =
      !any(record$name %in% c(names(store$reductions), store$assays)),
    "the reduction no longer has all the recorded columns" =
      is.null(dims) && isTRUE(any(record$dims > width)),
    "the recorded metric is not available" =
      is.null(metric) && !all(unlist(metrics) %in% coordinate_metrics)
  )
  if (any(problems)) {
    details <- lapply(names(records), function(map) {
      describe_record(records[[map]], map, store, call)
    })
    abort_no_reference(names(which(problems))[1], store, call, unlist(details))
  }
  list(
    name = record$name, dims = record$dims,
    metric = if (mixed) "euclidean" else record$metric,
    notes = if (mixed) {
      paste0(
        "The maps were made with different metrics (", toString(metrics),
        "). Set `metric` to use one other than the Euclidean."
      )
    }
  )
}

#' Bullets on what a map was made from, with the call that scores it by that
#' @param record List: one of a cell store's records.
#' @param map String: its name.
#' @param store A cell store.
#' @param call Environment.
#' @noRd
describe_record <- function(record, map, store, call) {
  if (is.null(record$name)) {
    from <- "is from features, a graph or distances."
    return(plain_bullets(paste(quote_text(map), from), "x"))
  }
  metric <- if (is.character(record$metric)) record$metric
  from <- paste0(
    quote_text(map), " is from ", describe_columns(record$dims), " of ",
    quote_text(record$name), sprintf(" (%s)", metric), "."
  )
  c(
    plain_bullets(paste(c(from, record$doubt), collapse = " "), "x"),
    plain_bullets(bullet = " ", suggest_call(
      call, if (map %in% names(store$reductions)) map,
      reference = record$name, reference_dims = record$dims,
      metric = if (isTRUE(metric %in% coordinate_metrics)) metric
    ))
  )
}

#' Write a call of the user's function on the user's data, to paste
#' @param call Environment.
#' @param ... The other arguments. Those that are `NULL` are left out.
#' @noRd
suggest_call <- function(call, ...) {
  typed <- as.list(rlang::error_call(call))
  data <- c(typed[names(typed) %in% "data"], typed[-1], list(NULL))[[1]]
  # do.call() leaves whole objects where their names would be.
  code <- function(x, otherwise) if (is.language(x)) x else as.name(otherwise)
  deparse1(as.call(c(
    code(typed[1][[1]], "embedding_quality"), code(data, "data"),
    Filter(Negate(is.null), list(...))
  )), control = NULL)
}

#' @param problem String: why there is no reference.
#' @param details Character vector of bullets.
#' @inheritParams infer_reference
#' @noRd
abort_no_reference <- function(problem, store, call, details = NULL) {
  abort_embedqc(
    c(
      "Can't tell what to compare the maps with: {problem}.",
      details,
      i = "Set {.arg reference} to a reduction or an assay, with
           {.arg reference_dims} and {.arg metric} as needed.",
      i = "Reductions: {list_known(names(store$reductions))}.
           Assays: {list_known(store$assays)}."
    ),
    "reference", call
  )
}
