#include "core/neighbors/answers.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace embedqc {

void Answers::reset(std::size_t slots, std::size_t k) {
  k_ = k;
  points_.resize(slots * k);
  distances_.resize(slots * k);
  tie_shares_.resize(slots);
}

// Bins put nearly everything in its place, and insertion does the rest.
void Answers::sort(Span<const Finalist> finalists) {
  constexpr Index kCrowdedBin = 24;
  const auto is_nearer = [](const Finalist& a, const Finalist& b) {
    return a.distance < b.distance;
  };
  // The point itself is far below its neighbors, and would leave most bins empty.
  double low = kInfinity;
  double high = 0;
  for (const Finalist& finalist : finalists) {
    low = std::min(low, finalist.distance > 0 ? finalist.distance : kInfinity);
    high = std::max(high, finalist.distance);
  }
  sorted_.assign(finalists.begin(), finalists.end());
  if (!(high - low > 0x1p-900 && high < kInfinity)) {
    std::sort(sorted_.begin(), sorted_.end(), is_nearer);
    return;
  }

  const std::size_t bins = 2 * finalists.size();
  const double scale = static_cast<double>(bins - 1) / (high - low);
  const auto bin_of = [&](const Finalist& finalist) {
    return static_cast<std::int64_t>(std::max(finalist.distance - low, 0.0) * scale);
  };
  bin_ends_.assign(bins + 1, 0);
  Index* const ends = bin_ends_.data();
  Index fullest = 0;
  for (const Finalist& finalist : finalists)
    fullest = std::max(fullest, ++ends[bin_of(finalist) + 1]);
  std::partial_sum(ends, ends + bins, ends);
  Finalist* const sorted = sorted_.data();
  for (const Finalist& finalist : finalists) sorted[ends[bin_of(finalist)]++] = finalist;

  for (std::size_t bin = 0; fullest > kCrowdedBin && bin < bins; ++bin) {
    Finalist* const begin = sorted + (bin == 0 ? 0 : ends[bin - 1]);
    Finalist* const end = sorted + ends[bin];
    if (!std::is_sorted(begin, end, is_nearer)) std::sort(begin, end, is_nearer);
  }
  for (std::size_t i = 1; i < finalists.size(); ++i) {
    const Finalist next = sorted[i];
    std::size_t hole = i;
    for (; hole > 0 && is_nearer(next, sorted[hole - 1]); --hole) sorted[hole] = sorted[hole - 1];
    sorted[hole] = next;
  }
}

void Answers::decide(std::size_t slot, Index from, Span<const Finalist> finalists,
                     const Index* points, std::size_t unlisted) {
  sort(finalists);
  Index* const nearest = &points_[slot * k_];
  double* const distances = &distances_[slot * k_];
  const Finalist* next = sorted_.data();
  const Finalist* const end = next + sorted_.size();
  std::size_t taken = 0;  // of the points at the latest distance
  std::size_t tied = 0;
  for (std::size_t found = 0; found < k_; found += taken) {
    if (next == end) throw std::invalid_argument("a batch has too few points for its neighbors");
    const double distance = next->distance;
    if (next->count == 1 && (next + 1 == end || next[1].distance != distance)) {
      nearest[found] = points[next++->first];
      distances[found] = distance;
      taken = tied = nearest[found] != from ? 1 : 0;
      continue;
    }

    tied = 0;
    tied_places_.clear();
    for (; next != end && next->distance == distance; ++next) {
      const Span<const Index> all(points + next->first, next->count);
      for (const Index point : all.subspan(0, std::min(all.size(), k_ - found + 1))) {
        if (point != from) tied_places_.push_back(ties_.place_of(point));
      }
      const Index earlier = count_up_to(all, from, ties_);
      tied += all.size() - (earlier > 0 && all[earlier - 1] == from ? 1 : 0);
    }
    taken = std::min(tied, k_ - found);
    Index* const places = tied_places_.data();
    std::partial_sort(places, places + taken, places + tied_places_.size());
    for (std::size_t i = 0; i < taken; ++i) {
      nearest[found + i] = ties_.point_at(places[i]);
      distances[found + i] = distance;
    }
  }
  tie_shares_[slot] = tie_share(k_, taken, tied + (next == end ? unlisted : 0));
}

void Answers::copy(std::size_t slot, const Nearest& nearest) {
  std::copy_n(nearest.points.data(), k_, &points_[slot * k_]);
  std::copy_n(nearest.distances.data(), k_, &distances_[slot * k_]);
  tie_shares_[slot] = nearest.tie_share;
}

Target nth_target(std::vector<Target>& targets, std::size_t nth, const TieOrder& ties) {
  const auto wanted = targets.begin() + static_cast<std::ptrdiff_t>(nth - 1);
  std::nth_element(targets.begin(), wanted, targets.end(), [&](const Target& a, const Target& b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    return ties.place_of(a.point) < ties.place_of(b.point);
  });
  return *wanted;
}

Target TargetFinder::find(const SearchSetup& setup, Index from, Span<const Index> others,
                          std::size_t nth) {
  links_.resize(others.size());
  distances_.resize(others.size());
  targets_.resize(others.size());
  for (std::size_t i = 0; i < others.size(); ++i) links_[i] = {0, others[i]};
  setup.space.distances_along({&from, 1}, links_, distances_.data());
  for (std::size_t i = 0; i < others.size(); ++i) targets_[i] = {distances_[i], others[i]};
  return nth_target(targets_, nth, setup.ties);
}

}  // namespace embedqc
