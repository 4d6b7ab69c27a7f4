// Stored coordinates, seen as the sum of one Term over the columns for any pair of points.
// Metrics are built on these sums, and need not know how the coordinates are stored.
#pragma once

#include <cstddef>
#include <memory>

#include "core/spaces/coordinates.h"
#include "core/spaces/space.h"

namespace embedqc {

// distance() and distances() give the direct sums; estimates() are close to those sums.
using PairSums = Space;

// Bounds the error of a sum of differences over `columns`, when it is estimated from the two
// points' norms. The other point's norm is bounded through the distance itself, so a far outlier
// blurs no row but its own. docs/exactness.md derives the constants.
inline Tolerance difference_tolerance(std::size_t columns, double own_norm) {
  const double rounding = static_cast<double>(columns + 3) * kUnitRoundoff;
  return {20 * rounding * own_norm, 8 * rounding};
}

std::unique_ptr<PairSums> dense_sums(const ColumnReader& reader, Term term, const Kernels& kernels);

// For whole numbers within +-kLargestShort whose rows' sums of squares are below kLargestShortNorm.
// `term` is a product or a squared difference.
constexpr double kLargestShort = 32767;
constexpr double kLargestShortNorm = 0x1p31;
std::unique_ptr<PairSums> integer_sums(const ColumnReader& reader, Term term,
                                       const Kernels& kernels);

std::unique_ptr<PairSums> sparse_sums(SparseLines rows, Term term);

}  // namespace embedqc
