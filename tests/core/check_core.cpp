// Checks the core without R, so that it can run under sanitizers, other compilers and emulators.
// Every instruction set at hand is compared with naive code. `quick` leaves out the large cases.
#include <cstdio>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>

#include "core/ordering/ranker.h"
#include "core/ordering/selector.h"
#include "core/spaces/metrics.h"
#include "core/tallies/coranking_matrix.h"
#include "core/tallies/curves.h"
#include "core/tallies/dissimilarity.h"
#include "core/tallies/distance_sums.h"
#include "core/tallies/spearman.h"
#include "naive.h"

namespace {

using namespace embedqc;
using naive::Metric;
using naive::Points;

int passed = 0;
int failed = 0;
std::mt19937_64 generator(2010);

void expect(bool holds, const std::string& what) {
  ++(holds ? passed : failed);
  if (!holds) std::printf("FAILED: %s\n", what.c_str());
}

double uniform() { return static_cast<double>(generator() >> 11) * 0x1p-53; }

const std::vector<std::string> kShapes = {"uniform", "pixels",     "binary",
                                          "tenths",  "duplicates", "offset",
                                          "outlier", "clusters",   "magnitudes"};

Points make_points(const std::string& shape, Index n, size_t columns) {
  Points points(n, naive::Point(columns));
  for (Index i = 0; i < n; ++i) {
    const double magnitude = std::ldexp(1.0, static_cast<int>(generator() % 160) - 80);
    for (double& value : points[i]) {
      value = uniform();
      if (shape == "pixels") value = value < 0.5 ? 0 : std::floor(256 * uniform());
      if (shape == "binary") value = std::round(value);
      if (shape == "tenths") value = std::floor(4 * value) / 10;
      if (shape == "offset") value += 1e7;
      if (shape == "outlier" && i == n / 2) value *= 1e9;
      if (shape == "clusters") value = 1e-4 * value + 1e8 * (i % 3);
      if (shape == "magnitudes") value *= magnitude;
    }
    // Every row needs a direction, for the cosine and the correlation.
    if (points[i].front() == points[i].back()) points[i].back() += 1;
    if (shape == "duplicates" && i >= n / 2) points[i] = points[generator() % (n / 2)];
  }
  return points;
}

std::unique_ptr<Space> make_space(const Points& points, Metric metric, bool sparse,
                                  const Kernels& kernels) {
  const size_t columns = points[0].size();
  const auto build = [&](auto coordinates) {
    if (metric == Metric::kEuclidean) return norm_space(coordinates, Norm::kEuclidean, kernels);
    if (metric == Metric::kManhattan) return norm_space(coordinates, Norm::kManhattan, kernels);
    const Angle angle = metric == Metric::kCosine ? Angle::kCosine : Angle::kCorrelation;
    return angle_space(coordinates, angle, kernels);
  };
  if (sparse) {
    return build(SparseLines::gather(points.size(), columns, [&](auto visit) {
      for (size_t i = 0; i < points.size(); ++i) {
        for (size_t k = 0; k < columns; ++k) {
          if (points[i][k] != 0) visit(i, k, points[i][k]);
        }
      }
    }));
  }
  std::vector<double> matrix;
  for (size_t k = 0; k < columns; ++k) {
    for (const auto& point : points) matrix.push_back(point[k]);
  }
  return build(matrix_reader(matrix.data(), static_cast<Index>(points.size()), columns));
}

std::vector<Index> in_row_order(Index n) {
  std::vector<Index> points(n);
  std::iota(points.begin(), points.end(), 0);
  return points;
}

bool equal(Span<const Index> found, const std::vector<Index>& expected) {
  return std::equal(found.begin(), found.end(), expected.begin());
}

// Ten rows take every tile height: 6, 3 and 1.
void check_orders(const std::string& shape, Index n, size_t columns, Metric metric, size_t rows) {
  const Points points = make_points(shape, n, columns);
  std::vector<Index> from{0, n - 1, n / 2};
  while (from.size() < rows) from.push_back(static_cast<Index>(generator() % n));
  std::vector<Index> tie_order = in_row_order(n);
  const bool shuffled = generator() % 2 == 0;
  if (shuffled) std::shuffle(tie_order.begin(), tie_order.end(), generator);
  const TieOrder ties = shuffled ? TieOrder(tie_order) : TieOrder();
  std::vector<std::vector<Index>> expected;
  for (const Index i : from) expected.push_back(naive::order(points, i, metric, tie_order));

  for (const Kernels* kernels : supported_kernels()) {
    for (const bool sparse : {false, true}) {
      const auto space = make_space(points, metric, sparse, *kernels);
      RowCursor cursor;
      Ranker ranker(*kernels);
      Selector selector;
      bool same = true;
      cursor.open(*space, from);
      for (size_t slot = 0; slot < from.size(); ++slot) {
        const Span<const Index> order = ranker.rank(cursor, slot, ties).points;
        same = same && order.size() == n - 1 && equal(order, expected[slot]);
      }
      cursor.open(*space, from);
      for (size_t slot = 0; slot < from.size(); ++slot) {
        const size_t k = std::min<size_t>(n - 1, 15);
        same = same && equal(selector.select(cursor, slot, k, ties).points, expected[slot]);
      }
      expect(same, std::string(kernels->name) + (sparse ? " sparse " : " dense ") + shape + " " +
                       std::to_string(n) + " x " + std::to_string(columns) + " metric " +
                       std::to_string(static_cast<int>(metric)));
    }
  }
}

// Buckets of every size that must be settled, reversed or shuffled, wherever seams may fall.
void check_settling(const Kernels& kernels) {
  bool sorted = true;
  for (size_t n = 0; n < 700; ++n) {
    std::vector<Key> expected(n);
    std::iota(expected.begin(), expected.end(), bits_of(1.0));
    std::vector<Key> dealt = expected;
    for (auto begin = dealt.begin(), end = begin; begin != dealt.end(); begin = end) {
      const size_t size = generator() % 2 == 0 ? kSettledBucket : 1 + generator() % kSettledBucket;
      end = begin + std::min<size_t>(size, dealt.end() - begin);
      generator() % 2 == 0 ? std::reverse(begin, end) : std::shuffle(begin, end, generator);
    }
    std::vector<Key> settled(n);
    kernels.settle_keys(dealt.data(), n, settled.data());
    sorted = sorted && settled == expected;
  }
  expect(sorted, std::string(kernels.name) + " settles small buckets");
}

// Only data of 90 million points would reach the highest bit of a sum.
void check_large_sums(const Kernels& kernels) {
  constexpr size_t kRanks = 37;
  std::vector<uint32_t> sums(5 * kRanks, 0xfffffffdU);
  std::vector<double> totals(kTotalColumns * kRanks, 1);
  const Strided<uint32_t> sum{sums.data(), kRanks};
  const Strided<double> total{totals.data(), kRanks};
  kernels.move_sums({sum[0], sum[1], sum[2], sum[3], sum[4]}, 0, kRanks, total);
  expect(std::count(total[kEmbeddingExcess], total[kTotalColumns], 4294967294.0) == 4 * kRanks &&
             sums == std::vector<uint32_t>(sums.size()),
         std::string(kernels.name) + " moves large sums");
}

void launch(size_t count, const std::function<void()>& body) {
  std::vector<std::thread> threads;
  for (size_t i = 0; i < count; ++i) threads.emplace_back(body);
  for (std::thread& thread : threads) thread.join();
}

// The outputs of every pass, for one embedding.
struct Scores {
  std::vector<double> totals, cells, others;

