# The reference is the part of a single-cell object that stands for the data.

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
    short = paste(c(name, range_text(dims)), collapse = " ")
  )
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
#' @param dims `NULL` for all, or a vector of column numbers or names.
#' @noRd
describe_columns <- function(dims) {
  if (is.null(dims)) {
    return("all columns")
  }
  listed <- range_text(dims) %||% if (length(dims) <= 50) toString(dims)
  if (is.null(listed)) {
    return(count_of(length(dims), "chosen column"))
  }
  paste(if (length(dims) == 1) "column" else "columns", listed)
}

#' Write "1:5" or "3"; `NULL` for anything but consecutive numbers
#' @inheritParams describe_columns
#' @noRd
range_text <- function(dims) {
  if (is.numeric(dims) && isTRUE(all(diff(dims) == 1))) {
    paste(unique(dims[c(1, length(dims))]), collapse = ":")
  }
}
