# Guarded reading from HDF5 files, through hdf5r. Shapes are given as Python
# sees them, rows first. Every handle is closed by the function that opened it,
# since one that stays open keeps the file locked.

#' Open a file read-only, read from it, and close it
#' @param read Function of an `H5File`.
#' @noRd
with_hdf5 <- function(source, read) {
  tryCatch(error = function(error) abort_hdf5(error, source), {
    file <- hdf5r::H5File$new(source$path, mode = "r")
    tryCatch(read(file), finally = file$close())
  })
}

#' Stop reading at an entry, with a cause that `with_hdf5()` reports
#' @param name String: the entry's path in the file.
#' @param ... Words in plain text, which complete a sentence about it.
#' @param kind String: the last part of the error's class.
#' @noRd
stop_entry <- function(name, ..., kind = "file_damaged") {
  sentence <- paste("Its entry", quote_text(name), ...)
  rlang::abort(sentence, class = "embedqc_hdf5_fault", kind = kind)
}

#' @param error Condition.
#' @noRd
abort_hdf5 <- function(error, source) {
  said <- conditionMessage(error)
  if (inherits(error, "embedqc_hdf5_fault")) {
    abort_file(source, "{said}", kind = error$kind)
  } else if (inherits(error, "embedqc_error")) {
    stop(error)
  } else if (grepl("unable to lock", said, fixed = TRUE)) {
    remedy <- "Close it in any program that is writing to it."
    abort_file(source, "It is locked.", remedy, kind = "file_locked")
  } else if (grepl("cannot allocate|memory exhausted", said)) {
    abort_file(source, "It does not fit in memory: {said}.", kind = "too_large")
  }
  # Of HDF5's stack of errors, the last that is whole lies nearest to the cause.
  causes <- regmatches(said, gregexpr("line [0-9]+: [^\n]+\n", said))[[1]]
  cause <- trimws(sub("^line [0-9]+:", "", utils::tail(c(said, causes), 1)))
  abort_file(
    source, "It is damaged, cut short, or no HDF5 file.",
    "The reader says: {cause}", kind = "file_damaged"
  )
}

#' Open a group or a data set until the calling function returns
#' @param file An `H5File`.
#' @param name String: a path within it.
#' @noRd
local_hdf5 <- function(file, name) {
  if (!file$path_valid(name)) {
    stop_entry(name, "is missing.")
  }
  object <- file[[name]]
  withr::defer(object$close(), caller_env())
  object
}

#' @inheritParams local_hdf5
#' @return The names in a group; none if there is no such group.
#' @noRd
hdf5_children <- function(file, name) {
  group <- if (file$path_valid(name)) local_hdf5(file, name)
  if (inherits(group, "H5Group")) mark_utf8(names(group)) else character()
}

#' @param object An open group or data set.
#' @param name String.
#' @return The attribute's value, or `NULL`.
#' @noRd
hdf5_attribute <- function(object, name) {
  if (!object$attr_exists(name)) {
    return(NULL)
  }
  attribute <- object$attr_open(name)
  on.exit(attribute$close())
  # hdf5r fails on whatever is empty.
  if (attribute$get_storage_size() > 0) mark_utf8(attribute$read())
}

#' @param dataset An open data set.
#' @noRd
hdf5_shape <- function(dataset) {
  rev(as.double(dataset$dims))
}

#' @param shape Vector of whole numbers.
#' @noRd
format_shape <- function(shape) {
  paste(format_count(shape), collapse = " by ")
}

#' The fields of a data set of records
#' @param dataset An open data set.
#' @return A named list of HDF5's types.
#' @noRd
hdf5_fields <- function(dataset) {
  type <- dataset$get_type()
  if (!inherits(type, "H5T_COMPOUND")) {
    return(list())
  }
  # A single type does not come in a list.
  types <- c(list(), type$get_cpd_types())
  rlang::set_names(types, mark_utf8(type$get_cpd_labels()))
}

#' Read a data set, or a part of it
#' @inheritParams local_hdf5
#' @param span `NULL` for all, or the first and last place to read of a vector.
#' @param columns `NULL` for all, or whole numbers.
#' @param field `NULL`, or the one field to read of a data set of records.
#' @return A vector, which runs along each row in turn; for a `field`, down each
#'   column.
#' @noRd
read_hdf5 <- function(file, name, span = NULL, columns = NULL, field = NULL) {
  dataset <- local_hdf5(file, name)
  shape <- hdf5_shape(dataset)
  if (any(shape == 0)) {
    return(logical())
  }
  check_claimed_size(dataset, name)
  flags <- hdf5r::h5const$H5TOR_CONV_INT64_NOLOSS
  values <- withCallingHandlers(
    if (!is.null(field)) {
      type <- hdf5r::H5T_COMPOUND$new(field, hdf5_fields(dataset)[field])
      dataset$read_low_level(mem_type = type, flags = flags)[[1]]
    } else if (!is.null(span)) {
      space <- dataset$get_space()$select_hyperslab(span[[1]], diff(span) + 1)
      withr::defer(space$close())
      dataset$read_low_level(space, flags = flags)
    } else if (is.null(columns)) {
      dataset$read_low_level(flags = flags)
    } else {
      index <- list(seq_len(shape[[1]]), columns)[seq_along(shape)]
      dataset$read(args = rev(index), flags = flags, drop = FALSE)
    },
    error = function(error) check_filters(dataset, name)
  )
  dim(values) <- NULL
  mark_utf8(values)
}

#' Refuse a data set whose shape claims more than is stored
#'
#' HDF5 would allocate all of it, and fill in zeros for what is missing.
#'
#' @param dataset An open data set.
#' @param name String.
#' @noRd
check_claimed_size <- function(dataset, name) {
  shape <- hdf5_shape(dataset)
  type <- dataset$get_type(native = FALSE)
  claimed <- prod(shape) * type$get_size(variable_as_inf = FALSE)
  on_disk <- as.double(dataset$get_storage_size())
  filters <- setdiff(hdf5_filters(dataset), c("shuffle", "fletcher32"))
  # gzip shrinks by a factor of 1,032 at most. For others no bound is known.
  ratio <- prod(ifelse(filters == "deflate", 1032, Inf))
  too_large <- on_disk > file.size(dataset$get_filename())
  if (on_disk == 0 || too_large || claimed > on_disk * ratio) {
    values <- paste(format_shape(shape), "values,")
    stop_entry(name, "claims", values, "which is more than the file holds.")
  }
}

#' @param dataset An open data set.
#' @return The names of the filters through which it was written.
#' @noRd
hdf5_filters <- function(dataset) {
  properties <- dataset$get_create_plist()
  vapply(seq_len(properties$get_nfilters()) - 1, function(i) {
    properties$get_filter(i)$name
  }, "")
}

#' After a failed read, blame a compression that HDF5 has only as a plugin
#' @inheritParams check_claimed_size
#' @noRd
check_filters <- function(dataset, name) {
  built_in <- c("deflate", "shuffle", "fletcher32", "nbit", "scaleoffset")
  plugin <- setdiff(hdf5_filters(dataset), built_in)
  if (length(plugin) > 0) {
    stop_entry(
      name, "needs HDF5's plugin for", list_names(plugin), "compression. Save",
      "it in Python with `adata.write_h5ad(path, compression = \"gzip\")`.",
      kind = "file_format"
    )
  }
}

#' Python writes text as UTF-8, but older files do not say so
#' @param x Any vector.
#' @noRd
mark_utf8 <- function(x) {
  if (is.character(x)) {
    Encoding(x) <- "UTF-8"
  }
  x
}
