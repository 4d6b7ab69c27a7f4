// Geodesic distances: shortest paths in a graph of nearest neighbors, found a row at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "core/spaces/space.h"

namespace embedqc {

class GraphSpace : public Space {
 public:
  // Point i is joined, both ways, to neighbors[i * k], ..., neighbors[i * k + k - 1], by edges
  // of the given lengths. An infinite length is no edge.
  GraphSpace(Index size, Span<const Index> neighbors, Span<const double> lengths);

  // The number of connected pieces.
  Index pieces() const;

  double distance(Index from, Index to) const override;
  void distances(Span<const Index> from, Strided<double> rows) const override;
  void distances_among(Span<const Index> points, Strided<double> rows) const override;
  bool prefers_batches() const override { return false; }

 private:
  struct Edge {
    Index to;
    double length;
  };

  // Calls reached(point, distance) from nearest to farthest, until it returns false.
  template <typename Reached>
  void explore(Index from, Reached reached) const;

  Span<const Edge> edges_of(Index point) const {
    return {edges_.data() + starts_[point], starts_[point + 1] - starts_[point]};
  }

  std::vector<std::size_t> starts_;
  std::vector<Edge> edges_;
};

}  // namespace embedqc
