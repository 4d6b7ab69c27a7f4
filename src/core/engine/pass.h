// The one loop over points. It sorts or searches each space once, for any set of measures.
#pragma once

#include <vector>

#include "core/engine/measure.h"

namespace embedqc {

// Scores `points`, each against all the others. Beside the measures' outputs, `storage` gets
// "shares" of the measure "ties": see tie_share(). It has a column for each space, which is 0 if
// the space was neither sorted nor searched.
void run_pass(Comparison& comparison, Span<const Index> points,
              const std::vector<Request>& requests, Storage& storage, const Driver& driver);

}  // namespace embedqc
