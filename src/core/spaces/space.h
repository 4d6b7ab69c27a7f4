// A space gives the distances from some points to all points. It is immutable once built, so
// every thread shares it.
#pragma once

#include <cstddef>
#include <optional>

#include "core/kernels/kernels.h"
#include "core/spaces/positions.h"
#include "core/types.h"

namespace embedqc {

struct SparseLines;

// How well a row of estimates tells the order of the direct distances.
struct Precision {
  bool exact = true;    // the estimates order, and tie, just as the distances do
  Tolerance tolerance;  // otherwise: how close two estimates must be to leave doubt
};

// A pair of points: the one at `slot` in some list, and the point `to`.
struct Link {
  Index slot;
  Index to;
};

// Rows have room for size() + kSlack values. A point's distance to itself is unspecified.
class Space {
 public:
  explicit Space(Index size) : size_(size) {}
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  virtual ~Space() = default;

  Index size() const { return size_; }

  // The direct distances, which define the ranks, times scale().
  virtual double distance(Index from, Index to) const = 0;
  virtual void distances(Span<const Index> from, Strided<double> rows) const = 0;
  // One distance per link, from from[link.slot]. Fastest when the links are sorted by `to`.
  virtual void distances_along(Span<const Index> from, Span<const Link> links, double* out) const {
    for (const Link& link : links) *out++ = distance(from[link.slot], link.to);
  }
  // Row i gets the distances from points[i] to each of `points`, with 0 for itself.
  virtual void distances_among(Span<const Index> points, Strided<double> rows) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t j = 0; j < points.size(); ++j) {
        const bool known = j < i && is_symmetric();
        rows[i][j] = i == j ? 0 : known ? rows[j][i] : distance(points[i], points[j]);
      }
    }
  }

  // Values that grow with the distances and are cheaper to get. Those to the points from `end` on
  // are not needed, and unspecified.
  virtual void estimates(Span<const Index> from, Index /*end*/, Strided<double> rows) const {
    distances(from, rows);
  }
  virtual Precision precision(Index /*from*/) const { return {}; }

  // Only dense coordinates have them.
  virtual std::optional<Positions> positions() const { return std::nullopt; }
  // Only sparse coordinates have them. They give the same distances, times scale().
  virtual const SparseLines* sparse_rows() const { return nullptr; }

  // Whether rows are cheaper in batches than one by one.
  virtual bool prefers_batches() const { return true; }
  // The same for rows of direct distances.
  virtual bool prefers_direct_batches() const { return prefers_batches(); }
  virtual bool is_symmetric() const { return true; }
  // A power of two that keeps extreme coordinates from overflowing or vanishing.
  virtual double scale() const { return 1; }

 private:
  Index size_;
};

}  // namespace embedqc
