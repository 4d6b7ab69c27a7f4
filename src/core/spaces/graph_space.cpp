#include "core/spaces/graph_space.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

namespace embedqc {
namespace {

// A sum with its rounding error carried along. A path then has the same length from either end,
// so rows of geodesic distances rank exactly as their symmetric matrix does.
struct PathLength {
  double rounded;
  double error;

  PathLength operator+(double length) const {
    const double sum = rounded + length;
    const double added = sum - rounded;
    const double lost = ((rounded - (sum - added)) + (length - added)) + error;
    const double total = sum + lost;
    return {total, lost - (total - sum)};
  }
  bool operator<(const PathLength& other) const {
    return rounded < other.rounded || (rounded == other.rounded && error < other.error);
  }
};

struct Arrival {
  double length;
  Index point;

  // std::priority_queue yields the largest.
  bool operator<(const Arrival& other) const { return length > other.length; }
};

}  // namespace

GraphSpace::GraphSpace(Index size, Span<const Index> neighbors, Span<const double> lengths)
    : Space(size), starts_(std::size_t{size} + 1) {
  const std::size_t k = neighbors.size() / size;
  std::vector<std::tuple<Index, Index, double>> links;
  for (std::size_t entry = 0; entry < neighbors.size(); ++entry) {
    if (lengths[entry] == kInfinity) continue;
    const auto from = static_cast<Index>(entry / k);
    links.emplace_back(from, neighbors[entry], lengths[entry]);
    links.emplace_back(neighbors[entry], from, lengths[entry]);
  }
  std::sort(links.begin(), links.end());
  links.erase(std::unique(links.begin(), links.end()), links.end());

  for (const auto& [from, to, length] : links) {
    ++starts_[from + 1];
    edges_.push_back({to, length});
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

Index GraphSpace::pieces() const {
  std::vector<bool> seen(size());
  std::vector<Index> frontier;
  Index count = 0;
  for (Index start = 0; start < size(); ++start) {
    if (seen[start]) continue;
    ++count;
    seen[start] = true;
    frontier.push_back(start);
    while (!frontier.empty()) {
      const Index point = frontier.back();
      frontier.pop_back();
      for (const Edge& edge : edges_of(point)) {
        if (!seen[edge.to]) frontier.push_back(edge.to);
        seen[edge.to] = true;
      }
    }
  }
  return count;
}

// Dijkstra's algorithm. The queue orders by rounded length alone, so a point comes up again
// when a path turns out shorter in its error term; its rounded length is final by then.
template <typename Reached>
void GraphSpace::explore(Index from, Reached reached) const {
  std::vector<PathLength> best(size(), {kInfinity, 0});
  std::vector<bool> reported(size());
  std::priority_queue<Arrival> queue;
  best[from] = {0, 0};
  queue.push({0, from});
  while (!queue.empty()) {
    const auto [length, point] = queue.top();
    queue.pop();
    if (length > best[point].rounded) continue;
    if (!reported[point] && !reached(point, length)) return;
    reported[point] = true;
    for (const Edge& edge : edges_of(point)) {
      const PathLength path = best[point] + edge.length;
      if (!(path < best[edge.to])) continue;
      best[edge.to] = path;
      queue.push({path.rounded, edge.to});
    }
  }
}

double GraphSpace::distance(Index from, Index to) const {
  double found = kInfinity;
  explore(from, [&](Index point, double length) {
    if (point == to) found = length;
    return point != to;
  });
  return found;
}

void GraphSpace::distances(Span<const Index> from, Strided<double> rows) const {
  for (std::size_t q = 0; q < from.size(); ++q) {
    std::fill_n(rows[q], size(), kInfinity);
    explore(from[q], [row = rows[q]](Index point, double length) {
      row[point] = length;
      return true;
    });
  }
}

void GraphSpace::distances_among(Span<const Index> points, Strided<double> rows) const {
  constexpr Index kNotWanted = ~Index{0};
  std::vector<Index> places(size(), kNotWanted);
  for (Index i = 0; i < points.size(); ++i) places[points[i]] = i;
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::fill_n(rows[i], points.size(), kInfinity);
    std::size_t missing = points.size();
    explore(points[i], [&](Index point, double length) {
      if (places[point] == kNotWanted) return true;
      rows[i][places[point]] = length;
      return --missing > 0;
    });
  }
}

}  // namespace embedqc
