// Pair sums over sparse coordinates. A column in which both points are zero adds exactly zero,
// so the direct sums equal those of the dense form bit for bit.
#include <algorithm>
#include <utility>

#include "core/spaces/pair_sums.h"

namespace embedqc {

namespace {

template <Term kTerm>
class SparseSums : public PairSums {
 public:
  explicit SparseSums(SparseLines rows)
      : PairSums(static_cast<Index>(rows.size())),
        rows_(std::move(rows)),
        columns_(rows_.transposed()),
        norms_(size()) {
    bool whole = true;
    for (Index i = 0; i < size(); ++i) {
      longest_row_ = std::max(longest_row_, rows_.starts[i + 1] - rows_.starts[i]);
      for (std::size_t entry = rows_.starts[i]; entry < rows_.starts[i + 1]; ++entry) {
        norms_[i] += term_of<kTerm>(rows_.values[entry], 0);
        whole = whole && is_small_whole(rows_.values[entry]);
      }
    }
    constexpr double kLargestExactNorm = 0x1p48;
    exact_ = kTerm == Term::kProduct ||
             (whole && *std::max_element(norms_.begin(), norms_.end()) < kLargestExactNorm);
  }

  double sum(Index from, Index to) const override {
    std::size_t a = rows_.starts[from];
    std::size_t b = rows_.starts[to];
    const std::size_t a_end = rows_.starts[from + 1];
    const std::size_t b_end = rows_.starts[to + 1];
    double total = 0;
    while (a < a_end || b < b_end) {
      const Index a_column = a < a_end ? rows_.positions[a] : ~Index{0};
      const Index b_column = b < b_end ? rows_.positions[b] : ~Index{0};
      const double a_value = a_column <= b_column ? rows_.values[a++] : 0;
      const double b_value = b_column <= a_column ? rows_.values[b++] : 0;
      total += term_of<kTerm>(a_value, b_value);
    }
    return total;
  }

  void sums(Span<const Index> from, Strided<double> rows) const override {
    if (exact_) return estimates(from, rows);
    std::vector<double> spread(size());
    for (std::size_t q = 0; q < from.size(); ++q) direct_row(from[q], rows[q], spread);
  }

  // Only the columns that two points share are visited; the others are in the norms.
  void estimates(Span<const Index> from, Strided<double> rows) const override {
    for (std::size_t q = 0; q < from.size(); ++q) {
      double* const row = rows[q];
      for (Index j = 0; j < size(); ++j) row[j] = norms_[from[q]] + norms_[j];
      for (std::size_t own = rows_.starts[from[q]]; own < rows_.starts[from[q] + 1]; ++own) {
        const double a = rows_.values[own];
        for_column(rows_.positions[own], [=](Index j, double b) { row[j] += shared_term(a, b); });
      }
    }
  }

  Precision precision(Index from) const override {
    if (exact_) return {};
    return {false, difference_tolerance(2 * longest_row_, norms_[from])};
  }

  bool prefers_batches() const override { return false; }

 private:
  // A column's term, less what the two norms hold for it.
  static double shared_term(double a, double b) {
    if constexpr (kTerm == Term::kProduct) return rounded_product(a, b);
    if constexpr (kTerm == Term::kSquaredDifference) return -2 * a * b;
    return std::fabs(a - b) - std::fabs(a) - std::fabs(b);
  }

  template <typename Visit>
  void for_column(std::size_t column, Visit visit) const {
    const Index* const points = columns_.positions.data();
    const double* const values = columns_.values.data();
    const std::size_t end = columns_.starts[column + 1];
#pragma GCC unroll 4
    for (std::size_t entry = columns_.starts[column]; entry < end; ++entry) {
      visit(points[entry], values[entry]);
    }
  }

  // `spread` holds one column at a time, and is all zeros before and after.
  void direct_row(Index from, double* row, std::vector<double>& spread) const {
    std::fill_n(row, size(), 0.0);
    std::size_t own = rows_.starts[from];
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (own == rows_.starts[from + 1] || rows_.positions[own] != column) {
        for_column(column, [=](Index j, double b) { row[j] += term_of<kTerm>(0, b); });
        continue;
      }
      const double a = rows_.values[own++];
      for_column(column, [&](Index j, double b) { spread[j] = b; });
      for (Index j = 0; j < size(); ++j) row[j] += term_of<kTerm>(a, std::exchange(spread[j], 0));
    }
  }

  SparseLines rows_;
  SparseLines columns_;
  std::vector<double> norms_;  // each point's sum with the origin
  std::size_t longest_row_ = 0;
  bool exact_ = false;
};

}  // namespace

std::unique_ptr<PairSums> sparse_sums(SparseLines rows, Term term) {
  return with_term(term, [&](auto fixed) -> std::unique_ptr<PairSums> {
    return std::make_unique<SparseSums<decltype(fixed)::value>>(std::move(rows));
  });
}

}  // namespace embedqc
