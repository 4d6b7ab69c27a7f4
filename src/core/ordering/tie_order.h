// Which of several points at the same distance comes first.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/kernels/kernels.h"

namespace embedqc {

class TieOrder {
 public:
  // Lower row numbers first.
  TieOrder() = default;

  // `points` lists every point once, from first to last.
  explicit TieOrder(std::vector<Index> points)
      : points_(std::move(points)), places_(points_.size() + kSlack) {
    for (Index place = 0; place < points_.size(); ++place) places_[points_[place]] = place;
  }

  bool is_row_order() const { return points_.empty(); }
  Index place_of(Index point) const { return is_row_order() ? point : places_[point]; }
  Index point_at(Index place) const { return is_row_order() ? place : points_[place]; }
  // The places of the points from `first` on, or null for row order.
  const Index* places_from(Index first) const {
    return is_row_order() ? nullptr : places_.data() + first;
  }

 private:
  std::vector<Index> points_;
  std::vector<Index> places_;
};

// A full sort judges ties at this neighborhood size, or at the largest one that leaves a point out.
inline std::size_t tie_check_size(Index points) { return points < 12 ? points - 2 : 10; }

// The share of a neighborhood of `size` that a random tie-break would replace, when `tied` points
// are at its largest distance and `inside` of those are within it.
inline double tie_share(std::size_t size, std::size_t inside, std::size_t tied) {
  return static_cast<double>(inside * (tied - inside)) / static_cast<double>(tied * size);
}

}  // namespace embedqc
