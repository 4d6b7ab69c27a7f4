#' Take the coordinates and the names of the rows out of a data frame
#' @param x Data frame, perhaps marked by `with_columns()`.
#' @param role String: `"data"` or `"map"`. Advice calls the table so.
#' @param metric `NULL` or a string.
#' @param others List of spaces: the other side, as far as it is known.
#' @inheritParams as_point_matrix
#' @return A list of a space's `values`, `keys` and `bare`.
#' @noRd
read_table <- function(x, role, metric, others, label) {
  check_size(nrow(x), ncol(x), label)
  table <- describe_table(x, role, label, others)
  taken <- chosen_columns(table) %||% square_columns(table, metric) %||%
    switch(role,
      data = data_columns(table, others),
      map = map_columns(table)
    )
  check_taken(table, taken)
  rows <- table_rows(table, taken)
  widths <- vapply(table$columns[taken], NCOL, integer(1))
  values <- unlist(table$columns[taken], use.names = FALSE)
  dim(values) <- c(nrow(x), sum(widths))
  dimnames(values) <- list(rows$names, rep(names(widths), widths))
  check_end_rows(table, taken, values)
  # A first column of names is the plain case, and needs no comment.
  out <- setdiff(seq_along(x), c(taken, intersect(1, table$keys)))
  inform_if(
    length(out) > 0 || (table$kinds[[1]] != "text" && !1 %in% taken), "columns",
    "Read {count_of(length(taken), 'column')} of {label}
     ({list_names(names(widths), 4)}), and left out
     {list_names(names(table$columns)[-taken])}."
  )
  bare <- sprintf("unname(as.matrix(%s[, %s]))", role, index_code(taken))
  list(values = values, keys = rows$keys, bare = bare)
}

#' @inheritParams read_table
#' @return A list of the `role`, `label`, `columns`, their `kinds`, any `choice`
#'   of them, the rows' `names`, and the numbers of columns: `series`, `numeric`
#'   and `distinct` ones, `keys` (the likeliest first) and those `shared`.
#' @noRd
describe_table <- function(x, role, label = "", others = list()) {
  columns <- lapply(as.list(x), function(column) {
    if (holds_numbers(column)) as_plain_numbers(column) else column
  })
  names(columns) <- names <- repair_text(rlang::names2(x))
  kinds <- column_kinds(columns)
  # A few repeats must lead to the error about them, not to going by position.
  j <- which(kinds %in% c("text", "id", "whole"))
  j <- j[vapply(columns[j], is_nearly_unique, NA)]
  j <- j[order(!is_like(names[j], "IID"), kinds[j] != "text")]
  # Whole numbers name the rows if their header or their place says so, or if
  # the other side has them too. Its row numbers would match any ranking.
  known <- unique(as_number(unlist(lapply(others, function(other) {
    c(if (!is_numbering(other$names)) other$names, other$keys)
  }))))
  is_shared <- \(v) sum(v %in% known) > min(length(v), length(known)) / 2
  numbers <- j[kinds[j] != "text" & !is_like(names[j], measure_header)]
  shared <- numbers[vapply(columns[numbers], is_shared, NA)]
  placed <- numbers[numbers == 1 | vapply(columns[numbers], is_numbering, NA)]
  named <- j[kinds[j] != "whole" | is_like(names[j], class_header)]
  list(
    role = role, label = label, columns = columns, kinds = kinds,
    choice = attr(x, "embedqc_columns"), names = attr(x, "row.names"),
    series = find_series(columns, kinds), distinct = j, shared = shared,
    numeric = which(kinds %in% c("whole", "fraction")),
    keys = intersect(j, c(named, shared, if (role != "object") placed))
  )
}

