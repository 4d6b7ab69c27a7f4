// Where a space's points lie, for searches that rule points out by geometry.
#pragma once

#include <cstddef>
#include <functional>

#include "core/types.h"

namespace embedqc {

enum class Norm { kEuclidean, kManhattan };

// Valid as long as their space. No coordinate is above kLargestPosition, so squares are finite.
struct Positions {
  std::size_t columns = 0;
  std::function<void(Index point, double* position)> read;
  // Whether two points are stored alike, and so have the same distance to any point.
  std::function<bool(Index a, Index b)> coincide;

  // The direct distance is this norm of the difference of two positions, summed in column order.
  Norm norm = Norm::kEuclidean;
  // Unless the positions are on the unit sphere: then it is half the square of that norm, the
  // chord, and sqrt(2 distance) is within chord_error of the chord.
  bool on_sphere = false;
  double chord_error = 0;
};

constexpr double kLargestPosition = 0x1p492;

}  // namespace embedqc
