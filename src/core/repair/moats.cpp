#include "core/repair/moats.h"

#include <limits>

namespace embedqc::repair {
namespace {

// The owner of a set of points, if it is no territory.
constexpr Index kNobody = 0;
constexpr Index kMixed = std::numeric_limits<Index>::max();

struct Claim {
  Vec place;
  Index owner = kNobody;
};

Index join(Index a, Index b) { return a == b || b == kNobody ? a : a == kNobody ? b : kMixed; }

// A few points amid another territory are left out, or they would clear a lake in it. So a point
// needs a quarter of its district, and of each part of that down to a few leaves.
std::vector<Index> without_enclaves(const MapTree& tree, const std::vector<Index>& territories,
                                    const Driver& driver) {
  constexpr std::size_t kFewLeaves = 3;
  const std::size_t district_leaves = std::max(tree.leaves().size() / 250, kFewLeaves);
  std::vector<Index> districts;
  tree.walk([&](Index number) {
    if (tree.nodes()[number].leaves > district_leaves) return true;
    districts.push_back(number);
    return false;
  });
  std::vector<Index> kept = territories;
  const Index most = *std::max_element(territories.begin(), territories.end());
  for_each(driver, districts.size(), 64, [&](std::size_t district) {
    std::vector<Index> counts(most + std::size_t{1});
    tree.walk_below(districts[district], [&](Index number) {
      const MapTree::Node& node = tree.nodes()[number];
      const Span<const Index> points{tree.points(node.first_leaf).data(),
                                     static_cast<std::size_t>(node.mass.count)};
      for (const Index point : points) ++counts[territories[point]];
      const bool is_mixed = counts[territories[points[0]]] < points.size();
      for (const Index point : points) {
        if (counts[territories[point]] < points.size() / 4) kept[point] = kNobody;
      }
      for (const Index point : points) counts[territories[point]] = 0;
      return is_mixed && node.leaves > kFewLeaves;
    });
  });
  return kept;
}

}  // namespace

void add_moats(const MapTree& tree, const std::vector<Index>& territories, float width,
               float strength, const Driver& driver, Places& forces) {
  const std::vector<Index> claims = without_enclaves(tree, territories, driver);
  const auto owner_of = [&](Index leaf) {
    Index owner = kNobody;
    for (const Index point : tree.points(leaf)) owner = join(owner, claims[point]);
    return owner;
  };
  std::vector<Index> owners;
  tree.sum_up(owners, owner_of, join);

  // Calls found(leaf) for those that may hold a foreign point within the squared distance `reach`.
  const auto search = [&](const Box& box, Index owner, const float& reach, auto found) {
    tree.walk([&](Index number) {
      const MapTree::Node& node = tree.nodes()[number];
      if (owners[number] == kNobody || join(owner, owners[number]) != kMixed ||
          box.squared_gap(node.box) >= reach)
        return false;
      if (node.leaves == 1) found(node.first_leaf);
      return true;
    });
  };
  // `foreigner` is one that is near, or nobody's. It shortens the search, and becomes the nearest.
  const auto push_on = [&](Vec place, Index owner, Claim& foreigner) {
    float least = width * width;
    Vec away;
    if (join(owner, foreigner.owner) == kMixed && (place - foreigner.place).square() < least) {
      away = place - foreigner.place;
      least = away.square();
    }
    search({place, place}, owner, least, [&](Index leaf) {
      const Span<const Index> others = tree.points(leaf);
      for (std::size_t i = 0; i < others.size(); ++i) {
        const Vec other{tree.places(leaf).x[i], tree.places(leaf).y[i]};
        const Vec offset = place - other;
        if (offset.square() >= least || join(owner, claims[others[i]]) != kMixed) continue;
        least = offset.square();
        away = offset;
        foreigner = {other, claims[others[i]]};
      }
    });
    return least > 0 ? away * (strength * (1 / std::sqrt(least) - 1 / width)) : Vec{};
  };
  for_each(driver, tree.leaves().size(), 256, [&](std::size_t leaf) {
    const Index node = tree.leaves()[leaf].node;
    float reach = width * width;
    search(tree.nodes()[node].box, owners[node], reach, [&](Index /*leaf*/) { reach = 0; });
    if (reach > 0) return;
    const Span<const Index> points = tree.points(leaf);
    const PackVectors& at = tree.places(leaf);
    Claim foreigner;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (claims[points[i]] == kNobody) continue;
      forces[points[i]] += push_on({at.x[i], at.y[i]}, claims[points[i]], foreigner);
    }
  });
}

}  // namespace embedqc::repair
