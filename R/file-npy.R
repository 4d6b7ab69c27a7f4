# NumPy's format for one array: a signature, a version, the length of a header,
# the header as a Python dictionary, and then the values.

#' @param source A source.
#' @return A vector or a matrix.
#' @noRd
read_npy <- function(source) {
  connection <- withr::local_connection(file(source$path, "rb", raw = TRUE))
  header <- read_npy_header(connection, source)
  count <- prod(header$shape)
  check_npy_size(count * header$size, header$offset, source)
  values <- switch(header$kind,
    f = read_npy_floats(connection, count, header),
    U = ,
    S = read_npy_strings(connection, count, header),
    read_npy_integers(connection, count, header, source)
  )
  if (length(header$shape) == 1) {
    return(values)
  }
  matrix(values, header$shape[[1]], header$shape[[2]], byrow = header$by_row)
}

#' @param connection Binary connection, at the start of the file.
#' @param source A source.
#' @return A list of `shape`, `by_row`, `offset` (the bytes before the values)
#'   and what `parse_npy_type()` returns.
#' @noRd
read_npy_header <- function(connection, source) {
  start <- readBin(connection, "raw", 8)
  if (!identical(start[1:6], c(as.raw(0x93), charToRaw("NUMPY")))) {
    abort_file(
      source, "It is not a .npy file, as {.fn numpy.save} writes them.",
      "file_format"
    )
  }
  width <- if (start[7] == 1) 2 else 4
  digits <- as.integer(readBin(connection, "raw", width)[seq_len(width)])
  size <- sum(digits * 256^(seq_len(width) - 1))
  offset <- 8 + width + size
  if (offset > file.size(source$path)) {
    abort_file(source, "It is cut short, within its header.", "file_damaged")
  }
  bytes <- readBin(connection, "raw", size)
  text <- rawToChar(bytes[bytes >= 0x20 & bytes < 0x7f])
  entry <- function(key, value) {
    pattern <- sprintf("['\"]%s['\"]: *%s", key, value)
    regmatches(text, regexec(pattern, text))[[1]][2]
  }
  type <- entry("descr", "(\\[|['\"][^'\"]+['\"])")
  order <- entry("fortran_order", "(True|False)")
  shape <- entry("shape", "\\(([0-9L, ]*)\\)")
  if (anyNA(c(type, order, shape))) {
    abort_file(source, "Its header is damaged.", "file_damaged")
  }
  shape <- as.double(regmatches(shape, gregexpr("[0-9]+", shape))[[1]])
  check_npy_shape(shape, source)
  c(
    list(shape = shape, by_row = order == "False", offset = offset),
    parse_npy_type(gsub("['\"]", "", type), source)
  )
}

#' @param shape Numeric vector.
#' @param source A source.
#' @noRd
check_npy_shape <- function(shape, source) {
  if (!length(shape) %in% 1:2) {
    abort_file(
      source,
      c(
        "Its array has {length(shape)} dimensions, not 1 or 2.",
        "Save a row for each point: {.code x.reshape(len(x), -1)}."
      ),
      "file_format"
    )
  }
  if (any(shape == 0)) {
    abort_file(source, "Its array is empty.", "file_format")
  }
}

#' @param type String such as `"<f8"`; `"["` for a record of named fields.
#' @param source A source.
#' @return A list of `kind` (NumPy's letter), `size` in bytes and `endian`.
#' @noRd
parse_npy_type <- function(type, source) {
  if (!grepl("^[<>|](f[248]|[iu][1248]|b1|[US][1-9][0-9]*)$", type)) {
    problem <- if (grepl("^.?O", type)) {
      "It holds pickled Python objects, which are never loaded."
    } else if (type == "[") {
      "It holds records with named fields."
    } else {
      "It holds values of NumPy's type {quote_text(type)}."
    }
    advice <- "Save numbers with {.code x.astype(float)}, or labels with
               {.code x.astype(str)}."
    abort_file(source, c(problem, advice), "file_format")
  }
  kind <- substr(type, 2, 2)
  list(
    kind = kind, endian = if (startsWith(type, ">")) "big" else "little",
    size = as.double(substring(type, 3)) * if (kind == "U") 4 else 1
  )
}

#' @param claimed,offset Numbers of bytes: of the values, and before them.
#' @param source A source.
#' @noRd
check_npy_size <- function(claimed, offset, source) {
  held <- file.size(source$path) - offset
  if (claimed != held) {
    abort_file(
      source,
      c(
        "Its header claims {format_count(claimed)} bytes of values, but it holds
         {format_count(held)}.",
        if (claimed > held) {
          "The file was cut short. Copy or save it again."
        } else {
          "If several arrays were saved to it, give each a file of its own."
        }
      ),
      "file_damaged"
    )
  }
}

#' @param connection Binary connection, at the first value.
#' @param count Whole number: how many values to read.
#' @param header List, from `read_npy_header()`.
#' @noRd
read_npy_floats <- function(connection, count, header) {
  if (header$size > 2) {
    return(
      readBin(connection, "double", count, header$size, endian = header$endian)
    )
  }
  # R has no half precision: a sign, 5 bits of exponent and 10 of fraction.
  bits <- readBin(connection, "integer", count, 2, FALSE, header$endian)
  exponent <- bits %/% 1024L %% 32L
  values <- (bits %% 1024L + 1024 * (exponent > 0)) * 2^(pmax(exponent, 1) - 25)
  values[exponent == 31] <- NaN
  ifelse(bits >= 32768L, -values, values)
}

#' @inheritParams read_npy_floats
#' @param source A source.
#' @noRd
read_npy_integers <- function(connection, count, header, source) {
  signed <- header$kind == "i"
  if (header$size <= 2) {
    values <- readBin(
      connection, "integer", count, header$size, signed, header$endian
    )
    return(if (header$kind == "b") values != 0 else values)
  }
  # R's integers hold neither -2^31 nor anything from 2^31, so wider values are
  # put together from pieces of 16 bits, the highest first.
  width <- header$size / 2
  parts <- readBin(
    connection, "integer", count * width, 2, FALSE, header$endian
  )
  dim(parts) <- c(width, count)
  rows <- if (header$endian == "big") 1:width else width:1
  values <- parts[rows[[1]], ]
  values <- values - 65536 * (signed & values >= 32768L)
  for (row in rows[-1]) {
    values <- values * 65536 + parts[row, ]
  }
  if (any(abs(values) >= 2^53)) {
    abort_file(
      source,
      c(
        "It holds integers of 2^53 or more, which R would round.",
        "Save numbers with {.code x.astype(float)}, or labels with
         {.code x.astype(str)}."
      ),
      "file_format"
    )
  }
  values
}

#' Read strings, which are padded with zeros to one length
#' @inheritParams read_npy_floats
#' @noRd
read_npy_strings <- function(connection, count, header) {
  wide <- header$kind == "U"
  size <- if (wide) 4 else 1
  width <- header$size / size
  codes <- readBin(
    connection, "integer", count * width, size, wide, header$endian
  )
  dim(codes) <- c(width, count)
  decode <- if (wide) intToUtf8 else function(x) rawToChar(as.raw(x))
  values <- apply(codes, 2, function(x) decode(x[x != 0]))
  Encoding(values) <- "UTF-8"
  values
}
