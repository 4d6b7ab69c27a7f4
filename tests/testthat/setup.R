# CRAN allows two threads.
withr::local_options(embedqc.threads = 2, .local_envir = teardown_env())
