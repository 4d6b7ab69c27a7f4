// Connects the core's driver to RcppParallel's threads and to R's progress and interrupts.
#pragma once

#include <Rcpp.h>

#include "core/parallel/driver.h"

namespace embedqc {

// Lets R act on an interrupt or a time limit. Its own condition passes through as an exception;
// Rcpp::checkUserInterrupt() would turn both into an interrupt.
void check_interrupt();

// `settings` is the list that with_driver() hands to its callback in R.
Driver make_driver(const Rcpp::List& settings);

}  // namespace embedqc
