#include "core/islands/gaps.h"

#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "core/islands/dips.h"

namespace embedqc::islands {
namespace {

constexpr std::size_t kLeastDipSample = 50;  // from each side
constexpr std::size_t kSmoothings = 3;
constexpr std::size_t kPartners = 3;
// A crack between the clumps of a UMAP is seldom as wide as a patch of this many points.
constexpr std::size_t kShore = 20;
// Along a thin curve such a patch is long, so no more than this many of its links count.
constexpr double kShoreLinks = 3;
// Of a larger island, only so many times the smaller one's points are read, which keeps the work
// linear where thousands of islets surround a continent.
constexpr std::size_t kMostImbalance = 16;

void set_places(Points& places, const Points& points, Index first) {
  for (const Index point : points) places[point] = first++;
}

void clear_places(Points& places, const Points& points) {
  for (const Index point : points) places[point] = kNone;
}

// The points of an island that links of the data reach first from the `ends`.
Points reached_from(const Points& ends, const Links& links, const Points& island_of,
                    std::size_t most) {
  Points reached;
  std::unordered_set<Index> seen;
  const auto reach = [&](Index point) {
    if (island_of[point] == island_of[ends[0]] && seen.insert(point).second) {
      reached.push_back(point);
    }
  };
  for (const Index end : ends) reach(end);
  for (std::size_t i = 0; i < reached.size() && reached.size() < most; ++i) {
    for (const Index next : links[reached[i]]) reach(next);
  }
  return reached;
}

// Between at most `most` points on each side of the seam. Each batch gives both sides as many.
double dip_at_seam(const Scene& scene, const Gap& gap, const Points& a, const Points& b,
                   double most) {
  std::map<Index, std::pair<Points, Points>> batches;
  for (const Index point : a) batches[scene.batches.of[point]].first.push_back(point);
  for (const Index point : b) batches[scene.batches.of[point]].second.push_back(point);
  std::size_t shared = 0;
  for (const auto& [batch, sides] : batches)
    shared += sides.second.empty() ? 0 : sides.first.size();
  if (shared == 0) return 1;

  const auto half = static_cast<std::size_t>(std::min<double>(shared / 2.0, most));
  const std::size_t least = std::max(kLeastDipSample, kLeastGroup * batches.size());
  const std::size_t total = std::max(std::min(shared, least), half);
  Points near;
  Points far;
  for (const auto& [batch, sides] : batches) {
    if (sides.second.empty()) continue;
    const std::size_t count = divide_up(total * sides.first.size(), shared);
    for (const Index point : nearest_to(scene.map, gap.from, sides.first, count))
      near.push_back(point);
    for (const Index point : nearest_to(scene.map, gap.to, sides.second, count))
      far.push_back(point);
  }
  return dip_between(scene, near, far);
}

// The gap's width is taken between the two points that face each other at the seam.
double clearance_at(const Scene& scene, Index seam, const Points& a, const Points& b) {
  const Space& map = scene.map;
  const Index shore_b = nearest_to(map, seam, b, 1)[0];
  const Index shore_a = nearest_to(map, shore_b, a, 1)[0];
  const double width = map.distance(shore_a, shore_b);
  if (width == 0 || std::isinf(width)) return width;

  double depth = 0;
  double sparser = 0;
  std::vector<double> lengths;
  for (const auto& [shore, points] : {std::pair(shore_a, &a), std::pair(shore_b, &b)}) {
    const Points patch = nearest_to(map, shore, *points, kShore);
    depth += length_in(map, shore, patch.back()) / 2;
    std::vector<double> spacings;
    for (const Index point : patch) {
      for (const Index end : scene.data_links[point]) lengths.push_back(map.distance(point, end));
      const Span<const Index> near = scene.drawn_links[point];
      spacings.push_back(map.distance(point, near[(near.size() - 1) / 3]));
    }
    sparser = std::max(sparser, median_of(spacings));
  }
  // Beside a thin scatter, a gap shows only if it is wider than those within the scatter.
  return width / std::max(std::min(depth, kShoreLinks * median_of(lengths)), 2 * sparser);
}

}  // namespace

// Orders the points by their distance from the seam on the map, smooths that order along the data's
// links, and takes the median flow across the cuts that leave a quarter or more on each side.
double GapGauge::inner_flow(const Points& points, Index seam) {
  const std::size_t size = points.size();
  std::vector<std::pair<Index, Index>> inner;
  std::vector<double> level = lengths_from(scene_.map, seam, points);
  set_places(place_, points, 0);
  for (Index i = 0; i < size; ++i) {
    for (const Index end : scene_.data_links[points[i]]) {
      if (place_[end] != kNone) inner.emplace_back(i, place_[end]);
    }
  }
  clear_places(place_, points);

  for (std::size_t round = 0; round < kSmoothings; ++round) {
    scene_.tasks.stop_if_cancelled();
    std::vector<double> sums = level;
    Points counts(size, 1);
    for (const auto& [from, to] : inner) {
      sums[from] += level[to];
      ++counts[from];
    }
    for (std::size_t i = 0; i < size; ++i) level[i] = sums[i] / counts[i];
  }
  std::vector<std::pair<double, Index>> order(size);
  for (Index i = 0; i < size; ++i) order[i] = {level[i], i};
  std::sort(order.begin(), order.end());
  // Smoothing draws each batch together, and no link crosses a cut between two. So each is spread
  // evenly over the order.
  if (scene_.batches.count() > 1) {
    std::vector<double> sizes(scene_.batches.count());
    std::vector<double> passed(sizes.size());
    for (const Index point : points) ++sizes[scene_.batches.of[point]];
    for (auto& [place, i] : order) {
      const Index batch = scene_.batches.of[points[i]];
      place = (passed[batch]++ + 0.5) / sizes[batch];
    }
    std::sort(order.begin(), order.end());
  }
  Points rank(size);
  for (Index i = 0; i < size; ++i) rank[order[i].second] = i;

  // How the counts of links that lead away from the seam, and back to it, change at each rank.
  std::vector<std::int64_t> away(size);
  std::vector<std::int64_t> back(size);
  for (const auto& [from, to] : inner) {
    std::vector<std::int64_t>& changes = rank[from] < rank[to] ? away : back;
    ++changes[std::min(rank[from], rank[to])];
    --changes[std::max(rank[from], rank[to])];
  }
  std::partial_sum(away.begin(), away.end(), away.begin());
  std::partial_sum(back.begin(), back.end(), back.begin());
  std::vector<std::int64_t> flows;
  for (std::size_t i = size / 4; i <= 3 * size / 4; ++i)
    flows.push_back(std::min(away[i], back[i]));
  return std::max<double>(median_of(flows), 1);
}

Gap GapGauge::measure(const Points& smaller, const Points& larger) {
  const Space& map = scene_.map;
  set_places(place_, smaller, 0);
  set_places(place_, larger, static_cast<Index>(smaller.size()));
  const auto is_smaller = [&](Index point) { return place_[point] < smaller.size(); };
  const auto is_larger = [&](Index point) { return place_[point] != kNone && !is_smaller(point); };

  Gap gap;
  // The two ends of each link across. All of them show where the seam is, but only free ones count.
  Points near_ends;
  Points far_ends;
  for (const Index point : smaller) {
    for (const Index end : scene_.data_links[point]) {
      if (!is_larger(end)) continue;
      near_ends.push_back(point);
      far_ends.push_back(end);
    }
  }
  for (const Index point : larger) {
    for (const Index end : scene_.data_links[point]) {
      if (!is_smaller(end)) continue;
      near_ends.push_back(end);
      far_ends.push_back(point);
    }
  }
  const auto count_free = [&](const Points& points, auto leads_there) {
    double count = 0;
    for (const Index point : points) {
      const Span<const Index> ends = scene_.free_links(point);
      count += std::count_if(ends.begin(), ends.end(), leads_there);
    }
    return count;
  };
  const double leaving = count_free(smaller, is_larger);
  const double kept = count_free(smaller, is_smaller);
  const double outward = count_free(smaller, std::not_fn(is_smaller));
  gap.links = leaving + count_free(larger, is_smaller);
  clear_places(place_, smaller);
  clear_places(place_, larger);
  gap.focus = leaving / std::max(outward, 1.0);
  // A few free links prove nothing, so each point is taken to have two at least.
  gap.outward = outward / std::max<double>(kept + outward, 2 * smaller.size());
  if (near_ends.empty()) {
    gap.from = middle_of(map, smaller);
    gap.to = middle_of(map, larger);
    return gap;
  }

  // Two arcs of a loop meet twice, and both ends must be of one seam.
  gap.from = middle_of(map, near_ends);
  Points seam = nearest_to(map, gap.from, near_ends, divide_up(near_ends.size(), 3));
  std::sort(seam.begin(), seam.end());
  Points across;
  for (std::size_t i = 0; i < near_ends.size(); ++i) {
    if (std::binary_search(seam.begin(), seam.end(), near_ends[i])) across.push_back(far_ends[i]);
  }
  gap.to = middle_of(map, across);
  gap.clearance = clearance_at(scene_, gap.from, smaller, larger);

  const double flow = std::min(leaving, gap.links - leaving);
  const double inner = std::min(inner_flow(smaller, gap.from), inner_flow(larger, gap.to));
  gap.passage = flow / inner;
  // A curve bends away from a line, so where much passes the dip is sought close to the seam.
  gap.dip = dip_at_seam(scene_, gap, smaller, larger, 3 * inner * inner / std::max(flow, 1.0));
  return gap;
}

std::vector<Gap> gaps_between(const Scene& scene, const Partition& islands,
                              const std::vector<bool>& ignored) {
  Points island_of = islands.of;
  std::vector<Points> members(islands.members.size());
  for (Index point = 0; point < island_of.size(); ++point) {
    if (ignored[point]) island_of[point] = kNone;
    if (island_of[point] != kNone) members[island_of[point]].push_back(point);
  }

  // For each island, by larger island: the ends there of the links between the two.
  std::vector<std::map<Index, Points>> ends(members.size());
  for (Index point = 0; point < island_of.size(); ++point) {
    scene.tasks.stop_if_cancelled();
    const Index own = island_of[point];
    for (const Index end : scene.data_links[point]) {
      const Index other = island_of[end];
      if (own == kNone || other == kNone || own == other) continue;
      ends[std::max(own, other)][std::min(own, other)].push_back(own < other ? point : end);
    }
  }

  GapGauge gauge(scene);
  std::vector<Gap> gaps;
  for (Index island = 0; island < members.size(); ++island) {
    std::vector<std::pair<std::size_t, Index>> partners;
    for (const auto& [other, points] : ends[island]) partners.emplace_back(points.size(), other);
    std::stable_sort(partners.begin(), partners.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    partners.resize(std::min(partners.size(), kPartners));
    for (const auto& [links, other] : partners) {
      const std::size_t most = kMostImbalance * members[island].size();
      gaps.push_back(
          members[other].size() <= most
              ? gauge.measure(members[island], members[other])
              : gauge.measure(members[island], reached_from(ends[island][other], scene.data_links,
                                                            island_of, most)));
    }
  }
  return gaps;
}

}  // namespace embedqc::islands
