// Cosine and correlation distances, both as 1 - c(x, y) / sqrt(c(x, x) c(y, y)).
//
// For the cosine, c(x, y) = sum(x y). For the correlation over d columns it is
// d sum(x y) - sum(x) sum(y), after each row's lower median has been subtracted from it. A median
// is never more than one standard deviation from the mean, so little cancels; and unlike a mean
// it keeps sparse rows sparse and whole numbers whole.
#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/spaces/metrics.h"

namespace embedqc {
namespace {

class AngleSpace : public Space {
 public:
  AngleSpace(std::unique_ptr<PairSums> products, std::vector<double> row_sums, Angle angle,
             std::size_t columns, const Kernels& kernels)
      : Space(products->size()),
        products_(std::move(products)),
        kernels_(kernels),
        columns_(static_cast<double>(columns)),
        weight_(angle == Angle::kCorrelation ? columns_ : 1),
        sums_(std::move(row_sums)),
        spreads_(size() + kSlack, 1),
        scales_(size() + kSlack, 1) {
    if (angle == Angle::kCosine) sums_.clear();
    sums_.resize(size() + kSlack);
    for (Index i = 0; i < size(); ++i) {
      spreads_[i] = centered(i, i, products_->sum(i, i));
      if (!(spreads_[i] > 0)) throw std::domain_error("a row has no direction.");
      scales_[i] = 1 / std::sqrt(spreads_[i]);
    }
  }

  double distance(Index from, Index to) const override {
    return distance_for(from, to, products_->sum(from, to));
  }

  void distances(Span<const Index> from, Strided<double> rows) const override {
    products_->sums(from, rows);
    for (std::size_t q = 0; q < from.size(); ++q) {
      kernels_.direct_angles(inputs(), from[q], rows[q], size());
    }
  }

  void distances_along(Span<const Index> from, Span<const Link> links, double* out) const override {
    products_->sums_along(from, links, out);
    for (std::size_t i = 0; i < links.size(); ++i) {
      out[i] = distance_for(from[links[i].slot], links[i].to, out[i]);
    }
  }

  void estimates(Span<const Index> from, Index end, Strided<double> rows) const override {
    products_->estimates(from, end, rows);
    for (std::size_t q = 0; q < from.size(); ++q) {
      kernels_.estimate_angles(inputs(), from[q], rows[q], end);
    }
  }

  Precision precision(Index from) const override {
    const double product_roundings = products_->precision(from).exact ? 0 : columns_;
    return {false, {16 * (product_roundings + 8) * kUnitRoundoff, 0}};
  }

  // Each row less its mean, at unit length. Columns of zeros are not stored, but are no longer zero
  // once the mean is subtracted; one more column stands for them all.
  std::optional<Positions> positions() const override {
    std::optional<Positions> positions = products_->positions();
    if (!positions) return std::nullopt;
    const std::size_t stored = positions->columns;
    const double unstored = weight_ == 1 ? 0 : std::sqrt(columns_ - static_cast<double>(stored));
    positions->columns += unstored > 0 ? 1 : 0;
    positions->read = [this, stored, unstored, read = positions->read](Index point, double* unit) {
      read(point, unit);
      const double mean = sums_[point] / columns_;
      const double scale = scales_[point] * std::sqrt(weight_);
      for (std::size_t k = 0; k < stored; ++k) unit[k] = (unit[k] - mean) * scale;
      if (unstored > 0) unit[stored] = -mean * scale * unstored;
    };
    positions->on_sphere = true;
    positions->chord_error = std::sqrt(128 * (columns_ + 8) * kUnitRoundoff);
    return positions;
  }

  const SparseLines* sparse_rows() const override { return products_->sparse_rows(); }

  bool prefers_batches() const override { return products_->prefers_batches(); }

 private:
  double centered(Index from, Index to, double product) const {
    return rounded_product(weight_, product) - rounded_product(sums_[from], sums_[to]);
  }
  double distance_for(Index from, Index to, double product) const {
    const double spread = std::sqrt(spreads_[from] * spreads_[to]);
    return std::max(1 - centered(from, to, product) / spread, 0.0);
  }
  AngleInputs inputs() const { return {weight_, sums_.data(), spreads_.data(), scales_.data()}; }

  std::unique_ptr<PairSums> products_;
  const Kernels& kernels_;
  double columns_;
  double weight_;
  std::vector<double> sums_;
  std::vector<double> spreads_;
  std::vector<double> scales_;
};

// What is done to a row's values before any product; neither step changes the angle.
struct RowAdjustment {
  double scale = 1;
  double shift = 0;

