// Checks every output of every measure, for each kind of space and instruction set.
#include "core/measures/centroids.h"
#include "core/measures/group_links.h"
#include "core/measures/pooled.h"
#include "core/spaces/graph_space.h"
#include "core/spaces/stored_space.h"
#include "harness.h"
#include "memory_storage.h"
#include "naive_measures.h"

namespace harness {
namespace {

using naive::Outputs;
using naive::Table;
using SpaceMaker = std::function<std::unique_ptr<Space>(const Kernels&)>;

constexpr Index kPoints = 139;
const std::vector<Index> kAll = in_row_order(kPoints);
const std::vector<Index> kGrid = {1, 5, 40, kPoints - 1};

bool near(const std::vector<double>& found, const std::vector<double>& expected) {
  return std::equal(found.begin(), found.end(), expected.begin(), expected.end(),
                    [](double a, double b) { return std::abs(a - b) <= 1e-9 * (1 + std::abs(b)); });
}

Table all_distances(const Points& points) {
  Table table;
  for (Index i = 0; i < kPoints; ++i) table.push_back(naive::row(points, i, Metric::kEuclidean));
  return table;
}

Groups in_groups(Index count) {
  std::vector<Index> of = kAll;
  for (Index& point : of) point %= count;
  return Groups(of);
}

// Without `ranked`, only the measures that a search serves.
MemoryStorage run_measures(Comparison& comparison, bool ranked, const Driver& driver) {
  const Index k = naive::kNeighbors;
  const Index ranks = kPoints - 1;
  std::vector<Request> requests = {
      {"neighbors", {{"k", {k}}, {"grid", {k}}, {"batches", {1}}}},
      {"lists", {{"k", {k}}, {"distances", {1}}}},
      {"radii", {{"k", {k}}}},
      {"hits", {{"labels", in_groups(naive::kLabels).of}, {"k", {ranks}}, {"ranked", {ranked}}}},
      {"dissimilarity", {{"patch_size", {naive::kPatch}}, {"in_embedding", {0}}}}};
  if (ranked) {
    requests.insert(requests.end(),
                    {{"curves", {{"grid", kGrid}, {"point_k", kGrid}, {"moments", {1}}}},
                     {"coranking_matrix", {{"max_rank", {ranks}}, {"bins", {ranks}}}},
                     {"reliability", {{"m", {naive::kReliable}}}},
                     {"rank_correlation", {}},
                     {"stress", {}},
                     {"triplets", {}}});
  }
  MemoryStorage storage;
  run_pass(comparison, kAll, requests, storage, driver);
  return storage;
}

// The engine chooses each space's unit, so the first two columns tell it.
std::vector<double> stress_moments(const Table& data, const Table& map, const double* found) {
  const double x_unit = found[0] * (kPoints - 1) / naive::total(data[0]);
  const double y_unit = found[kPoints] * (kPoints - 1) / naive::total(map[0]);
  std::vector<double> moments(9 * kPoints);
  for (Index i = 0; i < kPoints; ++i) {
    const double mean_x = x_unit * naive::total(data[i]) / (kPoints - 1);
    const double mean_y = y_unit * naive::total(map[i]) / (kPoints - 1);
    const double slope = x_unit / y_unit *
                         naive::centered_product(data[i], map[i], Metric::kCosine) /
                         naive::centered_product(map[i], map[i], Metric::kCosine);
    for (Index j = 0; j < kPoints; ++j) {
      if (j == i) continue;
      const double x = x_unit * data[i][j];
      const double y = y_unit * map[i][j];
      const double error = std::pow(x - x_unit * map[i][j], 2);
      size_t column = 0;
      for (const double term : {x / (kPoints - 1), y / (kPoints - 1), std::pow(x - mean_x, 2),
                                std::pow(y - mean_y, 2), (x - mean_x) * (y - mean_y), error,
                                error / x, slope / (kPoints - 1), std::pow(x - slope * y, 2)}) {
        moments[column++ * kPoints + i] += term;
      }
    }
  }
  return moments;
}

void check_pooled(const Comparison& comparison, const Table& data, const Table& map,
                  const Driver& driver, const std::string& what) {
  std::vector<double> x, y;
  for (Index i = 0; i < kPoints; ++i) {
    x.insert(x.end(), data[i].begin(), data[i].begin() + i);
    y.insert(y.end(), map[i].begin(), map[i].begin() + i);
  }
  const PooledScores found = pooled_scores(comparison, kAll, driver)[0];
  expect(near({found.spearman.value, found.nonmetric_stress.value},
              {naive::pearson(naive::average_ranks(x), naive::average_ranks(y)),
               naive::nonmetric_stress(x, y)}),
         what + " pooled scores");
}

void check_space(const std::string& kind, const Table& data, const SpaceMaker& make_data,
                 const Points& embedding) {
  const Table map = all_distances(embedding);
  Outputs expected = naive::Scorer(data, map, kGrid).outputs;
  for (const Kernels* kernels : every_kernel_set()) {
    Comparison comparison;
    comparison.kernels = kernels;
    comparison.spaces.push_back(make_data(*kernels));
    comparison.spaces.push_back(make_space(embedding, Metric::kEuclidean, false, *kernels));
    const std::string what = std::string(kernels->name) + " " + kind;
    const Driver driver(4, launch, [](double) {});
    for (const bool ranked : {false, true}) {
      const MemoryStorage storage = run_measures(comparison, ranked, driver);
      Outputs found = storage.values;
      for (const auto& [name, counts] : storage.counts)
        found[name].assign(counts.begin(), counts.end());
      found.erase("ties/shares/0");
      if (ranked) {
        expected["stress/moments/1"] = stress_moments(data, map, found["stress/moments/1"].data());
        expect(found.size() == expected.size(), what + " has every output");
      }
      for (const auto& [name, values] : found)
        expect(near(values, expected[name]), what + " " + name);
      const MemoryStorage plain =
          run_measures(comparison, ranked, Driver(1, launch, [](double) {}));
      expect(storage.values == plain.values && storage.counts == plain.counts,
             what + " on four threads against one");
    }
    check_pooled(comparison, data, map, driver, what);
  }
}

void check_centroids(const Points& points) {
  const Groups groups = in_groups(naive::kLabels);
  Points centers(groups.count(), naive::Point(points[0].size()));
  for (Index i = 0; i < kPoints; ++i) {
    const Index g = groups.of[i];
    for (size_t k = 0; k < points[i].size(); ++k) centers[g][k] += points[i][k] / groups.sizes[g];
  }
  std::vector<double> own;
  double nearer = 0;
  for (Index i = 0; i < kPoints; ++i) {
    own.push_back(naive::distance(points[i], centers[groups.of[i]], Metric::kEuclidean));
    nearer += groups.of[i] == 0 &&
              own.back() < naive::distance(points[i], centers[1], Metric::kEuclidean);
  }
  const double apart = naive::distance(centers[0], centers[1], Metric::kEuclidean);
  const SparseLines rows = sparse_rows(points);
  const Driver driver(4, launch, [](double) {});
  for (const Kernels* kernels : every_kernel_set()) {
    const auto space = make_space(points, Metric::kEuclidean, false, *kernels);
    const Positions positions = *space->positions();
    for (const Centroids& centroids :
         {dense_centroids(positions, space->scale(), groups, *kernels, driver),
          sparse_centroids(rows, 1, std::nullopt, groups, driver),
          *implied_centroids(*space, groups, driver)}) {
      const CentroidSummary found = summarize(centroids, groups, driver);
      expect(near(found.own, own) && near({found.distance[0][1]}, {apart}) &&
                 found.nearer[0][1] == nearer,
             std::string(kernels->name) + " centroids");
    }
  }
}

void check_links(const Table& data, const Table& map) {
  Outputs expected = naive::Scorer(data, map, kGrid).outputs;
  const std::vector<int32_t> lists[] = {
      {expected["lists/idx/0"].begin(), expected["lists/idx/0"].end()},
      {expected["lists/idx/1"].begin(), expected["lists/idx/1"].end()}};
  const NeighborLists in_data{{lists[0].data(), kPoints}, naive::kNeighbors};
  const NeighborLists in_map{{lists[1].data(), kPoints}, naive::kNeighbors};
  const Groups groups = in_groups(12);
  const GroupLinks found =
      group_links(in_data, in_map, groups, in_groups(1), Driver(4, launch, [](double) {}));
  std::vector<double> misplaced;
  double contacts = 0;
  for (Index i = 0; i < kPoints; ++i) {
    std::vector<bool> related(groups.count());
    related[groups.of[i]] = true;
    int strangers = 0;
    for (int k = 0; k < naive::kNeighbors; ++k) related[groups.of[in_data.of(i, k)]] = true;
    for (int k = 0; k < naive::kNeighbors; ++k) {
      strangers += !related[groups.of[in_map.of(i, k)]];
      contacts += groups.of[i] == 0 && groups.of[in_map.of(i, k)] == 1;
    }
    misplaced.push_back(2 * strangers > naive::kNeighbors);
  }
  expect(near({found.kept.begin(), found.kept.end()}, expected["neighbors/overlaps/1"]) &&
             near({found.misplaced.begin(), found.misplaced.end()}, misplaced) &&
             found.in_map[0][1] == contacts,
         "links between groups");
}

}  // namespace

void check_measures() {
  const Points points = make_points("uniform", kPoints, 9);
  const Table distances = all_distances(points);
  Points map = points;
  for (auto& point : map) point.resize(2);
  for (const bool sparse : {false, true}) {
    const auto make = [&](const Kernels& kernels) {
      return make_space(points, Metric::kEuclidean, sparse, kernels);
    };
    check_space(sparse ? "sparse" : "dense", distances, make, map);
  }

  std::vector<double> triangle;
  for (Index i = 0; i < kPoints; ++i)
    triangle.insert(triangle.end(), distances[i].begin() + i + 1, distances[i].end());
  const auto make_stored = [&](const Kernels&) {
    using Stored = StoredSpace<double, Layout::kTriangle>;
    return std::make_unique<Stored>(triangle.data(), kAll);
  };
  check_space("stored", distances, make_stored, map);

  // Whole lengths add up without rounding, and tie often.
  std::vector<Index> neighbors;
  std::vector<double> lengths;
  for (Index edge = 0; edge < 3 * kPoints; ++edge) {
    neighbors.push_back((edge / 3 + 1 + edge % 3 * (generator() % 9)) % kPoints);
    lengths.push_back(1 + std::floor(12 * uniform()));
  }
  Table paths;
  for (Index i = 0; i < kPoints; ++i)
    paths.push_back(naive::path_lengths(kPoints, i, neighbors, lengths));
  const auto make_graph = [&](const Kernels&) {
    return std::make_unique<GraphSpace>(kPoints, neighbors, lengths);
  };
  check_space("graph", paths, make_graph, map);

  check_centroids(points);
  check_links(distances, all_distances(map));
}

}  // namespace harness
