#include <Rcpp.h>

// [[Rcpp::export(rng = false)]]
std::vector<std::string> cpp_simd_levels() { return {"baseline"}; }
