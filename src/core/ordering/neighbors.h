// Whole-space queries for callers outside the scoring passes.
#pragma once

#include <cstddef>
#include <vector>

#include "core/parallel/driver.h"
#include "core/spaces/space.h"

namespace embedqc {

std::vector<Index> all_points(const Space& space);

// Writes each point's k nearest neighbors (ties by row order) and its true distances to them.
void find_neighbors(const Space& space, std::size_t k, Strided<Index> neighbors,
                    Strided<double> distances, const Driver& driver);

// Writes the true distance from i to j for all i < j, in the order of R's dist.
void write_triangle(const Space& space, double* triangle, const Driver& driver);

// Writes the true distances from each of `from` to each of `to`.
void write_distances(const Space& space, Span<const Index> from, Span<const Index> to,
                     Strided<double> rows, const Driver& driver);

}  // namespace embedqc
