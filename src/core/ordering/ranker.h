// Puts the other points in their exact order as seen from one point. Estimates are sorted, and
// wherever neighbors in that order are too close to call, their direct distances decide.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/ordering/key_sorter.h"
#include "core/ordering/row_cursor.h"
#include "core/ordering/tie_order.h"

namespace embedqc {

// Valid until its ranker or its cursor is used again.
struct Ordering {
  Row row;
  Span<const Index> points;  // nearest first, without the point itself

  // See embedqc::tie_share().
  double tie_share() const;
};

// One thread's workspace.
class Ranker {
 public:
  explicit Ranker(const Kernels& kernels) : kernels_(kernels), sorter_(kernels) {}

  Ordering rank(RowCursor& rows, std::size_t slot, const TieOrder& ties);

  // The positions of non-negative `values`, which need kSlack spare elements, from least to most.
  Span<const Index> order(const double* values, Index n);

 private:
  // Sorts all values but the one at `skip`, which may be n, and lists the doubts that are left.
  void sort(const double* values, Index n, Index skip, Tolerance tolerance, const TieOrder& ties);
  void resolve_doubts(const Row& row, const TieOrder& ties);
  bool has_many_runs() const;
  void sort_by_lost_bits(const double* values, const TieOrder& ties);
  void sort_run(Span<Index> run);

  const Kernels& kernels_;
  KeySorter sorter_;
  int payload_bits_ = 0;
  std::size_t sorted_ = 0;
  std::size_t doubts_ = 0;
  Buffer<Key> keys_;
  Buffer<Key> refined_;
  Buffer<Index> order_;
  Buffer<Index> close_pairs_;
  std::vector<std::pair<Key, Index>> small_run_;
};

}  // namespace embedqc
