// Builds the core's spaces from the lists that the R code prepares. Stored distances and sparse
// columns are read in place, so those lists must outlive what is built from them.
#pragma once

#include <Rcpp.h>

#include <memory>

#include "core/spaces/graph_space.h"

namespace embedqc {

// `settings` is the list that with_driver() hands to its callback in R.
const Kernels& chosen_kernels(const Rcpp::List& settings);

std::unique_ptr<Space> make_space(const Rcpp::List& space, const Kernels& kernels);
std::unique_ptr<GraphSpace> make_graph_space(const Rcpp::List& space);

}  // namespace embedqc
