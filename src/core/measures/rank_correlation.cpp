// For each point, the sum of the squared differences between its ranks in the two spaces.
#include "core/engine/measure.h"

namespace embedqc {
namespace {

Measure rank_correlation(const Setup& setup) {
  const std::size_t others = setup.comparison.size() - 1;
  const PerSpace<double> out = setup.by_point("squared_errors", 1);
  const auto squared_errors = setup.comparison.kernels->squared_rank_errors;
  const auto compare = [=](const Views& views) {
    out[views.embedding.space][0][views.data.row] = squared_errors(views.ranks.data_rank, others);
  };
  Needs needs;
  needs.ranks = true;
  return {needs, [=] { return worker_of(compare); }};
}

const Registration kRegistration("rank_correlation", rank_correlation);

}  // namespace
}  // namespace embedqc
