library(testthat)
library(embedqc)

# Many tests pass unnamed maps or labels. Expectations still see the message.
suppressMessages(test_check("embedqc"), classes = "embedqc_message_position")