  double operator()(double value) const { return rounded_product(value, scale) - shift; }
};

// `values` holds the row's non-zero entries, and is reordered.
RowAdjustment adjustment_for(std::vector<double>& values, std::size_t columns, Angle angle) {
  double largest = 0;
  std::size_t negative = 0;
  for (const double value : values) {
    largest = std::max(largest, std::fabs(value));
    negative += value < 0 ? 1 : 0;
  }
  RowAdjustment adjustment;
  // The product of two spreads is a fourth power.
  if (largest > 0x1p100 || (largest > 0 && largest < 0x1p-100)) {
    adjustment.scale = scale_to(largest, 0);
  }

  const std::size_t middle = (columns - 1) / 2;
  const std::size_t zeros = columns - values.size();
  if (angle == Angle::kCorrelation && (middle < negative || middle >= negative + zeros)) {
    const auto median =
        values.begin() + static_cast<std::ptrdiff_t>(middle < negative ? middle : middle - zeros);
    std::nth_element(values.begin(), median, values.end());
    adjustment.shift = *median * adjustment.scale;
  }
  return adjustment;
}

std::vector<RowAdjustment> adjustments_for(const ColumnReader& reader, Angle angle) {
  // A few rows at a time are turned from columns into rows, within the cache.
  constexpr Index kRows = 64;
  std::vector<RowAdjustment> adjustments(reader.rows);
  std::vector<double> stretch(kRows * reader.columns);
  std::vector<double> values;
  for (Index first = 0; first < reader.rows; first += kRows) {
    const Index count = std::min(kRows, reader.rows - first);
    for (std::size_t k = 0; k < reader.columns; ++k) {
      reader.read_rows(k, first, count, &stretch[k * kRows]);
    }
    for (Index i = 0; i < count; ++i) {
      values.resize(reader.columns);
      std::size_t filled = 0;
      for (std::size_t k = 0; k < reader.columns; ++k) {
        values[filled] = stretch[k * kRows + i];
        filled += values[filled] != 0 ? 1 : 0;
      }
      values.resize(filled);
      adjustments[first + i] = adjustment_for(values, reader.columns, angle);
    }
  }
  return adjustments;
}

// Most sparse rows need no adjustment, and then no copy is made.
SparseLines adjusted_rows(SparseLines rows, Angle angle) {
  std::vector<RowAdjustment> adjustments(rows.size());
  std::vector<double> values;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    values.assign(rows.values.data() + rows.starts[i], rows.values.data() + rows.starts[i + 1]);
    adjustments[i] = adjustment_for(values, rows.line_length, angle);
  }
  const auto is_idle = [](RowAdjustment adjust) { return adjust.scale == 1 && adjust.shift == 0; };
  if (std::all_of(adjustments.begin(), adjustments.end(), is_idle)) return rows;

  SparseLines adjusted;
  adjusted.line_length = rows.line_length;
  adjusted.positions.reserve(rows.positions.size());
  adjusted.values.reserve(rows.values.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const RowAdjustment adjust = adjustments[i];
    const auto append = [&](Index column, double value) {
      adjusted.positions.push_back(column);
      adjusted.values.push_back(adjust(value));
    };

    // Only a row that is at least half full has a shift, so filling it at most doubles it.
    Index column = 0;
    for (std::size_t entry = rows.starts[i]; entry < rows.starts[i + 1]; ++entry, ++column) {
      for (; adjust.shift != 0 && column < rows.positions[entry]; ++column) append(column, 0);
      append(rows.positions[entry], rows.values[entry]);
    }
    for (; adjust.shift != 0 && column < rows.line_length; ++column) append(column, 0);
    adjusted.starts.push_back(adjusted.values.size());
  }
  return adjusted;
}

}  // namespace

std::unique_ptr<Space> angle_space(const ColumnReader& reader, Angle angle,
                                   const Kernels& kernels) {
  const std::vector<RowAdjustment> adjustments = adjustments_for(reader, angle);
  std::vector<std::size_t> used;
  std::vector<double> column(reader.rows);
  std::vector<double> sums(reader.rows);
  std::vector<double> norms(reader.rows);
  bool shorts = true;
  for (std::size_t k = 0; k < reader.columns; ++k) {
    reader.read(k, column.data());
    double largest = 0;
    for (Index i = 0; i < reader.rows; ++i) {
      const double value = adjustments[i](column[i]);
      sums[i] += value;
      norms[i] += value * value;
      largest = std::max(largest, std::fabs(value));
      shorts = shorts && is_small_whole(value);
    }
    shorts = shorts && largest <= kLargestShort;
    if (largest > 0) used.push_back(k);
  }
  shorts = shorts && *std::max_element(norms.begin(), norms.end()) < kLargestShortNorm;

  const ColumnReader adjusted{reader.rows, used.size(),
                              [&](std::size_t k, Index first, Index count, double* values) {
                                reader.read_rows(used[k], first, count, values);
                                for (Index i = 0; i < count; ++i) {
                                  values[i] = adjustments[first + i](values[i]);
                                }
                              }};
  const auto make_sums = shorts ? integer_sums : dense_sums;
  return std::make_unique<AngleSpace>(make_sums(adjusted, Term::kProduct, kernels), std::move(sums),
                                      angle, reader.columns, kernels);
}

std::unique_ptr<Space> angle_space(SparseLines rows, Angle angle, const Kernels& kernels) {
  const std::size_t columns = rows.line_length;
  SparseLines adjusted = adjusted_rows(std::move(rows), angle);
  std::vector<double> sums(adjusted.size());
  const double* const values = adjusted.values.data();
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i] = std::accumulate(values + adjusted.starts[i], values + adjusted.starts[i + 1], 0.0);
  }
  return std::make_unique<AngleSpace>(sparse_sums(std::move(adjusted), Term::kProduct, kernels),
                                      std::move(sums), angle, columns, kernels);
}

}  // namespace embedqc
