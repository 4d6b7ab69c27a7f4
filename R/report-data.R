# Packs what the report's script needs. inst/report/data.js describes the layout
# and unpacks it. Users' text is packed too, so it cannot be read as markup.

#' @param content List from `report_content()`.
#' @return A string of JSON.
#' @noRd
report_json <- function(content) {
  rows <- content$maps[[1]]$rows
  number <- content$number
  pack_lists <- function(lists, rows) {
    listed <- content$sample[rows] > 0
    members <- order(rows)[t(lists[rows[listed], , drop = FALSE])] - 1L
    pack_sets(members, content$k * listed)
  }
  pack_rows <- \(sets, ...) pack_sets(number[unlist(sets)], lengths(sets), ...)
  pack_classes <- \(classes) pack(classes[rows] - 1L)
  # Scaling lets single precision hold scores of any magnitude.
  pack_scores <- function(values) {
    scale <- max(values[is.finite(values)], .Machine$double.xmin)
    list(values = pack(values[rows] / scale, "float"), scale = scale)
  }
  by_map <- Filter(\(coloring) is.null(coloring$classes), content$colorings)
  embeddings <- lapply(content$maps, function(map) {
    layout <- map$layout
    if (!is.null(layout)) {
      layout$x <- pack(layout$x[rows], "float")
      layout$y <- pack(layout$y[rows], "float")
      layout$anchors <- pack(number[layout$anchors])
      layout$islands <- pack(number[layout$islands])
      layout$shapes <- pack_rows(layout$shapes, sorted = FALSE)
    }
    sets <- lapply(map$findings$points, \(set) set[length(set) < length(rows)])
    is_score <- vapply(map$scores, typeof, "") %in% c("double", "logical")
    list(
      name = pack(map$name, "text"), layout = layout,
      neighbors = pack_lists(neighbor_lists(map$check, 1), map$rows),
      order = pack(number[map$rows]), reference = map$reference - 1L,
      batched = !is.null(map$check$within),
      scores = lapply(map$scores[is_score], pack_scores),
      classes = lapply(by_map, \(by) pack_classes(by$classify(map))),
      islands = map$islands[c("status", "partner")],
      findings = map$findings[c("letter", "mark", "coloring")],
      concerned = pack_rows(sets), verdicts = I(paste(map$features$verdict))
    )
  })
  colorings <- lapply(content$colorings, function(coloring) {
    list(
      colors = I(coloring$colors), labels = pack(I(coloring$labels), "text"),
      ordered = coloring$ordered,
      classes = if (!is.null(coloring$classes)) pack_classes(coloring$classes)
    )
  })
  names <- content$check$names[rows]
  as_json(list(
    k = content$k, rows = pack(rows), embeddings = embeddings,
    sample = pack(content$sample[rows]), colorings = colorings,
    names = if (!is.null(names)) pack(I(names), "text"),
    neighbors = lapply(content$neighbors, pack_lists, rows),
    opening = content$ranking[[1 + !is.null(content$check$repair)]] - 1L
  ))
}

#' @param x Any object. A single value stays an array only within `I()`.
#' @noRd
as_json <- function(x) {
  c(jsonlite::toJSON(x, auto_unbox = TRUE, null = "null", digits = NA))
}

#' Compress text as JSON, and numbers as four bytes each
#' @param values Character or numeric vector.
#' @param type String: `"text"`, `"integer"`, `"float"` or `"steps"`.
#' @noRd
pack <- function(values, type = "integer") {
  if (type == "text") {
    bytes <- charToRaw(as_json(replace(values, TRUE, as_utf8(values))))
  } else {
    storage.mode(values) <- if (type == "float") "double" else "integer"
    # Ordered by their position in a number, the bytes compress better.
    bytes <- writeBin(values, raw(), size = 4, endian = "little")
    bytes <- c(t(matrix(bytes, 4)))
  }
  base64 <- jsonlite::base64_enc(memCompress(bytes, "gzip"))
  list(type = type, packed = gsub("\n", "", base64, fixed = TRUE))
}

#' Sets of points as the steps between their numbers, which are smaller
#' @param members,sizes Integer vectors: all sets in a row, and their lengths.
#' @param sorted Flag: may each set be sorted, for smaller steps still?
#' @noRd
pack_sets <- function(members, sizes, sorted = TRUE) {
  if (sorted) {
    members <- members[order(rep(seq_along(sizes), sizes), members)]
  }
  # Folding the sign into the lowest bit keeps small steps back small too.
  steps <- diff(c(0L, members))
  list(
    starts = pack(c(0L, 2L * sizes), "steps"),
    members = pack(2L * abs(steps) - (steps < 0), "steps")
  )
}
