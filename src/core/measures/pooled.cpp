#include "core/measures/pooled.h"

#include <algorithm>
#include <numeric>

#include "core/ordering/distance_tables.h"
#include "core/ordering/ranker.h"

namespace embedqc {
namespace {

// Twice each pair's offset from the mean rank, a whole number even where ties share a rank.
using Ranks = Buffer<std::int32_t>;

// The pairs from the scored points to all others, point after point.
class Pairs {
 public:
  Pairs(const Comparison& comparison, Span<const Index> points)
      : points_(points), others_(comparison.size() - 1), all_(points.size() == comparison.size()) {
    // Counting every pair twice changes neither score, so one triangle will often do.
    triangle_ = all_ && std::all_of(comparison.spaces.begin(), comparison.spaces.end(),
                                    [](const auto& space) { return space->is_symmetric(); });
  }

  Index size() const { return static_cast<Index>(points_.size() * others_ / (triangle_ ? 2 : 1)); }
  std::vector<double> new_slopes() const { return std::vector<double>(all_ ? 0 : points_.size()); }
  std::size_t row_of(Index pair) const { return pair / others_; }

  // Followed by kSlack spare values.
  Buffer<double> distances(const Space& space, const Driver& driver) const {
    Buffer<double> distances(size() + kSlack);
    triangle_ ? write_triangle(space, distances.data(), driver)
              : write_rows(space, points_, distances.data(), driver);
    return distances;
  }

 private:
  Span<const Index> points_;
  std::size_t others_;
  bool all_;
  bool triangle_;
};

// Pairs in sorted order lie all over memory, so they are fetched this many places ahead.
constexpr Index kAhead = 32;

// Calls visit(first, end) for each run of `order` whose `keys` are equal.
template <typename Keys, typename Visit>
void for_ties(Span<const Index> order, const Keys& keys, Visit visit) {
  for (Index first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && keys[order[end]] == keys[order[first]]) ++end;
    visit(first, end);
  }
}

// Lists the runs of ties in `tied`, if there is one.
Ranks centered_ranks(const Buffer<double>& distances, Span<const Index> order,
                     std::vector<std::pair<Index, Index>>* tied = nullptr) {
  Ranks ranks(order.size());
  for_ties(order, distances, [&](Index first, Index end) {
    if (end + kAhead < order.size()) {
      __builtin_prefetch(&distances[order[end + kAhead]]);
      __builtin_prefetch(&ranks[order[end + kAhead]], 1);
    }
    const auto rank =
        static_cast<std::int32_t>(first + end) - static_cast<std::int32_t>(order.size());
    for (Index i = first; i < end; ++i) ranks[order[i]] = rank;
    if (tied != nullptr && end - first > 1) tied->emplace_back(first, end);
  });
  return ranks;
}

// Short stretches are summed exactly, as integers.
double dot_product(const Ranks& a, const Ranks& b) {
  const int product_bits = 2 * bit_width(a.size());
  const std::size_t stretch = std::size_t{1} << (62 - product_bits);
  double total = 0;
  for (std::size_t first = 0; first < a.size(); first += stretch) {
    std::int64_t sum = 0;
    const std::size_t end = std::min(first + stretch, a.size());
    for (std::size_t i = first; i < end; ++i) sum += std::int64_t{a[i]} * b[i];
    total += static_cast<double>(sum);
  }
  return total;
}

// A pair's weight acts on a sum of products of ranks directly, and by pushing the ranks of all
// other pairs away from its own. This adds half the first effect, and the second in one space.
void add_rank_slopes(const Pairs& pairs, Span<const Index> order, const Ranks& own,
                     const Ranks& other, double cross_weight, double own_weight,
                     std::vector<double>& slopes) {
  const auto partner = [&](Index pair) {
    return cross_weight * other[pair] - own_weight * own[pair];
  };
  double below = 0;
  for_ties(order, own, [&](Index first, Index end) {
    double tied = 0;
    for (Index i = first; i < end; ++i) tied += partner(order[i]);
    // Centered ranks sum to zero.
    const double above = -below - tied;
    for (Index i = first; i < end; ++i) {
      slopes[pairs.row_of(order[i])] += own[order[i]] * partner(order[i]) / 2 + above - below;
    }
    below += tied;
  });
}

PooledScore spearman(const Pairs& pairs, Span<const Index> x_order, const Ranks& x,
                     Span<const Index> y_order, const Ranks& y) {
  const double x_squares = dot_product(x, x);
  const double y_squares = dot_product(y, y);
  const double norm = std::sqrt(x_squares * y_squares);
  PooledScore score{dot_product(x, y) / norm, pairs.new_slopes()};
  if (!score.slopes.empty()) {
    add_rank_slopes(pairs, x_order, x, y, 1 / norm, score.value / x_squares, score.slopes);
    add_rank_slopes(pairs, y_order, y, x, 1 / norm, score.value / y_squares, score.slopes);
  }
  return score;
}

// Neighboring pairs that the isotonic regression gives one value.
struct Level {
  double sum;
  double count;
};

// Pools adjacent violators. `order` sorts the pairs by their distance in the data, then by `y`.
PooledScore nonmetric_stress(const Pairs& pairs, Span<const Index> order, const Buffer<double>& y) {
  const double largest = *std::max_element(y.data(), y.data() + order.size());
  const double unit = largest > 0 ? scale_to(largest, 0) : 1;
  std::vector<Level> levels;
  double squares = 0;
  double residual = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + kAhead < order.size()) __builtin_prefetch(&y[order[i + kAhead]]);
    Level level{y[order[i]] * unit, 1};
    squares += level.sum * level.sum;
    for (; !levels.empty(); levels.pop_back()) {
      const Level& last = levels.back();
      const double gap = last.sum * level.count - level.sum * last.count;
      if (gap < 0) break;
      residual += gap * gap / (last.count * level.count * (last.count + level.count));
      level = {last.sum + level.sum, last.count + level.count};
    }
    levels.push_back(level);
  }

  PooledScore score{std::sqrt(residual / squares), pairs.new_slopes()};
  if (score.slopes.empty() || residual == 0) return score;
  // The fit is a minimum, so to first order a weight does not act through it.
  const Index* pair = order.begin();
  for (const Level& level : levels) {
    for (const Index* const end = pair + static_cast<Index>(level.count); pair != end; ++pair) {
      const double value = y[*pair] * unit;
      const double error = value - level.sum / level.count;
      score.slopes[pairs.row_of(*pair)] +=
          score.value / 2 * (error * error / residual - value * value / squares);
    }
  }
  return score;
}

}  // namespace

