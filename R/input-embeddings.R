#' Read the data and some embeddings as spaces, in the data's order
#' @param data List of the `values`, their `label` and the `metric`.
#' @inheritParams read_embeddings
#' @param embedding_metric Any object: the user's argument.
#' @return A list of `data` (a space) and `embeddings` (a named list of them).
#' @noRd
read_spaces <- function(data, embeddings, embedding_metric) {
  # Either side may hold the column that shows what the other's is.
  x <- embedding_coordinates(data$values)
  known <- if (is.data.frame(x)) {
    table <- describe_table(x, "data")
    keys <- setdiff(table$distinct, which(table$kinds == "text"))
    list(names = table_rows(table)$names, keys = table$columns[keys])
  } else {
    list(names = kept_names(attr(x, "Labels") %||% rownames(x)))
  }
  maps <- read_embeddings(embeddings, embedding_metric, list(known))
  data <- read_space(data$values, data$metric, data$label, others = maps)
  data <- check_space(data)
  list(data = data, embeddings = match_embeddings(maps, data, maps))
}

#' Make a named list of one embedding or of several, and read any files
#' @inheritParams check_that
#' @param reductions Character vector: names that are not paths.
#' @param data Any object: the data that they are scored against.
#' @noRd
as_embedding_list <- function(x, arg, reductions = NULL, data = NULL) {
  paths <- is.character(x) && is.null(dim(x))
  if (!any(is.null(x), paths, is_embedding_list(x))) {
    return(split_maps(list(embedding = x), data))
  }
  x <- lapply(as.list(x), with_columns, attr(x, "embedqc_columns"))
  message <- "{.arg {arg}} must hold at least one embedding."
  abort_if(length(x) == 0, "argument", message)
  names(x) <- name_embeddings(x, reductions)
  read <- Map(function(map, label) {
    stored <- if (rlang::is_string(map)) find_stored(map, reductions)
    stored %||% read_if_path(map, "embedding", label)
  }, x, embedding_labels(names(x)))
  # One file may hold a whole list of embeddings.
  if (all(length(x) == 1, is.character(x[[1]]), is_embedding_list(read[[1]]))) {
    return(as_embedding_list(read[[1]], arg, reductions, data))
  }
  read <- split_maps(read, data)
  repeated <- names(read)[anyDuplicated(names(read))]
  abort_if(
    length(repeated) > 0, "argument",
    "{.arg {arg}} has the duplicated name {list_names(repeated)}. Give each
     its own."
  )
  read
}

#' Make an embedding of each map in a table that holds several
#' @param x Named list of any objects.
#' @inheritParams as_embedding_list
#' @noRd
split_maps <- function(x, data) {
  do.call(c, unname(Map(function(map, name) {
    by_rule <- is_table(map) && is.null(attr(map, "embedqc_columns"))
    series <- if (by_rule) describe_table(as_table(map), "map")$series
    series <- series[lengths(series) <= 3]
    if (length(series) < 2) {
      return(rlang::set_names(list(map), name))
    }
    components <- is_like(names(series), component_stem)
    if (identical(map, data) && !all(components)) {
      series <- series[!components]
    }
    names(series) <- paste0(if (length(x) > 1) paste0(name, "_"), names(series))
    lapply(series, function(j) with_columns(map, index_text(j)))
  }, x, names(x))))
}

#' Name each embedding as the user did, or after its reduction, file or place
#' @param x List.
#' @param reductions Character vector.
#' @noRd
name_embeddings <- function(x, reductions) {
  names <- paste0("embedding", if (length(x) > 1) paste0("_", seq_along(x)))
  text <- vapply(x, rlang::is_string, NA) & rlang::names2(x) == ""
  paths <- as.character(x[text])
  ending <- "(.)[.](csv|tsv|txt|npy|rds|parquet|xlsx)([.]gz)?$"
  stems <- sub(ending, "\\1", basename(paths))
  # Cell Ranger calls every map projection.csv, so its folder tells them apart.
  whole <- stems %in% stems[duplicated(stems)] |
    paths %in% c(reductions, sub("^X_", "", reductions))
  names[text] <- ifelse(whole, paths, stems)
  repair_text(ifelse(rlang::names2(x) == "", names, rlang::names2(x)))
}

#' What messages call the embeddings
#' @param names Character vector.
#' @noRd
embedding_labels <- function(names) {
  alone <- identical(names, "embedding")
  if (alone) "the embedding" else sprintf("embedding %s", quote_text(names))
}

#' Is this a list of embeddings, and not one method's result?
#' @noRd
is_embedding_list <- function(x) {
  listed <- rlang::is_bare_list(x) ||
    inherits(x, c("list", "listof", "by", "SimpleList"))
  listed && length(dim(x)) < 2 && identical(embedding_coordinates(x), x)
}

#' @param embeddings Named list of any objects.
#' @param metric The user's `embedding_metric`.
#' @inheritParams read_space
#' @noRd
read_embeddings <- function(embeddings, metric, others = list()) {
  # In a list that mixes the two, a metric is meant for the coordinates alone.
  is_dist <- vapply(embeddings, inherits, logical(1), "dist")
  exempt <- is_dist & !all(is_dist) & is.character(metric)
  Map(function(x, label, exempt) {
    map <- plotted_axes(x, label)
    metric <- if (!exempt) metric
    space <- read_space(map, metric, label, "embedding_metric", others)
    if (is.list(x) && !is_table(x)) {
      space$bare <- sprintf(
        "unname(embedding_coordinates(map)[, 1:%d])", space$dims
      )
    }
    space
  }, embeddings, embedding_labels(names(embeddings)), exempt)
}

#' Check embeddings, and bring their rows into the data's order
#' @param maps List from `read_embeddings()`.
#' @inheritParams match_rows
#' @noRd
match_embeddings <- function(maps, data, others = NULL) {
  lapply(maps, function(map) {
    # Errors should number the rows as the user does, but points that the data
    # lack may hold anything.
    if (map$n > data$n) {
      check_space(match_rows(map, data, others))
    } else {
      match_rows(check_space(map), data, others)
    }
  })
}
