// For each point, the sum of the squared differences between its ranks in the two spaces.
#include <array>

#include "core/engine/measure.h"

namespace embedqc {
namespace {

// Several partial sums, so that no addition waits for the one before.
double squared_errors(const Index* data_rank, std::size_t others) {
  constexpr std::int32_t kLanes = 8;
  const auto square = [=](std::size_t k) {
    const double error = static_cast<std::int32_t>(data_rank[k] - static_cast<Index>(k + 1));
    return error * error;
  };
  std::array<double, kLanes> sums{};
  std::size_t k = 0;
  for (; k + kLanes <= others; k += kLanes) {
#pragma GCC unroll 8
    for (std::int32_t lane = 0; lane < kLanes; ++lane) sums[lane] += square(k + lane);
  }
  double total = 0;
  for (; k < others; ++k) total += square(k);
  for (const double sum : sums) total += sum;
  return total;
}

Measure rank_correlation(const Setup& setup) {
  const std::size_t others = setup.comparison.size() - 1;
  const PerSpace<double> out = setup.by_point("squared_errors", 1);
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
