// The pass behind the quality curves: sums over the scored points at every neighborhood size K,
// and each point's own scores. Totals are whole numbers held in doubles, so they are exact and
// the order in which threads add to them cannot matter.
#pragma once

#include <vector>

#include "core/tallies/comparison.h"

namespace embedqc {

// Sums of squares outgrow a double, so they are kept as two digits in this base.
constexpr double kSquaresBase = 0x1p32;

struct CurveOptions {
  std::vector<Index> grid;     // increasing K at which each point's overlap is kept
  std::vector<Index> point_k;  // increasing K at which each point's hard errors are kept
  std::vector<Index> labels;   // one per point, or none
  bool moments = false;        // also gather what standard errors need
};

// Zeroed arrays that the caller owns. Per-point arrays have one value per scored point.
struct EmbeddingCurves {
  Strided<double> totals;          // [TotalColumn][K - 1]
  double* auc;                     // only with a grid
  Strided<std::int32_t> overlaps;  // [grid]
  Strided<double> intrusions;      // [point_k]: sum of rho - K over r <= K < rho
  Strided<double> extrusions;      // [point_k]: sum of r - K over rho <= K < r
  double* hits;                    // with labels, [K - 1]: K-th neighbors that share the label

  // With moments only:
  Strided<double> squared_misses;  // [low, high digit][K - 1]: sum of (K - overlap)^2
  Strided<double> averages;        // [Q_avg, B_avg]
};

struct Curves {
  std::vector<EmbeddingCurves> embeddings;
  double* data_hits;
  TieShares tie_shares;
};

void tally_curves(const Comparison& comparison, const CurveOptions& options, const Curves& curves,
                  const Driver& driver);

}  // namespace embedqc
