// What a map shows that the data do not hold, found without labels. docs/verdict.md has the method.
#pragma once

#include <optional>
#include <vector>

#include "core/islands/gaps.h"
#include "core/islands/mismatches.h"
#include "core/islands/overlaps.h"

namespace embedqc::islands {

struct Survey {
  // How often a point's near neighbor in the data is farther on the map than another point of its
  // batch, from 0 where the map keeps the order to 1 for a random map. NaN if the data lie in one
  // spot. Above 0.9, only the islands are sought.
  double disorder = 0;
  Partition islands;
  std::vector<Points> specks;
  std::vector<Gap> gaps;
  std::vector<Stretch> cuts;
  // Points from elsewhere that alone join two groups, and the gap without them.
  std::vector<Stretch> bridges;
  Mixing mixing;
  Points home;  // by point: for a stray, a point where it belongs; else kNone
};

struct Listed {
  const Space& space;
  NeighborLists lists;
  std::optional<Integration> integration = std::nullopt;  // of a map of several batches
};

// All lists have the same k, and join no two batches.
std::vector<Survey> survey_maps(const Listed& data, const std::vector<Listed>& maps,
                                const Groups& batches, const Driver& driver);

}  // namespace embedqc::islands
