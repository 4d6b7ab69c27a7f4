// The attractive half of t-SNE's gradient: springs between neighbors in the data.
#pragma once

#include "core/repair/plane.h"

namespace embedqc::repair {

// The data's neighbors, nearest first. No list leaves its batch.
struct Neighbors {
  NeighborLists lists;
  Strided<const double> distances;  // [rank - 1][row]
};

class Springs {
 public:
  struct Spring {
    Index to;
    float strength;
  };
  // A pair of points that the map draws together, though they are of different batches.
  struct Tie {
    Index from;
    Index to;
  };

  // A spring is listed at both ends. Without ties, a point's strengths add up to 1 on average.
  Springs(const Neighbors& neighbors, const std::vector<Tie>& ties, float tie_strength,
          const Numbering& numbering, const Driver& driver);

  Span<const Spring> of(std::size_t point) const {
    return {springs_.data() + starts_[point], starts_[point + 1] - starts_[point]};
  }

  // For a loop over all points' springs that reads `values` at their ends, which lie at random.
  template <typename T>
  void fetch_ahead(const Spring& spring, const Buffer<T>& values) const {
    __builtin_prefetch(&values[(&spring)[kAhead].to]);
  }

  // Adds weight * sum(strength q v), where q = 1 / (1 + d^2) and v leads to the other end.
  // For a point that has come adrift these fade, so `leash` times their weighted mean v is added.
  void add_forces(const Places& places, float weight, float leash, const Driver& driver,
                  Places& forces) const;

 private:
  // So many idle springs follow the last.
  static constexpr std::size_t kAhead = 48;

  std::vector<std::size_t> starts_;
  Buffer<Spring> springs_;
};

}  // namespace embedqc::repair
