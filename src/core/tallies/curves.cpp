#include "core/tallies/curves.h"

#include <algorithm>
#include <utility>

#include "core/buffer.h"
#include "core/parallel/striped_lock.h"
#include "core/tallies/coranker.h"

namespace embedqc {
namespace {

constexpr Index kRanksPerLine = kCacheLine / sizeof(Index);

// A point's AUC and its mean Q_NX and B_NX are weighted sums of what their counts gain at each K.
// The weights are fixed-point numbers, so those sums are exact in any order.
struct Weights {
  std::vector<double> auc;
  std::vector<double> mean;

  explicit Weights(Index points) : auc(points + kSlack), mean(points + kSlack) {
    const auto fixed = [](double weight) { return std::round(weight * 0x1p50) * 0x1p-50; };
    const double others = points - 1;
    double harmonic = 0;
    for (Index k = points - 2; k > 0; --k) harmonic += 1.0 / k;
    double auc_tail = 0;
    double mean_tail = 0;
    for (Index k = points - 1; k > 0; --k) {
      if (k < points - 1) auc_tail += others / (others - k) / k / k;
      mean_tail += 1.0 / k;
      auc[k - 1] = fixed(auc_tail / harmonic);
      mean[k - 1] = fixed(mean_tail / others);
    }
  }
};

// One thread's sums over a block of points in one space. Blocks are short, so these are narrow.
class BlockTally {
 public:
  BlockTally(const Comparison& comparison, const CurveOptions& options, const Weights& weights)
      : kernels_(*comparison.kernels),
        options_(options),
        weights_(weights),
        ranks_(comparison.size() - 1),
        hits_(options.labels.empty() ? 0 : ranks_),
        squared_misses_(options.moments ? ranks_ + kSlack : 0) {
    constexpr std::size_t kArrays = sizeof(RankErrorSums) / sizeof(std::uint32_t*);
    const std::size_t stride = round_up(ranks_, kSlack);
    buffer_.resize(kArrays * stride);
    const Strided<std::uint32_t> arrays{buffer_.data(), stride};
    sums_ = {arrays[0], arrays[1], arrays[2], arrays[3], arrays[4]};
  }

  // `scored` is the point's position among the scored points.
  void add_ranks(Coranks ranks, const EmbeddingCurves& out, std::size_t scored) {
    Index begin = 0;
    std::int32_t misses = 0;
    double lost_area = 0;
    const auto scan_to = [&](Index end) {
      const Shortfall part = kernels_.tally_ranks(ranks, begin, end, weights_.auc.data(), sums_);
      misses += part.count;
      lost_area += part.weighted;
      begin = end;
    };
    for (std::size_t g = 0; g < options_.grid.size(); ++g) {
      // Scans stop short of the grid, so that no vector straddles two cache lines.
      const Index size = options_.grid[g];
      const Index aligned = size - size % kRanksPerLine;
      if (aligned > begin) scan_to(aligned);
      std::int32_t overlap = static_cast<std::int32_t>(begin) - misses;
      for (Index k = begin + 1; k <= size; ++k) {
        overlap +=
            (ranks.embedding_rank[k - 1] <= k ? 1 : 0) + (ranks.data_rank[k - 1] < k ? 1 : 0);
      }
      out.overlaps[g][scored] = overlap;
    }
    scan_to(ranks_);
    if (!options_.grid.empty()) out.auc[scored] = 1 - lost_area;

    add_hard_errors(ranks, out, scored);
    if (!options_.moments) return;
    const CurveMeans means =
        kernels_.tally_moments(ranks, ranks_, weights_.mean.data(), squared_misses_.data());
    out.averages[0][scored] = 1 - means.lost_quality;
    out.averages[1][scored] = means.behavior;
  }

