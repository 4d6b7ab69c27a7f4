# NumPy's format for one array: a signature, a version, the length of a header,
# the header as a Python dictionary, and then the values.

#' @return A vector or a matrix.
#' @noRd
read_npy <- function(source) {
  connection <- withr::local_connection(file(source$path, "rb", raw = TRUE))
  header <- read_npy_header(connection, source)
  claimed <- prod(header$shape) * header$size
  held <- file.size(source$path) - seek(connection)
  abort_file_if(
    claimed != held, source, kind = "file_damaged",
    "Its header claims {format_count(claimed)} bytes of values, but it holds
     {format_count(held)}: it was cut short, or has several arrays."
  )
  values <- read_or_abort(
    read_npy_values(connection, header), source, "Its values are damaged."
  )
  if (header$kind %in% c("i", "u") && any(abs(values) >= 2^53)) {
    abort_npy_type("integers of 2^53 or more, which R would round", source)
  }
  if (length(header$shape) == 1) {
    return(values)
  }
  matrix(values, header$shape[[1]], byrow = header$order == "False")
}

#' @param connection Binary connection, at the start of the file.
#' @return A list of `shape`, Fortran's `order` and the parts of the type.
#' @noRd
read_npy_header <- function(connection, source) {
  start <- readBin(connection, "raw", 8)
  if (!identical(start[1:6], c(as.raw(0x93), charToRaw("NUMPY")))) {
    abort_file(source, "It is not a .npy file, as {.fn numpy.save} writes.")
  }
  width <- if (start[7] == 1) 2 else 4
  size <- join_bytes(readBin(connection, "raw", width)[1:width], width)
  if (8 + width + size > file.size(source$path)) {
    abort_file(source, "It is cut short in its header.", kind = "file_damaged")
  }
  bytes <- readBin(connection, "raw", size)
  text <- rawToChar(bytes[bytes >= 0x20 & bytes < 0x7f])
  entry <- function(key, value) {
    pattern <- sprintf("['\"]%s['\"]: *%s", key, value)
    regmatches(text, regexec(pattern, text))[[1]][2]
  }
  type <- gsub("['\"]", "", entry("descr", "(\\[|['\"][^'\"]+['\"])"))
  order <- entry("fortran_order", "(True|False)")
  shape <- entry("shape", "\\(([0-9L, ]*)\\)")
  if (anyNA(c(type, order, shape))) {
    abort_file(source, "Its header is damaged.", kind = "file_damaged")
  }
  shape <- as.double(regmatches(shape, gregexpr("[0-9]+", shape))[[1]])
  abort_file_if(
    !length(shape) %in% 1:2 || any(shape == 0), source,
    "Its array has the shape ({toString(shape)}).",
    "Save one of one or two dimensions, with a row for each point."
  )
  c(parse_npy_type(type, source), list(shape = shape, order = order))
}

#' @param type String such as `"<f8"`; `"["` for a record of named fields.
#' @return A list of `kind` (NumPy's letter), `size` in bytes and `endian`.
#' @noRd
parse_npy_type <- function(type, source) {
  kind <- substr(type, 2, 2)
  if (!grepl("^[<>|](f[248]|[iu][1248]|b1|[US][1-9][0-9]*)$", type)) {
    known <- c(O = "pickled Python objects", "records with named fields")
    held <- c(known[c(kind == "O", type == "[")], paste("the type", type))
    abort_npy_type(held[[1]], source)
  }
  list(
    kind = kind, endian = if (startsWith(type, ">")) "big" else "little",
    size = as.double(substring(type, 3)) * if (kind == "U") 4 else 1
  )
}

#' @param held String: what the file holds.
#' @noRd
abort_npy_type <- function(held, source) {
  abort_file(
    source, "It holds {held}.", "In Python, save coordinates with
    {.code x.astype(float)}, and labels with {.code x.astype(str)}."
  )
}

#' @param connection Binary connection, at the first value.
#' @param header List, from `read_npy_header()`.
#' @noRd
read_npy_values <- function(connection, header) {
  count <- prod(header$shape)
  if (header$kind == "f" && header$size > 2) {
    return(readBin(connection, 0, count, header$size, endian = header$endian))
  }
  bytes <- readBin(connection, "raw", count * header$size)
  width <- switch(header$kind, U = 4, S = 1, header$size)
  x <- join_bytes(bytes, width, header$endian, signed = header$kind == "i")
  # Strings are padded with zeros to one length.
  strings <- function(decode) {
    text <- apply(matrix(x, ncol = count), 2, function(x) decode(x[x != 0]))
    `Encoding<-`(text, "UTF-8")
  }
  switch(header$kind,
    b = x != 0,
    U = strings(intToUtf8),
    S = strings(function(codes) rawToChar(as.raw(codes))),
    f = {
      # R has no half precision: a sign, 5 bits of exponent and 10 of fraction.
      power <- x %/% 1024 %% 32
      size <- (x %% 1024 + 1024 * (power > 0)) * 2^(pmax(power, 1) - 25)
      replace(ifelse(x >= 32768, -size, size), power == 31, NaN)
    },
    x
  )
}

#' Make whole numbers of `width` bytes each, which R's integers may not hold
#' @param bytes Raw vector.
#' @noRd
join_bytes <- function(bytes, width, endian = "little", signed = FALSE) {
  dim(bytes) <- c(width, length(bytes) / width)
  rows <- if (endian == "big") 1:width else width:1
  x <- as.double(bytes[rows[[1]], ])
  x <- x - 256 * (signed & x >= 128)
  Reduce(function(x, row) x * 256 + as.double(bytes[row, ]), rows[-1], x)
}
