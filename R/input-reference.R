# The reference: the part of a single-cell object that its maps are scored
# against.

#' Choose the reference when the user names none
#' @param store A cell store.
#' @param maps Named list of names of reductions and of other embeddings.
#' @param dims,metric The user's `reference_dims` and `metric`, which overrule
#'   the records.
#' @param call Environment.
#' @return A list of `name`, `dims`, `metric` and `source`, a sentence.
#' @noRd
infer_reference <- function(store, maps, dims, metric, call) {
  records <- lapply(maps, function(map) {
    if (rlang::is_string(map)) store$records[[map]]
  })
  records <- Filter(Negate(is.null), records)
  if (length(records) == 0) {
    records <- store$default_record
  }
  if (length(records) == 0) {
    return(list(
      name = find_pca(store, call), dims = dims, metric = metric,
      source = paste(c(
        "There is no record of what the maps were made from. If it was",
        "something else, set `reference` and `reference_dims`.",
        if (length(store$records) > 0) {
          paste0(
            "To use ", store$recorder, " of ", list_known(names(store$records)),
            ", give a map by its name."
          )
        }
      ), collapse = " ")
    ))
  }
  records <- lapply(records, function(record) {
    record$dims <- dims %||% record$dims
    record$metric <- metric %||% record$metric
    record
  })
  check_records(records, dims, metric, store, call)
  warn_doubtful_records(records, call)
  own <- c(
    if (!is.null(dims)) "`reference_dims`", if (!is.null(metric)) "`metric`"
  )
  unrecorded <- setdiff(names(maps), names(records))
  source <- paste0(
    if (is.null(own)) {
      "This follows "
    } else {
      paste0("You set ", paste(own, collapse = " and "), "; the rest is from ")
    },
    store$recorder, " of ", list_known(names(records)),
    if (length(unrecorded) > 0) {
      paste("; there is none of", list_known(unrecorded))
    },
    "."
  )
  c(records[[1]], source = source)
}

#' @param records Named list of a cell store's records.
#' @param call Environment.
#' @noRd
warn_doubtful_records <- function(records, call) {
  doubts <- unlist(lapply(records, `[[`, "doubt"))
  if (length(doubts) > 0) {
    warn_embedqc(
      c(
        "The reference may not be what {list_known(names(doubts))} came from.",
        plain_bullets(unique(doubts), "x"),
        i = "Make the map again, or set {.arg reference} and
             {.arg reference_dims} yourself."
      ),
      "stale_record", call
    )
  }
}

#' @param store A cell store.
#' @param call Environment.
#' @return The name of the reduction.
#' @noRd
find_pca <- function(store, call) {
  known <- names(store$reductions)
  pca <- known[tolower(known) == "pca"]
  if (length(pca) == 0) {
    pca <- known[tolower(known) == "x_pca"]
  }
  if (length(pca) != 1) {
    abort_no_reference(
      "there is no single reduction called PCA", character(), store, call
    )
  }
  pca
}

#' Refuse records that do not settle the reference
#' @param records Named list of a cell store's records.
#' @param dims,metric The user's own, which are checked elsewhere.
#' @param store A cell store.
#' @param call Environment.
#' @noRd
check_records <- function(records, dims, metric, store, call) {
  made_from <- vapply(records, describe_record, "")
  record <- records[[1]]
  problem <- if (length(unique(made_from)) > 1) {
    "the maps were made in different ways"
  } else if (is.null(record$name)) {
    "the record names no reduction"
  } else if (!record$name %in% c(names(store$reductions), store$assays)) {
    "the recorded reduction is gone"
  } else if (is.null(dims) &&
    isTRUE(max(0, record$dims) > store$reductions[record$name])) {
    "the reduction no longer has all the recorded columns"
  } else if (is.null(metric) && !all(record$metric %in% coordinate_metrics)) {
    "the recorded metric is not available"
  }
  if (!is.null(problem)) {
    details <- paste0(quote_text(names(records)), " is from ", made_from, ".")
    abort_no_reference(problem, details, store, call)
  }
}

