// For each point, the pairs of other points that the data and the embedding order differently.
#include <algorithm>
#include <array>
#include <tuple>

#include "core/engine/measure.h"

namespace embedqc {
namespace {

// One level of a 16-way tree over the values seen so far. A node holds, for each child, how many of
// them lie in later children, and is updated in whole vectors without a branch.
template <typename Count>
class TreeLevel {
 public:
  // A child spans 2^shift values.
  TreeLevel(Index size, int shift)
      : nodes_((std::size_t{size} >> shift) / kWays + 1), shift_(shift) {
    for (std::size_t child = 0; child < kWays; ++child) {
      std::fill_n(earlier_children_[child].begin(), child, 1);
    }
  }

  void clear() { std::fill(nodes_.begin(), nodes_.end(), Node{}); }

  // Returns how many values of the same node lie in later children.
  Index insert(Index value) {
    const Index position = value >> shift_;
    Node& node = nodes_[position / kWays];
    const Count later = node[position % kWays];
    const Node step = earlier_children_[position % kWays];
#pragma GCC unroll 16
    for (std::size_t child = 0; child < kWays; ++child) node[child] += step[child];
    return later;
  }

 private:
  static constexpr std::size_t kWays = 16;
  using Node = std::array<Count, kWays>;

  std::vector<Node> nodes_;
  std::array<Node, kWays> earlier_children_{};
  int shift_;
};

// Near the leaves a node spans few values, so short counts do, and take fewer vectors to update.
class InversionCounter {
 public:
  explicit InversionCounter(Index size) : low_({size, 0}, {size, 4}, {size, 8}, {size, 12}) {
    for (int shift = 16; std::uint64_t{size} >> shift > 0; shift += 4)
      high_.emplace_back(size, shift);
  }

  // `ranks` is a permutation of 1, ..., size.
  std::uint64_t count(Span<const Index> ranks) {
    const auto count_in = [ranks](auto&... levels) {
      (levels.clear(), ...);
      std::uint64_t inversions = 0;
      // In one loop, each level works while the others wait for their last store.
      for (const Index rank : ranks) inversions += (levels.insert(rank) + ...);
      return inversions;
    };
    std::uint64_t inversions = std::apply(count_in, low_);
    for (TreeLevel<Index>& level : high_) inversions += count_in(level);
    return inversions;
  }

 private:
  using Bytes = TreeLevel<std::uint8_t>;
  using Halves = TreeLevel<std::uint16_t>;

  std::tuple<Bytes, Bytes, Halves, Halves> low_;
  std::vector<TreeLevel<Index>> high_;
};

Measure triplets(const Setup& setup) {
  const Index others = setup.comparison.size() - 1;
  const PerSpace<double> swapped = setup.by_point("swapped_pairs", 1);
  Needs needs;
  needs.ranks = true;
  return {needs, [=] {
            return worker_of([=, counter = InversionCounter(others)](const Views& views) mutable {
              swapped[views.embedding.space][0][views.data.row] =
                  static_cast<double>(counter.count({views.ranks.data_rank, others}));
            });
          }};
}

const Registration kRegistration("triplets", triplets);

}  // namespace
}  // namespace embedqc
