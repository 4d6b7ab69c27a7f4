#include "core/tallies/coranking_matrix.h"

#include <algorithm>
#include <vector>

#include "core/parallel/striped_lock.h"
#include "core/tallies/coranker.h"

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

  std::size_t bytes() const { return bins_ * bins_ * sizeof(double); }

  // On all threads, because the first touch of fresh memory is slow.
  void clear(const Driver& driver) {
    driver.run(bins_, divide_up(kHugePage, bins_), [&](Tasks& tasks) {
      while (const auto block = tasks.next()) {
        std::fill(columns_[block->begin], columns_[block->end], 0);
      }
    });
  }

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

}  // namespace

void tally_coranking_matrix(const Comparison& comparison, Index max_rank, Index bins,
                            double* values, TieShares tie_shares, const Driver& driver) {
  Cells cells(values, max_rank, bins);
  cells.clear(driver.stage(0, 0));
  const std::size_t room = cells.bytes() / kWaitingShare / driver.threads() / sizeof(Index);

  comparison.run(driver, [&](Tasks& tasks) {
    Coranker coranker(comparison, tie_shares, tasks);
    Buffer<Index> waiting;
    while (const auto block = tasks.next()) {
      const std::size_t arriving = block->size() * max_rank;
      if (waiting.size() + arriving > room) {
        cells.add(waiting);
        waiting.clear();
      }
      waiting.reserve(std::max(room, arriving));
      coranker.rank_data(*block, [](std::size_t, const Ordering&) {});
      coranker.rank_embedding(0, [&](std::size_t, const Ordering&, Coranks ranks) {
        waiting.insert(waiting.end(), ranks.data_rank, ranks.data_rank + max_rank);
      });
    }
    cells.add(waiting);
  });
}

}  // namespace embedqc
