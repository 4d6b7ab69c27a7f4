#include "core/repair/springs.h"

#include <array>
#include <numeric>
#include <utility>

#include "core/arithmetic.h"

namespace embedqc::repair {
namespace {

// The neighbor that sets a Gaussian's width, and its share. The wide one holds a sheet together
// where the narrow one alone would let it crack.
constexpr std::array<std::pair<std::size_t, float>, 2> kWidths{{{15, 0.7F}, {30, 0.3F}}};

void weigh(const Neighbors& neighbors, Index row, float* strengths) {
  const std::size_t k = neighbors.lists.k;
  const auto length = [&](std::size_t i) { return neighbors.distances[i][row]; };
  double nearest = kInfinity;
  for (std::size_t i = 0; i < k; ++i) nearest = std::min(nearest, length(i));
  std::vector<float> bell(k);
  for (const auto& [rank, share] : kWidths) {
    const double width = length(std::min(rank, k) - 1) - nearest;
    float total = 0;
    for (std::size_t i = 0; i < k; ++i) {
      const double beyond = length(i) == nearest ? 0 : (length(i) - nearest) / width;
      // Infinite distances give NaN, and no strength.
      bell[i] = beyond < 10 ? std::exp(-2 * static_cast<float>(beyond * beyond)) : 0;
      total += bell[i];
    }
    for (std::size_t i = 0; i < k; ++i) strengths[i] += share * bell[i] / total;
  }
}

}  // namespace

Springs::Springs(const Neighbors& neighbors, const std::vector<Tie>& ties, float tie_strength,
                 const Numbering& numbering, const Driver& driver)
    : starts_(numbering.size() + 1) {
  const std::size_t n = numbering.size();
  const std::size_t k = neighbors.lists.k;
  const std::vector<Index> points = numbering.points();
  std::vector<float> strengths(n * k);
  std::vector<Index> others(n * k);
  for_each(driver, n, 1024, [&](std::size_t row) {
    const std::size_t first = points[row] * k;
    weigh(neighbors, static_cast<Index>(row), &strengths[first]);
    for (std::size_t i = 0; i < k; ++i) others[first + i] = points[neighbors.lists.of(row, i)];
  });
  const auto for_pairs = [&](auto visit) {
    for (Index point = 0; point < n; ++point) {
      for (std::size_t i = point * k; i < (point + std::size_t{1}) * k; ++i) {
        visit(point, others[i], strengths[i] / 2);
        visit(others[i], point, strengths[i] / 2);
      }
    }
    for (const Tie& tie : ties) {
      visit(tie.from, tie.to, tie_strength / 2);
      visit(tie.to, tie.from, tie_strength / 2);
    }
  };
  for_pairs([&](Index from, Index /*to*/, float /*strength*/) { ++starts_[from + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<std::size_t> ends = starts_;
  springs_.resize(starts_.back() + kAhead);
  for_pairs([&](Index from, Index to, float strength) { springs_[ends[from]++] = {to, strength}; });

  // Mutual neighbors need only one spring.
  for_each(driver, n, 1024, [&](std::size_t point) {
    Spring* const begin = springs_.data() + starts_[point];
    Spring* const end = springs_.data() + ends[point];
    std::sort(begin, end, [](const Spring& a, const Spring& b) { return a.to < b.to; });
    Spring* last = begin;
    for (const Spring* spring = begin + 1; spring != end; ++spring) {
      if (spring->to == last->to) {
        last->strength += spring->strength;
      } else {
        *++last = *spring;
      }
    }
    ends[point] = static_cast<std::size_t>(last + 1 - springs_.data());
  });
  std::size_t kept = 0;
  for (std::size_t point = 0; point < n; ++point) {
    for (std::size_t i = std::exchange(starts_[point], kept); i < ends[point]; ++i) {
      springs_[kept++] = springs_[i];
    }
  }
  starts_[n] = kept;
  springs_.resize(kept + kAhead);
  springs_.shrink_to_fit();
}

void Springs::add_forces(const Places& places, float weight, float leash, const Driver& driver,
                         Places& forces) const {
  for_each(driver, places.size(), 1024, [&](std::size_t point) {
    const Vec own = places[point];
    Vec pull;
    float total = 0;
    for (const Spring& spring : of(point)) {
      fetch_ahead(spring, places);
      const Vec offset = places[spring.to] - own;
      const float share = spring.strength / (1 + offset.square());
      pull += offset * share;
      total += share;
    }
    forces[point] += pull * (weight + leash / total);
  });
}

}  // namespace embedqc::repair
