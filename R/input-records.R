# Choosing the reference from the records of a cell store. A record is a hint,
# never proof.

#' Choose the reference when the user names none
#' @param maps Character vector: the names of all embeddings.
#' @param stored Named character vector: the reductions among them.
#' @inheritParams unpack_store
#' @return A list of `name`, `dims`, `metric` and `notes` (sentences).
#' @noRd
infer_reference <- function(store, maps, stored, own, call) {
  own <- Filter(Negate(is.null), own)
  recorded <- stored[stored %in% names(store$records)]
  records <- if (length(recorded) > 0) store$records[unique(recorded)]
  records <- lapply(records %||% store$default_record, replace, names(own), own)
  if (length(records) > 0) {
    chosen <- agreed_record(records, own, store, call)
  } else {
    known <- tolower(names(store$reductions))
    pca <- find_stored("pca", known) %||% "x_pca"
    pca <- names(store$reductions)[known == pca]
    if (length(pca) != 1) {
      abort_no_reference("no single reduction is called PCA", NULL, store, call)
    }
    chosen <- c(list(name = pca), own)
  }
  unrecorded <- setdiff(maps, names(recorded))
  nameable <- length(stored) < length(maps) & length(store$records) > 0
  if (length(unrecorded) > 0) {
    chosen$notes <- c(chosen$notes, paste0(
      "There is no record of what ", list_known(unrecorded), " was made from. ",
      if (nameable) "Only a map given by its name has one. ",
      "If it was something else, set `reference` and `reference_dims`."
    ))
  }
  doubts <- unlist(lapply(records, `[[`, "doubt"))
  # Where each map has its own record, a missing one may have been overwritten.
  if (length(store$records) > 0 && is.null(store$default_record)) {
    lost <- setdiff(stored, c(recorded, chosen$name))
    doubts[lost] <- paste0("It is not, or no longer, in ", store$recorder, ".")
  }
  if (length(doubts) > 0) {
    warn_embedqc(
      c(
        "{list_names(chosen$name)} may not be what each map was made from.",
        plain_bullets(paste0(quote_text(names(doubts)), ": ", doubts), "x"),
        i = "Set {.arg reference}, {.arg reference_dims} and {.arg metric} to
             what you used. If the input has changed, make the map again."
      ),
      "stale_record", call
    )
  }
  chosen
}

#' The one reference that all records name
#' @param records Named list of a cell store's records.
#' @inheritParams infer_reference
#' @noRd
agreed_record <- function(records, own, store, call) {
  record <- records[[1]]
  metrics <- unique(lapply(records, `[[`, "metric"))
  # By default RunUMAP() uses the cosine, and RunTSNE() Euclidean distance.
  differ <- length(metrics) > 1
  mixed <- differ & "euclidean" %in% metrics
  inputs <- unique(lapply(records, function(x) c(x$name, sort(paste(x$dims)))))
  width <- store$reductions[toString(record$name)]
  problem <- if (length(inputs) > 1 || differ != mixed) {
    "the maps were made in different ways"
  } else if (!any(record$name %in% c(names(store$reductions), store$assays))) {
    "the record names no reduction that the object has"
  } else if (is.null(own$dims) && isTRUE(any(record$dims > width))) {
    "the reduction no longer has all the recorded columns"
  } else if (is.null(own$metric) && !all(metrics %in% coordinate_metrics)) {
    paste0("a recorded metric is not available (", toString(metrics), ")")
  }
  if (!is.null(problem)) {
    abort_no_reference(problem, records, store, call)
  }
  set <- c(dims = "`reference_dims`", metric = "`metric`")[names(own)]
  record$notes <- c(
    sprintf("You set %s, which overrules the record.", set),
    paste0(
      "The reference of ", list_known(names(records)), " follows ",
      store$recorder, ". Later changes are not always recorded."
    ),
    if (mixed) {
      paste0("The maps have different metrics (", toString(metrics), ").")
    }
  )
  if (mixed) replace(record, "metric", "euclidean") else record
}

#' Ask for a reference, and show the call that follows each record
#' @param problem String: why there is no reference.
#' @inheritParams agreed_record
#' @noRd
abort_no_reference <- function(problem, records, store, call) {
  details <- vapply(names(records), function(map) {
    record <- records[[map]]
    if (is.null(record$name)) {
      return(paste(quote_text(map), "is from features, a graph or distances."))
    }
    paste(quote_text(map), "was recorded as", suggest_call(
      call, if (map %in% names(store$reductions)) map,
      reference = record$name, reference_dims = record$dims,
      metric = if (record["metric"] %in% coordinate_metrics) record$metric
    ), toString(record$doubt))
  }, "")
  abort_embedqc(
    c(
      "Can't tell what to compare the maps with: {problem}.",
      plain_bullets(details, "x"),
      i = "Set {.arg reference}, with {.arg reference_dims} and {.arg metric} as
           needed. Reductions: {list_known(names(store$reductions))}.
           Assays: {list_known(store$assays)}."
    ),
    "reference", call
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
