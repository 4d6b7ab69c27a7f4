#include "core/islands/strays.h"

#include <tuple>
#include <utility>

namespace embedqc::islands {
namespace {

// Far is this many times the usual distance, and this many pixels.
constexpr double kFar = 4;
constexpr double kFarPixels = 10;
// The nearest point is within the first in a speck, and beyond the second for a remote point. In
// between lies the fringe of any cluster.
constexpr double kSpeckPixels = 1;
constexpr double kRemotePixels = 40;
// An ordinary point's neighbors are at most this many times as far in the data as theirs are.
constexpr double kOrdinary = 1.3;

// With few of its batch on its island, a point's neighbors lie elsewhere even if it is at home.
bool has_company(const Scene& scene, Index point) {
  return 2 * scene.free_links(point).size() >= scene.data_links.k();
}

// Those that have left their community, and lie among strangers. It finds a patch that has moved as
// a whole, whose points keep most of their neighbors.
void add_emigrants(const Scene& scene, const Partition& communities, const Mixing& mixing,
                   Points& home) {
  for (const Points& members : communities.members) {
    scene.tasks.stop_if_cancelled();
    const auto among_strangers = [&](Index point) {
      return mixing.strangers[point] >= 2 && has_company(scene, point);
    };
    if (std::none_of(members.begin(), members.end(), among_strangers)) continue;
    const Index center = middle_of(scene.map, members);
    std::vector<double> distances = lengths_from(scene.map, center, thinned(members, 100));
    const double far = std::max(kFar * median_of(distances), kFarPixels * scene.pixel);
    for (const Index point : members) {
      if (among_strangers(point) && length_in(scene.map, center, point) > far) {
        home[point] = center;
      }
    }
  }
}

// A speck or a remote point off all islands looks like a rare type. It is none if it is an ordinary
// point whose neighbors lie on islands. Gives one of those, or kNone.
Index home_of_castaway(const Scene& scene, const Partition& islands, Index point) {
  const Links& links = scene.data_links;
  const auto pixels_to_next = [&](Index from) {
    return scene.map.distance(from, scene.drawn_links[from][0]) / scene.pixel;
  };
  const double alone = pixels_to_next(point);
  if (alone > kSpeckPixels && alone < kRemotePixels) return kNone;
  const auto radius = [&](Index from) {
    return scene.data.distance(from, links[from][links.k() - 1]);
  };
  Points ashore;
  std::vector<double> radii;
  for (const Index end : links[point]) {
    if (islands.of[end] == kNone) continue;
    ashore.push_back(end);
    radii.push_back(radius(end));
  }
  const bool belongs =
      2 * ashore.size() >= links.k() && radius(point) <= kOrdinary * median_of(radii);
  // Rounded values lie in stacks on a lattice, where a low stack is no more apart than a high one.
  const auto is_stacked = [&](Index end) { return pixels_to_next(end) == 0; };
  const bool is_on_lattice = alone == 0 && std::any_of(ashore.begin(), ashore.end(), is_stacked);
  return belongs && !is_on_lattice ? ashore[0] : kNone;
}

}  // namespace

Points find_displaced(const Scene& scene) {
  const Links& links = scene.data_links;
  const Index n = links.size();
  // Each point's middle link, by its length on the map.
  std::vector<double> span(n);
  Points middle(n);
  std::vector<std::pair<double, Index>> lengths;
  for (Index point = 0; point < n; ++point) {
    scene.tasks.stop_if_cancelled();
    lengths.clear();
    for (const Index end : has_company(scene, point) ? scene.free_links(point) : links[point]) {
      lengths.emplace_back(scene.map.distance(point, end), end);
    }
    std::tie(span[point], middle[point]) = median_of(lengths);
  }

  Points displaced(n, kNone);
  std::vector<double> spans;
  for (Index point = 0; point < n; ++point) {
    if (span[point] <= kFarPixels * scene.pixel || !has_company(scene, point)) continue;
    spans.clear();
    for (const Index end : links[point]) spans.push_back(span[end]);
    // An outlier's links are long, but so are those to its neighbors on the map.
    const double room = scene.map.distance(point, scene.map_links[point][links.k() / 2]);
    if (span[point] > kFar * std::max(median_of(spans), room)) displaced[point] = middle[point];
  }
  return displaced;
}

Points find_strays(const Scene& scene, const Partition& islands, const Partition& communities,
                   const Points& displaced, const Mixing& mixing) {
  Points home(displaced.size(), kNone);
  add_emigrants(scene, communities, mixing, home);
  for (Index point = 0; point < home.size(); ++point) {
    const Index island = islands.of[point];
    if (island == kNone && home[point] == kNone)
      home[point] = home_of_castaway(scene, islands, point);
    if (displaced[point] == kNone) continue;
    const Span<const Index> ends = scene.data_links[point];
    const bool has_kin = island != kNone && std::any_of(ends.begin(), ends.end(), [&](Index end) {
                           return islands.of[end] == island && displaced[end] == kNone;
                         });
    if (!has_kin || mixing.strangers[point] > ends.size() / 2) home[point] = displaced[point];
  }
  return home;
}

}  // namespace embedqc::islands
