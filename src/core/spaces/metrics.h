// Spaces of coordinates under a metric. Each factory copies what it needs from its input, but for
// sparse rows' `across`, and throws std::domain_error for coordinates that the metric cannot
// measure.
#pragma once

#include <memory>

#include "core/spaces/pair_sums.h"

namespace embedqc {

std::unique_ptr<Space> norm_space(const ColumnReader& reader, Norm norm, const Kernels& kernels);
std::unique_ptr<Space> norm_space(SparseLines rows, Norm norm, const Kernels& kernels);

enum class Angle { kCosine, kCorrelation };

std::unique_ptr<Space> angle_space(const ColumnReader& reader, Angle angle, const Kernels& kernels);
std::unique_ptr<Space> angle_space(SparseLines rows, Angle angle, const Kernels& kernels);

}  // namespace embedqc
