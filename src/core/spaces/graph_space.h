// Geodesic distances: shortest paths in a graph of nearest neighbors, found a row at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "core/spaces/space.h"

namespace embedqc {

// Points that edges of length zero join share one vertex, so duplicates cost a search nothing.
class GraphSpace : public Space {
 public:
  // Point i is joined, both ways, to neighbors[i * k], ..., neighbors[i * k + k - 1], by edges
  // of the given lengths. An infinite length is no edge.
  GraphSpace(Index size, Span<const Index> neighbors, Span<const double> lengths);
  ~GraphSpace() override;

  // The number of connected pieces.
  Index pieces() const;

  Index vertices() const { return static_cast<Index>(starts_.size() - 1); }
  Index vertex_of(Index point) const { return vertex_of_[point]; }

  // Calls reached(vertex, distance) from nearest to farthest, beginning with the vertex of the
  // point `from`, until it returns false. The time depends on what is reached, not on size().
  void explore(Index from, const std::function<bool(Index, double)>& reached) const;

  double distance(Index from, Index to) const override;
  void distances(Span<const Index> from, Strided<double> rows) const override;
  void distances_among(Span<const Index> points, Strided<double> rows) const override;
  bool prefers_batches() const override { return false; }
  double scale() const override { return scale_; }

 private:
  struct Edge {
    Index to;
    double length;
  };
  struct Workspace;

  void drop_parallel_edges();
  std::unique_ptr<Workspace> take_workspace() const;

  Span<const Edge> edges_of(Index vertex) const {
    return {edges_.data() + starts_[vertex], starts_[vertex + 1] - starts_[vertex]};
  }

  double scale_;
  std::vector<Index> vertex_of_;
  std::vector<std::size_t> starts_;
  std::vector<Edge> edges_;

  // A workspace has an entry per vertex, so searches hand theirs on instead of making new ones.
  mutable std::mutex spare_mutex_;
  mutable std::vector<std::unique_ptr<Workspace>> spare_;
};

}  // namespace embedqc
