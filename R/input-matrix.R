#' Bring anything rectangular to a base matrix or a dgCMatrix
#'
#' A plain matrix or a dgCMatrix comes back as it is, not as a copy.
#'
#' @param x Any object.
#' @param label String: what messages call `x`.
#' @param call Environment.
#' @param distances Flag: should `x` hold distances?
#' @noRd
as_point_matrix <- function(x, label, call, distances = FALSE) {
  if (inherits(x, c("data.frame", "DataFrame"))) {
    return(table_to_matrix(as.data.frame(x), label, call, distances))
  }
  if (is_sparse(x)) {
    check_intact(x, label, call)
    return(as_general_sparse(x))
  }
  if (inherits(x, c("Matrix", "DelayedMatrix"))) {
    x <- as.matrix(x)
  }
  if (!holds_numbers(x) || length(dim(x)) > 2) {
    abort_unreadable(x, label, call)
  }
  x <- as_plain_numbers(x)
  if (is.matrix(x)) x else matrix(x, dimnames = list(names(x), NULL))
}

#' @param x Any object.
#' @noRd
holds_numbers <- function(x) {
  is.atomic(x) && (is.numeric(x) || is.logical(x))
}

#' Drop the class of a vector or matrix of numbers
#' @param x Object for which `holds_numbers()` is true.
#' @noRd
as_plain_numbers <- function(x) {
  if (inherits(x, "integer64")) {
    # Its bits mean nothing as doubles, and only bit64 can convert them.
    rlang::check_installed("bit64", "to read 64-bit integers.")
    shape <- attributes(unclass(x))
    x <- as.double(x)
    attributes(x) <- shape
  }
  if (is.object(x)) unclass(x) else x
}

#' @param x Any object.
#' @noRd
is_sparse <- function(x) {
  # IterableMatrix is the class of BPCells.
  isS4(x) && (
    inherits(x, c("sparseMatrix", "SparseMatrix", "IterableMatrix")) ||
      (inherits(x, "DelayedMatrix") && DelayedArray::is_sparse(x)))
}

#' @param x Object for which `is_sparse()` is true.
#' @return A dgCMatrix.
#' @noRd
as_general_sparse <- function(x) {
  if (inherits(x, "IterableMatrix")) {
    return(methods::as(x, "dgCMatrix"))
  }
  for (form in c("CsparseMatrix", "generalMatrix", "dMatrix")) {
    x <- methods::as(x, form)
  }
  x
}

#' Refuse a sparse matrix with broken slots, since C++ trusts its indices
#' @param x Object for which `is_sparse()` is true.
#' @param label String.
#' @param call Environment.
#' @noRd
check_intact <- function(x, label, call) {
  fault <- methods::validObject(x, test = TRUE)
  if (is.character(fault)) {
    abort_embedqc(
      c(
        "The sparse matrix in {label} is damaged: {fault[[1]]}.",
        i = "Build it anew, for example with {.fn Matrix::sparseMatrix}."
      ),
      "type", call
    )
  }
}

#' @param x Any object that is neither coordinates nor distances.
#' @param label String.
#' @param call Environment.
#' @noRd
abort_unreadable <- function(x, label, call) {
  found <- describe_value(x)
  hint <- "Pass a numeric matrix, a data frame or a {.cls dist}: see
           {.code ?embedqc_inputs}."
  if (length(dim(x)) > 2) {
    found <- paste("an array of", length(dim(x)), "dimensions")
    hint <- "If the first dimension counts the points, flatten the others with
             {.code matrix(x, nrow(x))}."
  } else if (is.character(x) && is.matrix(x)) {
    found <- "a matrix of text"
    hint <- "One text column makes {.fn as.matrix} turn a whole table into
             text. Pass the data frame itself."
  } else if (is.character(x)) {
    found <- "text"
    hint <- "For paths of files, see {.code ?embedqc_files}. Names of
             reductions need a single-cell object as {.arg data}."
  } else if (!is.null(cell_store(x, call))) {
    hint <- "Pass one of its reductions, as a matrix."
  } else if (is.list(x) || isS4(x)) {
    hint <- "Pass the matrix of coordinates that it holds, or write an
             {.fn embedding_coordinates} method for its class."
  } else if (typeof(x) %in% c("complex", "raw")) {
    found <- paste(typeof(x), "values")
  }
  abort_embedqc(
    c(
      "Can't read coordinates or distances from {label}: found {found}.",
      i = hint
    ),
    "type", call
  )
}