  void add_hits(const Ordering& ordering) {
    if (options_.labels.empty()) return;
    const Index* const labels = options_.labels.data();
    const Index own = labels[ordering.row.from];
    std::uint32_t* const hits = hits_.data();
    const Span<const Index> points = ordering.points;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < points.size(); ++k) hits[k] += labels[points[k]] == own ? 1 : 0;
  }

  // Both move this block's sums into the shared totals.
  void flush_hits(Block ranks, double* totals) {
    if (options_.labels.empty()) return;
    for (std::size_t k = ranks.begin; k < ranks.end; ++k) totals[k] += std::exchange(hits_[k], 0);
  }

  void flush_ranks(Block ranks, const EmbeddingCurves& out) {
    kernels_.move_sums(sums_, ranks.begin, ranks.end, out.totals);
    if (!options_.moments) return;
    constexpr auto kBase = static_cast<std::int64_t>(kSquaresBase);
    for (std::size_t k = ranks.begin; k < ranks.end; ++k) {
      const auto low = static_cast<std::int64_t>(std::exchange(squared_misses_[k], 0) +
                                                 out.squared_misses[0][k]);
      const std::int64_t carry = low / kBase;
      out.squared_misses[0][k] = static_cast<double>(low - carry * kBase);
      out.squared_misses[1][k] += static_cast<double>(carry);
    }
  }

 private:
  // When K grows by one, every hard intruder and extruder is one place less wrong.
  void add_hard_errors(Coranks ranks, const EmbeddingCurves& out, std::size_t scored) const {
    std::int64_t misses = 0;
    std::int64_t intrusions = 0;
    std::int64_t extrusions = 0;
    std::int64_t k = 1;
    for (std::size_t kept = 0; kept < options_.point_k.size(); ++kept) {
      for (; k <= options_.point_k[kept]; ++k) {
        const std::int64_t data_rank = ranks.data_rank[k - 1];
        const std::int64_t embedding_rank = ranks.embedding_rank[k - 1];
        intrusions += std::max<std::int64_t>(data_rank - k, 0) - misses;
        extrusions += std::max<std::int64_t>(embedding_rank - k, 0) - misses;
        misses += (embedding_rank > k ? 1 : 0) - (data_rank < k ? 1 : 0);
      }
      out.intrusions[kept][scored] = static_cast<double>(intrusions);
      out.extrusions[kept][scored] = static_cast<double>(extrusions);
    }
  }

  const Kernels& kernels_;
  const CurveOptions& options_;
  const Weights& weights_;
  Index ranks_;
  Buffer<std::uint32_t> buffer_;
  RankErrorSums sums_{};
  std::vector<std::uint32_t> hits_;
  Buffer<double> squared_misses_;
};

}  // namespace

void tally_curves(const Comparison& comparison, const CurveOptions& options, const Curves& curves,
                  const Driver& driver) {
  const std::size_t ranks = comparison.size() - 1;
  const Weights weights(comparison.size());
  StripedLock data_lock;
  std::vector<StripedLock> embedding_locks(curves.embeddings.size());

  comparison.run(driver, [&](Tasks& tasks) {
    Coranker coranker(comparison, curves.tie_shares, tasks);
    BlockTally tally(comparison, options, weights);
    while (const auto block = tasks.next()) {
      coranker.rank_data(*block,
                         [&](std::size_t, const Ordering& ordering) { tally.add_hits(ordering); });
      data_lock.update(ranks, [&](Block part) { tally.flush_hits(part, curves.data_hits); });

      for (std::size_t e = 0; e < curves.embeddings.size(); ++e) {
        const EmbeddingCurves& out = curves.embeddings[e];
        coranker.rank_embedding(e, [&](std::size_t slot, const Ordering& ordering, Coranks both) {
          tally.add_ranks(both, out, block->begin + slot);
          tally.add_hits(ordering);
        });
        embedding_locks[e].update(ranks, [&](Block part) {
          tally.flush_ranks(part, out);
          tally.flush_hits(part, out.hits);
        });
      }
    }
  });
}

}  // namespace embedqc
