// A k-d tree of sites in few columns, whose leaves give direct sums. Rounding never reverses an
// order, so the sums to a box's nearest point and farthest corner bound those to its sites exactly.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/buffer.h"
#include "core/neighbors/kd_tree.h"
#include "core/neighbors/sites.h"

namespace embedqc {

// Columns that the space lacks are zeros, which change no sum.
template <Term kTerm, std::size_t kColumns>
class BoxTree {
 public:
  using Point = std::array<double, kColumns>;

  struct Node {
    Point low;
    Point high;
    KdTree::Node sites;
    Index points;

    double least_sum(const Point& from) const {
      double sum = 0;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kColumns; ++k) {
        sum += term_of<kTerm>(from[k], std::min(std::max(from[k], low[k]), high[k]));
      }
      return sum;
    }
    double greatest_sum(const Point& from) const {
      double sum = 0;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kColumns; ++k) {
        sum += term_of<kTerm>(std::max(from[k] - low[k], high[k] - from[k]), 0);
      }
      return sum;
    }
  };

  BoxTree(const SearchSetup& setup, const Positions& positions, const Driver& driver)
      : setup(setup),
        sites(Sites::at(positions, setup, driver)),
        kernels_(kTerm == Term::kSquaredDifference ? setup.kernels.search.squares
                                                   : setup.kernels.search.absolutes),
        stride_(round_up(sites.size(), kLeafSize) + kLeafSize) {
    std::vector<double> rows(sites.size() * kColumns);
    for (Index site = 0; site < sites.size(); ++site) {
      positions.read(sites.first_point(site), &rows[site * kColumns]);
    }
    const KdTree tree({rows.data(), kColumns}, kColumns, sites.batch_starts(), kLeafSize, driver);
    sites.reorder(tree.order);
    columns_.resize(kColumns * stride_);
    for (Index site = 0; site < sites.size(); ++site) {
      for (std::size_t k = 0; k < kColumns; ++k) {
        columns_[k * stride_ + site] = rows[tree.order[site] * kColumns + k];
      }
    }
    nodes.resize(tree.nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) nodes[i] = enclose(tree.nodes[i]);
  }

  Point position_of(Index site) const {
    Point position;
    for (std::size_t k = 0; k < kColumns; ++k) position[k] = columns_[k * stride_ + site];
    return position;
  }

  // Writes the sums to a leaf's sites, and returns a bit for each that is at most `limit`.
  std::uint64_t leaf_sums(const Node& leaf, const Point& from, double limit, double* sums) const {
    return kernels_.sums(points_of(leaf), from.data(), limit, sums);
  }
  // For a leaf of kLeafSize sites: how many sums are at most `inner`, or -1 if any other is at most
  // `outer`.
  int count_inside(const Node& leaf, const Point& from, double inner, double outer) const {
    return kernels_.count(points_of(leaf), from.data(), inner, outer);
  }

  const SearchSetup setup;
  Sites sites;
  std::vector<Node> nodes;  // beginning with each batch's root

 private:
  LeafPoints points_of(const Node& leaf) const {
    return {{&columns_[leaf.sites.begin], stride_}, kColumns, leaf.sites.size()};
  }

  Node enclose(KdTree::Node range) const {
    const std::vector<Index>& starts = sites.points().starts;
    Node node{{}, {}, range, starts[range.end] - starts[range.begin]};
    node.low.fill(kInfinity);
    node.high.fill(-kInfinity);
    const auto include = [&](const Point& low, const Point& high) {
      for (std::size_t k = 0; k < kColumns; ++k) {
        node.low[k] = std::min(node.low[k], low[k]);
        node.high[k] = std::max(node.high[k], high[k]);
      }
    };
    if (range.children != 0) {
      for (const Index i : {range.children, range.children + 1})
        include(nodes[i].low, nodes[i].high);
    } else {
      for (Index i = range.begin; i < range.end; ++i) include(position_of(i), position_of(i));
    }
    return node;
  }

  const LeafKernels& kernels_;
  std::size_t stride_;
  Buffer<double> columns_;
};

}  // namespace embedqc
