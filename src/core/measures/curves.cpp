// The sums behind the quality curves, at every neighborhood size K, and each point's own scores.
//
// Options: `grid` and `point_k`, the increasing K at which a point's overlap and its hard errors
// are kept, and `moments`, which adds what standard errors need.
#include <algorithm>
#include <utility>

#include "core/buffer.h"
#include "core/engine/measure.h"
#include "core/ordering/row_cursor.h"
#include "core/parallel/striped_lock.h"

namespace embedqc {
namespace {

static_assert(kLargestBlock <= RankErrorSums::kMostPoints, "a block's counts must fit a byte");

constexpr Index kRanksPerLine = kCacheLine / sizeof(Index);
// Sums of squares outgrow a double, so they are kept as two digits in this base.
constexpr std::int64_t kSquaresBase = std::int64_t{1} << 32;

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

// What the threads share. An output that was not asked for has no columns.
struct Curves {
  explicit Curves(const Setup& setup)
      : kernels(*setup.comparison.kernels),
        ranks(setup.comparison.size() - 1),
        grid(setup.option_list("grid")),
        point_k(setup.option_list("point_k")),
        moments(setup.option("moments") != 0),
        weights(setup.comparison.size()),
        locks(setup.comparison.spaces.size()),
        totals(setup.sums("totals", ranks,
                          {"embedding_below", "data_below", "both_equal", "embedding_excess",
                           "embedding_error", "data_excess", "data_error"})),
        squared_misses(setup.sums("squared_misses", ranks, moments ? 2 : 0)),
        auc(setup.by_point("auc", grid.empty() ? 0 : 1)),
        overlaps(setup.by_point<std::int32_t>("overlaps", grid.size())),
        intrusions(setup.by_point("intrusions", point_k.size())),
        extrusions(setup.by_point("extrusions", point_k.size())),
        averages(setup.by_point("averages", moments ? 2 : 0)) {}

  const Kernels& kernels;
  Index ranks;
  Span<const Index> grid;
  Span<const Index> point_k;
  bool moments;
  Weights weights;
  std::vector<StripedLock> locks;

  PerSpace<double> totals;          // [TotalColumn][K - 1]
  PerSpace<double> squared_misses;  // [low, high digit][K - 1]: sum of (K - overlap)^2
  PerSpace<double> auc;
  PerSpace<std::int32_t> overlaps;  // [grid]
  PerSpace<double> intrusions;      // [point_k]: sum of rho - K over r <= K < rho
  PerSpace<double> extrusions;      // [point_k]: sum of r - K over rho <= K < r
  PerSpace<double> averages;        // [Q_avg, B_avg]
};

// Sums a block of points in narrow numbers, and then moves those into the shared totals.
class CurveWorker : public Worker {
 public:
  explicit CurveWorker(Curves& curves)
      : curves_(curves), squared_misses_(curves.moments ? curves.ranks + kSlack : 0) {
    constexpr std::size_t kArrays = sizeof(RankErrorSums) / sizeof(std::uint32_t*);
    const std::size_t stride = round_up(curves.ranks, kSlack);
    buffer_.resize(kArrays * stride);
    const Strided<std::uint32_t> arrays{buffer_.data(), stride};
    sums_ = {arrays[0], arrays[1], arrays[2], arrays[3], arrays[4]};
  }

  void compare(const Views& views) override {
    const Coranks ranks = views.ranks;
    const std::size_t space = views.embedding.space;
    const std::size_t row = views.embedding.row;
    Index begin = 0;
    std::int32_t misses = 0;
    double lost_area = 0;
    const auto scan_to = [&](Index end) {
      const Shortfall part =
          curves_.kernels.tally_ranks(ranks, begin, end, curves_.weights.auc.data(), sums_);
      misses += part.count;
      lost_area += part.weighted;
      begin = end;
    };
    for (std::size_t g = 0; g < curves_.grid.size(); ++g) {
      // Scans stop short of the grid, so that no vector straddles two cache lines.
      const Index size = curves_.grid[g];
      const Index aligned = size - size % kRanksPerLine;
      if (aligned > begin) scan_to(aligned);
      std::int32_t overlap = static_cast<std::int32_t>(begin) - misses;
      for (Index k = begin + 1; k <= size; ++k) {
        overlap +=
            (ranks.embedding_rank[k - 1] <= k ? 1 : 0) + (ranks.data_rank[k - 1] < k ? 1 : 0);
      }
      curves_.overlaps[space][g][row] = overlap;
    }
    scan_to(curves_.ranks);
    if (!curves_.grid.empty()) curves_.auc[space][0][row] = 1 - lost_area;

    add_hard_errors(ranks, space, row);
    if (!curves_.moments) return;
    const CurveMeans means = curves_.kernels.tally_moments(
        ranks, curves_.ranks, curves_.weights.mean.data(), squared_misses_.data());
    curves_.averages[space][0][row] = 1 - means.lost_quality;
    curves_.averages[space][1][row] = means.behavior;
  }

  void end_block(std::size_t space) override {
    if (space == kData) return;
    curves_.locks[space].update(curves_.ranks, [&](Block ranks) { move_sums(ranks, space); });
  }

 private:
  void move_sums(Block ranks, std::size_t space) {
    curves_.kernels.move_sums(sums_, ranks.begin, ranks.end, curves_.totals[space]);
    if (!curves_.moments) return;
    for (std::size_t k = ranks.begin; k < ranks.end; ++k) {
      const auto low = static_cast<std::int64_t>(std::exchange(squared_misses_[k], 0) +
                                                 curves_.squared_misses[space][0][k]);
      const std::int64_t carry = low / kSquaresBase;
      curves_.squared_misses[space][0][k] = static_cast<double>(low - carry * kSquaresBase);
      curves_.squared_misses[space][1][k] += static_cast<double>(carry);
    }
  }

  // When K grows by one, every hard intruder and extruder is one place less wrong.
  void add_hard_errors(Coranks ranks, std::size_t space, std::size_t row) const {
    std::int64_t misses = 0;
    std::int64_t intrusions = 0;
    std::int64_t extrusions = 0;
    std::int64_t k = 1;
    for (std::size_t kept = 0; kept < curves_.point_k.size(); ++kept) {
      for (; k <= curves_.point_k[kept]; ++k) {
        const std::int64_t data_rank = ranks.data_rank[k - 1];
        const std::int64_t embedding_rank = ranks.embedding_rank[k - 1];
        intrusions += std::max<std::int64_t>(data_rank - k, 0) - misses;
        extrusions += std::max<std::int64_t>(embedding_rank - k, 0) - misses;
        misses += (embedding_rank > k ? 1 : 0) - (data_rank < k ? 1 : 0);
      }
      curves_.intrusions[space][kept][row] = static_cast<double>(intrusions);
      curves_.extrusions[space][kept][row] = static_cast<double>(extrusions);
    }
  }

  Curves& curves_;
  Buffer<std::uint32_t> buffer_;
  RankErrorSums sums_{};
  Buffer<double> squared_misses_;
};

Measure curves(const Setup& setup) {
  Needs needs;
  needs.ranks = true;
  return {needs, [shared = std::make_shared<Curves>(setup)] {
            return std::make_unique<CurveWorker>(*shared);
          }};
}

const Registration kRegistration("curves", curves);

}  // namespace
}  // namespace embedqc
