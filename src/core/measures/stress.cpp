// Each point's DistanceSums, behind the stresses and Pearson's correlation. Each space is rescaled
// to a diameter near 1. The caller pools the sums in point order, so that threads cannot affect the
// rounding.
#include <algorithm>

#include "core/engine/measure.h"
#include "core/ordering/row_cursor.h"

namespace embedqc {
namespace {

// A power of two that keeps squared distances in range. It comes from the first point, scored or
// not, so that separate runs agree on it.
double unit_of(const Space& space) {
  const Index first = 0;
  RowCursor rows;
  rows.open(space, {&first, 1}, RowCursor::Values::kDistances);
  const Span<const double> others(rows.row(0).values + 1, space.size() - 1);
  double largest = 0;
  for (const double value : others) largest = std::max(largest, value < kInfinity ? value : 0);
  return largest > 0 ? scale_to(largest, 0) : 1;
}

void refuse_infinite(const View& view, Index n) {
  for (Index j = 0; j < n; ++j) {
    if (j != view.point && view.distances[j] == kInfinity) {
      throw InfiniteDistance{view.space, view.point};
    }
  }
}

struct Stress {
  const Comparison& comparison;
  PerSpace<double> out;
  std::vector<double> units;
  std::vector<int> exponents;  // of the whole factor between true and summed distances

  void operator()(const Views& views) const {
    const std::size_t space = views.embedding.space;
    const double y_to_x = std::ldexp(1.0, std::min(exponents[kData] - exponents[space], 1023));
    const DistanceSums sums = comparison.kernels->sum_distances(
        {views.data.distances, views.embedding.distances, comparison.size(), views.data.point,
         units[kData], units[space], y_to_x});
    if (!std::isfinite(sums.mean_x)) refuse_infinite(views.data, comparison.size());
    if (!std::isfinite(sums.mean_y)) refuse_infinite(views.embedding, comparison.size());
    std::size_t column = 0;
    for (const double sum :
         {sums.mean_x, sums.mean_y, sums.spread_x, sums.spread_y, sums.covariation,
          sums.squared_error, sums.sammon_error, sums.slope, sums.residual}) {
      out[space][column++][views.data.row] = sum;
    }
  }
};

Measure stress(const Setup& setup) {
  Stress stress{
      setup.comparison,
      setup.by_point("moments", {"mean_x", "mean_y", "spread_x", "spread_y", "covariation",
                                 "squared_error", "sammon_error", "slope", "residual"}),
      {},
      {}};
  for (const auto& space : setup.comparison.spaces) {
    stress.units.push_back(unit_of(*space));
    stress.exponents.push_back(std::ilogb(stress.units.back()) + std::ilogb(space->scale()));
  }
  Needs needs;
  needs.data_distances = needs.embedding_distances = true;
  return {needs, [=] { return worker_of(stress); }};
}

const Registration kRegistration("stress", stress);

}  // namespace
}  // namespace embedqc
