// Spearman's correlation of the distances. It ranks all pairs together, so unlike every other
// measure it holds them all in memory.
#pragma once

#include <vector>

#include "core/tallies/comparison.h"

namespace embedqc {

// One value per embedding: NaN if all distances are equal in either space.
// The number of ordered pairs must be below 2^30.
std::vector<double> spearman_correlations(const Comparison& comparison, const Driver& driver);

}  // namespace embedqc
