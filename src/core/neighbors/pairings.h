// In many columns the screen lets pass a point here and there, and most panels hold one. Such a
// point is scored alone, as a pairing with its query.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/neighbors/rounded_cells.h"
#include "core/parallel/driver.h"

namespace embedqc {

// What it costs to score one query and one point, in bytes that the screen multiplies meanwhile.
inline std::size_t cost_alone(std::size_t columns) { return 7 * columns / 2 + 300; }
inline std::size_t cost_in_panel(std::size_t columns) { return 2 * columns + 32; }

// One thread's workspace.
class Pairings {
 public:
  Pairings(std::size_t columns, const Kernels& kernels);

  void clear() { pairings_.clear(); }
  Span<const Pairing> list() const { return pairings_; }

  // Takes over the marks of few points, and returns the others. The marks' lanes are the cell's
  // `points`, and then padding.
  Span<Mark> take_sparse(Span<Mark> marks, Block points);

  // The product of each pairing's rows.
  const std::int32_t* multiply(Strided<const ShortPair> queries, Strided<const ShortPair> points);

 private:
  const SearchKernels& kernels_;
  std::size_t lanes_;
  std::size_t most_points_;  // in a mark that is taken over
  std::vector<Mark> queue_;
  std::vector<Index> slots_by_lane_;
  std::vector<Pairing> pairings_;
  std::vector<std::int32_t> products_;
};

}  // namespace embedqc