  Scores(const Points& data, const Points& embedding, const Kernels& kernels, size_t threads) {
    const auto n = static_cast<Index>(data.size());
    const Driver driver(threads, launch, [](double) {});
    Comparison comparison;
    comparison.kernels = &kernels;
    comparison.spaces.push_back(make_space(data, Metric::kEuclidean, false, kernels));
    comparison.spaces.push_back(make_space(embedding, Metric::kEuclidean, false, kernels));
    comparison.points = in_row_order(n);
    totals.resize(kTotalColumns * (n - 1));
    cells.assign((n - 1) * (n - 1), -1);  // The pass must clear them itself.
    others.resize(32 * n);
    auto columns = [next = others.data(), n](size_t columns) mutable {
      return Strided<double>{std::exchange(next, next + columns * n), n};
    };

    CurveOptions options{{1, 5, n - 1}, {5}, {}, true};
    for (Index i = 0; i < n; ++i) options.labels.push_back(i % 3);
    std::vector<int32_t> overlaps(3 * n);
    const EmbeddingCurves curves{{totals.data(), n - 1},
                                 columns(1).data,
                                 {overlaps.data(), n},
                                 columns(1),
                                 columns(1),
                                 columns(1).data,
                                 columns(2),
                                 columns(2)};
    tally_curves(comparison, options, {{curves}, columns(1).data, columns(2)}, driver);
    tally_coranking_matrix(comparison, n - 1, n - 1, cells.data(), columns(2), driver);
    tally_dissimilarity(comparison, 6, PatchSource::kData, columns(1), columns(2), driver);
    tally_distance_sums(comparison, {columns(kDistanceColumns)}, columns(2), driver);
    others.push_back(spearman_correlations(comparison, driver)[0]);
    others.insert(others.end(), overlaps.begin(), overlaps.end());
  }
};

void check_passes(Index n) {
  const Points data = make_points("uniform", n, 9);
  Points embedding = data;
  for (auto& point : embedding) point.resize(2);

  std::vector<double> cells((n - 1) * (n - 1));
  std::vector<double> totals(kTotalColumns * (n - 1));
  for (Index i = 0; i < n; ++i) {
    const auto in_data = naive::order(data, i, Metric::kEuclidean, in_row_order(n));
    const auto in_map = naive::order(embedding, i, Metric::kEuclidean, in_row_order(n));
    for (int rho = 0; rho < static_cast<int>(n) - 1; ++rho) {
      const int r = std::find(in_map.begin(), in_map.end(), in_data[rho]) - in_map.begin();
      const Strided<double> column{totals.data(), n - 1};
      ++cells[r * (n - 1) + rho];
      column[kEmbeddingBelow][rho] += r < rho;
      column[kDataBelow][r] += rho < r;
      column[kBothEqual][r] += rho == r;
      column[kEmbeddingExcess][rho] += std::max(r - rho, 0);
      column[kEmbeddingError][rho] += std::abs(r - rho);
      column[kDataExcess][r] += std::max(rho - r, 0);
      column[kDataError][r] += std::abs(rho - r);
    }
  }

  const Scores reference(data, embedding, baseline_kernels(), 1);
  for (const Kernels* kernels : supported_kernels()) {
    const Scores scores(data, embedding, *kernels, 4);
    const std::string name(kernels->name);
    expect(scores.totals == totals, name + " totals");
    expect(scores.cells == cells, name + " co-ranking matrix");
    expect(scores.others == reference.others, name + " on four threads against one");
  }
}

void check_failures() {
  const auto rethrows = [](const Driver& driver, const std::function<void(Tasks&)>& work) {
    try {
      driver.run(1000, 1, work);
    } catch (const std::range_error&) {
      return true;
    }
    return false;
  };
  expect(rethrows(Driver(4, launch, [](double) {}),
                  [](Tasks& tasks) {
                    while (const auto block = tasks.next()) {
                      if (block->begin == 500) throw std::range_error("worker");
                    }
                  }),
         "a worker's exception reaches the caller");
  expect(rethrows(Driver(4, launch, [](double) { throw std::range_error("monitor"); }),
                  [](Tasks& tasks) {
                    for (;; std::this_thread::yield()) tasks.stop_if_cancelled();
                  }),
         "the monitor's exception stops the workers");
}

}  // namespace

int main(int argc, char** argv) {
  const bool quick = argc > 1 && std::string(argv[1]) == "quick";
  for (const Kernels* kernels : supported_kernels()) std::printf("%s ", kernels->name.data());
  std::printf("kernels\n");

  for (const std::string& shape : kShapes) {
    for (const Metric metric :
         {Metric::kEuclidean, Metric::kManhattan, Metric::kCosine, Metric::kCorrelation}) {
      for (const Index n : {3, 34, 257}) check_orders(shape, n, 2 + generator() % 3, metric, 10);
      check_orders(shape, quick ? 300 : 2500, 5 + generator() % 20, metric, 10);
    }
    if (quick) continue;
    for (Index n = 4; n < 140; ++n) check_orders(shape, n, 5, Metric::kEuclidean, 3);
    for (const Index n : {131073, 131074}) check_orders(shape, n, 6, Metric::kEuclidean, 3);
  }
  for (const Kernels* kernels : supported_kernels()) {
    check_settling(*kernels);
    check_large_sums(*kernels);
  }
  check_passes(203);
  check_failures();

  std::printf("%d checks held, %d did not\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
