#' Bring a vector or a matrix of any class to a base matrix or a dgCMatrix
#'
#' A plain matrix or a dgCMatrix comes back as it is, not as a copy.
#'
#' @param label String: what messages call `x`.
#' @noRd
as_point_matrix <- function(x, label) {
  if (is_sparse(x)) {
    # C++ trusts the indices.
    fault <- methods::validObject(x, test = TRUE)
    abort_if(
      is.character(fault), "type",
      "The sparse matrix in {label} is damaged: {fault[[1]]}. Build it anew."
    )
    return(as_general_sparse(x))
  }
  if (inherits(x, c("Matrix", "DelayedMatrix"))) {
    x <- as.matrix(x)
  }
  similar <- inherits(x, c("simil", "crosssimil"))
  if (!holds_numbers(x) || length(dim(x)) > 2 || similar) {
    abort_unreadable(x, label)
  }
  x <- as_plain_numbers(x)
  if (is.matrix(x)) x else matrix(x, dimnames = list(names(x), NULL))
}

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
  unclass(x)
}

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

#' @inheritParams as_point_matrix
#' @noRd
abort_unreadable <- function(x, label) {
  hint <- if (advice(FALSE, TRUE)) {
    "Give the file of a table of numbers, with a row for each point. A map's
     name will do only if DATA is a single-cell object."
  } else if (inherits(x, "embedqc_result")) {
    "Results do not keep the data: pass what was scored."
  } else if (inherits(x, c("simil", "crosssimil"))) {
    "It holds similarities: compute distances with {.fn proxy::dist}."
  } else if (length(dim(x)) > 2) {
    "It has {length(dim(x))} dimensions. If the first counts the points, pass
     {.code matrix(x, nrow(x))}."
  } else if (is.character(x)) {
    "For a matrix of text, pass the data frame that it came from. Reductions'
     names need a single-cell object. For paths, see {.code ?embedqc_files}."
  } else if (is.list(x) || isS4(x)) {
    "Pass the matrix of coordinates that it holds, or write an
     {.fn embedding_coordinates} method for its class."
  } else {
    "Pass real numbers, not {typeof(x)} values or classes: see
     {.code ?embedqc_inputs}."
  }
  abort_embedqc(
    "type",
    "Can't read points from {label}: found {describe_value(x)}.", i = hint
  )
}
