// Spearman's correlation and Kruskal's nonmetric stress. They order all pairs together, so they
// hold them all in memory, and run after the pass instead of in it.
#pragma once

#include <vector>

#include "core/engine/comparison.h"

namespace embedqc {

// NaN where a score is undefined.
struct PooledScore {
  double value = 0;
  // Empty, or for each scored point how much the value grows with that point's weight.
  std::vector<double> slopes;
};

struct PooledScores {
  PooledScore spearman;
  PooledScore nonmetric_stress;
};

// One result for each embedding, over the pairs from `points` to all others, of which there must be
// fewer than 2^30. Slopes are given unless every point is scored.
std::vector<PooledScores> pooled_scores(const Comparison& comparison, Span<const Index> points,
                                        const Driver& driver);

}  // namespace embedqc
