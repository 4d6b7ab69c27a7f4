// A sketch is a position's projection on a few leading principal axes. Sketches are never farther
// apart than their positions, so they rule points out at a fraction of the cost. Any axes would be
// correct; good ones rule out more.
#pragma once

#include <cstddef>
#include <vector>

#include "core/buffer.h"
#include "core/kernels/kernels.h"
#include "core/parallel/driver.h"
#include "core/spaces/positions.h"

namespace embedqc {

class Sketcher {
 public:
  Sketcher(const Positions& positions, Index points, const Kernels& kernels, const Driver& driver);

  // A multiple of kColumnStep. Axes beyond the positions' columns are zero.
  std::size_t columns() const { return columns_; }

  // Leaves the position's offset from the origin of the axes in `offset`.
  void sketch(const double* position, double* offset, double* sketch) const;

  // The first kColumnStep columns alone. The offset takes the place of the position.
  void sketch_start(double* position, double* sketch) const;

  // What rounding adds to the distances from the sketch with this offset.
  double error_at(const double* offset) const;
  // Points within `distance` of a position have sketches within this of its sketch.
  double limit_for(double distance, double error) const { return distance * stretch_ + error; }

 private:
  Buffer<double> draw_sample(const Positions& positions, Index points, std::size_t size);
  void refine_axes(const Buffer<double>& sample, std::size_t size, const Driver& driver);
  void orthonormalize(const Driver& driver);
  void bound_stretch();
  // The products of one axis with every axis.
  void products_with(std::size_t axis, double* products) const;

  const SearchKernels& kernels_;
  std::size_t inputs_;
  std::size_t columns_;
  std::vector<double> origin_;
  Buffer<double> axes_;  // [input column][axis]
  double rounding_;
  double stretch_ = 1;
};

}  // namespace embedqc