#' @param record List: one of a cell store's records.
#' @noRd
describe_record <- function(record) {
  if (is.null(record$name)) {
    return("features, a graph or distances")
  }
  paste0(
    describe_columns(record$dims), " of ", quote_text(record$name),
    if (is.character(record$metric)) paste0(" (", record$metric, ")")
  )
}

#' @param problem String: why there is no reference.
#' @param details Character vector of plain sentences.
#' @param store A cell store.
#' @param call Environment.
#' @noRd
abort_no_reference <- function(problem, details, store, call) {
  abort_embedqc(
    c(
      "Can't tell what to compare the maps with: {problem}.",
      plain_bullets(details, "x"),
      i = "Set {.arg reference} to a reduction or an assay, with
           {.arg reference_dims} and {.arg metric} as needed.",
      i = "Reductions: {list_known(names(store$reductions))}.
           Assays: {list_known(store$assays)}."
    ),
    "reference", call
  )
}

#' @param store A cell store.
#' @param name,dims Any objects: `reference` and `reference_dims`.
#' @param call Environment.
#' @return A list of `values`, with cells in rows, `name`, `label` for messages
#'   and `short` for printing.
#' @noRd
read_reference <- function(store, name, dims, call) {
  if (!rlang::is_string(name)) {
    abort_argument(name, "a single name", "reference", call)
  }
  known <- list(Reductions = names(store$reductions), Assays = store$assays)
  name <- find_stored(name, unlist(known)) %||%
    abort_unknown_name(name, known, "reference", call)
  source <- if (name %in% known$Reductions) {
    values <- store$reduction(name)
    list(
      width = ncol(values), features = colnames(values),
      label = paste("reduction", quote_text(name)),
      read = function(j) if (is.null(j)) values else values[, j, drop = FALSE]
    )
  } else {
    store$assay(name)
  }
  columns <- paste("all", count_of(source$width, "column"))
  if (!is.null(dims)) {
    dims <- check_reference_dims(dims, source, call)
    columns <- describe_columns(dims)
  }
  list(
    values = source$read(dims), name = name,
    label = paste0(source$label, " (", columns, ")"),
    short = paste(c(name, if (is_range(dims)) deparse(dims)), collapse = " ")
  )
}

#' @param dims `NULL`, or a vector of column numbers or names.
#' @noRd
is_range <- function(dims) {
  is.numeric(dims) && isTRUE(all(diff(dims) == 1))
}

#' @param dims Any object: the user's `reference_dims`.
#' @param source List, as a cell store's `assay()` returns it.
#' @param call Environment.
#' @return Column numbers.
#' @noRd
check_reference_dims <- function(dims, source, call) {
  if (is.character(dims)) {
    unknown <- setdiff(dims, source$features)
    if (length(unknown) > 0) {
      abort_embedqc(
        c(
          "{.arg reference_dims} names columns that {source$label} lacks:
           {list_names(unknown)}.",
          i = "Columns: {list_known(source$features)}."
        ),
        "unknown_name", call
      )
    }
    dims <- match(dims, source$features)
  }
  dims <- check_whole(
    dims,
    max = source$width, several = TRUE, arg = "reference_dims", call = call
  )
  if (length(dims) == 0 || anyDuplicated(dims)) {
    abort_embedqc(
      "{.arg reference_dims} must list at least one column, and none twice.",
      "argument", call
    )
  }
  if (length(dims) == 1 && dims > 1) {
    warn_embedqc(
      c(
        "{.code reference_dims = {dims}} selects that one column alone.",
        i = "For the first {dims}, write {.code 1:{dims}}."
      ),
      "reference_dims", call
    )
  }
  dims
}

#' Write "columns 1:5" or "columns 2, 4, 7"
#' @param dims Vector of column numbers or names.
#' @noRd
describe_columns <- function(dims) {
  if (is.null(dims)) {
    "all columns"
  } else if (length(dims) == 1) {
    paste("column", dims)
  } else if (is_range(dims)) {
    paste0("columns ", dims[1], ":", dims[length(dims)])
  } else if (length(dims) <= 50) {
    paste("columns", paste(dims, collapse = ", "))
  } else {
    count_of(length(dims), "chosen column")
  }
}
