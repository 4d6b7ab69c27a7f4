#include "core/neighbors/sketcher.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/neighbors/index_lists.h"
#include "core/quantile.h"

namespace embedqc {
namespace {

double length_of(const double* vector, std::size_t size) {
  return std::sqrt(std::inner_product(vector, vector + size, vector, 0.0));
}

}  // namespace

// An axis costs each point as much as a few comparisons. So more than about a hundred pay only
// among many points, and if those leave much of the variance.
Sketcher::Sketcher(const Positions& positions, const SearchSetup& setup, const Driver& driver)
    : kernels_(setup.kernels), inputs_(positions.columns), origin_(inputs_) {
  constexpr std::size_t kMostAxes = 288;
  const Index points = setup.space.size();
  const std::size_t few = std::min<std::size_t>(inputs_, inputs_ < 256 ? 64 : 96);
  const std::size_t many =
      std::min<std::size_t>({inputs_, points / count_batches(setup) / 128, kMostAxes});
  const auto fit_to_sample = [&](std::size_t axes, std::size_t size) {
    return fit(axes, draw_sample(positions, points, size), driver);
  };
  const std::size_t least = 2 * round_up(few, kColumnStep);
  const double share = fit_to_sample(few, std::clamp<std::size_t>(points / 32, least, 2048));
  is_diffuse_ = share < 0.8 && many > few && positions.norm == Norm::kEuclidean;
  if (is_diffuse_) fit_to_sample(many, std::min<std::size_t>(points / 12, 4096));
}

double Sketcher::fit(std::size_t axes, const Buffer<double>& sample, const Driver& driver) {
  constexpr int kRounds = 6;
  columns_ = round_up(axes, kColumnStep);
  rounding_ = 4 * static_cast<double>(inputs_ + columns_) * std::sqrt(columns_) * kUnitRoundoff;
  // Points of the sample are a good start: they already lean toward the leading axes.
  axes_.assign(inputs_ * columns_, 0);
  for (std::size_t axis = 0; axis < std::min(columns_, inputs_); ++axis) {
    for (std::size_t k = 0; k < inputs_; ++k) {
      axes_[k * columns_ + axis] = sample[axis * inputs_ + k];
    }
  }
  const Buffer<double> by_column = transposed(sample, inputs_);
  Buffer<double> scores;
  for (int round = 0; round < kRounds; ++round) {
    // Multiplies the axes by the sample's matrix of cross products, without forming it.
    scores = Factor(axes_, columns_, kernels_).multiply(sample, driver);
    axes_ = Factor(scores, columns_, kernels_).multiply(by_column, driver);
    orthonormalize(driver);
  }
  bound_stretch();
  packed_axes_ = Factor(axes_, columns_, kernels_);
  return std::pow(length_of(scores.data(), scores.size()) / length_of(sample.data(), sample.size()),
                  2);
}

// Rows less the origin, at unit length: neither an outlier nor the units can then sway the axes.
Buffer<double> Sketcher::draw_sample(const Positions& positions, Index points, std::size_t size) {
  Buffer<double> sample(size * inputs_);
  const Strided<double> rows{sample.data(), inputs_};
  for (std::size_t i = 0; i < size; ++i) positions.read(sampled_point(i, points), rows[i]);
  std::vector<double> column(std::min<std::size_t>(size, 255));
  for (std::size_t k = 0; k < inputs_; ++k) {
    for (std::size_t i = 0; i < column.size(); ++i) column[i] = rows[i][k];
    origin_[k] = median_of(column);
  }
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t k = 0; k < inputs_; ++k) rows[i][k] -= origin_[k];
    const double scale = 1 / std::max(length_of(rows[i], inputs_), 0x1p-500);
    for (std::size_t k = 0; k < inputs_; ++k) rows[i][k] *= scale;
  }
  return sample;
}

void Sketcher::products_with(std::size_t axis, double* products) const {
  kernels_.search.combine_rows({&axes_[axis], columns_}, {axes_.data(), columns_}, inputs_,
                               columns_, products);
}

// Gram and Schmidt's method. An axis that all but vanishes would be noise, and becomes zero.
void Sketcher::orthonormalize(const Driver& driver) {
  const Strided<double> rows{axes_.data(), columns_};
  std::vector<double> products(columns_);
  double largest = 0x1p-500;
  for (std::size_t axis = 0; axis < columns_; ++axis) {
    driver.report(0);
    products_with(axis, products.data());
    largest = std::max(largest, products[axis]);
    const double scale = products[axis] > 0x1p-60 * largest ? 1 / std::sqrt(products[axis]) : 0;
    for (std::size_t k = 0; k < inputs_; ++k) {
      const double share = (rows[k][axis] *= scale) * scale;
      for (std::size_t later = axis + 1; later < columns_; ++later) {
        rows[k][later] -= share * products[later];
      }
    }
  }
}

// Nothing is assumed of the axes: by Gershgorin's theorem, they stretch no vector by more than the
// root of the largest absolute row sum of their products.
void Sketcher::bound_stretch() {
  std::vector<double> products(columns_);
  double largest = 1;
  for (std::size_t axis = 0; axis < columns_; ++axis) {
    products_with(axis, products.data());
    double sum = 0;
    for (const double product : products) sum += std::fabs(product);
    largest = std::max(largest, sum);
  }
  stretch_ = std::sqrt(largest) * (1 + 16 * rounding_);
}

void Sketcher::sketch(Strided<const double> positions, std::size_t count, Strided<double> sketches,
                      double* errors) const {
  Buffer<double> values(std::min(count, kRowsAtOnce) * inputs_);
  const Strided<double> offsets{values.data(), inputs_};
  for (std::size_t first = 0; first < count; first += kRowsAtOnce) {
    const std::size_t rows = std::min(kRowsAtOnce, count - first);
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t k = 0; k < inputs_; ++k)
        offsets[i][k] = positions[first + i][k] - origin_[k];
      if (errors == nullptr) continue;
      errors[first + i] = rounding_ * stretch_ * length_of(offsets[i], inputs_) + 0x1p-500;
    }
    packed_axes_.multiply(values.data(), rows, {sketches[first], sketches.stride});
  }
}

}  // namespace embedqc
