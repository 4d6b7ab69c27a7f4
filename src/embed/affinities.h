// Turns distances into the neighbor probabilities that SNE and t-SNE try to preserve.
#pragma once

#include "core/parallel/driver.h"
#include "embed/pairs.h"

namespace embedqc::embed {

// Fills `affinities` with (p(j | i) + p(i | j)) / 2n, where p(. | i) is a Gaussian around i with
// the given perplexity. A point with more tied nearest neighbors than that shares its probability
// equally among them. The largest distance must be about 1, so that squares stay in range.
void joint_affinities(Pairs<const double> distances, double perplexity, Pairs<double> affinities,
                      const Driver& driver);

}  // namespace embedqc::embed
