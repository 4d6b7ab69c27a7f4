// Each point's distance to its `k`-th neighbor, in every space.
#include "core/engine/measure.h"

namespace embedqc {
namespace {

Measure radii(const Setup& setup) {
  const std::size_t k = setup.option("k");
  const PerSpace<double> radius = setup.by_point("radius", 1, Setup::In::kAllSpaces);
  const auto keep = [=, &comparison = setup.comparison](const View& view) {
    radius[view.space][0][view.row] =
        view.distance_to_neighbor(k - 1, comparison.space(view.space));
  };
  Needs needs;
  needs.data_neighbors = needs.embedding_neighbors = k;
  return {needs, [=] { return worker_of(keep); }};
}

const Registration kRegistration("radii", radii);

}  // namespace
}  // namespace embedqc
