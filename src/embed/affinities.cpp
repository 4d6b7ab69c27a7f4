#include "embed/affinities.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace embedqc::embed {
namespace {

// One point's distribution over the others. Squared distances count from the nearest, so that the
// sum is at least 1.
struct Gaussian {
  double nearest = 0;
  double precision = 1;
  double sum = 1;

  double operator()(double squared) const {
    return std::exp(-precision * std::max(squared - nearest, 0.0)) / sum;
  }
};

// Sets the sum of `gaussian` for its precision, and returns its entropy.
double normalize(Gaussian& gaussian, const std::vector<double>& squared) {
  double sum = 0;
  double energy = 0;
  for (const double value : squared) {
    const double exponent = gaussian.precision * (value - gaussian.nearest);
    const double weight = std::exp(-exponent);
    sum += weight;
    energy += weight * exponent;
  }
  gaussian.sum = sum;
  return std::log(sum) + energy / sum;
}

// Entropy falls as precision grows: double until the target is bracketed, then bisect.
Gaussian fit_gaussian(const std::vector<double>& squared, double entropy) {
  constexpr int kMaxSteps = 200;
  constexpr double kTolerance = 1e-7;
  Gaussian gaussian{*std::min_element(squared.begin(), squared.end())};
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
  for (int step = 0;; ++step) {
    const double excess = normalize(gaussian, squared) - entropy;
    if (std::abs(excess) < kTolerance || step == kMaxSteps) return gaussian;
    (excess > 0 ? low : high) = gaussian.precision;
    gaussian.precision = std::isinf(high) ? 2 * low : (low + high) / 2;
  }
}

}  // namespace

void joint_affinities(Pairs<const double> distances, double perplexity, Pairs<double> affinities,
                      const Driver& driver) {
  const std::size_t n = distances.n;
  std::vector<Gaussian> gaussians(n);
  driver.stage(0, 0.95).run(n, 8, [&](Tasks& tasks) {
    std::vector<double> squared;
    while (const auto block = tasks.next()) {
      for (std::size_t i = block->begin; i < block->end; ++i) {
        squared.clear();
        for (std::size_t j = 0; j < n; ++j) {
          if (j != i) squared.push_back(distances(i, j) * distances(i, j));
        }
        gaussians[i] = fit_gaussian(squared, std::log(perplexity));
      }
    }
  });

  const double total = 2 * static_cast<double>(n);
  driver.stage(0.95, 1).run(n, 8, [&](Tasks& tasks) {
    while (const auto block = tasks.next()) {
      for (std::size_t i = block->begin; i < block->end; ++i) {
        for (std::size_t j = i + 1; j < n; ++j) {
          const double squared = distances(i, j) * distances(i, j);
          const double p = (gaussians[i](squared) + gaussians[j](squared)) / total;
          // Far too small to count, and subnormal products would slow every iteration.
          affinities(i, j) = p < 1e-100 ? 0 : p;
        }
      }
    }
  });
}

}  // namespace embedqc::embed
