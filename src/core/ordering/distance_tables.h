// Writes many true distances out, for the callers that want them all at once.
#pragma once

#include "core/parallel/driver.h"
#include "core/spaces/space.h"

namespace embedqc {

// From i to j for all i < j, in the order of R's dist.
void write_triangle(const Space& space, double* triangle, const Driver& driver);

// From each of `from` to each other point, row after row.
void write_rows(const Space& space, Span<const Index> from, double* rows, const Driver& driver);

// From each of `points` to each of them.
void write_square(const Space& space, Span<const Index> points, Strided<double> rows,
                  const Driver& driver);

}  // namespace embedqc
