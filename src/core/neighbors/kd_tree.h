// Splits points in two again and again, each time across the column in which they vary most.
// Splitting across each node's own principal axis would spare the filter only a tenth of its
// panels.
#pragma once

#include <cstddef>
#include <vector>

#include "core/parallel/driver.h"
#include "core/types.h"

namespace embedqc {

struct KdTree {
  struct Node {
    Index begin;  // its rows are order[begin], ..., order[end - 1]
    Index end;
    Index children;  // the first of two, which come after it; 0 for a leaf

    Index size() const { return end - begin; }
  };

  // Node i is the root for rows starts[i], ..., starts[i + 1] - 1. Leaves have at most `leaf_size`
  // rows, and most have just that many.
  KdTree(Strided<const double> rows, std::size_t columns, const std::vector<Index>& starts,
         Index leaf_size, const Driver& driver);

  std::vector<Node> nodes;
  std::vector<Index> order;
};

}  // namespace embedqc
