// The update rule of curvilinear component analysis (Herault and others, 1999).
#pragma once

#include "core/parallel/driver.h"
#include "core/types.h"
#include "embed/pairs.h"

namespace embedqc::embed {

struct CcaEpoch {
  Span<const Index> order;  // The points to pin, one after another.
  double radius;            // Only points this close to the pinned one in the map move.
  double rate;
};

// Each move depends on the one before, so an epoch runs on the calling thread.
void run_cca_epoch(Pairs<const double> distances, const CcaEpoch& epoch, Map<double> map,
                   const Driver& driver);

}  // namespace embedqc::embed
