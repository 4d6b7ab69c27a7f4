// The co-ranking matrix of the first embedding: whole, cut off at a rank, or summed into bins.
#pragma once

#include "core/tallies/comparison.h"

namespace embedqc {

// Fills `values`, as [embedding bin][data bin]. Rank k <= max_rank is in bin
// ceil(k * bins / max_rank), counted from 1.
void tally_coranking_matrix(const Comparison& comparison, Index max_rank, Index bins,
                            double* values, TieShares tie_shares, const Driver& driver);

}  // namespace embedqc
