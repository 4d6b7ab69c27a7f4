write_new <- function(path) writeLines("new", path)

local_old_file <- function(env = parent.frame()) {
  path <- file.path(withr::local_tempdir(.local_envir = env), "out.txt")
  writeLines("old", path)
  path
}

files_beside <- function(path) {
  list.files(dirname(path), all.files = TRUE, no.. = TRUE)
}

test_that("a file is created or replaced, and nothing is left beside it", {
  path <- local_old_file()
  expect_identical(expect_invisible(write_whole(path, write_new)), path)
  expect_identical(readLines(path), "new")
  unlink(path)
  write_whole(path, write_new)
  expect_identical(readLines(path), "new")
  expect_identical(files_beside(path), "out.txt")
})

test_that("an error or a warning halfway leaves the old file whole", {
  for (signal in list(stop, warning)) {
    path <- local_old_file()
    fail <- function(partial) {
      write_new(partial)
      signal("no {space} left")
    }
    expect_error(
      write_whole(path, fail), "no {space} left",
      fixed = TRUE, class = "embedqc_error_write"
    )
    expect_identical(readLines(path), "old")
    expect_identical(files_beside(path), "out.txt")
  }
})

test_that("an interrupt leaves the old file whole", {
  path <- local_old_file()
  interrupted <- function(partial) {
    write_new(partial)
    rlang::interrupt()
  }
  seen <- tryCatch(write_whole(path, interrupted), interrupt = class)
  expect_true("interrupt" %in% seen)
  expect_identical(readLines(path), "old")
  expect_identical(files_beside(path), "out.txt")
})

test_that("a path that cannot be written is refused with the cause", {
  path <- local_old_file()
  expect_refused <- function(path, cause) {
    expect_error(
      write_whole(path, write_new), cause,
      class = "embedqc_error_write"
    )
  }
  expect_refused(dirname(path), "names a folder")
  expect_refused(file.path(dirname(path), "absent", "a.txt"), "no folder")
  expect_refused(file.path(path, "a.txt"), "no folder")
  expect_refused(file.path(dirname(path), strrep("a", 300)), "Can't write")
  expect_identical(files_beside(path), "out.txt")
})

test_that("a replaced file keeps its permissions and the links to it", {
  skip_on_os("windows")
  path <- local_old_file()
  Sys.chmod(path, "600")
  link <- file.path(dirname(path), "link.txt")
  file.symlink(path, link)
  write_whole(link, write_new)
  expect_identical(readLines(path), "new")
  expect_identical(Sys.readlink(link), path)
  expect_identical(format(file.mode(path)), "600")
})
