saved_points <- function(folder) {
  length(read_checkpoint(folder)$tally$points)
}

test_that("a run that was killed midway resumes where it stopped", {
  skip_without_processes()
  skip_on_os("windows")
  folder <- withr::local_tempdir()
  run_and_die <- function(folder) {
    trace(
      "tally_curves",
      quote(if (min(job$points) > 200) tools::pskill(Sys.getpid(), 9)),
      where = asNamespace("embedqc"), print = FALSE
    )
    score_chunked(checkpoint = folder, seed = NULL, threads = 1)
  }
  expect_error(in_new_process(run_and_die, folder), "killed")
  expect_gt(saved_points(folder), 100)
  expect_lt(saved_points(folder), 400)

  saved <- read_checkpoint(folder)
  resumed <- score_chunked(checkpoint = folder, seed = NULL)
  expect_identical(resumed, score_chunked(seed = saved$result$seed))
  expect_identical(saved_points(folder), 400L)

  # A marked tally shows that saved points are not scored again.
  saved$tally$embeddings[[1]]$by_point$auc[[1]] <- 42
  write_checkpoint(folder, saved, first = TRUE, call = NULL)
  marked <- score_chunked(checkpoint = folder, seed = NULL)
  expect_identical(point_quality(marked)$AUC[[1]], 42)
})

test_that("the folder holds one file of ours, and others are left alone", {
  withr::local_options(embedqc.chunk_seconds = 0)
  folder <- file.path(withr::local_tempdir(), "new", "{nested}")
  expect_identical(score_chunked(checkpoint = folder), score_chunked())
  writeLines("mine", file.path(folder, "notes.rds"))
  expect_identical(score_chunked(checkpoint = folder), score_chunked())
  expect_setequal(
    list.files(folder, all.files = TRUE, no.. = TRUE),
    c("embedqc-checkpoint.rds", "notes.rds")
  )
  expect_identical(readLines(file.path(folder, "notes.rds")), "mine")
})

test_that("a damaged checkpoint is recomputed", {
  folder <- withr::local_tempdir()
  expected <- score_chunked(checkpoint = folder)
  path <- checkpoint_path(folder)
  bytes <- readBin(path, "raw", file.size(path))
  middle <- length(bytes) %/% 2
  flipped <- replace(bytes, middle, xor(bytes[[middle]], as.raw(1)))
  for (damaged in list(raw(), bytes[1:middle], flipped, serialize(1, NULL))) {
    writeBin(damaged, path)
    expect_warning(
      found <- score_chunked(checkpoint = folder), "damaged",
      class = "embedqc_warning_checkpoint"
    )
    expect_identical(found, expected)
  }
})

test_that("another run's checkpoint is refused and kept", {
  folder <- withr::local_tempdir()
  x <- chunked_data
  maps <- list(a = x[, 1:2], b = x[, 2:3])
  embedding_quality(x, maps, checkpoint = folder)
  before <- tools::md5sum(checkpoint_path(folder))
  refuse <- function(why, ...) {
    expect_error(
      embedding_quality(..., checkpoint = folder), why,
      class = "embedqc_error_checkpoint"
    )
  }
  refuse("the data", replace(x, 1234, 9), maps)
  refuse("embedding \"b\"", x, list(a = maps$a, b = maps$a))
  refuse("order of the embeddings", x, rev(maps))
  refuse("`points`", x, maps, points = 1:10)
  refuse("`point_k`", x, maps, point_k = 2)
  expect_identical(tools::md5sum(checkpoint_path(folder)), before)

  write_checkpoint(folder, list(format_version = 99L), TRUE, NULL)
  expect_error(
    embedding_quality(x, maps, checkpoint = folder),
    class = "embedqc_error_format"
  )
})

test_that("an unusable folder is an error before the work starts", {
  file <- withr::local_tempfile(lines = "not a folder")
  expect_error(score_chunked(checkpoint = file), class = "embedqc_error")
  expect_error(
    score_chunked(checkpoint = file.path(file, "below")), "Can't save",
    class = "embedqc_error_checkpoint"
  )
})
