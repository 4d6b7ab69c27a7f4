// For each point, the pairs of other points that the data and the embedding order differently.
#include <algorithm>
#include <array>

#include "core/engine/measure.h"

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
