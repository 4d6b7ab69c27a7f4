#include "core/islands/shores.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

namespace embedqc::islands {
namespace {

constexpr double kPixels = 200;
// A point's spacing is the distance to this neighbor, and a set's is the geometric mean.
constexpr std::size_t kSpacingRank = 5;
// Two islands stay apart across this many spacings of the sparser one, and this many pixels.
constexpr double kStrait = 2.5;
constexpr double kStraitPixels = 3;
// Any two sets stay apart across this many spacings of the denser one, and this many pixels.
constexpr double kOpenSea = 4;
constexpr double kOpenSeaPixels = 10;
// Fewer points look like outliers, and not like a group.
constexpr std::size_t kLeastSpeck = 3;

// In a large map, clumps whose points list only each other still look like one piece.
void join_touching_pixels(const Scene& scene, const std::vector<bool>& sunk, DisjointSets& sets) {
  constexpr std::size_t kMostColumns = 3;
  const std::optional<Positions> positions = scene.map.positions();
  if (!positions || positions->columns > kMostColumns || positions->on_sphere) return;
  if (scene.pixel == 0) return;

  using Pixel = std::array<double, kMostColumns>;
  std::vector<std::pair<Pixel, Index>> pixels;
  for (Index point = 0; point < sunk.size(); ++point) {
    if (sunk[point]) continue;
    Pixel pixel{};
    positions->read(point, pixel.data());
    for (double& coordinate : pixel) coordinate = std::floor(coordinate / scene.pixel);
    pixels.emplace_back(pixel, point);
  }
  std::sort(pixels.begin(), pixels.end());

  for (auto entry = pixels.begin(); entry != pixels.end(); ++entry) {
    const auto& [pixel, point] = *entry;
    if (entry != pixels.begin() && std::prev(entry)->first == pixel) {
      sets.join(point, std::prev(entry)->second);
      continue;
    }
    scene.tasks.stop_if_cancelled();
    // The 13 pixels around it that come later in the order.
    for (int step = 14; step < 27; ++step) {
      const std::array<int, kMostColumns> by{step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1};
      if (by[2] != 0 && positions->columns < kMostColumns) continue;
      const Pixel next{pixel[0] + by[0], pixel[1] + by[1], pixel[2] + by[2]};
      const auto found = std::lower_bound(entry, pixels.end(), std::pair(next, Index{0}));
      if (found != pixels.end() && found->first == next) sets.join(point, found->second);
    }
  }
}

struct Crossing {
  double length;
  Index from;
  Index to;

  bool operator<(const Crossing& other) const {
    return std::tie(length, from, to) < std::tie(other.length, other.from, other.to);
  }
};

struct Land {
  std::size_t size = 0;
  double log_spacings = 0;

  double spacing() const { return std::exp(log_spacings / size); }
  void add(const Land& other) {
    size += other.size;
    log_spacings += other.log_spacings;
  }
};

// `shore` is the lesser spacing of the crossing's two ends. A cloud thins out toward its fringe,
// where a step that is long for the cloud as a whole is no gap.
bool stay_apart(const Land& a, const Land& b, double length, double shore, double pixel) {
  const double denser = std::min(a.spacing(), b.spacing());
  const double sparser = std::max(a.spacing(), b.spacing());
  if (length > std::max({kOpenSea * denser, kStrait * shore, kOpenSeaPixels * pixel})) return true;
  return std::min(a.size, b.size) >= kLeastGroup &&
         length > std::max(kStrait * sparser, kStraitPixels * pixel);
}

}  // namespace

double pixel_of(const Space& map) {
  Points sample(map.size());
  std::iota(sample.begin(), sample.end(), 0);
  sample = thinned(sample, 200);
  const std::size_t size = sample.size();
  std::vector<double> distances(size * size);
  map.distances_among(sample, {distances.data(), size});
  // How far each point is from the far side, where a fiftieth of the points lie beyond.
  std::vector<double> widths;
  for (auto row = distances.begin(); row != distances.end();) {
    const auto end = row + static_cast<std::ptrdiff_t>(size);
    const auto finite = std::partition(row, end, [](double value) { return std::isfinite(value); });
    std::sort(row, finite);
    widths.push_back(row[(finite - row - 1) * 49 / 50]);
    row = end;
  }
  return median_of(widths) / kPixels;
}

// Single linkage along the map's links, narrowest crossing first.
Partition find_islands(const Scene& scene, const std::vector<bool>& sunk) {
  const Links& links = scene.drawn_links;
  const Index n = links.size();
  DisjointSets sets(n);
  join_touching_pixels(scene, sunk, sets);

  const std::size_t rank = std::min(kSpacingRank, links.k()) - 1;
  std::vector<double> spacings(n);
  std::vector<Land> lands(n);
  for (Index point = 0; point < n; ++point) {
    scene.tasks.stop_if_cancelled();
    spacings[point] = std::max(scene.map.distance(point, links[point][rank]), scene.pixel / 2);
    lands[sets.root(point)].add({1, std::log(spacings[point])});
  }

  const Points roots = sets.roots();
  std::vector<Crossing> crossings;
  for (Index point = 0; point < n; ++point) {
    scene.tasks.stop_if_cancelled();
    for (const Index other : links[point]) {
      if (roots[point] == roots[other] || sunk[point] || sunk[other]) continue;
      crossings.push_back({scene.map.distance(point, other), point, other});
    }
  }
  std::sort(crossings.begin(), crossings.end());

  for (const Crossing& crossing : crossings) {
    const Index a = sets.root(crossing.from);
    const Index b = sets.root(crossing.to);
    const double shore = std::min(spacings[crossing.from], spacings[crossing.to]);
    if (a == b || stay_apart(lands[a], lands[b], crossing.length, shore, scene.pixel)) continue;
    sets.join(a, b);
    lands[std::min(a, b)].add(lands[std::max(a, b)]);
  }
  return partition_by(sets.roots(), kLeastGroup);
}

std::vector<Points> find_specks(const Scene& scene, const Partition& islands, const Points& home) {
  std::vector<bool> ashore(home.size());
  for (const Points& members : islands.members) {
    // Specks far out at sea can add up to an island, mostly of strays.
    std::size_t strays = 0;
    for (const Index point : members) strays += home[point] == kNone ? 0 : 1;
    if (2 * strays > members.size()) continue;
    for (const Index point : members) ashore[point] = true;
  }
  DisjointSets sets(home.size());
  for (Index point = 0; point < home.size(); ++point) {
    if (ashore[point]) continue;
    for (const Index other : scene.drawn_links[point]) {
      const bool touches = scene.map.distance(point, other) <= kStraitPixels * scene.pixel;
      if (touches && !ashore[other]) sets.join(point, other);
    }
  }
  return partition_by(sets.roots(), kLeastSpeck).members;
}

}  // namespace embedqc::islands
