// For each point, the pairs of other points that the data and the embedding order differently.
#include <algorithm>
#include <array>

#include "core/engine/measure.h"

namespace embedqc {
namespace {

// One level of a 16-way tree over the values seen so far. A node holds, for each child, how many of
// them lie in later children, and is updated in whole vectors without a branch.
template <typename Count>
class TreeLevel {
 public:
  static constexpr int kBits = 4;

  // A child spans 2^shift values.
  TreeLevel(Index size, int shift)
      : nodes_((std::size_t{size} >> shift) / kWays + 1), shift_(shift) {
    for (std::size_t child = 0; child < kWays; ++child) {
      std::fill_n(earlier_children_[child].begin(), child, 1);
    }
  }

  void clear() { std::fill(nodes_.begin(), nodes_.end(), Node{}); }

  // Returns how many values of the same node lie in later children.
  Count insert(Index value) {
    const Index position = value >> shift_;
    Node& node = nodes_[position / kWays];
    const Node step = earlier_children_[position % kWays];
    const Count later = node[position % kWays];
#pragma GCC unroll 16
    for (std::size_t child = 0; child < kWays; ++child) node[child] += step[child];
    return later;
  }

 private:
  static constexpr std::size_t kWays = std::size_t{1} << kBits;
  using Node = std::array<Count, kWays>;

  std::vector<Node> nodes_;
  std::array<Node, kWays> earlier_children_{};
  int shift_;
};

// The baseline instruction set has no population count, and the library's is a call.
Index count_bits(std::uint64_t bits) {
  bits -= (bits >> 1) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
  return static_cast<Index>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >>
                            56);
}

// The tree's leaves are words with a bit for each value. The two levels above them span 2^14 values
// a node, so 16 bits hold their counts.
class InversionCounter {
 public:
  explicit InversionCounter(Index size)
      : leaves_((size >> kLeafBits) + 1), low_(size, kLeafBits), middle_(size, kLeafBits + kStep) {
    for (int shift = kLeafBits + 2 * kStep; std::uint64_t{size} >> shift > 0; shift += kStep) {
      high_.emplace_back(size, shift);
    }
  }

  // `ranks` is a permutation of 1, ..., size.
  std::uint64_t count(Span<const Index> ranks) {
    std::uint64_t inversions = 0;
    std::fill(leaves_.begin(), leaves_.end(), 0);
    low_.clear();
    middle_.clear();
    // In one loop, each level works while the others wait for their last store.
    for (const Index rank : ranks) {
      std::uint64_t& leaf = leaves_[rank >> kLeafBits];
      const Index bit = rank % (1U << kLeafBits);
      inversions += count_bits(leaf >> bit) + low_.insert(rank) + middle_.insert(rank);
      leaf |= std::uint64_t{1} << bit;
    }
    for (TreeLevel<Index>& level : high_) {
      level.clear();
      for (const Index rank : ranks) inversions += level.insert(rank);
    }
    return inversions;
  }

 private:
  static constexpr int kLeafBits = 6;
  static constexpr int kStep = TreeLevel<Index>::kBits;

  std::vector<std::uint64_t> leaves_;
  TreeLevel<std::uint16_t> low_;
  TreeLevel<std::uint16_t> middle_;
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
