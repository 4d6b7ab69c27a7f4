// Stored coordinates, seen as the sum of one Term over the columns for any pair of points.
// Metrics are built on these sums, and need not know how the coordinates are stored.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "core/spaces/coordinates.h"
#include "core/spaces/space.h"

namespace embedqc {

// A direct sum adds the terms in column order, each rounded. Rows and links are as in Space.
class PairSums {
 public:
  explicit PairSums(Index size) : size_(size) {}
  PairSums(const PairSums&) = delete;
  PairSums& operator=(const PairSums&) = delete;
  virtual ~PairSums() = default;

  Index size() const { return size_; }

  virtual double sum(Index from, Index to) const = 0;
  virtual void sums(Span<const Index> from, Strided<double> rows) const = 0;
  virtual void sums_along(Span<const Index> from, Span<const Link> links, double* out) const {
    for (const Link& link : links) *out++ = sum(from[link.slot], link.to);
  }

  // The square roots of sums of squared differences.
  virtual void roots(Span<const Index> from, Strided<double> rows, const Kernels& kernels) const {
    sums(from, rows);
    for (std::size_t q = 0; q < from.size(); ++q) kernels.square_roots(rows[q], size());
  }

  // The same sums for a few of the points alone, or null if that would gain nothing.
  virtual std::unique_ptr<PairSums> among(Span<const Index> /*points*/) const { return nullptr; }

  // Values close to the direct sums, and cheaper to get.
  virtual void estimates(Span<const Index> from, Index /*end*/, Strided<double> rows) const {
    sums(from, rows);
  }
  virtual Precision precision(Index /*from*/) const { return {}; }

  // The coordinates as they are stored, if they are dense. The metric says what they mean.
  virtual std::optional<Positions> positions() const { return std::nullopt; }
  // The same if they are sparse.
  virtual const SparseLines* sparse_rows() const { return nullptr; }
  virtual bool prefers_batches() const { return true; }

 private:
  Index size_;
};

// Bounds the error of a sum of differences over `columns`, when it is estimated from the two
// points' norms. The other point's norm is bounded through the distance itself, so a far outlier
// blurs no row but its own. docs/exactness.md derives the constants.
inline Tolerance difference_tolerance(std::size_t columns, double own_norm) {
  const double rounding = static_cast<double>(columns + 3) * kUnitRoundoff;
  return {20 * rounding * own_norm, 8 * rounding};
}

std::unique_ptr<PairSums> dense_sums(const ColumnReader& reader, Term term, const Kernels& kernels);

// For whole numbers within +-kLargestShort whose rows' sums of squares are below kLargestShortNorm.
// Throws unless `term` is a product or a squared difference.
constexpr double kLargestShort = 32767;
constexpr double kLargestShortNorm = 0x1p31;
std::unique_ptr<PairSums> integer_sums(const ColumnReader& reader, Term term,
                                       const Kernels& kernels);

std::unique_ptr<PairSums> sparse_sums(SparseLines rows, Term term, const Kernels& kernels);

}  // namespace embedqc
