// Ranks a block of points once in the data, then pairs those ranks with each embedding's.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/ordering/ranker.h"
#include "core/tallies/comparison.h"

namespace embedqc {

// One thread's workspace.
class Coranker {
 public:
  Coranker(const Comparison& comparison, TieShares tie_shares, const Tasks& tasks,
           RowCursor::Values values = RowCursor::Values::kEstimates)
      : comparison_(comparison),
        tie_shares_(tie_shares),
        tasks_(tasks),
        values_(values),
        ranker_(*comparison.kernels),
        embedding_rank_(comparison.size() + kSlack),
        data_rank_(comparison.size() + kSlack) {}

  // Starts a block. Calls visit(slot, ordering) for each of its points.
  template <typename Visit>
  void rank_data(Block block, Visit visit) {
    block_ = block;
    const std::size_t n = comparison_.size();
    make_room(ranks_by_point_, block.size() * n);
    rank(0, [&](std::size_t slot, const Ordering& ordering) {
      Index* const ranks = &ranks_by_point_[slot * n];
      const Index* const points = ordering.points.data();
#pragma GCC unroll 8
      for (std::size_t k = 0; k < n - 1; ++k) ranks[points[k]] = static_cast<Index>(k + 1);
      visit(slot, ordering);
    });
  }

  // Calls visit(slot, ordering, coranks) for each point of the block.
  template <typename Visit>
  void rank_embedding(std::size_t embedding, Visit visit) {
    const std::size_t n = comparison_.size();
    rank(embedding + 1, [&](std::size_t slot, const Ordering& ordering) {
      const Index* const points = ordering.points.data();
      Index* const data_rank = data_rank_.data();
      Index* const embedding_rank = embedding_rank_.data();
      // The data's ranks have left the cache by now. Fetching them in order, into an array that is
      // about to be overwritten, costs less than missing at random.
      std::copy_n(&ranks_by_point_[slot * n], n, embedding_rank);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < n - 1; ++k) data_rank[k] = embedding_rank[points[k]];
#pragma GCC unroll 8
      for (std::size_t k = 0; k < n - 1; ++k) {
        embedding_rank[data_rank[k] - std::size_t{1}] = static_cast<Index>(k + 1);
      }
      visit(slot, ordering, Coranks{embedding_rank, data_rank});
    });
  }

 private:
  template <typename Visit>
  void rank(std::size_t space, Visit visit) {
    rows_.open(comparison_.space(space), comparison_.points_in(block_), values_);
    for (std::size_t slot = 0; slot < block_.size(); ++slot) {
      tasks_.stop_if_cancelled();
      const Ordering ordering = ranker_.rank(rows_, slot, comparison_.ties(space));
      tie_shares_[space][block_.begin + slot] = ordering.tie_share();
      visit(slot, ordering);
    }
  }

  const Comparison& comparison_;
  TieShares tie_shares_;
  const Tasks& tasks_;
  RowCursor::Values values_;
  Block block_{0, 0};
  RowCursor rows_;
  Ranker ranker_;
  Buffer<Index> ranks_by_point_;  // in the data, for each point of the block
  Buffer<Index> embedding_rank_;
  Buffer<Index> data_rank_;
};

}  // namespace embedqc
