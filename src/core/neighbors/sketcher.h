// A sketch is a position's projection on a few leading principal axes. Sketches are never farther
// apart than their positions, so they rule points out at a fraction of the cost. Any axes would be
// correct; good ones rule out more.
#pragma once

#include <cstddef>
#include <vector>

#include "core/buffer.h"
#include "core/kernels/kernels.h"
#include "core/neighbors/neighbor_index.h"
#include "core/neighbors/products.h"
#include "core/parallel/driver.h"
#include "core/spaces/positions.h"

namespace embedqc {

// The i-th of a sample. Steps of the golden ratio fall in with no period of the rows.
inline Index sampled_point(std::size_t i, Index points) {
  const std::uint64_t fraction = i * 0x9e3779b9U % (std::uint64_t{1} << 32);
  return static_cast<Index>(fraction * points >> 32);
}

class Sketcher {
 public:
  Sketcher(const Positions& positions, const SearchSetup& setup, const Driver& driver);

  // A multiple of kColumnStep. Axes beyond the positions' columns are zero.
  std::size_t columns() const { return columns_; }
  Span<const double> origin() const { return origin_; }
  // Whether the points are many, and vary along more axes than are usually taken.
  bool is_diffuse() const { return is_diffuse_; }

  // Writes the first sketches.stride columns of each sketch, a multiple of kColumnStep. `errors`,
  // if given, get what rounding adds to the distances from each.
  void sketch(Strided<const double> positions, std::size_t count, Strided<double> sketches,
              double* errors = nullptr) const;

  // Points within `distance` of a position have sketches within this of its sketch.
  double limit_for(double distance, double error) const { return distance * stretch_ + error; }

 private:
  Buffer<double> draw_sample(const Positions& positions, Index points, std::size_t size);
  // Finds the axes, and returns the share of the sample's variance that they hold.
  double fit(std::size_t axes, const Buffer<double>& sample, const Driver& driver);
  void orthonormalize(const Driver& driver);
  void bound_stretch();
  // The products of one axis with every axis.
  void products_with(std::size_t axis, double* products) const;

  const Kernels& kernels_;
  std::size_t inputs_;
  std::size_t columns_ = 0;
  std::vector<double> origin_;
  Buffer<double> axes_;  // [input column][axis]
  Factor packed_axes_;
  double rounding_ = 0;
  double stretch_ = 1;
  bool is_diffuse_ = false;
};

}  // namespace embedqc
