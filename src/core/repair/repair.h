// Moves the points of a map until it is truer to the data; docs/repair.md has the method. The
// result is the same for every number of threads and instruction set.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/measures/groups.h"
#include "core/repair/homing.h"
#include "core/spaces/space.h"

namespace embedqc::repair {

// All by row of the data, of which there are two or more.
struct Problem {
  // It is let go before the descent, as a review needs the memory for a copy of its own.
  std::unique_ptr<Space> data;
  bool squared;  // whether its distances are squares of lengths
  Neighbors neighbors;
  Groups batches;
  Strided<const double> map;  // two finite columns
  NeighborLists map_lists;    // across batches; only read if there are several
  Roles roles;
  double keep;  // from 0 to 1
  std::uint32_t seed;
};

// Judges a draft of the map, given as two columns. It returns the roles for mending it further, or
// nothing to end the repair. It is called on the calling thread.
using Review = std::function<std::optional<Roles>(const std::vector<double>& draft)>;

void repair_map(Problem problem, const Review& review, const LayoutKernels& kernels,
                const Driver& driver);

}  // namespace embedqc::repair
