#include "embed/objectives.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace embedqc::embed {
namespace {

// One pair's share of a sum. It adds `pull` times (y_i - y_j) to the gradient at y_i, and the
// opposite at y_j.
struct PairTerm {
  double cost;
  double pull;
};

// Adds the pairs (i, j > i) to `sum`. `scratch` holds n values.
template <typename Term>
void add_pairs_after(std::size_t i, Pairs<const double> pairs, Map<const double> map,
                     const Term& term, Span<double> scratch, Objective& sum) {
  const double* values = pairs.after(i);
  map.squared_distances(i, i + 1, scratch);
  double cost = 0;
  for (std::size_t j = i + 1; j < map.n; ++j) {
    const PairTerm pair = term(i, j, values[j - i - 1], scratch[j]);
    cost += pair.cost;
    scratch[j] = pair.pull;
  }
  sum.cost += cost;

  for (std::size_t a = 0; a < map.dims; ++a) {
    const double* x = map.axis(a);
    double* gradient = sum.gradient.data() + a * map.n;
    const double origin = x[i];
    double total = 0;
    for (std::size_t j = i + 1; j < map.n; ++j) {
      const double force = scratch[j] * (origin - x[j]);
      total += force;
      gradient[j] -= force;
    }
    gradient[i] += total;
  }
}

// Sums term(i, j, the pair's value, its squared distance in the map) over the pairs i < j.
template <typename Term>
Objective sum_over_pairs(Pairs<const double> pairs, Map<const double> map, const Driver& driver,
                         const Term& term) {
  // Points are dealt in turn to lanes, each with a sum of its own. The number of lanes depends on
  // n alone, so the order of the additions does not depend on the threads.
  const std::size_t lanes = std::min<std::size_t>(divide_up(map.n, 128), 64);
  Objective total{0, std::vector<double>(map.n * map.dims)};
  std::vector<Objective> sums(lanes, total);
  driver.run(lanes, 1, [&](Tasks& tasks) {
    std::vector<double> scratch(map.n);
    while (const auto lane = tasks.next()) {
      for (std::size_t i = lane->begin; i < map.n; i += lanes) {
        tasks.stop_if_cancelled();
        add_pairs_after(i, pairs, map, term, scratch, sums[lane->begin]);
      }
    }
  });
  for (const Objective& sum : sums) {
    total.cost += sum.cost;
    for (std::size_t c = 0; c < total.gradient.size(); ++c) total.gradient[c] += sum.gradient[c];
  }
  return total;
}

// For each point, the logarithm of the sum of exp(-squared distance) over the other points.
std::vector<double> log_gaussian_sums(Map<const double> map, const Driver& driver) {
  std::vector<double> log_sums(map.n);
  driver.run(map.n, 64, [&](Tasks& tasks) {
    std::vector<double> squared(map.n);
    while (const auto block = tasks.next()) {
      for (std::size_t i = block->begin; i < block->end; ++i) {
        map.squared_distances(i, 0, squared);
        squared[i] = std::numeric_limits<double>::infinity();
        // Measuring from the nearest point keeps an outlier's sum from vanishing.
        const double nearest = *std::min_element(squared.begin(), squared.end());
        double sum = 0;
        for (const double value : squared) sum += std::exp(nearest - value);
        log_sums[i] = std::log(sum) - nearest;
      }
    }
  });
  return log_sums;
}

}  // namespace

Objective sammon_objective(Pairs<const double> distances, double floor, Map<const double> map,
                           const Driver& driver) {
  return sum_over_pairs(
      distances, map, driver, [floor](std::size_t, std::size_t, double target, double squared) {
        const double distance = std::sqrt(squared);
        const double error = distance - target;
        const double weighted = error / std::max(target, floor);
        return PairTerm{weighted * error, distance > 0 ? 2 * weighted / distance : 0};
      });
}

Objective sne_objective(Pairs<const double> affinities, Map<const double> map,
                        const Driver& driver) {
  const std::vector<double> log_sums = log_gaussian_sums(map, driver.stage(0, 0.5));
  const auto n = static_cast<double>(map.n);
  Objective objective = sum_over_pairs(affinities, map, driver.stage(0.5, 1),
                                       [&](std::size_t i, std::size_t j, double p, double squared) {
                                         const double q = std::exp(-squared - log_sums[i]) +
                                                          std::exp(-squared - log_sums[j]);
                                         return PairTerm{2 * p * squared, 4 * p - 2 * q / n};
                                       });
  objective.cost += std::accumulate(log_sums.begin(), log_sums.end(), 0.0) / n;
  return objective;
}

std::vector<double> tsne_gradient(Pairs<const double> affinities, Map<const double> map,
                                  const Driver& driver) {
  const Objective repulsion = sum_over_pairs(affinities, map, driver.stage(0, 0.5),
                                             [](std::size_t, std::size_t, double, double squared) {
                                               const double kernel = 1 / (1 + squared);
                                               return PairTerm{kernel, kernel * kernel};
                                             });
  const double kernel_sum = 2 * repulsion.cost;
  const auto attraction = [](std::size_t, std::size_t, double p, double squared) {
    return PairTerm{0, p / (1 + squared)};
  };
  std::vector<double> gradient =
      sum_over_pairs(affinities, map, driver.stage(0.5, 1), attraction).gradient;
  for (std::size_t c = 0; c < gradient.size(); ++c) {
    gradient[c] = 4 * (gradient[c] - repulsion.gradient[c] / kernel_sum);
  }
  return gradient;
}

}  // namespace embedqc::embed