#' Name a table's rows, by what is not `taken` as coordinates
#' @inheritParams doubtful_columns
#' @return A list of a space's `names` and `keys`.
#' @noRd
table_rows <- function(table, taken = NULL) {
  text <- function(j) {
    # Indexing copies: data.table sorts in place, and would reorder a result.
    lapply(unname(table$columns[j]), \(x) repair_text(number_text(x[TRUE])))
  }
  keys <- text(setdiff(table$keys, taken))
  # PLINK's individuals need only differ within a family.
  plink <- grep("^(#|X[.])?[FI]ID$", names(table$columns))
  if (length(plink) == 2 && anyDuplicated(table$columns[[plink[[2]]]])) {
    keys <- c(list(do.call(paste, c(text(plink), sep = "_"))), keys)
  }
  own <- list(number_text(table$names))
  # Of several saved numberings, the last is the oldest.
  saved <- text(rev(setdiff(which(table$kinds == "saved"), taken)))
  names <- if (anyNA(as_number(table$names))) own else c(keys, own, saved)
  names <- Find(function(x) !counts_rows(x) && is_nearly_unique(x), names)
  list(names = names, keys = if (length(keys) > 0) keys)
}

#' Refuse a header that was read as the first point, or a total as the last
#' @inheritParams check_taken
#' @param values Matrix: the coordinates.
#' @noRd
check_end_rows <- function(table, taken, values) {
  indexed <- isTRUE(is_blank(table$columns[[1]][1]))
  first <- values[1, if (indexed && 1 %in% taken) -1 else TRUE]
  header <- all(
    names(table$columns) == paste0("V", seq_along(table$columns)),
    length(first) + indexed > 1, first == seq_along(first) - 1,
    indexed | "fraction" %in% table$kinds
  )
  abort_if(
    isTRUE(header), "header",
    "The first row of {table$label} counts 0, 1, ..., as a header from pandas
     does. Read the file with {.code header = TRUE} or, if that row is a
     point, give the columns names."
  )
  n <- nrow(values)
  text <- c(list(table$names), table$columns[table$kinds == "text"])
  called <- vapply(text, function(x) {
    is_like(as_ascii(x[n]), "(?i)^((grand )?totals?|sum|mean|average):?$") &&
      !x[n] %in% x[-n]
  }, NA)
  adds_up <- n > 9 && sum(values[n, ] != 0, na.rm = TRUE) > 1 &&
    isTRUE(all.equal(colSums(values), 2 * values[n, ]))
  abort_if(
    any(called, adds_up), "total_row",
    "By its {if (adds_up) 'values' else 'name'}, the last row of
     {table$label} sums up the others. Make the map without it.",
    i = advice(
      "Pass {.code {table$role}[-{n}, ]} or, if it is a point, pass
       {.code {columns_code(table, taken)}}.",
      "Remove that row or, if it is a point, move it up."
    )
  )
}

#' Refuse a table, and say how to take some of its columns
#' @param problem String in cli's markup.
#' @param choices List of vectors of column numbers.
#' @inheritParams map_columns
#' @noRd
abort_columns <- function(problem, choices, table) {
  in_shell <- switch(table$role,
    data = "add --data-columns",
    map = "add --map-columns",
    labels = "add --label-column",
    within = "add --within-column"
  )
  ways <- vapply(utils::head(Filter(length, choices), 8), function(j) {
    way <- advice(
      paste0("pass `", columns_code(table, j), "`"),
      paste(in_shell, index_text(j))
    )
    sprintf("To take %s, %s.", list_names(names(table$columns)[j], 4), way)
  }, "")
  abort_embedqc("columns", problem, plain_bullets(ways), .envir = caller_env())
}

#' R code for some columns of a table, with the names of its rows
#' @inheritParams map_columns
#' @param j Vector of column numbers.
#' @noRd
columns_code <- function(table, j) {
  x <- table$role
  arg <- if (x == "map") "embeddings" else x
  # A path can't be indexed, so see what the user gave.
  given <- get0(arg, user_frame() %||% emptyenv(), inherits = FALSE)
  if (is.null(dim(given)) && is_path(given[[1]])) {
    return(sprintf('structure(%s, embedqc_columns = "%s")', x, index_text(j)))
  }
  key <- c(table$shared, table$keys, which(table$kinds == "saved"))
  key <- setdiff(c(key, table$distinct), j)
  key <- Find(function(i) !anyDuplicated(table$columns[[i]]), key)
  drop <- if (length(j) == 1) ", drop = FALSE"
  code <- paste0(x, "[, ", index_code(j), drop, "]")
  if (!is.null(key) && !anyNA(as_number(table$names))) {
    code <- sprintf("data.frame(%s, row.names = %s[[%d]])", code, x, key)
  }
  if (x %in% c("data", "map")) paste0("as.matrix(", code, ")") else code
}
