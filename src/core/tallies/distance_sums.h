// The pass behind stress, Pearson's correlation and triplet accuracy. It leaves sums per scored
// point, for the caller to combine in point order, so threads cannot affect the rounding.
#pragma once

#include <vector>

#include "core/tallies/comparison.h"

namespace embedqc {

// Sums over the other points of x, the distance in the data, and y, that in the embedding. Each
// space is rescaled to a diameter near 1, except that y is in x's unit where the two are compared.
enum DistanceColumn {
  kMeanX,
  kMeanY,
  kSpreadX,       // (x - mean x)^2
  kSpreadY,       // (y - mean y)^2
  kCovariation,   // (x - mean x) (y - mean y)
  kSquaredError,  // (x - y)^2
  kSammonError,   // (x - y)^2 / x, where x > 0
  kSlope,         // the s that makes the next sum least
  kResidual,      // (x - s y)^2
  kSwappedPairs,  // pairs of other points that the two spaces order differently
  kDistanceColumns
};

// Writes sums[embedding] as [DistanceColumn][scored point]. Throws InfiniteDistance.
void tally_distance_sums(const Comparison& comparison, const std::vector<Strided<double>>& sums,
                         TieShares tie_shares, const Driver& driver);

}  // namespace embedqc
