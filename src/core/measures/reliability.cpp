// For each point, the correlation of its distances in the map to its first `m` data neighbors and
// to its first `m` map neighbors, each in their own order. NaN if either are all equal.
#include <algorithm>
#include <cmath>
#include <limits>

#include "core/buffer.h"
#include "core/engine/measure.h"

namespace embedqc {
namespace {

class Reliability {
 public:
  Reliability(const Kernels& kernels, Index m, PerSpace<double> out)
      : kernels_(kernels), m_(m), out_(std::move(out)), x_(m + kSlack), y_(m + kSlack) {}

  void operator()(const Views& views) {
    const View& map = views.embedding;
    const double* const distances = map.distances;
    const Index* const wanted = views.data.neighbors.data();
    const Index* const found = map.neighbors.data();
    double* const x = x_.data();
    double* const y = y_.data();
    double largest = 0;
    for (std::size_t i = 0, m = m_; i < m; ++i) {
      x[i] = distances[wanted[i]];
      y[i] = distances[found[i]];
      largest = std::max(largest, x[i]);
    }
    // No m points are nearer than the map's own neighbors, so this covers them too.
    if (largest == kInfinity) throw InfiniteDistance{map.space, map.point};
    // The kernel leaves out one point, which here is the one past the end.
    const DistanceSums sums =
        kernels_.sum_distances({x, y, m_ + 1, m_, unit_for(largest), unit_for(y[m_ - 1]), 1});
    const double spread = std::sqrt(sums.spread_x * sums.spread_y);
    out_[map.space][0][map.row] = spread > 0 ? std::clamp(sums.covariation / spread, -1.0, 1.0)
                                             : std::numeric_limits<double>::quiet_NaN();
  }

 private:
  // A power of two that keeps the squares of the distances in range.
  static double unit_for(double largest) { return largest > 0 ? scale_to(largest, 0) : 1; }

  const Kernels& kernels_;
  Index m_;
  PerSpace<double> out_;
  Buffer<double> x_;
  Buffer<double> y_;
};

Measure reliability(const Setup& setup) {
  const Index m = setup.option("m");
  const PerSpace<double> out = setup.by_point("correlation", 1);
  Needs needs;
  needs.ranks = needs.embedding_distances = true;
  needs.data_neighbors = m;
  return {needs, [=, &kernels = *setup.comparison.kernels] {
            return worker_of(Reliability(kernels, m, out));
          }};
}

const Registration kRegistration("reliability", reliability);

}  // namespace
}  // namespace embedqc
