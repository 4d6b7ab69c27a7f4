// Gives the pass its views from the spaces' indexes, when the nearest neighbors are all it needs.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/engine/measure.h"

namespace embedqc {

// One thread's workspace.
class SearchSource {
 public:
  SearchSource(const Comparison& comparison, const Needs& needs, const Tasks& tasks)
      : needs_(needs), tasks_(tasks), searchers_(comparison.spaces.size()) {
    for (std::size_t space = 0; space < searchers_.size(); ++space) {
      if (k_in(space) > 0) searchers_[space] = comparison.indexes[space]->searcher();
    }
  }

  void open(std::size_t space, Span<const Index> points) {
    if (searchers_[space]) searchers_[space]->search(points, k_in(space), tasks_);
  }

  double see(std::size_t slot, View& view) const {
    if (!searchers_[view.space]) return 0;
    const Nearest nearest = searchers_[view.space]->nearest(slot);
    view.neighbors = nearest.points;
    view.neighbor_distances = nearest.distances;
    return nearest.tie_share;
  }

  Views pair(std::size_t slot, const View& embedding, View& data) const {
    see(slot, data);
    return {data, embedding, {}, searchers_[embedding.space].get()};
  }

 private:
  std::size_t k_in(std::size_t space) const {
    return space == kData ? needs_.data_neighbors : needs_.embedding_neighbors;
  }

  Needs needs_;
  const Tasks& tasks_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
};

}  // namespace embedqc
