library(testthat)
library(embedqc)

test_check("embedqc")
