// Distances that the user computed, read in place: the caller keeps them alive.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/spaces/space.h"

namespace embedqc {

enum class Layout {
  kTriangle,  // R's dist: below the diagonal, by column
  kSquare,    // column-major; row i holds the distances from i
};

template <typename T, Layout kLayout>
class StoredSpace : public Space {
 public:
  // Point i is row rows[i] of the stored distances.
  StoredSpace(const T* values, std::vector<Index> rows)
      : Space(static_cast<Index>(rows.size())), values_(values), rows_(std::move(rows)) {}

  double distance(Index from, Index to) const override {
    const std::size_t n = size();
    const std::size_t a = rows_[from];
    const std::size_t b = rows_[to];
    if (a == b) return 0;
    if constexpr (kLayout == Layout::kSquare) return values_[a + n * b];
    const std::size_t column = std::min(a, b);
    return values_[triangle_start(column, n) + std::max(a, b) - column - 1];
  }

  // Neighboring rows share cache lines, so the whole batch reads one stretch before the next.
  void distances(Span<const Index> from, Strided<double> rows) const override {
    constexpr Index kStretch = 64;
    for (Index first = 0; first < size(); first += kStretch) {
      const Index end = std::min(first + kStretch, size());
      for (std::size_t q = 0; q < from.size(); ++q) {
        for (Index j = first; j < end; ++j) rows[q][j] = StoredSpace::distance(from[q], j);
      }
    }
  }

  bool is_symmetric() const override { return kLayout == Layout::kTriangle; }

 private:
  const T* values_;
  std::vector<Index> rows_;
};

}  // namespace embedqc
