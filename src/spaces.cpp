// R's entry points to a single space, and to the choice of kernels.
#include <Rcpp.h>

#include <utility>

#include "core/fingerprint.h"
#include "core/ordering/distance_tables.h"
#include "r_driver.h"
#include "r_space.h"
#include "r_values.h"

using embedqc::chosen_kernels;
using embedqc::columns_of;
using embedqc::Index;
using embedqc::make_driver;
using embedqc::make_space;
using embedqc::unfilled;

// [[Rcpp::export(rng = false)]]
std::vector<std::string> cpp_simd_levels() {
  std::vector<std::string> names;
  for (const auto* kernels : embedqc::supported_kernels()) names.emplace_back(kernels->name);
  return names;
}

// [[Rcpp::export(rng = false)]]
int cpp_graph_pieces(const Rcpp::List& space) {
  return static_cast<int>(embedqc::make_graph_space(space)->pieces());
}

// `attributes` are set here, because R would copy all distances to add them.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_triangle(const Rcpp::List& space, const Rcpp::List& attributes,
                                 const Rcpp::List& driver) {
  const auto built = make_space(space, chosen_kernels(driver));
  const std::size_t n = built->size();
  Rcpp::NumericVector triangle = unfilled(n * (n - 1) / 2);
  embedqc::write_triangle(*built, triangle.begin(), make_driver(driver));
  embedqc::set_attributes(triangle, attributes);
  return triangle;
}

// Column i holds the distances from the i-th of `points`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_distances_among(const Rcpp::List& space, SEXP points,
                                        const Rcpp::List& driver) {
  const auto built = make_space(space, chosen_kernels(driver));
  const std::vector<Index> rows = embedqc::to_indices(points);
  Rcpp::NumericVector distances = unfilled(rows.size(), rows.size());
  embedqc::write_square(*built, rows, columns_of(distances), make_driver(driver));
  return distances;
}

// [[Rcpp::export(rng = false)]]
std::string cpp_fingerprint(SEXP values) {
  embedqc::Fingerprint fingerprint;
  const auto add_all = [&](const auto* numbers) {
    const auto size = static_cast<std::size_t>(Rf_xlength(values));
    for (std::size_t i = 0; i < size; ++i) fingerprint.add(i, numbers[i]);
  };
  if (TYPEOF(values) == S4SXP) {
    const embedqc::SparseMatrix matrix(values);
    matrix.for_entries([&](Index row, std::size_t column, double value) {
      fingerprint.add(column * matrix.rows() + row, value);
    });
  } else if (TYPEOF(values) == RAWSXP) {
    add_all(RAW(values));
  } else {
    embedqc::with_values(values, add_all);
  }
  return fingerprint.text();
}

// The first row of neighbor lists that holds a point twice, or the row itself; 0 if there is none.
// [[Rcpp::export(rng = false)]]
int cpp_first_repeat(const Rcpp::IntegerMatrix& lists) {
  std::vector<int> last_seen_in(static_cast<std::size_t>(lists.nrow()) + 1);
  for (int row = 1; row <= lists.nrow(); ++row) {
    last_seen_in[row] = row;
    for (int column = 0; column < lists.ncol(); ++column) {
      if (std::exchange(last_seen_in[lists(row - 1, column)], row) == row) return row;
    }
  }
  return 0;
}
