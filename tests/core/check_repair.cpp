// The repair's forces against sums over all pairs and the slopes of their losses, and its result
// across threads and instruction sets.
#include <numeric>

#include "core/repair/descent.h"
#include "core/repair/moats.h"
#include "core/repair/repair.h"
#include "core/repair/repulsion.h"
#include "harness.h"

namespace harness {
namespace {

using namespace embedqc::repair;

constexpr Index kSize = 403;
constexpr size_t kNeighbors = 12;

const std::vector<Block> kBatches = {{0, 150}, {150, kSize}};

Driver on_threads(size_t threads) {
  return {threads, launch, [](double) {}};
}

const Block& batch_of(size_t point) { return kBatches[point < kBatches[0].end ? 0 : 1]; }

double length(const Points& at, size_t a, size_t b) {
  return std::hypot(at[a][0] - at[b][0], at[a][1] - at[b][1]);
}

// Random places in two batches, exactly as floats hold them.
struct Scene {
  explicit Scene(double width) : tree(kBatches) {
    for (Index point = 0; point < kSize; ++point) {
      places.push_back(
          {static_cast<float>(width * uniform()), static_cast<float>(width * uniform())});
      at.push_back({places.back().x, places.back().y});
    }
    tree.sort(places, on_threads(2));
    tree.follow(places, on_threads(2));
  }

  // The error of `forces` as the downward slope of `loss`, relative to that slope, on some points.
  template <typename Loss>
  double error(const Places& forces, Loss loss) const {
    constexpr double kStep = 1e-5;
    double errors = 0;
    double slopes = 0;
    for (Index point = 0; point < kSize; point += 37) {
      for (const int axis : {0, 1}) {
        Points moved = at;
        moved[point][axis] -= kStep;
        const double before = loss(moved, point);
        moved[point][axis] += 2 * kStep;
        const double slope = (before - loss(moved, point)) / (2 * kStep);
        errors += std::pow((axis == 0 ? forces[point].x : forces[point].y) - slope, 2);
        slopes += slope * slope;
      }
    }
    return std::sqrt(errors / slopes);
  }

  Places places;
  Points at;
  MapTree tree;
};

// A space with the lists that naive code finds in it.
struct Data {
  Data(const Points& points, Metric metric, const Kernels& kernels)
      : space(make_space(points, metric, false, kernels)),
        numbers(kSize * kNeighbors),
        distances(numbers.size()) {
    for (Index point = 0; point < kSize; ++point) {
      const std::vector<Index> order = naive::order(points, point, metric, in_row_order(kSize));
      for (size_t i = 0; i < kNeighbors; ++i) {
        numbers[i * kSize + point] = static_cast<std::int32_t>(order[i] + 1);
        distances[i * kSize + point] = space->distance(point, order[i]);
      }
    }
  }

  Neighbors neighbors() const {
    return {{{numbers.data(), kSize}, kNeighbors}, {distances.data(), kSize}};
  }

