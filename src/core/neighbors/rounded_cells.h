// Cells of nearby points, each rounded to a 16-bit lattice of its own. One lattice for all points
// would be too coarse once there is an outlier, or clusters are far apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.h"
#include "core/kernels/kernels.h"
#include "core/spaces/positions.h"

namespace embedqc {

// A query can be scored in a cell if its sum of squares on the cell's lattice is at most this.
constexpr double kMostSquares = 32767.0 * 32767.0;

// In fewer columns, picking single points out of a panel takes longer than scoring all of it.
constexpr std::size_t kFewestColumnsForRows = 128;

// A score, plus the query's own offset, is the distance on the lattice: squared if Euclidean.
class RoundedCells {
 public:
  // Cell i is to hold starts[i + 1] - starts[i] points.
  RoundedCells(const std::vector<Index>& starts, const Positions& positions,
               const Kernels& kernels);

  // `rows` are the cell's points, with padded_columns() each. Threads may fill different cells.
  void fill(std::size_t cell, const Buffer<double>& rows);

  static Index panel_width(const Kernels& kernels) {
    return static_cast<Index>(2 * kernels.vector_bytes / sizeof(ShortPair));
  }
  std::size_t padded_columns() const { return padded_columns_; }
  Norm norm() const { return norm_; }

  Lattice lattice(std::size_t cell) const {
    return {&centers_[cell * padded_columns_], 1 / steps_[cell], padded_columns_};
  }
  // Cells that fill much of the unit sphere share its lattice, so one rounding serves them all.
  bool has_common_lattice(std::size_t cell) const { return is_common_[cell] != 0; }
  double step(std::size_t cell) const { return steps_[cell]; }
  // In steps: how far a distance on the lattice may be from the true one, with room to spare for
  // the rounding of direct distances.
  double error() const { return error_; }
  // No point is farther from the center.
  double radius(std::size_t cell) const { return radii_[cell]; }
  double distance_to_center(std::size_t cell, const double* row) const;

  std::size_t panels(std::size_t cell) const {
    return first_panels_[cell + 1] - first_panels_[cell];
  }
  // The last is filled up with copies of the cell's last point.
  ScoredPanel panel(std::size_t cell, std::size_t i) const {
    const std::size_t first = (first_panels_[cell] + i) * width_;
    return {&values_[first * pairs_], &offsets_[first], pairs_};
  }
  bool has_rows() const { return row_pairs_ > 0; }
  Strided<const ShortPair> rows(std::size_t cell) const {
    return {&rows_[first_panels_[cell] * width_ * row_pairs_], row_pairs_};
  }
  // For a point or a query at this place on a lattice, with this sum of squares.
  std::int32_t offset_of(const ShortPair* rounded, double squares) const {
    if (norm_ == Norm::kEuclidean) return static_cast<std::int32_t>(squares);
    std::int32_t sum = 0;
    for (std::size_t k = 0; k < pairs_; ++k) sum += rounded[k].values[0] + rounded[k].values[1];
    return sum;
  }

 private:
  double distance_to_center(std::size_t cell, const double* row, Norm norm) const;

  const SearchKernels& kernels_;
  Norm norm_;
  bool on_sphere_;
  std::size_t width_;
  std::size_t pairs_;
  std::size_t row_pairs_;
  std::size_t padded_columns_;
  double error_;
  std::vector<std::size_t> first_panels_;
  Buffer<double> centers_;
  std::vector<double> steps_;
  std::vector<double> radii_;
  std::vector<std::uint8_t> is_common_;
  Buffer<ShortPair> values_;
  Buffer<ShortPair> rows_;  // the same, for points that are scored alone
  Buffer<std::int32_t> offsets_;
};

}  // namespace embedqc
