// Gives the pass its views by sorting whole rows. A block of points is ranked once in the data, and
// those ranks are paired with each embedding's.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/engine/measure.h"
#include "core/ordering/ranker.h"

namespace embedqc {

// One thread's workspace.
class SortSource {
 public:
  SortSource(const Comparison& comparison, const Needs& needs, const Tasks& /*tasks*/)
      : comparison_(comparison),
        needs_(needs),
        n_(comparison.size()),
        ranker_(*comparison.kernels),
        embedding_rank_(n_ + kSlack),
        data_rank_(n_ + kSlack) {}

  void open(std::size_t space, Span<const Index> points) {
    using Values = RowCursor::Values;
    if (space != kData) {
      const Values values = needs_.embedding_distances ? Values::kDistances : Values::kEstimates;
      return rows_.open(comparison_.space(space), points, values);
    }
    make_room(ranks_by_point_, points.size() * n_);
    make_room(data_neighbors_, points.size() * needs_.data_neighbors);
    data_cursor().open(comparison_.space(kData), points,
                       needs_.data_distances ? Values::kKeptDistances : Values::kEstimates);
  }

  double see(std::size_t slot, View& view) {
    const bool in_data = view.space == kData;
    const Ordering ordering =
        ranker_.rank(in_data ? data_cursor() : rows_, slot, comparison_.ties(view.space));
    view.neighbors = ordering.points;
    if (in_data ? needs_.data_distances : needs_.embedding_distances) {
      view.distances = ordering.row.values;
    }
    if (in_data) {
      keep_data(slot, ordering.points.data());
      view.ranks = &ranks_by_point_[slot * n_];
    }
    return ordering.tie_share();
  }

  Views pair(std::size_t slot, const View& embedding, View& data) {
    data.neighbors = {data_neighbors_.data() + slot * needs_.data_neighbors, needs_.data_neighbors};
    data.ranks = &ranks_by_point_[slot * n_];
    if (needs_.data_distances) data.distances = kept_rows_.row(slot).values;

    const std::size_t n = n_;
    const Index* const points = embedding.neighbors.data();
    Index* const data_rank = data_rank_.data();
    Index* const embedding_rank = embedding_rank_.data();
    // The data's ranks have left the cache by now. Fetching them in order, into an array that is
    // about to be overwritten, costs less than missing at random. Carrying them in the sort keys
    // would save the look-up, but halves the speed on a map with many ties.
    std::copy_n(data.ranks, n, embedding_rank);
#pragma GCC unroll 8
    for (std::size_t k = 0; k < n - 1; ++k) data_rank[k] = embedding_rank[points[k]];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < n - 1; ++k) {
      embedding_rank[data_rank[k] - std::size_t{1}] = static_cast<Index>(k + 1);
    }
    return {data, embedding, {embedding_rank, data_rank}, nullptr};
  }

 private:
  // Rows that need not outlast the data's turn share the embeddings' memory.
  RowCursor& data_cursor() { return needs_.data_distances ? kept_rows_ : rows_; }

  void keep_data(std::size_t slot, const Index* points) {
    const std::size_t n = n_;
    Index* const ranks = &ranks_by_point_[slot * n];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < n - 1; ++k) ranks[points[k]] = static_cast<Index>(k + 1);
    std::copy_n(points, needs_.data_neighbors,
                data_neighbors_.data() + slot * needs_.data_neighbors);
  }

  const Comparison& comparison_;
  Needs needs_;
  std::size_t n_;
  RowCursor rows_;
  RowCursor kept_rows_;
  Ranker ranker_;
  Buffer<Index> ranks_by_point_;  // in the data, for each point of the block
  Buffer<Index> data_neighbors_;  // likewise
  Buffer<Index> embedding_rank_;
  Buffer<Index> data_rank_;
};

}  // namespace embedqc
