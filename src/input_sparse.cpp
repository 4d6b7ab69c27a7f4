// Puts the blocks of a file's sparse matrix straight into the slots of a dgCMatrix, where R would
// hold several copies of the whole.
#include <Rcpp.h>

#include <algorithm>
#include <climits>
#include <numeric>
#include <utility>
#include <vector>

#include "r_values.h"

namespace {

// A matrix that is stored line by line.
struct StoredLines {
  bool by_row;
  const std::vector<double>& starts;
  std::vector<int> places;  // by column: where it goes, or -1
  const Rcpp::Function& read;
  std::size_t block;

  // Calls visit(row, place, value) for the entries of the columns that have a place. Without
  // `with_values` these are zeros.
  template <typename Visit>
  void for_entries(bool with_values, Visit visit) const {
    const auto end = static_cast<std::size_t>(starts.back());
    std::size_t line = 0;
    for (std::size_t first = 0; first < end; first += block) {
      const std::size_t last = std::min(first + block, end);
      const Rcpp::IntegerVector indices = read("indices", first + 1, last);
      Rcpp::NumericVector values;
      bool lacks_values = with_values;
      for (R_xlen_t i = 0, size = indices.size(); i < size; ++i) {
        while (starts.at(line + 1) <= static_cast<double>(first + i)) ++line;
        const int place = places.at(by_row ? indices[i] : line);
        if (place < 0) continue;
        if (std::exchange(lacks_values, false)) values = read("data", first + 1, last);
        visit(by_row ? static_cast<int>(line) : indices[i], place, with_values ? values[i] : 0);
      }
    }
  }
};

// Sorts each column by row, and adds up the values of a repeated row, as SciPy does.
void put_in_order(Rcpp::IntegerVector& starts, int* rows, double* values) {
  std::vector<std::pair<int, double>> entries;
  int kept = 0;
  for (R_xlen_t column = 0; column + 1 < starts.size(); ++column) {
    entries.clear();
    for (int i = starts[column]; i < starts[column + 1]; ++i) {
      entries.emplace_back(rows[i], values[i]);
    }
    const auto by_row = [](const auto& a, const auto& b) { return a.first < b.first; };
    if (!std::is_sorted(entries.begin(), entries.end(), by_row)) {
      std::stable_sort(entries.begin(), entries.end(), by_row);
    }
    const int first = starts[column] = kept;
    for (const auto& [row, value] : entries) {
      const bool repeats = kept > first && rows[kept - 1] == row;
      kept += repeats ? 0 : 1;
      rows[kept - 1] = row;
      values[kept - 1] = repeats ? values[kept - 1] + value : value;
    }
  }
  starts[starts.size() - 1] = kept;
}

}  // namespace

// The dgCMatrix of some `columns`, or for NULL of all. read(part, first, last) gives a block of the
// "indices" or the "data". `check` is told the number of entries before room is made for them.
// [[Rcpp::export(rng = false)]]
Rcpp::S4 cpp_gather_columns(const std::vector<int>& shape, bool by_row,
                            const std::vector<double>& pointers, SEXP columns,
                            const Rcpp::Function& read, int block, const Rcpp::Function& check) {
  StoredLines stored{by_row, pointers, std::vector<int>(shape[1], -1), read,
                     static_cast<std::size_t>(block)};
  int width = 0;
  if (Rf_isNull(columns)) {
    for (int& place : stored.places) place = width++;
  }
  for (const embedqc::Index column : embedqc::to_indices(columns))
    stored.places.at(column) = width++;
  std::vector<std::size_t> next(width + std::size_t{1});
  stored.for_entries(false, [&](int /*row*/, int place, double /*value*/) { ++next[place + 1]; });
  std::partial_sum(next.begin(), next.end(), next.begin());
  const std::size_t count = next.back();
  check(static_cast<double>(count));
  if (count > INT_MAX) Rcpp::stop("cannot allocate a sparse matrix of 2^31 values or more");

  Rcpp::IntegerVector starts(next.begin(), next.end());
  Rcpp::IntegerVector rows = embedqc::unfilled<INTSXP>(count);
  Rcpp::NumericVector values = embedqc::unfilled(count);
  int* const row_at = rows.begin();
  double* const value_at = values.begin();
  const int* const ends = starts.begin() + 1;
  std::size_t filled = 0;
  stored.for_entries(true, [&](int row, int place, double value) {
    if (static_cast<int>(next[place]) == ends[place]) return;
    ++filled;
    row_at[next[place]] = row;
    value_at[next[place]++] = value;
  });
  if (filled != count) Rcpp::stop("it changed while it was read");
  put_in_order(starts, row_at, value_at);
  if (const int kept = starts[width]; kept < rows.size()) {
    rows = Rcpp::IntegerVector(row_at, row_at + kept);
    values = Rcpp::NumericVector(value_at, value_at + kept);
  }
  Rcpp::S4 matrix("dgCMatrix");
  matrix.slot("Dim") = Rcpp::IntegerVector{shape[0], width};
  matrix.slot("i") = rows;
  matrix.slot("p") = starts;
  matrix.slot("x") = values;
  return matrix;
}