  std::unique_ptr<Space> space;
  std::vector<std::int32_t> numbers;
  std::vector<double> distances;
};

void check_repulsion(const LayoutKernels& kernels) {
  for (const double width : {3.0, 30.0, 300.0}) {
    const Scene scene(width);
    Places forces(kSize);
    std::vector<Sources> sources;
    list_sources(scene.tree, on_threads(2), sources);
    add_repulsion(scene.tree, sources, kernels, on_threads(2), forces);
    const auto loss = [](const Points& at, Index point) {
      const Block& batch = batch_of(point);
      double total = 0;
      for (size_t a = batch.begin; a < batch.end; ++a) {
        for (size_t b = batch.begin; b < a; ++b) total += 1 / (1 + std::pow(length(at, a, b), 2));
      }
      return static_cast<double>(batch.size()) / 4 * std::log(total);
    };
    expect(scene.error(forces, loss) < 0.05, "the tree's repulsion is that of all pairs");
  }
}

void check_crowding(const LayoutKernels& kernels) {
  const Scene scene(20);
  std::vector<float> radii(kSize);
  for (float& radius : radii) radius = static_cast<float>(0.5 + uniform());
  Places forces(kSize);
  Crowding(radii, kernels).add_forces(scene.tree, 5, 2, on_threads(2), forces);
  const auto loss = [&](const Points& at, Index point) {
    const Block& batch = batch_of(point);
    double total = 0;
    for (size_t a = batch.begin; a < batch.end; ++a) {
      double crowd = 0;
      for (size_t b = batch.begin; b < batch.end; ++b) {
        crowd += std::pow(std::max(1 - length(at, a, b) / (5 * radii[a]), 0.0), 2);
      }
      total += std::pow(std::max(std::log(crowd / kMostCrowd), 0.0), 2);
    }
    return total;
  };
  expect(scene.error(forces, loss) < 0.02, "crowding follows the slope of its loss");
}

void check_springs(const Kernels& kernels) {
  const Scene scene(10);
  const Data data(make_points("uniform", kSize, 4), Metric::kEuclidean, kernels);
  const Springs springs(data.neighbors(), {}, 0, {in_row_order(kSize), {{0, kSize}}},
                        on_threads(2));
  Places forces(kSize);
  springs.add_forces(scene.places, 1, 0, on_threads(2), forces);

  Points strengths(kSize, naive::Point(kSize));
  for (Index point = 0; point < kSize; ++point) {
    const auto distance = [&](size_t i) { return data.distances[i * kSize + point]; };
    naive::Point bell;
    for (size_t i = 0; i < kNeighbors; ++i) {
      const double beyond = (distance(i) - distance(0)) / (distance(kNeighbors - 1) - distance(0));
      bell.push_back(std::exp(-2 * beyond * beyond));
    }
    for (size_t i = 0; i < kNeighbors; ++i) {
      strengths[point][data.numbers[i * kSize + point] - 1] =
          bell[i] / std::accumulate(bell.begin(), bell.end(), 0.0);
    }
  }
  const auto loss = [&](const Points& at, Index point) {
    double total = 0;
    for (Index other = 0; other < kSize; ++other) {
      total += (strengths[point][other] + strengths[other][point]) / 4 *
               std::log1p(std::pow(length(at, point, other), 2));
    }
    return total;
  };
  expect(scene.error(forces, loss) < 1e-4, "the springs follow the slope of their loss");
}

void check_bearings(const LayoutKernels& kernels) {
  const Scene scene(10);
  constexpr size_t kMarks = 21;
  const DistanceLine line{-1, 0.25};
  std::vector<Mass> marks;
  std::vector<PackValues> wanted(kMarks);
  for (PackValues& values : wanted) {
    const Vec place = scene.places[kSize - 1 - marks.size()];
    marks.push_back({place.x, place.y, 1});
    for (float& value : values) value = static_cast<float>(uniform());
  }
  const Bearings found = kernels.take_bearings(scene.tree.places(0), marks, wanted.data(), line);
  double error = 0;
  for (size_t lane = 0; lane < kPackSize; ++lane) {
    const Index point = scene.tree.points(0)[lane];
    naive::Point left{found.push.x[lane], found.push.y[lane], found.lengths[lane],
                      found.squares[lane], found.products[lane]};
    for (size_t i = 0; i < kMarks; ++i) {
      const double d = length(scene.at, point, kSize - 1 - i);
      const double residual = wanted[i][lane] - (line.intercept + line.slope * d);
      left[0] -= residual * (scene.at[point][0] - marks[i].x) / d;
      left[1] -= residual * (scene.at[point][1] - marks[i].y) / d;
      left[2] -= d;
      left[3] -= d * d;
      left[4] -= d * wanted[i][lane];
    }
    for (const double value : left) error = std::max(error, std::fabs(value));
  }
  expect(error < 0.02, "bearings are the sums over the landmarks");
}

// Each batch is a territory, so that no point is in an enclave.
void check_moats() {
  const Scene scene(30);
  std::vector<Index> territories(kSize, 2);
  std::fill_n(territories.begin(), kBatches[0].end, 1);
  Places forces(kSize);
  add_moats(scene.tree, territories, 2, 1, on_threads(2), forces);
  const auto loss = [&](const Points& at, Index point) {
    double nearest = 2;
    for (Index other = 0; other < kSize; ++other) {
      if (territories[other] != territories[point])
        nearest = std::min(nearest, length(at, point, other));
    }
    return std::pow(1 - nearest / 2, 2);
  };
  expect(scene.error(forces, loss) < 1e-4, "a moat pushes from the nearest foreign point");
}

// A border runs through districts of 400 points. Lone points beyond it must push nothing away.
void check_enclaves() {
  constexpr Index kSide = 320;
  constexpr Index kBorder = 170;
  Places places;
  std::vector<Index> territories;
  for (Index x = 0; x < kSide; ++x) {
    for (Index y = 0; y < kSide; ++y) {
      places.push_back(
          {static_cast<float>(x + uniform() / 2), static_cast<float>(y + uniform() / 2)});
      territories.push_back(x >= kBorder || (x == kBorder - 8 && y % 16 == 0) ? 2 : 1);
    }
  }
  MapTree tree({{0, places.size()}});
  tree.sort(places, on_threads(2));
  tree.follow(places, on_threads(2));
  Places forces(places.size());
  add_moats(tree, territories, 3, 1, on_threads(2), forces);
  const auto is_pushed = [](Vec force) { return force.square() > 0; };
  const auto inland = forces.begin() + (kBorder - 5) * kSide;
  expect(std::none_of(forces.begin(), inland, is_pushed) &&
             std::any_of(inland, forces.end(), is_pushed),
         "a lone point clears no lake in a large map");
}

// The second draft, after a review that finds strays and an invented gap.
std::vector<double> repaired(const Points& points, const Kernels& kernels, size_t threads) {
  Data data(points, Metric::kEuclidean, kernels);
  const std::vector<Index> none(kSize);
  Roles roles{none, none, none, none};
  std::vector<double> map(2 * size_t{kSize});
  for (Index point = 0; point < kSize; ++point) {
    map[point] = points[point][0];
    map[kSize + point] = points[point][1];
    roles.territories[point] = point < 5 ? 0 : 1 + point % 2;
    roles.pieces[point] = point < 5 ? 2 + point : point < 30 ? 1 : 0;
    roles.loose[point] = point < 30 ? 1 : 0;
  }
  std::vector<std::vector<double>> drafts;
  const Review review = [&](const std::vector<double>& draft) {
    drafts.push_back(draft);
    return drafts.size() == 1 ? std::optional(roles) : std::nullopt;
  };
  repair_map({std::move(data.space),
              false,
              data.neighbors(),
              Groups(none),
              {map.data(), kSize},
              {},
              roles,
              0.5,
              1},
             review, kernels.layout, on_threads(threads));
  return drafts.at(1);
}

}  // namespace

void check_repair() {
  check_springs(baseline_kernels());
  check_moats();
  check_enclaves();
  for (const Kernels* kernels : every_kernel_set()) {
    check_repulsion(kernels->layout);
    check_crowding(kernels->layout);
    check_bearings(kernels->layout);
  }
  for (const std::string shape : {"uniform", "binary", "outlier", "magnitudes"}) {
    const Points points = make_points(shape, kSize, 3);
    const std::vector<double> expected = repaired(points, baseline_kernels(), 1);
    expect(std::isfinite(std::accumulate(expected.begin(), expected.end(), 0.0)),
           "the repair of " + shape + " is finite");
    for (const Kernels* kernels : every_kernel_set()) {
      expect(repaired(points, *kernels, 3) == expected,
             "threads and instruction sets do not change the repair of " + shape);
    }
  }
}

}  // namespace harness