std::vector<PooledScores> pooled_scores(const Comparison& comparison, Span<const Index> points,
                                        const Driver& driver) {
  const Pairs pairs(comparison, points);
  const auto stage = [&, step = 1.0 / comparison.spaces.size()](std::size_t space, double from,
                                                                double to) {
    return driver.stage((space + from) * step, (space + to) * step);
  };
  Ranker ranker(*comparison.kernels);

  Buffer<double> distances = pairs.distances(comparison.space(kData), stage(kData, 0, 0.25));
  const Span<const Index> sorted = ranker.order(distances.data(), pairs.size());
  Buffer<Index> x_order(sorted.begin(), sorted.end());
  std::vector<std::pair<Index, Index>> tied;
  const Ranks x = centered_ranks(distances, x_order, &tied);

  std::vector<PooledScores> scores(comparison.spaces.size() - 1);
  for (std::size_t space = 1; space < comparison.spaces.size(); ++space) {
    distances = Buffer<double>();
    distances = pairs.distances(comparison.space(space), stage(space, 0, 0.25));
    Span<const Index> y_order;
    Ranks y;
    const auto rank = [&] {
      y_order = ranker.order(distances.data(), pairs.size());
      y = centered_ranks(distances, y_order);
    };
    const auto regress = [&] {
      for (const auto& [first, end] : tied) {
        std::sort(x_order.begin() + first, x_order.begin() + end, [&](Index a, Index b) {
          return std::pair(distances[a], a) < std::pair(distances[b], b);
        });
      }
      scores[space - 1].nonmetric_stress = nonmetric_stress(pairs, x_order, distances);
    };
    // Each is serial, but they can run side by side.
    stage(space, 0.25, 1).run(2, 1, [&](Tasks& tasks) {
      while (const auto task = tasks.next()) task->begin == 0 ? rank() : regress();
    });
    scores[space - 1].spearman = spearman(pairs, x_order, x, y_order, y);
  }
  return scores;
}

}  // namespace embedqc
