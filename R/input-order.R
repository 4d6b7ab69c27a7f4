# The order of rows that no shared names settle. Sorting a data frame leaves its
# old row numbers, but not whether the other side was made before or after.

#' Go by position, unless something speaks against it
#' @inheritParams find_data_rows
#' @noRd
rows_without_names <- function(side, data, others) {
  ids <- lapply(list(side, data), function(x) {
    Find(function(key) !is_numbering(key), row_keys(x))
  })
  if (all(lengths(ids) > 0)) {
    abort_unmatched(ids[[1]], ids[[2]], side, data)
  }
  fitted <- rows_by_fit(side, data)
  if (!is.null(fitted)) {
    return(fitted)
  }
  check_order(side, data, others)
  inform_if(
    !is.null(side$names %||% data$names), "position",
    "Matched {side$label} to the rows of {data$label} by position, as they
     share no row names."
  )
  NULL
}

#' Refuse to go by position where one side has been reordered
#' @inheritParams find_data_rows
#' @noRd
check_order <- function(side, data, others) {
  is_sorted <- \(x) is_numbering(x$names) && is.unsorted(as_number(x$names))
  sorted <- Filter(is_sorted, list(side, data))
  # Labels are taken from the data as they stand, unless a map is older.
  if (isTRUE(side$follows_data) && !is_sorted(side)) {
    older <- vapply(others, \(x) isTRUE(x$reordered) && is.null(x$names), NA)
    sorted <- if (any(older)) list(data)
  }
  other <- Find(function(other) !is.null(other$names), others)
  problem <- if (length(sorted) > 0) {
    "The rows of {sorted[[1]]$label} were reordered: their numbers run
     {list_names(sorted[[1]]$names, 3)}. If they alone were, sort them back."
  } else if (is.unsorted(find_each(side$names, other$names))) {
    "{other$label} and {side$label} hold the same row names in different orders.
     Give {data$label} row names."
  }
  abort_if(
    !is.null(problem), "row_order",
    "Can't tell which row of {side$label} is which of {data$label}.",
    x = problem, position_advice(c(sorted, list(side))[[1]])
  )
}

#' Let a map show which of the orders that row numbers allow is the true one
#' @inheritParams find_data_rows
#' @param by_name `NULL`, or the rows that shared numbers give.
#' @return The rows of `side` that clearly keep most neighbors, or `NULL`.
#' @noRd
rows_by_fit <- function(side, data, by_name = NULL) {
  sorting <- \(x) order(if (anyNA(as_number(x))) double() else as_number(x))
  # Either the side was sorted after the map was made, or the data were.
  orders <- Filter(length, list(
    name = by_name, position = seq_len(data$n),
    `row number` = sorting(side$names),
    `row number` = order(sorting(data$names))
  ))
  orders <- orders[!duplicated(orders)]
  moved <- which(Reduce(`|`, lapply(orders, `!=`, orders[[1]])))
  if (is.null(side$values) || length(moved) < 10) {
    return(NULL)
  }
  points <- moved[unique(round(seq(1, length(moved), length.out = 300)))]
  ranks <- function(space, rows) {
    among <- function(driver) cpp_distances_among(space, rows, driver)
    apply(with_driver(among, 1L), 2, rank)
  }
  # A point's misfit: how far the map puts the nearest fifth of those points.
  near <- ranks(data, points) <= 2 + length(points) / 5
  misfit <- vapply(orders, function(rows) {
    colSums(log(ranks(side, rows[points])) * near)
  }, numeric(length(points)))
  best <- which.min(colSums(misfit))
  gaps <- misfit[, -best, drop = FALSE] - misfit[, best]
  errors <- apply(gaps, 2, stats::sd) / sqrt(length(points))
  if (all(colMeans(gaps) > 4 * errors)) {
    inform_embedqc(
      "matched",
      "Matched {side$label} to the rows of {data$label} by
       {names(orders)[best]}: of the orders that their row numbers allow, this
       one clearly fits best."
    )
    orders[[best]]
  }
}
