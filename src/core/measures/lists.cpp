// Keeps each point's `k` nearest neighbors in every space, counted from 1, and with the option
// `distances` the true distances to them.
#include "core/engine/measure.h"

namespace embedqc {
namespace {

Measure lists(const Setup& setup) {
  const std::size_t k = setup.option("k");
  const std::size_t measured = setup.option("distances") != 0 ? k : 0;
  const auto points = setup.by_point<std::int32_t>("idx", k, Setup::In::kAllSpaces);
  const auto distances = setup.by_point("dist", measured, Setup::In::kAllSpaces);
  const auto keep = [=, &comparison = setup.comparison](const View& view) {
    for (std::size_t i = 0; i < k; ++i) {
      points[view.space][i][view.row] = static_cast<std::int32_t>(view.neighbors[i] + 1);
    }
    for (std::size_t i = 0; i < measured; ++i) {
      distances[view.space][i][view.row] =
          view.distance_to_neighbor(i, comparison.space(view.space));
    }
  };
  Needs needs;
  needs.data_neighbors = needs.embedding_neighbors = k;
  return {needs, [=] { return worker_of(keep); }};
}

const Registration kRegistration("lists", lists);

}  // namespace
}  // namespace embedqc
