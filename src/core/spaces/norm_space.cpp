// Euclidean and Manhattan distances.
#include <algorithm>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/spaces/metrics.h"

namespace embedqc {
namespace {

struct Scaling {
  double factor;
  double largest;  // magnitude, once scaled
};

class NormSpace : public Space {
 public:
  // `whole` says that the sums are whole numbers so small that their square roots all differ.
  NormSpace(std::unique_ptr<PairSums> sums, Norm norm, bool whole, Scaling scaling,
            const Kernels& kernels)
      : Space(sums->size()),
        sums_(std::move(sums)),
        kernels_(kernels),
        take_root_(norm == Norm::kEuclidean),
        whole_(whole),
        scaling_(scaling) {}

  double distance(Index from, Index to) const override {
    const double sum = sums_->sum(from, to);
    return take_root_ ? std::sqrt(sum) : sum;
  }

  void distances(Span<const Index> from, Strided<double> rows) const override {
    take_root_ ? sums_->roots(from, rows, kernels_) : sums_->sums(from, rows);
  }

  void distances_along(Span<const Index> from, Span<const Link> links, double* out) const override {
    sums_->sums_along(from, links, out);
    if (!take_root_) return;
    for (std::size_t i = 0; i < links.size(); ++i) out[i] = std::sqrt(out[i]);
  }

  void distances_among(Span<const Index> points, Strided<double> rows) const override {
    const std::unique_ptr<PairSums> few = sums_->among(points);
    if (!few) return Space::distances_among(points, rows);
    std::vector<double> tile(kTileRows * (points.size() + kSlack));
    const Strided<double> found{tile.data(), points.size() + kSlack};
    for (Index first = 0; first < points.size(); first += kTileRows) {
      std::vector<Index> from(std::min(kTileRows, points.size() - first));
      std::iota(from.begin(), from.end(), first);
      take_root_ ? few->roots(from, found, kernels_) : few->sums(from, found);
      for (const Index i : from) std::copy_n(found[i - first], points.size(), rows[i]);
    }
  }

  void estimates(Span<const Index> from, Index end, Strided<double> rows) const override {
    sums_->estimates(from, end, rows);
  }

  Precision precision(Index from) const override {
    Precision precision = sums_->precision(from);
    if (take_root_ && !(precision.exact && whole_)) {
      // Sums that differ can round to the same root.
      precision.exact = false;
      precision.tolerance.relative += 8 * kUnitRoundoff;
    }
    return precision;
  }

  std::optional<Positions> positions() const override {
    std::optional<Positions> positions = sums_->positions();
    if (!positions || scaling_.largest > kLargestPosition) return std::nullopt;
    positions->norm = take_root_ ? Norm::kEuclidean : Norm::kManhattan;
    return positions;
  }

  const SparseLines* sparse_rows() const override { return sums_->sparse_rows(); }

  bool prefers_direct_batches() const override {
    return prefers_batches() || (sparse_rows() != nullptr && !sums_->precision(0).exact);
  }
  bool prefers_batches() const override { return sums_->prefers_batches(); }
  double scale() const override { return scaling_.factor; }

