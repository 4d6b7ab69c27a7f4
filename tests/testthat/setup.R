# CRAN allows two threads.
withr::local_options(embedqc.threads = 2, .local_envir = teardown_env())
# On a slow machine, a progress bar would count as a message.
withr::local_options(
  cli.progress_show_after = Inf, .local_envir = teardown_env()
)
