// A k-d tree over the moving points, one for each batch, whose leaves are packs. It is sorted now
// and then; in between, its boxes follow the points.
#pragma once

#include <vector>

#include "core/kernels/layout.h"
#include "core/repair/plane.h"

namespace embedqc::repair {

struct Box {
  Vec low;
  Vec high;

  void include(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  float squared_gap(const Box& other) const {
    // Sums of magnitudes, because compilers turn a maximum with 0 into a branch.
    const auto gap = [](float a, float b) { return (a + std::fabs(a) + (b + std::fabs(b))) / 2; };
    const Vec before = low - other.high;
    const Vec after = other.low - high;
    return Vec{gap(before.x, after.x), gap(before.y, after.y)}.square();
  }
};

class MapTree {
 public:
  // A node's first child follows it, and its second follows all that is below the first.
  struct Node {
    Box box;
    Mass mass{};
    Index first_leaf = 0;
    Index leaves = 0;

    Index nodes() const { return 2 * leaves - 1; }
  };
  struct Leaf {
    Index node;
    Index batch;
    Block slots;  // of `order()`
  };

  explicit MapTree(const std::vector<Block>& batches);

  void sort(const Places& places, const Driver& driver);
  void follow(const Places& places, const Driver& driver);

  const Buffer<Node>& nodes() const { return nodes_; }
  const std::vector<Leaf>& leaves() const { return leaves_; }
  const std::vector<Index>& order() const { return order_; }
  Span<const Index> points(std::size_t leaf) const {
    return {&order_[leaves_[leaf].slots.begin], leaves_[leaf].slots.size()};
  }
  const PackVectors& places(std::size_t leaf) const { return places_[leaf]; }
  Index second_child(Index node) const { return node + 1 + nodes_[node + 1].nodes(); }

  // Calls enter(node number) from the top down, and goes below those for which it returns true.
  template <typename Enter>
  void walk(Enter enter) const {
    walk(0, static_cast<Index>(nodes_.size()), enter);
  }
  template <typename Enter>
  void walk_batch(Index batch, Enter enter) const {
    walk_below(roots_[batch], enter);
  }
  template <typename Enter>
  void walk_below(Index top, Enter enter) const {
    walk(top, top + nodes_[top].nodes(), enter);
  }

  // A value for each node, from of_leaf(leaf) and join(first, second).
  template <typename T, typename OfLeaf, typename Join>
  void sum_up(std::vector<T>& values, OfLeaf of_leaf, Join join) const {
    values.resize(nodes_.size());
    for (auto node = static_cast<Index>(nodes_.size()); node-- > 0;) {
      values[node] = nodes_[node].leaves == 1 ? of_leaf(nodes_[node].first_leaf)
                                              : join(values[node + 1], values[second_child(node)]);
    }
  }

 private:
  struct Entry {
    Vec place;
    Index point;
  };

  template <typename Enter>
  void walk(Index node, Index end, Enter enter) const {
    while (node < end) node += enter(node) ? 1 : nodes_[node].nodes();
  }
  void split(Index node, std::vector<Entry>& entries) const;

  Buffer<Node> nodes_;
  std::vector<Index> roots_;
  std::vector<Leaf> leaves_;
  std::vector<Index> order_;
  Buffer<PackVectors> places_;
};

}  // namespace embedqc::repair
