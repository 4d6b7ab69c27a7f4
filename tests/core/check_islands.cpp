// The survey of islands, on scenes whose truth is known and on awkward ones.
#include "core/islands/survey.h"
#include "harness.h"

namespace harness {
namespace {

constexpr size_t kNeighbors = 10;

// A space with the lists that naive code finds in it.
struct Input {
  Input(const Points& points, Metric metric)
      : space(make_space(points, metric, false, *supported_kernels().back())),
        numbers(points.size() * kNeighbors) {
    const Index n = space->size();
    for (Index point = 0; point < n; ++point) {
      const std::vector<Index> order = naive::order(points, point, metric, in_row_order(n));
      for (size_t i = 0; i < kNeighbors; ++i) {
        numbers[i * n + point] = static_cast<std::int32_t>(order[i] + 1);
      }
    }
  }

  islands::Listed listed() const { return {*space, {{numbers.data(), space->size()}, kNeighbors}}; }

  std::unique_ptr<Space> space;
  std::vector<std::int32_t> numbers;
};

std::vector<islands::Survey> survey(const Input& data, const Input& map, size_t threads) {
  return islands::survey_maps(data.listed(), {map.listed(), map.listed()},
                              Groups(std::vector<Index>(data.space->size())),
                              Driver(threads, launch, [](double) {}));
}

void check_tear() {
  constexpr Index kSize = 400;
  const Points points = make_points("uniform", kSize, 2);
  Points torn = points;
  std::vector<Index> side(kSize);
  for (Index point = 0; point < kSize; ++point) {
    side[point] = points[point][0] > 0.7 ? 1 : 0;
    torn[point][0] += side[point];
  }
  const Input data(points, Metric::kEuclidean);
  double links = 0;
  for (size_t i = 0; i < data.numbers.size(); ++i) {
    links += side[i % kSize] != side[data.numbers[i] - 1] ? 1 : 0;
  }
  const islands::Survey found = survey(data, Input(torn, Metric::kEuclidean), 2)[1];
  expect(found.islands.of == side && found.gaps.size() == 1 && found.gaps[0].links == links,
         "a torn square has two islands, and the links between them are counted");
}

bool same(const islands::Survey& a, const islands::Survey& b) {
  const auto same_gap = [](const islands::Gap& x, const islands::Gap& y) {
    return x.from == y.from && x.to == y.to && x.passage == y.passage && x.dip == y.dip;
  };
  return a.islands.of == b.islands.of && a.specks == b.specks && a.home == b.home &&
         a.mixing.layer == b.mixing.layer &&
         std::equal(a.gaps.begin(), a.gaps.end(), b.gaps.begin(), b.gaps.end(), same_gap);
}

}  // namespace

void check_islands() {
  check_tear();
  for (const std::string& shape : kShapes) {
    for (const Metric metric : kMetrics) {
      const Points points = make_points(shape, 200, 3);
      Points flat = points;
      for (naive::Point& point : flat) point.pop_back();
      const Input data(points, metric);
      const Input map(flat, Metric::kEuclidean);
      expect(same(survey(data, map, 1)[0], survey(data, map, 2)[1]),
             "threads do not change the survey of " + shape);
    }
  }
}

}  // namespace harness