 private:
  std::unique_ptr<PairSums> sums_;
  const Kernels& kernels_;
  bool take_root_;
  bool whole_;
  Scaling scaling_;
};

Term term_for(Norm norm) {
  return norm == Norm::kEuclidean ? Term::kSquaredDifference : Term::kAbsoluteDifference;
}

struct ColumnRange {
  std::size_t column;
  double low = kInfinity;
  double high = -kInfinity;
  double smallest = kInfinity;  // magnitude, other than zero

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
    smallest = std::min(smallest, value == 0 ? kInfinity : std::fabs(value));
  }
};

// A constant column adds zero to every distance, however large its value.
bool varies(const ColumnRange& range) { return range.low < range.high; }

// Ordinary coordinates are left alone. Extreme ones are made as large as is safe, which leaves
// the most room for the small differences among them.
Scaling safe_scaling(const std::vector<ColumnRange>& ranges, Norm norm) {
  double largest = 0;
  double smallest = kInfinity;
  for (const ColumnRange& range : ranges) {
    if (!varies(range)) continue;
    largest = std::max({largest, -range.low, range.high});
    smallest = std::min(smallest, range.smallest);
  }
  const auto by = [largest](double factor) { return Scaling{factor, largest * factor}; };
  if (norm == Norm::kManhattan) return by(largest < 0x1p990 ? 1 : scale_to(largest, 980));

  // Below this, the squares of differences begin to lose digits.
  constexpr double kTiny = 0x1p-460;
  if (largest < 0x1p490 && smallest > kTiny) return by(1);
  const double scale = scale_to(largest, 490);
  if (scale < 1 && smallest * scale < kTiny) {
    std::ostringstream problem;
    problem << "its values range from " << smallest << " to " << largest
            << " in size, too widely for their squares to fit a double. Is the largest a code for "
               "a missing value?";
    throw std::domain_error(problem.str());
  }
  return by(scale);
}

bool fits_shorts(const std::vector<ColumnRange>& ranges) {
  double largest_norm = 0;
  for (const ColumnRange& range : ranges) {
    const double width = range.high - range.low;
    if (width > kLargestShort) return false;
    largest_norm += width * width;
  }
  return largest_norm < kLargestShortNorm;
}

}  // namespace

std::unique_ptr<Space> norm_space(const ColumnReader& reader, Norm norm, const Kernels& kernels) {
  std::vector<ColumnRange> ranges;
  std::vector<double> column(reader.rows);
  bool whole = norm == Norm::kEuclidean;
  for (std::size_t k = 0; k < reader.columns; ++k) {
    reader.read(k, column.data());
    ColumnRange range{k};
    for (const double value : column) range.add(value);
    if (!varies(range)) continue;
    ranges.push_back(range);
    whole = whole && std::all_of(column.begin(), column.end(), is_small_whole);
  }

  const bool shorts = whole && fits_shorts(ranges);
  const Scaling scaling = safe_scaling(ranges, norm);
  const double scale = scaling.factor;
  const ColumnReader adjusted{reader.rows, ranges.size(),
                              [&](std::size_t k, Index first, Index count, double* values) {
                                reader.read_rows(ranges[k].column, first, count, values);
                                const double shift = shorts ? ranges[k].low : 0;
                                if (shift == 0 && scale == 1) return;
                                for (Index i = 0; i < count; ++i) {
                                  values[i] = (values[i] - shift) * scale;
                                }
                              }};
  const auto make_sums = shorts ? integer_sums : dense_sums;
  return std::make_unique<NormSpace>(make_sums(adjusted, term_for(norm), kernels), norm, shorts,
                                     scaling, kernels);
}

std::unique_ptr<Space> norm_space(SparseLines rows, Norm norm, const Kernels& kernels) {
  std::vector<ColumnRange> ranges(rows.line_length, ColumnRange{0});
  std::vector<std::size_t> filled(rows.line_length);
  for (std::size_t entry = 0; entry < rows.values.size(); ++entry) {
    ranges[rows.positions[entry]].add(rows.values[entry]);
    ++filled[rows.positions[entry]];
  }
  for (std::size_t k = 0; k < ranges.size(); ++k) {
    if (filled[k] < rows.size()) ranges[k].add(0);
  }

  const Scaling scaling = safe_scaling(ranges, norm);
  const double scale = scaling.factor;
  for (std::size_t entry = 0; entry < rows.values.size(); ++entry) {
    const double factor = varies(ranges[rows.positions[entry]]) ? scale : 0;
    if (factor == 1) continue;
    rows.values[entry] *= factor;
    rows.across.reset();
  }
  // Sparse sums of differences are exact only when they are small whole numbers.
  return std::make_unique<NormSpace>(sparse_sums(std::move(rows), term_for(norm), kernels), norm,
                                     true, scaling, kernels);
}

}  // namespace embedqc
