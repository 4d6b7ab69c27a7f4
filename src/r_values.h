// Moves arrays between R and the core.
#pragma once

#include <Rcpp.h>

#include <string>
#include <vector>

#include "core/buffer.h"
#include "core/spaces/coordinates.h"
#include "core/types.h"

namespace embedqc {

// Calls `use` with a pointer to the doubles, integers or logicals of an R vector. It is read-only,
// because asking for a writable one makes R copy a vector that shares its memory.
template <typename Use>
auto with_values(SEXP values, Use use) {
  if (TYPEOF(values) == REALSXP) return use(REAL_RO(values));
  return use(TYPEOF(values) == LGLSXP ? LOGICAL_RO(values) : INTEGER_RO(values));
}

// R's integers, each less `first`; NULL gives none.
inline std::vector<Index> to_indices(SEXP numbers, int first = 1) {
  std::vector<Index> indices;
  if (Rf_isNull(numbers)) return indices;
  for (const int number : Rcpp::IntegerVector(numbers)) {
    indices.push_back(static_cast<Index>(number - first));
  }
  return indices;
}

// The `idx` of the `lists` measure, read in place.
inline NeighborLists to_lists(SEXP idx) {
  return {{INTEGER_RO(idx), static_cast<std::size_t>(Rf_nrows(idx))},
          static_cast<std::size_t>(Rf_ncols(idx))};
}

// A dgCMatrix, read in place.
class SparseMatrix {
 public:
  explicit SparseMatrix(const Rcpp::S4& matrix)
      : dim_(matrix.slot("Dim")),
        starts_(matrix.slot("p")),
        rows_(matrix.slot("i")),
        values_(matrix.slot("x")) {}

  std::size_t rows() const { return static_cast<std::size_t>(dim_[0]); }
  std::size_t columns() const { return static_cast<std::size_t>(dim_[1]); }

  // Calls visit(row, column, value) for the non-zero entries, column by column.
  template <typename Visit>
  void for_entries(Visit visit) const {
    for (int column = 0; column < dim_[1]; ++column) {
      for (int entry = starts_[column]; entry < starts_[column + 1]; ++entry) {
        if (values_[entry] == 0) continue;
        visit(static_cast<Index>(rows_[entry]), static_cast<std::size_t>(column), values_[entry]);
      }
    }
  }

  SparseView view() const {
    return {{starts_.begin(), starts_.end()},
            reinterpret_cast<const Index*>(rows_.begin()),
            values_.begin()};
  }

 private:
  Rcpp::IntegerVector dim_;
  Rcpp::IntegerVector starts_;
  Rcpp::IntegerVector rows_;
  Rcpp::NumericVector values_;
};

// An R vector for the caller to fill. Rcpp's own constructors would skip C++ destructors when R is
// out of memory.
template <int kType = REALSXP>
Rcpp::Vector<kType> unfilled(std::size_t size) {
  Rcpp::Vector<kType> values(
      Rcpp::unwindProtect([size] { return Rf_allocVector(kType, static_cast<R_xlen_t>(size)); }));
  prefer_huge_pages(values.begin(), size * sizeof *values.begin());
  return values;
}

template <int kType = REALSXP>
Rcpp::Vector<kType> unfilled(std::size_t rows, std::size_t columns) {
  Rcpp::Vector<kType> values = unfilled<kType>(rows * columns);
  values.attr("dim") = Rcpp::Dimension(rows, columns);
  return values;
}

template <int kType>
auto columns_of(Rcpp::Vector<kType>& matrix) {
  using Value = typename Rcpp::Vector<kType>::stored_type;
  return Strided<Value>{matrix.begin(), static_cast<std::size_t>(Rf_nrows(matrix))};
}

inline void set_attributes(Rcpp::NumericVector& values, const Rcpp::List& attributes) {
  for (const std::string& name : Rcpp::as<std::vector<std::string>>(attributes.names())) {
    values.attr(name) = attributes[name];
  }
}

}  // namespace embedqc
