// Scans for the input checks. They read R's memory in place, where the same checks written in R
// would allocate a logical copy of the data.
#include <Rcpp.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

#include "r_values.h"

using embedqc::with_values;

namespace {

bool is_finite(double value) { return std::abs(value) <= std::numeric_limits<double>::max(); }
bool is_finite(int value) { return value != std::numeric_limits<int>::min(); }

// False for NaN, and for the integer NA, which is negative.
template <typename T>
bool is_distance(T value) {
  return value >= 0;
}

// How many values failed a check, and the least of their one-based places.
struct Faults {
  std::size_t count = 0;
  std::size_t first = std::numeric_limits<std::size_t>::max();

  void add(std::size_t place) {
    ++count;
    first = std::min(first, place + 1);
  }
  Rcpp::List to_r() const {
    return Rcpp::List::create(Rcpp::Named("count") = static_cast<double>(count),
                              Rcpp::Named("first") = static_cast<double>(first));
  }
};

// Calls `fail(i)` for each value that is not `valid`. A block is first tested as a whole, in a
// loop of fixed length and without branches, which compilers vectorize.
template <typename T, typename Valid, typename Fail>
void find_invalid(const T* values, std::size_t size, Valid valid, Fail fail) {
  constexpr std::size_t kBlock = 256;
  for (std::size_t begin = 0; begin < size; begin += kBlock) {
    const std::size_t end = std::min(size, begin + kBlock);
    if (end - begin == kBlock) {
      int invalid = 0;
      for (std::size_t i = 0; i < kBlock; ++i) invalid |= valid(values[begin + i]) ? 0 : 1;
      if (invalid == 0) continue;
    }
    for (std::size_t i = begin; i < end; ++i) {
      if (!valid(values[i])) fail(i);
    }
  }
}

std::size_t size_of(SEXP x) { return static_cast<std::size_t>(Rf_xlength(x)); }
std::size_t rows_of(SEXP x) { return static_cast<std::size_t>(Rf_nrows(x)); }

// Where element `i` of a matrix stands when the matrix is read row by row, as people read it.
std::size_t reading_place(std::size_t i, std::size_t rows, std::size_t size) {
  return (i % rows) * (size / rows) + i / rows;
}

}  // namespace

// The NA, NaN and infinite values of a matrix, placed row by row, or of a vector.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_find_nonfinite(SEXP x) {
  const std::size_t size = size_of(x);
  const std::size_t rows = Rf_isMatrix(x) ? rows_of(x) : size;
  Faults faults;
  with_values(x, [&](const auto* values) {
    find_invalid(
        values, size, [](auto value) { return is_finite(value); },
        [&](std::size_t i) { faults.add(reading_place(i, rows, size)); });
  });
  return faults.to_r();
}

// The missing and negative values of a `dist`, or of a square matrix off its diagonal.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_find_nondistances(SEXP x, bool square) {
  const std::size_t size = size_of(x);
  const std::size_t rows = square ? rows_of(x) : size;
  Faults faults;
  with_values(x, [&](const auto* values) {
    find_invalid(
        values, size, [](auto value) { return is_distance(value); },
        [&](std::size_t i) {
          if (!square || i % (rows + 1) != 0) faults.add(reading_place(i, rows, size));
        });
  });
  return faults.to_r();
}

// Is a finite square matrix symmetric and not negative, with a zero diagonal, all up to rounding?
// Coordinates fail within the first few values.
// [[Rcpp::export(rng = false)]]
bool cpp_resembles_distances(SEXP x) {
  const std::size_t n = rows_of(x);
  return with_values(x, [&](const auto* values) {
    const auto at = [&](std::size_t i, std::size_t j) -> double { return values[i + j * n]; };
    double scale = 0;
    for (std::size_t i = 0; i < n; ++i) scale = std::max(scale, at(i, 0));
    const double tolerance = 1e-6 * scale;
    for (std::size_t j = 0; j < n; ++j) {
      if (std::abs(at(j, j)) > tolerance) return false;
      for (std::size_t i = 0; i < j; ++i) {
        if (std::abs(at(i, j) - at(j, i)) > tolerance || at(i, j) < -tolerance) return false;
      }
    }
    return scale > 0;
  });
}

namespace {

// The one-based rows of a matrix that are constant or, with `zero`, all zero. A row is dropped at
// its first other value, so most data is done within a few columns.
std::vector<int> flat_dense_rows(SEXP x, bool zero) {
  const std::size_t n = rows_of(x);
  std::vector<int> rows(n);
  std::iota(rows.begin(), rows.end(), 1);
  with_values(x, [&](const auto* values) {
    const auto* end = values + size_of(x);
    for (const auto* column = values; column != end && !rows.empty(); column += n) {
      const auto differs = [&](int row) { return column[row - 1] != (zero ? 0 : values[row - 1]); };
      rows.erase(std::remove_if(rows.begin(), rows.end(), differs), rows.end());
    }
  });
  return rows;
}

// The same for an `n` by `columns` sparse matrix that stores `x` in the zero-based rows `i`.
std::vector<int> flat_sparse_rows(SEXP i, SEXP x, int n, int columns, bool zero) {
  struct Row {
    double value = 0;  // The last one that is not zero.
    int repeats = 0;   // How many times in succession it came.
  };
  std::vector<Row> seen(static_cast<std::size_t>(n));
  const int* row_of = INTEGER_RO(i);
  const double* values = REAL_RO(x);
  for (std::size_t k = 0, size = size_of(x); k < size; ++k) {
    if (values[k] == 0) continue;
    Row& row = seen[static_cast<std::size_t>(row_of[k])];
    row = {values[k], values[k] == row.value ? row.repeats + 1 : 1};
  }
  std::vector<int> rows;
  for (std::size_t row = 0; row < seen.size(); ++row) {
    const int repeats = seen[row].repeats;
    if (repeats == 0 || (!zero && repeats == columns)) rows.push_back(static_cast<int>(row) + 1);
  }
  return rows;
}

}  // namespace

// The same for a base matrix or a dgCMatrix.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_flat_rows(SEXP x, bool zero) {
  if (Rf_isS4(x) == FALSE) return flat_dense_rows(x, zero);
  const auto slot = [&](const char* name) { return R_do_slot(x, Rf_install(name)); };
  const int* shape = INTEGER_RO(slot("Dim"));
  return flat_sparse_rows(slot("i"), slot("x"), shape[0], shape[1], zero);
}
