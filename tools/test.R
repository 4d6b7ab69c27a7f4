# Tests the installed package and ends with a count of the expectations:
#   Rscript tools/test.R [regular expression for the files' names]

filter <- commandArgs(trailingOnly = TRUE)[1]
Sys.setenv(NOT_CRAN = "true")

# The reporter keeps the counts because it also sees errors outside a test.
reporter <- testthat::CheckReporter$new()
# Many tests pass unnamed maps or labels. Expectations still see the message.
suppressMessages(classes = "embedqc_message_position", testthat::test_dir(
  "tests/testthat",
  filter = if (!filter %in% c(NA, "")) filter,
  reporter = reporter, stop_on_failure = FALSE,
  package = "embedqc", load_package = "installed"
))

passed <- reporter$n_ok
failed <- reporter$problems$size()
cat(sprintf("%d passed, %d failed\n", passed, failed))
quit(status = as.integer(failed > 0 || passed == 0))
