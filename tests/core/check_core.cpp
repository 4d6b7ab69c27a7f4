// Checks the core without R, so that it can run under sanitizers, other compilers and emulators.
// Every instruction set at hand is compared with naive code. `quick` leaves out the large cases.
#include <cstdio>
#include <stdexcept>
#include <string>
#include <thread>

#include "core/measures/pooled.h"
#include "core/ordering/ranker.h"
#include "harness.h"
#include "memory_storage.h"

namespace {

using namespace harness;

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

  for (const Kernels* kernels : every_kernel_set()) {
    for (const bool sparse : {false, true}) {
      const auto space = make_space(points, metric, sparse, *kernels);
      RowCursor cursor;
      Ranker ranker(*kernels);
      bool same = true;
      cursor.open(*space, from);
      for (size_t slot = 0; slot < from.size(); ++slot) {
        const Span<const Index> order = ranker.rank(cursor, slot, ties).points;
        same = same && order.size() == n - 1 && equal(order, expected[slot]);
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
      const size_t size = generator() % 2 == 0 ? kSmallBucket : 1 + generator() % kSmallBucket;
      end = begin + std::min<size_t>(size, dealt.end() - begin);
      generator() % 2 == 0 ? std::reverse(begin, end) : std::shuffle(begin, end, generator);
    }
    std::vector<Key> settled(n);
    kernels.sort_buckets(dealt.data(), n, settled.data());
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

// The outputs of every measure, for one embedding.
MemoryStorage score(const Points& data, const Points& embedding, const Kernels& kernels,
                    size_t threads) {
  const auto n = static_cast<Index>(data.size());
  const Driver driver(threads, launch, [](double) {});
  Comparison comparison;
  comparison.kernels = &kernels;
  comparison.spaces.push_back(make_space(data, Metric::kEuclidean, false, kernels));
  comparison.spaces.push_back(make_space(embedding, Metric::kEuclidean, false, kernels));
  const std::vector<Index> points = in_row_order(n);
  std::vector<Index> labels;
  for (Index i = 0; i < n; ++i) labels.push_back(i % 3);

  MemoryStorage storage;
  run_pass(comparison, points,
           {{"curves", {{"grid", {1, 5, n - 1}}, {"point_k", {5}}, {"moments", {1}}}},
            {"hits", {{"labels", labels}, {"k", {n - 1}}, {"ranked", {1}}}},
            {"coranking_matrix", {{"max_rank", {n - 1}}, {"bins", {n - 1}}}},
            {"stress", {}},
            {"triplets", {}}},
           storage, driver);
  run_pass(comparison, points, {{"dissimilarity", {{"patch_size", {6}}, {"in_embedding", {0}}}}},
           storage, driver);
  const PooledScores pooled = pooled_scores(comparison, points, driver)[0];
  storage.values["pooled"] = {pooled.spearman.value, pooled.nonmetric_stress.value};
  return storage;
}

// The columns of "stress/moments" that need no unit, and the swapped pairs, for one point.
bool matches_distances(const MemoryStorage& scores, const Points& data, const Points& embedding,
                       Index i) {
  const auto n = static_cast<Index>(data.size());
  std::vector<double> x, y;
  for (Index j = 0; j < n; ++j) {
    if (j == i) continue;
    x.push_back(naive::distance(data[i], data[j], Metric::kEuclidean));
    y.push_back(naive::distance(embedding[i], embedding[j], Metric::kEuclidean));
  }
  const auto mean = [&](auto term) {
    double sum = 0;
    for (size_t j = 0; j < x.size(); ++j) sum += term(x[j], y[j]);
    return sum / x.size();
  };
  const double mean_x = mean([](double a, double) { return a; });
  const double mean_y = mean([](double, double b) { return b; });
  const double slope =
      mean([](double a, double b) { return a * b; }) / mean([](double, double b) { return b * b; });
  const auto found = [&](size_t column) {
    return scores.values.at("stress/moments/1")[column * n + i];
  };
  const double x_unit = found(0) / mean_x;
  const double y_unit = found(1) / mean_y;
  const auto near = [&](size_t column, double unit, auto term) {
    return std::abs(found(column) / (unit * x.size() * mean(term)) - 1) < 1e-10;
  };
  double swapped = 0;
  for (size_t j = 0; j < x.size(); ++j) {
    for (size_t l = 0; l < j; ++l) swapped += (x[j] < x[l]) != (y[j] < y[l]);
  }
  const double x_square = x_unit * x_unit;
  return swapped == scores.values.at("triplets/swapped_pairs/1")[i] &&
         near(2, x_square, [&](double a, double) { return std::pow(a - mean_x, 2); }) &&
         near(3, y_unit * y_unit, [&](double, double b) { return std::pow(b - mean_y, 2); }) &&
         near(4, x_unit * y_unit,
              [&](double a, double b) { return (a - mean_x) * (b - mean_y); }) &&
         near(5, x_square, [&](double a, double b) { return std::pow(a - b, 2); }) &&
         near(6, x_unit, [&](double a, double b) { return std::pow(a - b, 2) / a; }) &&
         near(8, x_square, [&](double a, double b) { return std::pow(a - slope * b, 2); });
}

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

  const MemoryStorage reference = score(data, embedding, baseline_kernels(), 1);
  for (const Kernels* kernels : every_kernel_set()) {
    const MemoryStorage scores = score(data, embedding, *kernels, 4);
    const std::string name(kernels->name);
    expect(scores.values.at("curves/totals/1") == totals, name + " totals");
    expect(scores.values.at("coranking_matrix/cells/1") == cells, name + " co-ranking matrix");
    for (const Index i : {Index{0}, n / 2, n - 1}) {
      expect(matches_distances(scores, data, embedding, i), name + " distance sums");
    }
    expect(scores.values == reference.values && scores.counts == reference.counts,
           name + " on four threads against one");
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
  for (const Kernels* kernels : every_kernel_set()) std::printf("%s ", kernels->name.data());
  std::printf("kernels\n");

  for (const std::string& shape : kShapes) {
    for (const Metric metric : kMetrics) {
      for (const Index n : {3, 34, 257}) check_orders(shape, n, 2 + generator() % 3, metric, 10);
      check_orders(shape, quick ? 300 : 2500, 5 + generator() % 20, metric, 10);
    }
    if (quick) continue;
    for (Index n = 4; n < 140; ++n) check_orders(shape, n, 5, Metric::kEuclidean, 3);
    for (const Index n : {131073, 131074}) check_orders(shape, n, 6, Metric::kEuclidean, 3);
  }
  for (const Kernels* kernels : every_kernel_set()) {
    check_settling(*kernels);
    check_large_sums(*kernels);
  }
  check_passes(203);
  check_failures();
  check_neighbors(quick);

  std::printf("%d checks held, %d did not\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
