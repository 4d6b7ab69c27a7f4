// Finds a point's nearest neighbors exactly, without ordering the other points.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/ordering/row_cursor.h"
#include "core/ordering/tie_order.h"

namespace embedqc {

// Valid until its selector is used again.
struct Selection {
  Span<const Index> points;  // nearest first, without the point itself
  double tie_share;          // see embedqc::tie_share()
};

// One thread's workspace.
class Selector {
 public:
  // `k` is at least 1, and less than the number of points.
  Selection select(RowCursor& rows, std::size_t slot, std::size_t k, const TieOrder& ties);

 private:
  // Lists every point that may be among the nearest `k`, or tie with the last of them.
  void find_candidates(const Row& row, std::size_t k);

  std::vector<double> least_;
  std::vector<std::pair<double, Index>> candidates_;
  std::vector<Index> nearest_;
};

}  // namespace embedqc
