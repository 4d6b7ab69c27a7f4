# Tie-free data with an imperfect map, so that a misreading changes the curves.
input_case <- function(n = 30, seed = 1, named = FALSE) {
  withr::local_seed(seed)
  x <- matrix(round(rnorm(n * 4), 6), n, dimnames = list(NULL, letters[1:4]))
  if (named) {
    rownames(x) <- paste0("AAC-", seq_len(n))
  }
  list(x = x, y = x[, 1:2], shuffle = sample(n))
}

curves_of <- function(...) {
  quality_curves(embedding_quality(...))
}

quietly <- function(code) {
  suppressMessages(code, classes = "embedqc_message")
}

# Checks a condition's class and words, wherever cli broke the lines.
expect_words <- function(condition, type, kind, words) {
  expect_s3_class(condition, paste("embedqc", type, kind, sep = "_"))
  text <- gsub("\\s+", " ", cli::ansi_strip(conditionMessage(condition)))
  for (word in words) {
    expect_match(text, word, fixed = TRUE)
  }
}

expect_refused <- function(code, kind, ...) {
  error <- expect_error(quietly(code), class = "embedqc_error")
  expect_words(error, "error", kind, c(...))
}

# The next two return the value of `code`.
expect_note <- function(code, kind, ...) {
  note <- expect_message(value <- code, class = "embedqc_message")
  expect_words(note, "message", kind, c(...))
  invisible(value)
}

expect_caution <- function(code, kind, ...) {
  caution <- expect_warning(value <- code, class = "embedqc_warning")
  expect_words(caution, "warning", kind, c(...))
  invisible(value)
}

# Saves a table and reads it back.
through_csv <- function(x, read = utils::read.csv, write = utils::write.csv,
                        ...) {
  path <- withr::local_tempfile(fileext = ".csv")
  write(x, path, ...)
  read(path)
}

csv_readers <- function() {
  skip_if_not_installed("readr")
  skip_if_not_installed("data.table")
  list(
    utils::read.csv,
    function(path) utils::read.csv(path, stringsAsFactors = TRUE),
    function(path) utils::read.csv(path, check.names = FALSE),
    function(path) {
      suppressMessages(readr::read_csv(path, num_threads = 1, progress = FALSE))
    },
    function(path) data.table::fread(path, dec = ".", nThread = 1)
  )
}
