// Rows of length 1 in a single copy, where R's arithmetic would make five.
#include <Rcpp.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "r_values.h"

namespace {

// for_entries(visit) calls visit(row, value), which may change the value.
template <typename ForEntries>
void to_unit_length(std::size_t rows, double columns, bool centered, bool is_dense,
                    ForEntries for_entries) {
  constexpr double kTiny = 1e-300;
  const auto row_sums = [&](auto term) {
    std::vector<double> sums(rows);
    for_entries([&](std::size_t row, double value) { sums[row] += term(value); });
    return sums;
  };
  const auto divide = [&](const std::vector<double>& by) {
    for_entries([&](std::size_t row, double& value) { value /= std::max(by[row], kTiny); });
  };
  const auto row_means = [&] { return row_sums([=](double value) { return value / columns; }); };
  if (centered && is_dense) {
    const std::vector<double> means = row_means();
    for_entries([&](std::size_t row, double& value) { value -= means[row]; });
  }
  // In two steps, so that no square leaves the range.
  divide(row_sums([](double value) { return std::fabs(value); }));
  std::vector<double> lengths = row_sums([](double value) { return value * value; });
  const std::vector<double> means = centered ? row_means() : std::vector<double>(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    lengths[row] = std::sqrt(std::max(lengths[row] - columns * means[row] * means[row], kTiny));
  }
  divide(lengths);
}

Rcpp::NumericVector doubles_of(SEXP x) {
  Rcpp::NumericVector copy = embedqc::unfilled(Rf_xlength(x));
  embedqc::with_values(x, [&](const auto* from) { std::copy_n(from, copy.size(), copy.begin()); });
  return copy;
}

}  // namespace

// `x` is a matrix or a dgCMatrix. A sparse row stays sparse, so with `centered` it has length 1
// only once its mean is subtracted.
// [[Rcpp::export(rng = false)]]
SEXP cpp_unit_rows(SEXP x, bool centered) {
  if (Rf_isMatrix(x)) {
    Rcpp::NumericVector values = doubles_of(x);
    SHALLOW_DUPLICATE_ATTRIB(values, x);
    const std::size_t rows = Rf_nrows(x);
    to_unit_length(rows, Rf_ncols(x), centered, true, [&](auto visit) {
      for (double *column = values.begin(), *end = values.end(); column != end; column += rows) {
        for (std::size_t row = 0; row < rows; ++row) visit(row, column[row]);
      }
    });
    return values;
  }
  Rcpp::S4 unit(Rf_shallow_duplicate(x));
  const embedqc::SparseMatrix matrix(unit);
  const embedqc::SparseView columns = matrix.view();
  Rcpp::NumericVector values = doubles_of(unit.slot("x"));
  double* const entries = values.begin();
  to_unit_length(matrix.rows(), static_cast<double>(matrix.columns()), centered, false,
                 [&](auto visit) {
                   for (std::size_t i = 0; i < columns.starts.back(); ++i) {
                     visit(columns.positions[i], entries[i]);
                   }
                 });
  unit.slot("x") = values;
  return unit;
}
