#include "core/tallies/spearman.h"

#include <algorithm>

#include "core/ordering/neighbors.h"
#include "core/ordering/ranker.h"

namespace embedqc {
namespace {

// Counting every pair twice changes no correlation, so one triangle will often do.
bool is_one_triangle(const Comparison& comparison) {
  return comparison.points.size() == comparison.size() &&
         std::all_of(comparison.spaces.begin(), comparison.spaces.end(),
                     [](const auto& space) { return space->is_symmetric(); });
}

// Followed by kSlack spare values.
Buffer<double> pair_distances(const Comparison& comparison, const Space& space,
                              const Driver& driver) {
  const std::size_t n = comparison.size();
  if (is_one_triangle(comparison)) {
    Buffer<double> distances(n * (n - 1) / 2 + kSlack);
    write_triangle(space, distances.data(), driver);
    return distances;
  }
  Buffer<double> distances(comparison.points.size() * n + kSlack);
  const std::vector<Index> all = all_points(space);
  write_distances(space, comparison.points, all, {distances.data(), n}, driver);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < comparison.points.size(); ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      if (j != comparison.points[i]) distances[kept++] = distances[i * n + j];
    }
  }
  distances.resize(kept + kSlack);
  return distances;
}

// Twice each pair's offset from the mean rank, a whole number even where ties share a rank.
Buffer<std::int32_t> centered_ranks(const Buffer<double>& distances, Ranker& ranker) {
  const auto n = static_cast<Index>(distances.size() - kSlack);
  const Span<const Index> order = ranker.order(distances.data(), n);
  Buffer<std::int32_t> ranks(n);
  for (Index first = 0, end = 0; first < n; first = end) {
    while (end < n && distances[order[end]] == distances[order[first]]) ++end;
    const std::int32_t rank = static_cast<std::int32_t>(first + end) - static_cast<std::int32_t>(n);
    for (Index i = first; i < end; ++i) ranks[order[i]] = rank;
  }
  return ranks;
}

// Short stretches are summed exactly, as integers.
double dot_product(const Buffer<std::int32_t>& a, const Buffer<std::int32_t>& b) {
  const int product_bits = 2 * bit_width(a.size());
  const std::size_t stretch = std::size_t{1} << (62 - product_bits);
  double total = 0;
  for (std::size_t first = 0; first < a.size(); first += stretch) {
    std::int64_t sum = 0;
    const std::size_t end = std::min(first + stretch, a.size());
    for (std::size_t i = first; i < end; ++i) sum += std::int64_t{a[i]} * b[i];
    total += static_cast<double>(sum);
  }
  return total;
}

}  // namespace

std::vector<double> spearman_correlations(const Comparison& comparison, const Driver& driver) {
  Ranker ranker(*comparison.kernels);
  const auto ranks_in = [&](std::size_t space) {
    const double step = 1 / static_cast<double>(comparison.spaces.size());
    const double start = static_cast<double>(space) * step;
    const Driver stage = driver.stage(start, start + step / 4);
    return centered_ranks(pair_distances(comparison, comparison.space(space), stage), ranker);
  };

  const Buffer<std::int32_t> x = ranks_in(0);
  const double x_squares = dot_product(x, x);
  std::vector<double> correlations;
  for (std::size_t e = 0; e < comparison.embeddings(); ++e) {
    const Buffer<std::int32_t> y = ranks_in(e + 1);
    correlations.push_back(dot_product(x, y) / std::sqrt(x_squares * dot_product(y, y)));
  }
  return correlations;
}

}  // namespace embedqc
