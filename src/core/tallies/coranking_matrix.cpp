#include "core/tallies/coranking_matrix.h"

#include <algorithm>
#include <vector>

#include "core/parallel/striped_lock.h"
#include "core/tallies/coranker.h"

namespace embedqc {

void tally_coranking_matrix(const Comparison& comparison, Index max_rank, Index bins, double* cells,
                            TieShares tie_shares, const Driver& driver) {
  std::vector<Index> bin_of(max_rank);
  for (std::uint64_t k = 1; k <= max_rank; ++k) {
    bin_of[k - 1] = static_cast<Index>((k * bins - 1) / max_rank);
  }
  const auto ranks_before = [&](std::uint64_t bin) { return bin * max_rank / bins; };
  StripedLock lock;

  comparison.run(driver, [&](Tasks& tasks) {
    Coranker coranker(comparison, tie_shares, tasks);
    std::vector<Index> data_ranks;  // [slot][embedding rank - 1]
    while (const auto block = tasks.next()) {
      data_ranks.resize(block->size() * max_rank);
      coranker.rank_data(*block, [](std::size_t, const Ordering&) {});
      coranker.rank_embedding(0, [&](std::size_t slot, const Ordering&, Coranks ranks) {
        std::copy_n(ranks.data_rank, max_rank, &data_ranks[slot * max_rank]);
      });

      // Calls `visit` on the cell of each point's neighbor with embedding rank k + 1.
      const auto for_cells = [&](std::size_t k, auto visit) {
        double* const column = cells + std::size_t{bin_of[k]} * bins;
        for (std::size_t slot = 0; slot < block->size(); ++slot) {
          const Index data_rank = data_ranks[slot * max_rank + k];
          if (data_rank <= max_rank) visit(column + bin_of[data_rank - 1]);
        }
      };
      lock.update(bins, [&](Block columns) {
        // In a large matrix nearly every cell is a cache miss, so each is requested early.
        constexpr std::size_t kAhead = 2;
        const std::size_t end = ranks_before(columns.end);
        for (std::size_t k = ranks_before(columns.begin); k < end; ++k) {
          if (k + kAhead < end)
            for_cells(k + kAhead, [](double* cell) { __builtin_prefetch(cell, 1); });
          for_cells(k, [](double* cell) { ++*cell; });
        }
      });
    }
  });
}

}  // namespace embedqc
