# The reference: the part of a single-cell object that its maps are scored
# against.

#' Choose the reference when the user names none
#' @param store A cell store.
#' @param maps Named list, from `choose_maps()`.
#' @param dims,metric The user's `reference_dims` and `metric`, which overrule
#'   the records.
#' @param call Environment.
#' @return A list of `name`, `dims`, `metric` and `source`, a sentence.
#' @noRd
infer_reference <- function(store, maps, dims, metric, call) {
  recorded <- vapply(
    maps, function(map) rlang::is_string(map) && map %in% names(store$origins),
    NA
  )
  if (!any(recorded)) {
    return(list(
      name = find_pca(store, call), dims = dims, metric = metric,
      source = paste(c(
        "There is no record of what the maps were made from. If it was",
        "something else, set `reference` and `reference_dims`.",
        if (length(store$origins) > 0) {
          paste0(
            "To use Seurat's record of ", list_known(names(store$origins)),
            ", give a map by its name."
          )
        }
      ), collapse = " ")
    ))
  }
  origins <- lapply(maps[recorded], function(map) {
    origin <- store$origins[[map]]
    origin$dims <- dims %||% origin$dims
    origin$metric <- metric %||% origin$metric
    origin
  })
  check_origins(origins, dims, metric, store, call)
  warn_stale_origins(origins, call)
  own <- c(
    if (!is.null(dims)) "`reference_dims`", if (!is.null(metric)) "`metric`"
  )
  source <- paste0(
    if (is.null(own)) {
      "This follows"
    } else {
      paste0("You set ", paste(own, collapse = " and "), "; the rest is from")
    },
    " Seurat's record of ", list_known(names(origins)),
    if (!all(recorded)) {
      paste("; there is none of", list_known(names(maps)[!recorded]))
    },
    "."
  )
  c(origins[[1]], source = source)
}

#' Warn of maps that are older than the reduction they were made from
#' @param origins Named list, as from `seurat_origins()`.
#' @param call Environment.
#' @noRd
warn_stale_origins <- function(origins, call) {
  stale <- Filter(function(origin) origin$stale, origins)
  if (length(stale) > 0) {
    warn_embedqc(
      c(
        "Reduction {list_names(stale[[1]]$name)} was computed again after
         {list_known(names(stale))}, and may differ from what was mapped.",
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
  if (length(pca) != 1) {
    abort_no_reference(
      "there is no single reduction called PCA", character(), store, call
    )
  }
  pca
}

#' Refuse records that do not settle the reference
#' @param origins Named list, as from `seurat_origins()`.
#' @param dims,metric The user's own, which are checked elsewhere.
#' @param store A cell store.
#' @param call Environment.
#' @noRd
check_origins <- function(origins, dims, metric, store, call) {
  made_from <- vapply(origins, describe_origin, "")
  origin <- origins[[1]]
  reduction <- if (!is.null(origin$name)) store$reductions[[origin$name]]
  problem <- if (length(unique(made_from)) > 1) {
    "the maps were made in different ways"
  } else if (is.null(origin$name)) {
    "the record names no reduction"
  } else if (is.null(reduction)) {
    "the recorded reduction is gone"
  } else if (is.null(dims) && max(origin$dims) > ncol(reduction)) {
    "the reduction no longer has all the recorded columns"
  } else if (is.null(metric) && !all(origin$metric %in% coordinate_metrics)) {
    "the recorded metric is not available"
  }
  if (!is.null(problem)) {
    details <- paste0(quote_text(names(origins)), " is from ", made_from, ".")
    abort_no_reference(problem, details, store, call)
  }
}

#' @param origin List: an element of `seurat_origins()`.
#' @noRd
describe_origin <- function(origin) {
  if (is.null(origin$name)) {
    return("features, a graph or distances")
  }
  paste0(
    describe_columns(origin$dims), " of ", quote_text(origin$name),
    if (is.character(origin$metric)) paste0(" (", origin$metric, ")")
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
      rlang::set_names(sprintf("{details[[%d]]}", seq_along(details)), "x"),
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
#' @return A list of `values`, with cells in rows, and `label`.
#' @noRd
read_reference <- function(store, name, dims, call) {
  known <- list(Reductions = names(store$reductions), Assays = store$assays)
  check_known(name, known, "reference", call)
  if (name %in% known$Reductions) {
    label <- paste("reduction", quote_text(name))
    values <- store$reductions[[name]]
  } else {
    assay <- store$read_assay(name)
    label <- paste("assay", quote_text(name))
    if (!is.null(assay$layer)) {
      label <- paste("layer", quote_text(assay$layer), "of", label)
    }
    values <- transpose_assay(assay$values)
  }
  if (is.null(dims)) {
    columns <- paste("all", count_of(ncol(values), "column"))
  } else {
    dims <- check_reference_dims(dims, values, label, call)
    values <- values[, dims, drop = FALSE]
    columns <- describe_columns(dims)
  }
  list(values = values, label = paste0(label, " (", columns, ")"))
}

#' @param x A matrix of any class, features in rows.
#' @noRd
transpose_assay <- function(x) {
  if (is_sparse(x)) Matrix::t(as_general_sparse(x)) else t(as.matrix(x))
}

#' @param dims Any object: the user's `reference_dims`.
#' @param values Matrix: the reference.
#' @param label String.
#' @param call Environment.
#' @return Column numbers.
#' @noRd
check_reference_dims <- function(dims, values, label, call) {
  if (is.character(dims)) {
    unknown <- setdiff(dims, colnames(values))
    if (length(unknown) > 0) {
      abort_embedqc(
        c(
          "{.arg reference_dims} names columns that {label} lacks:
           {list_names(unknown)}.",
          i = "Columns: {list_known(colnames(values))}."
        ),
        "unknown_name", call
      )
    }
    dims <- match(dims, colnames(values))
  }
  dims <- check_whole(
    dims,
    max = ncol(values), several = TRUE, arg = "reference_dims", call = call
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
  if (length(dims) == 1) {
    paste("column", dims)
  } else if (is.numeric(dims) && isTRUE(all(diff(dims) == 1))) {
    paste0("columns ", dims[1], ":", dims[length(dims)])
  } else if (length(dims) <= 50) {
    paste("columns", paste(dims, collapse = ", "))
  } else {
    count_of(length(dims), "chosen column")
  }
}
