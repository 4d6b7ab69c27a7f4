#include "embed/cca.h"

#include <cmath>
#include <vector>

namespace embedqc::embed {
namespace {

// The share by which a pair should lengthen. A pair that is too short is pushed apart only gently,
// because flattening a noisy surface must shorten some distances.
double stretch(double target, double squared) {
  const double distance = std::sqrt(squared);
  if (distance > target) return target / distance - 1;
  const double ratio = distance / target;
  return (1 - ratio * ratio) / 4;
}

}  // namespace

void run_cca_epoch(Pairs<const double> distances, const CcaEpoch& epoch, Map<double> map,
                   const Driver& driver) {
  constexpr std::size_t kPinsPerReport = 256;
  const double reach = epoch.radius * epoch.radius;
  std::vector<double> squared(map.n);
  for (std::size_t turn = 0; turn < epoch.order.size(); ++turn) {
    if (turn % kPinsPerReport == 0) {
      driver.report(static_cast<double>(turn) / static_cast<double>(epoch.order.size()));
    }
    const std::size_t pin = epoch.order[turn];
    map.squared_distances(pin, 0, squared);
    for (std::size_t j = 0; j < map.n; ++j) {
      // A point on top of the pin has no direction in which to move.
      if (j == pin || squared[j] == 0 || squared[j] > reach) continue;
      const double step = epoch.rate * stretch(distances(pin, j), squared[j]);
      for (std::size_t a = 0; a < map.dims; ++a) {
        double* x = map.axis(a);
        x[j] += step * (x[j] - x[pin]);
      }
    }
  }
}

}  // namespace embedqc::embed
