// The costs that the iterative methods minimize, with their gradients. Each takes one or two
// passes over the pairs, and gives the same bits on any number of threads.
#pragma once

#include <vector>

#include "core/parallel/driver.h"
#include "embed/pairs.h"

namespace embedqc::embed {

struct Objective {
  double cost = 0;
  std::vector<double> gradient;  // Laid out like the map.
};

// The sum of (distance - distance in the map)^2 / max(distance, floor). The floor, above zero,
// gives duplicated points a finite weight.
Objective sammon_objective(Pairs<const double> distances, double floor, Map<const double> map,
                           const Driver& driver);

// SNE's cross-entropy, as a mean over the points: its Kullback-Leibler divergence plus a constant.
// `affinities` come from joint_affinities().
Objective sne_objective(Pairs<const double> affinities, Map<const double> map,
                        const Driver& driver);

// The gradient of t-SNE's Kullback-Leibler divergence.
std::vector<double> tsne_gradient(Pairs<const double> affinities, Map<const double> map,
                                  const Driver& driver);

}  // namespace embedqc::embed
