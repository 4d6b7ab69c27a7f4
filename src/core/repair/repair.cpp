#include "core/repair/repair.h"

#include <random>
#include <utility>

#include "core/repair/descent.h"
#include "core/repair/frame.h"

namespace embedqc::repair {
namespace {

// Ten ties add a fifth to a point's springs.
constexpr float kTieStrength = 0.02F;

Roles renumbered(const Roles& roles, const Numbering& numbering) {
  return {numbering.from_rows(roles.territories), numbering.from_rows(roles.pieces),
          numbering.from_rows(roles.loose), numbering.from_rows(roles.real)};
}

Numbering number_points(const Groups& batches, const Places& map, const Driver& driver) {
  Numbering numbering{batches.members(), {}};
  std::size_t first = 0;
  for (const Index size : batches.sizes) {
    numbering.batches.push_back({first, first + size});
    first += size;
  }
  MapTree tree(numbering.batches);
  tree.sort(numbering.from_rows(map), driver);
  numbering.rows = Numbering{tree.order(), {}}.from_rows(numbering.rows);
  return numbering;
}

// The data's intrinsic dimension, from how fast the distance to a neighbor grows with its rank.
double dimension_of(const Neighbors& neighbors, std::size_t size) {
  const std::size_t k = neighbors.lists.k;
  const std::size_t half = divide_up(k, 2);
  double counted = 0;
  double growth = 0;
  for (std::size_t row = 0; row < size; ++row) {
    const double ratio = neighbors.distances[k - 1][row] / neighbors.distances[half - 1][row];
    if (!(ratio > 0) || std::isinf(ratio)) continue;
    ++counted;
    // A point of a tiny cluster must not speak for all.
    growth += std::min(std::log(ratio), 1.0);
  }
  const double doubling = std::log(static_cast<double>(k) / static_cast<double>(half));
  return growth > 0 ? doubling * counted / growth : 0;
}

// Only in many dimensions are points far from everything. Each round also blurs the distances more,
// which a small data set cannot afford.
int sharings_for(double dimension, double batch_size) {
  return static_cast<int>(
      std::clamp(std::min((dimension - 1) / 2, std::log2(batch_size / 200)), 0.0, 8.0));
}

// The data cannot say how the batches lie to each other, so the user's map does.
std::vector<Springs::Tie> ties_between_batches(const Problem& problem, const Numbering& numbering) {
  std::vector<Springs::Tie> ties;
  if (problem.batches.count() == 1) return ties;
  const std::vector<Index> points = numbering.points();
  for (Index row = 0; row < points.size(); ++row) {
    for (std::size_t i = 0; i < problem.map_lists.k; ++i) {
      const Index other = problem.map_lists.of(row, i);
      if (problem.batches.of[row] == problem.batches.of[other]) continue;
      if (problem.roles.loose[row] != 0 || problem.roles.loose[other] != 0) continue;
      ties.push_back({points[row], points[other]});
    }
  }
  return ties;
}

}  // namespace

void repair_map(Problem problem, const Review& review, const LayoutKernels& kernels,
                const Driver& driver) {
  const std::size_t n = problem.data->size();
  const Driver set_up = driver.stage(0, 0);
  std::mt19937 random(problem.seed);
  const auto uniform = [&] { return static_cast<float>(random() >> 8) * 0x1p-24F; };

  const Frame frame(problem.map, n);
  const Numbering numbering = number_points(problem.batches, frame.places(), set_up);
  const Springs springs(problem.neighbors, ties_between_batches(problem, numbering), kTieStrength,
                        numbering, set_up);
  Roles roles = renumbered(problem.roles, numbering);
  Places places = numbering.from_rows(frame.places());
  send_home(springs, roles, places, set_up);
  set_radius(places, 1);
  const double dimension = dimension_of(problem.neighbors, n);
  const int sharings =
      sharings_for(problem.squared ? 2 * dimension : dimension, numbering.usual_batch_size());
  Terms terms{springs,
              Landmarks(*problem.data, problem.squared, numbering, springs, sharings, uniform(),
                        kernels, driver.stage(0, 0.05)),
              Crowding(relative_radii(problem.neighbors, dimension, numbering), kernels),
              Anchor(places, static_cast<float>(problem.keep)),
              roles,
              {}};
  problem.data.reset();
  // Points in one spot would never part.
  for (Vec& place : places) place += Vec{uniform() - 0.5F, uniform() - 0.5F} * 1e-3F;

  double done = 0.85;
  Descent descent(terms, places, numbering, kernels);
  descent.lay_out(driver.stage(0.05, done));
  const Numbering back{numbering.points(), {}};
  while (const std::optional<Roles> faults = review(frame.restore(back.from_rows(places)))) {
    mend(springs, renumbered(*faults, numbering), terms.roles, places, terms.stitches,
         driver.stage(done, done));
    const double from = std::exchange(done, (done + 1) / 2);
    descent.settle(driver.stage(from, done));
  }
}

}  // namespace embedqc::repair
