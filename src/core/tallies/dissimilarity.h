// The pass behind Torres and Fu's Geodesic Dissimilarity.
#pragma once

#include <cstddef>

#include "core/tallies/comparison.h"

namespace embedqc {

enum class PatchSource { kData, kEmbedding };

// Writes `values` as [embedding][scored point]. Throws InfiniteDistance.
// Tie shares are written only for the spaces in which patches are chosen.
void tally_dissimilarity(const Comparison& comparison, std::size_t patch_size, PatchSource source,
                         Strided<double> values, TieShares tie_shares, const Driver& driver);

}  // namespace embedqc
