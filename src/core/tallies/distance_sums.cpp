#include "core/tallies/distance_sums.h"

#include <algorithm>
#include <array>

#include "core/tallies/coranker.h"

namespace embedqc {
namespace {

// Counts inversions with a 16-way tree whose nodes hold, for each child, how many of the values
// seen so far lie in later children. A node is one cache line and is updated without a branch.
class InversionCounter {
 public:
  explicit InversionCounter(Index size) {
    std::size_t nodes = size;
    do {
      nodes = divide_up(nodes, kWays);
      levels_.emplace_back(nodes);
    } while (nodes > 1);
    for (std::size_t child = 0; child < kWays; ++child) {
      std::fill_n(earlier_children_[child].begin(), child, 1);
    }
  }

  // `ranks` is a permutation of 1, ..., size.
  std::uint64_t count(Span<const Index> ranks) {
    std::uint64_t inversions = 0;
    int shift = 0;
    for (std::vector<Node>& level : levels_) {
      std::fill(level.begin(), level.end(), Node{});
      for (const Index rank : ranks) {
        const Index position = (rank - 1) >> shift;
        Node& node = level[position / kWays];
        const Node step = earlier_children_[position % kWays];
        inversions += node[position % kWays];
#pragma GCC unroll 16
        for (std::size_t child = 0; child < kWays; ++child) node[child] += step[child];
      }
      shift += kLevelBits;
    }
    return inversions;
  }

 private:
  static constexpr int kLevelBits = 4;
  static constexpr std::size_t kWays = std::size_t{1} << kLevelBits;
  using Node = std::array<Index, kWays>;

  std::vector<std::vector<Node>> levels_;
  std::array<Node, kWays> earlier_children_{};
};

// Copies a row without the point itself, multiplied by `unit`.
void copy_others(const Row& row, std::size_t space, double unit, double* others) {
  for (Index j = 0; j < row.space->size(); ++j) {
    if (j == row.from) continue;
    if (row.values[j] == kInfinity) throw InfiniteDistance{space, row.from};
    *others++ = row.values[j] * unit;
  }
}

// A power of two that keeps squared distances in range. It comes from the first point, scored or
// not, so that separate runs agree on it.
double unit_of(const Space& space) {
  const Index first = 0;
  RowCursor rows;
  rows.open(space, {&first, 1}, RowCursor::Values::kDistances);
  const Span<const double> others(rows.row(0).values + 1, space.size() - 1);
  double largest = 0;
  for (const double value : others) largest = std::max(largest, value < kInfinity ? value : 0);
  return largest > 0 ? scale_to(largest, 0) : 1;
}

// Two passes, so that no sum is a small difference of large ones. `y_to_x` converts the units.
std::array<double, kDistanceColumns> sum_distances(Span<const double> x, const double* y,
                                                   double y_to_x) {
  std::array<double, kDistanceColumns> sums{};
  double products = 0;
  double squares = 0;
  for (std::size_t j = 0; j < x.size(); ++j) {
    // Measured from the first value, the mean of equal values is exactly that value.
    sums[kMeanX] += x[j] - x[0];
    sums[kMeanY] += y[j] - y[0];
    products += x[j] * y[j];
    squares += y[j] * y[j];
    const double error = x[j] - y[j] * y_to_x;
    sums[kSquaredError] += error * error;
    sums[kSammonError] += x[j] > 0 ? error * error / x[j] : 0;
  }
  sums[kMeanX] = x[0] + sums[kMeanX] / static_cast<double>(x.size());
  sums[kMeanY] = y[0] + sums[kMeanY] / static_cast<double>(x.size());
  sums[kSlope] = squares > 0 ? products / squares : 0;

  for (std::size_t j = 0; j < x.size(); ++j) {
    const double x_offset = x[j] - sums[kMeanX];
    const double y_offset = y[j] - sums[kMeanY];
    const double residual = x[j] - sums[kSlope] * y[j];
    sums[kSpreadX] += x_offset * x_offset;
    sums[kSpreadY] += y_offset * y_offset;
    sums[kCovariation] += x_offset * y_offset;
    sums[kResidual] += residual * residual;
  }
  return sums;
}

}  // namespace

void tally_distance_sums(const Comparison& comparison, const std::vector<Strided<double>>& sums,
                         TieShares tie_shares, const Driver& driver) {
  const Index others = comparison.size() - 1;
  std::vector<double> units;
  std::vector<int> exponents;  // of the whole factor between true and summed distances
  for (const auto& space : comparison.spaces) {
    units.push_back(unit_of(*space));
    exponents.push_back(std::ilogb(units.back()) + std::ilogb(space->scale()));
  }

  comparison.run(driver, [&](Tasks& tasks) {
    Coranker coranker(comparison, tie_shares, tasks, RowCursor::Values::kDistances);
    InversionCounter inversions(others);
    std::vector<double> x;
    std::vector<double> y(others);
    while (const auto block = tasks.next()) {
      x.resize(block->size() * others);
      coranker.rank_data(*block, [&](std::size_t slot, const Ordering& ordering) {
        copy_others(ordering.row, 0, units[0], &x[slot * others]);
      });
      for (std::size_t e = 0; e < comparison.embeddings(); ++e) {
        const double y_to_x = std::ldexp(1.0, std::min(exponents[0] - exponents[e + 1], 1023));
        coranker.rank_embedding(e, [&](std::size_t slot, const Ordering& ordering, Coranks ranks) {
          copy_others(ordering.row, e + 1, units[e + 1], y.data());
          auto point = sum_distances({&x[slot * others], others}, y.data(), y_to_x);
          point[kSwappedPairs] = static_cast<double>(inversions.count({ranks.data_rank, others}));
          for (std::size_t c = 0; c < point.size(); ++c) sums[e][c][block->begin + slot] = point[c];
        });
      }
    }
  });
}

}  // namespace embedqc
