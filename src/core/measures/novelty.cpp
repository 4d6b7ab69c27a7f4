#include "core/measures/novelty.h"

#include <algorithm>

#include "core/quantile.h"

namespace embedqc {
namespace {

// The limits are quantiles among the points that were not projected. A point with enough company is
// novel if their mean novelty is past that of most single points and of nearly all companies.
constexpr std::size_t kLeastCompany = 5;
constexpr double kMostPoints = 0.9;
constexpr double kMostCompanies = 0.99;
// Any point is novel if it is this far past nearly all.
constexpr double kFarPast = 1.25;
constexpr double kNearlyAll = 0.995;

// Calls work(i) for each of `count` items.
template <typename Work>
void for_each(std::size_t count, const Driver& driver, Work work) {
  driver.run(count, 256, [&](Tasks& tasks) {
    while (const auto block = tasks.next()) {
      for (auto i = static_cast<Index>(block->begin); i < block->end; ++i) work(i);
    }
  });
}

std::vector<double> mean_distances(const Space& data, NeighborLists lists, const Driver& driver) {
  std::vector<double> means(data.size());
  for_each(means.size(), driver, [&](Index point) {
    for (std::size_t i = 0; i < lists.k; ++i) {
      means[point] += data.distance(point, lists.of(point, i)) / lists.k;
    }
  });
  return means;
}

std::vector<double> ratios_of(const std::vector<double>& means, NeighborLists lists) {
  std::vector<double> ratios(means.size());
  for (std::size_t point = 0; point < means.size(); ++point) {
    double theirs = 0;
    for (std::size_t i = 0; i < lists.k; ++i) theirs += means[lists.of(point, i)] / lists.k;
    // Among duplicates both are 0.
    ratios[point] = means[point] == theirs ? 1 : means[point] / theirs;
  }
  return ratios;
}

}  // namespace

std::vector<double> novelty(const Space& data, NeighborLists lists, const Driver& driver) {
  return ratios_of(mean_distances(data, lists, driver), lists);
}

std::vector<bool> find_novel(const Space& data, NeighborLists lists,
                             const std::vector<Index>& projected, NeighborLists peers,
                             const Driver& driver) {
  const std::vector<double> means = mean_distances(data, lists, driver.stage(0, 0.5));
  const std::vector<double> ratios = ratios_of(means, lists);
  // A point's company is itself, and those of its own kind that are nearer than its mean distance.
  std::vector<double> pooled = ratios;
  std::vector<std::size_t> company(data.size(), 1);
  for_each(data.size(), driver.stage(0.5, 1), [&](Index point) {
    const auto place = std::lower_bound(projected.begin(), projected.end(), point);
    const bool is_projected = place != projected.end() && *place == point;
    const NeighborLists& own = is_projected ? peers : lists;
    const std::size_t row = is_projected ? place - projected.begin() : point;
    for (std::size_t i = 0; i < own.k && data.distance(point, own.of(row, i)) < means[point]; ++i) {
      pooled[point] += ratios[own.of(row, i)];
      ++company[point];
    }
    pooled[point] /= company[point];
  });

  std::vector<bool> novel(data.size());
  for (const Index point : projected) novel[point] = true;
  std::vector<double> singles;
  std::vector<double> companies;
  for (Index point = 0; point < data.size(); ++point) {
    if (novel[point]) continue;
    singles.push_back(ratios[point]);
    companies.push_back(pooled[point]);
  }
  const double together =
      std::max(quantile_of(singles, kMostPoints), quantile_of(companies, kMostCompanies));
  const double alone = kFarPast * quantile_of(singles, kNearlyAll);
  for (const Index point : projected) {
    novel[point] =
        ratios[point] > alone || (company[point] >= kLeastCompany && pooled[point] > together);
  }
  return novel;
}

}  // namespace embedqc
