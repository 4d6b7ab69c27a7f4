// The co-ranking matrix of the only embedding, as [embedding bin][data bin]. Rank k, up to the
// option `max_rank`, is in bin ceil(k * bins / max_rank), counted from 1.
#include <algorithm>
#include <vector>

#include "core/buffer.h"
#include "core/engine/measure.h"
#include "core/parallel/striped_lock.h"

namespace embedqc {
namespace {

// Each point adds one cell to every column, and in a large matrix each is a cache miss. Points
// therefore wait to be added together, in lists that take up to this share of the matrix's memory.
constexpr std::size_t kWaitingShare = 8;

class Cells {
 public:
  Cells(double* values, Index max_rank, Index bins)
      : columns_{values, bins}, max_rank_(max_rank), bins_(bins), bin_of_(max_rank) {
    for (std::uint64_t k = 1; k <= max_rank; ++k) {
      bin_of_[k - 1] = static_cast<Index>((k * bins - 1) / max_rank);
    }
  }

  std::size_t max_rank() const { return max_rank_; }

  // `data_ranks` is [point][embedding rank - 1].
  void add(Span<const Index> data_ranks) {
    lock_.update(bins_, [&](Block columns) {
      const std::size_t end = ranks_before(columns.end);
      for (std::size_t k = ranks_before(columns.begin); k < end; ++k) {
        const std::size_t next = std::min(k + 1, end - 1);
        double* const column = columns_[bin_of_[k]];
        const double* const next_column = columns_[bin_of_[next]];
        for (const Index* ranks = data_ranks.begin(); ranks != data_ranks.end();
             ranks += max_rank_) {
          if (ranks[next] <= max_rank_) __builtin_prefetch(next_column + bin_of_[ranks[next] - 1]);
          if (ranks[k] <= max_rank_) ++column[bin_of_[ranks[k] - 1]];
        }
      }
    });
  }

 private:
  std::size_t ranks_before(std::uint64_t bin) const { return bin * max_rank_ / bins_; }

  Strided<double> columns_;
  std::size_t max_rank_;
  std::size_t bins_;
  std::vector<Index> bin_of_;
  StripedLock lock_;
};

class CellWorker : public Worker {
 public:
  // `room` is the number of ranks that may wait.
  CellWorker(Cells& cells, std::size_t room)
      : cells_(cells), room_(std::max(room, kTileRows * cells.max_rank())) {
    waiting_.reserve(room_);
  }

  void compare(const Views& views) override {
    if (waiting_.size() + cells_.max_rank() > room_) add_waiting();
    const Index* const ranks = views.ranks.data_rank;
    waiting_.insert(waiting_.end(), ranks, ranks + cells_.max_rank());
  }

  void end_pass() override { add_waiting(); }

 private:
  void add_waiting() {
    cells_.add(waiting_);
    waiting_.clear();
  }

  Cells& cells_;
  std::size_t room_;
  Buffer<Index> waiting_;
};

Measure coranking_matrix(const Setup& setup) {
  const std::size_t bins = setup.option("bins");
  const auto cells = std::make_shared<Cells>(setup.sums("cells", bins, bins).at(1).data,
                                             setup.option("max_rank"), bins);
  const std::size_t room =
      bins * bins * sizeof(double) / kWaitingShare / setup.threads / sizeof(Index);
  Needs needs;
  needs.ranks = true;
  return {needs, [=] { return std::make_unique<CellWorker>(*cells, room); }};
}

const Registration kRegistration("coranking_matrix", coranking_matrix);

}  // namespace
}  // namespace embedqc
