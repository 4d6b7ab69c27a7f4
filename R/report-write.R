#' Write a report that anyone can open
#'
#' Saves a check as one HTML file, for a colleague without R. It needs no server
#' and no network, so it can be sent by email or put in a supplement.
#'
#' The first screen has the grade, the map with its faults marked, and their
#' list. A click on a fault, an island or a point, or a lasso, shows where their
#' true neighbors lie. Changing the map moves the points to their new places.
#' Below are sortable tables, the curves, [methods_text()], and the scores of
#' [point_quality()] to six digits, in a workbook where names stay text.
#'
#' Selected points belong together if true neighbors link them into one set; a
#' few links across a gap do not count. See `docs/verdict.md` in the source.
#'
#' Exploring needs a browser from 2023 or later. In an older one, without
#' JavaScript and on paper, the page has all its text and a still picture of
#' each map. The file holds the points' names, labels, neighbors, scores and
#' places on the maps, but not the data.
#'
#' @section Large data:
#' Every point is drawn, and can be found and downloaded. At most 9 million
#' neighbors are listed: enough for 300,000 points with one map and `k = 15`, or
#' 100,000 with two and `k = 30`. Beyond that, the page says that it lists them
#' for small islands and faults, the points in its table, and a random draw.
#'
#' @section Other embeddings than flat maps:
#' Of three or more dimensions, the first two are drawn. One dimension is drawn
#' from left to right. An embedding that was given as distances has no picture,
#' but its points can be looked up by name.
#'
#' @param check A result of [check_embedding()] or [repair_embedding()].
#' @param file String: the path of the HTML file. An existing file is replaced,
#'   but only once the new one is complete.
#' @param features,which `NULL`, or as in [feature_quality()]: up to 100 genes
#'   or other values by which to color the map, each with its verdict.
#' @return `file`, invisibly.
#' @examples
#' x <- as.matrix(iris[, 1:4])
#' maps <- list(PCA = prcomp(x)$x[, 1:2])
#' check <- check_embedding(x, maps, labels = iris$Species)
#' file <- write_report(check, tempfile(fileext = ".html"))
#' if (interactive()) browseURL(file)
#' @export
write_report <- function(check, file, features = NULL, which = NULL) {
  expected <- "a result of `check_embedding()`"
  check_that(check, inherits(check, "embedqc_check"), expected)
  check <- check_result(check)
  named <- "the path of one file"
  check_that(file, rlang::is_string(file) && nzchar(file), named)
  check_writable(file)
  if (!is.null(features %||% which)) {
    features <- read_features(features, check, which)
    abort_if(
      ncol(features) > 100, "features",
      "A report takes up to 100 features. Name them in {.arg which}."
    )
  }
  # Browsers read numbers one way only.
  withr::local_options(OutDec = ".", scipen = 0)
  page <- report_page(report_content(check, features))
  write_whole(file, function(path) writeBin(charToRaw(page), path))
}
