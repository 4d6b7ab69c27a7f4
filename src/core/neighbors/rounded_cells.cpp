#include "core/neighbors/rounded_cells.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace embedqc {

RoundedCells::RoundedCells(const std::vector<Index>& starts, const Positions& positions,
                           const Kernels& kernels)
    : kernels_(kernels.search),
      norm_(positions.norm),
      on_sphere_(positions.on_sphere),
      width_(panel_width(kernels)),
      pairs_(divide_up(positions.columns, 2)),
      row_pairs_(norm_ == Norm::kEuclidean && positions.columns >= kFewestColumnsForRows
                     ? round_up(pairs_, width_ / 2)
                     : 0),
      padded_columns_(round_up(positions.columns, kColumnStep)),
      // Each coordinate of each of two points moves by at most half a step.
      error_(1.01 * (norm_ == Norm::kEuclidean ? std::sqrt(positions.columns)
                                               : static_cast<double>(positions.columns))),
      first_panels_{0},
      centers_((starts.size() - 1) * padded_columns_),
      steps_(starts.size() - 1),
      radii_(starts.size() - 1),
      is_common_(starts.size() - 1) {
  for (std::size_t cell = 0; cell < steps_.size(); ++cell) {
    first_panels_.push_back(first_panels_.back() +
                            divide_up(starts[cell + 1] - starts[cell], width_));
  }
  offsets_.resize(first_panels_.back() * width_);
  values_.resize(offsets_.size() * pairs_);
  rows_.resize(offsets_.size() * row_pairs_);
}

double RoundedCells::distance_to_center(std::size_t cell, const double* row) const {
  return distance_to_center(cell, row, norm_);
}

double RoundedCells::distance_to_center(std::size_t cell, const double* row, Norm norm) const {
  const double* const center = &centers_[cell * padded_columns_];
  double sums[4] = {};
  for (std::size_t k = 0; k < padded_columns_; k += 4) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      const double offset = row[k + i] - center[k + i];
      sums[i] += norm == Norm::kEuclidean ? offset * offset : std::fabs(offset);
    }
  }
  const double sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  return norm == Norm::kEuclidean ? std::sqrt(sum) : sum;
}

void RoundedCells::fill(std::size_t cell, const Buffer<double>& rows) {
  // Finer steps would shorten the reach of the lattice, which is now eight times the radius.
  constexpr double kStepsPerRadius = 4096;
  constexpr double kLeastRadius = 0x1p-480;
  const std::size_t count = rows.size() / padded_columns_;
  const Strided<const double> points{rows.data(), padded_columns_};
  const double share = 1 / static_cast<double>(count);
  kernels_.combine_rows({&share, 0}, points, count, padded_columns_,
                        &centers_[cell * padded_columns_]);

  double euclidean = kLeastRadius;
  double manhattan = kLeastRadius;
  for (std::size_t i = 0; i < count; ++i) {
    euclidean = std::max(euclidean, distance_to_center(cell, points[i], Norm::kEuclidean));
    if (norm_ == Norm::kManhattan)
      manhattan = std::max(manhattan, distance_to_center(cell, points[i]));
  }
  if (on_sphere_ && euclidean > 2.0 / 3) {
    is_common_[cell] = 1;
    std::fill_n(&centers_[cell * padded_columns_], padded_columns_, 0);
    euclidean = 1 + 0x1p-20;
  }
  radii_[cell] = norm_ == Norm::kEuclidean ? euclidean : manhattan;
  steps_[cell] = euclidean / kStepsPerRadius;

  std::vector<Index> slots(count);
  std::iota(slots.begin(), slots.end(), 0);
  std::vector<ShortPair> places(count * padded_columns_ / 2);
  std::vector<double> squares(count);
  const Strided<ShortPair> rounded{places.data(), padded_columns_ / 2};
  kernels_.round_rows({points, slots}, lattice(cell), rounded, squares.data());

  // With this factor in the points, a product is the middle term of (x - y)^2.
  const int factor = norm_ == Norm::kEuclidean ? -2 : 1;
  for (std::size_t panel = 0; panel < panels(cell); ++panel) {
    const std::size_t first = (first_panels_[cell] + panel) * width_;
    for (std::size_t lane = 0; lane < width_; ++lane) {
      const std::size_t i = std::min(panel * width_ + lane, count - 1);
      offsets_[first + lane] = offset_of(rounded[i], squares[i]);
      for (std::size_t k = 0; k < pairs_; ++k) {
        const ShortPair value{{static_cast<std::int16_t>(factor * rounded[i][k].values[0]),
                               static_cast<std::int16_t>(factor * rounded[i][k].values[1])}};
        values_[first * pairs_ + k * width_ + lane] = value;
        if (row_pairs_ > 0) rows_[(first + lane) * row_pairs_ + k] = value;
      }
    }
  }
}

}  // namespace embedqc
