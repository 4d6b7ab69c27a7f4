#include "core/neighbors/sketcher.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace embedqc {
namespace {

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

double length_of(const double* vector, std::size_t size) {
  return std::sqrt(std::inner_product(vector, vector + size, vector, 0.0));
}

}  // namespace

// More than about a hundred axes cost more to apply than they save.
Sketcher::Sketcher(const Positions& positions, Index points, const Kernels& kernels,
                   const Driver& driver)
    : kernels_(kernels.search),
      inputs_(positions.columns),
      columns_(round_up(std::min<std::size_t>(inputs_, inputs_ < 256 ? 64 : 96), kColumnStep)),
      origin_(inputs_),
      axes_(inputs_ * columns_),
      rounding_(4 * static_cast<double>(inputs_ + columns_) * std::sqrt(columns_) * kUnitRoundoff) {
  constexpr int kRounds = 6;
  const std::size_t size = std::clamp<std::size_t>(points / 32, 2 * columns_, 2048);
  const Buffer<double> sample = draw_sample(positions, points, size);
  // Points of the sample are a good start: they already lean toward the leading axes.
  for (std::size_t axis = 0; axis < std::min(columns_, inputs_); ++axis) {
    for (std::size_t k = 0; k < inputs_; ++k) {
      axes_[k * columns_ + axis] = sample[axis * inputs_ + k];
    }
  }
  for (int round = 0; round < kRounds; ++round) {
    refine_axes(sample, size, driver);
    orthonormalize(driver);
  }
  bound_stretch();
}

// Rows less the origin, at unit length: neither an outlier nor the units can then sway the axes.
Buffer<double> Sketcher::draw_sample(const Positions& positions, Index points, std::size_t size) {
  Buffer<double> sample(size * inputs_);
  const Strided<double> rows{sample.data(), inputs_};
  // Steps of the golden ratio fall in with no period of the rows.
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t fraction = i * 0x9e3779b9U % (std::uint64_t{1} << 32);
    positions.read(static_cast<Index>(fraction * points >> 32), rows[i]);
  }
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

// Multiplies the axes by the sample's matrix of cross products, without forming it.
void Sketcher::refine_axes(const Buffer<double>& sample, std::size_t size, const Driver& driver) {
  Buffer<double> scores(size * columns_);
  const auto for_each = [&](std::size_t count, auto visit) {
    driver.run(count, 64, [&](Tasks& tasks) {
      while (const auto block = tasks.next()) {
        for (std::size_t i = block->begin; i < block->end; ++i) visit(i);
      }
    });
  };
  for_each(size, [&](std::size_t i) {
    kernels_.combine_rows({&sample[i * inputs_], 1}, {axes_.data(), columns_}, inputs_, columns_,
                          &scores[i * columns_]);
  });
  for_each(inputs_, [&](std::size_t k) {
    kernels_.combine_rows({&sample[k], inputs_}, {scores.data(), columns_}, size, columns_,
                          &axes_[k * columns_]);
  });
}

void Sketcher::products_with(std::size_t axis, double* products) const {
  kernels_.combine_rows({&axes_[axis], columns_}, {axes_.data(), columns_}, inputs_, columns_,
                        products);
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

void Sketcher::sketch(const double* position, double* offset, double* sketch) const {
  for (std::size_t k = 0; k < inputs_; ++k) offset[k] = position[k] - origin_[k];
  kernels_.combine_rows({offset, 1}, {axes_.data(), columns_}, inputs_, columns_, sketch);
}

void Sketcher::sketch_start(double* position, double* sketch) const {
  for (std::size_t k = 0; k < inputs_; ++k) position[k] -= origin_[k];
  kernels_.combine_rows({position, 1}, {axes_.data(), columns_}, inputs_, kColumnStep, sketch);
}

double Sketcher::error_at(const double* offset) const {
  return rounding_ * stretch_ * length_of(offset, inputs_) + 0x1p-500;
}

}  // namespace embedqc
