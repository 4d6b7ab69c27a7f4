#include "core/islands/overlaps.h"

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/islands/dips.h"

namespace embedqc::islands {
namespace {

// Two communities are joined if the data have this many links between them for each of the map's,
constexpr double kExplained = 0.5;
// or some links and no deeper dip than this.
constexpr double kLeastLinks = 3;
constexpr double kShallowDip = 0.65;
// A community is overlaid if this share of its links on the map lead to strangers, or, if that is
// less, the links of this many points for each of the root of its size. A border all around a
// community that only touches others has half as many.
constexpr double kOverlaid = 0.2;
constexpr double kOverlaidByRoot = 2.5;
// A community lies over another if it has this share of its links there.
constexpr double kLiesOver = 0.02;
// A few doublets must not make a path between two types. So a step of a path that crosses a deep
// dip needs this share of the links.
constexpr double kDeepDip = 0.25;
constexpr double kFirmShare = 0.01;

// By community, by other community: the links between the two, both ways.
using Contacts = std::vector<std::map<Index, double>>;

Contacts contacts_of(const Links& links, const Partition& communities, const Tasks& tasks) {
  Contacts contacts(communities.members.size());
  std::vector<double> counts(contacts.size());
  for (Index own = 0; own < contacts.size(); ++own) {
    tasks.stop_if_cancelled();
    Points others;
    for (const Index point : communities.members[own]) {
      for (const Index end : links[point]) {
        const Index other = communities.of[end];
        if (other != own && counts[other]++ == 0) others.push_back(other);
      }
    }
    for (const Index other : others) {
      contacts[other][own] = contacts[own][other] += std::exchange(counts[other], 0);
    }
  }
  return contacts;
}

// Which communities are separate, worked out for the pairs that are asked about.
class Separation {
 public:
  Separation(const Scene& scene, const Partition& communities)
      : scene_(scene),
        members_(communities.members),
        in_data_(contacts_of(scene.data_links, communities, scene.tasks)),
        in_map_(contacts_of(scene.map_links, communities, scene.tasks)) {}

  const std::map<Index, double>& linked_to(Index community) const { return in_data_[community]; }

  bool joined(Index a, Index b) {
    const double links = between(in_data_, a, b);
    if (links < kLeastLinks) return false;
    if (links >= kExplained * between(in_map_, a, b) && between(in_map_, a, b) > 0) return true;
    return dip(a, b) >= kShallowDip;
  }

  // The two faces of a thick cluster are not: what joins them is drawn in the same place.
  bool separate(Index a, Index b) {
    const auto [known, is_new] = separate_.try_emplace(std::minmax(a, b));
    if (is_new) known->second = !joined_in_place(known->first.first, known->first.second);
    return known->second;
  }

 private:
  static double between(const Contacts& contacts, Index a, Index b) {
    const auto found = contacts[a].find(b);
    return found == contacts[a].end() ? 0 : found->second;
  }

  double dip(Index a, Index b) {
    const auto [known, is_new] = dips_.try_emplace(std::minmax(a, b));
    if (is_new) {
      scene_.tasks.stop_if_cancelled();
      const auto [first, second] = known->first;
      known->second = dip_between(scene_, members_[first], members_[second]);
    }
    return known->second;
  }

  // The share of the smaller one's links that are between the two.
  double share(const Contacts& contacts, Index a, Index b) const {
    const std::size_t size = std::min(members_[a].size(), members_[b].size());
    return between(contacts, a, b) / static_cast<double>(2 * size * scene_.map_links.k());
  }

  bool firmly_joined(Index a, Index b) {
    return joined(a, b) && (share(in_data_, a, b) >= kFirmShare || dip(a, b) >= kDeepDip);
  }

  bool lies_over(Index a, Index b) const { return share(in_map_, a, b) >= kLiesOver; }

  // The mean squared distance in the data between some points of two communities.
  double mean_square(Index a, Index b) {
    constexpr std::size_t kSample = 24;
    const auto [known, is_new] = mean_squares_.try_emplace(std::minmax(a, b));
    if (is_new) {
      const Points from = thinned(members_[known->first.first], kSample);
      const Points to = thinned(members_[known->first.second], kSample);
      for (const Index point : from) {
        for (const double length : lengths_from(scene_.data, point, to)) {
          known->second += length * length / static_cast<double>(from.size() * to.size());
        }
      }
    }
    return known->second;
  }

  // The squared distance between their centers.
  double squared_offset(Index a, Index b) {
    return mean_square(a, b) - (mean_square(a, a) + mean_square(b, b)) / 2;
  }

  // The more points, the smaller the communities, and few cover both faces of a thick cluster.
  // Covering one will do for a community that lies between the two in the data.
  bool is_in_place(Index other, Index a, Index b) {
    if (lies_over(other, a) == lies_over(other, b)) return lies_over(other, a);
    return squared_offset(other, a) + squared_offset(other, b) < 2 * squared_offset(a, b);
  }

  bool joined_in_place(Index a, Index b) {
    if (joined(a, b)) return true;
    Points reached{a};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Index last = reached[i];
      if (firmly_joined(last, b)) return true;
      for (const auto& [next, links] : in_data_[last]) {
        const bool is_new = std::find(reached.begin(), reached.end(), next) == reached.end();
        if (is_new && next != b && is_in_place(next, a, b) && firmly_joined(last, next)) {
          reached.push_back(next);
        }
      }
    }
    return false;
  }

  const Scene& scene_;
  const std::vector<Points>& members_;
  Contacts in_data_;
  Contacts in_map_;
  std::map<std::pair<Index, Index>, double> dips_;
  std::map<std::pair<Index, Index>, bool> separate_;
  std::map<std::pair<Index, Index>, double> mean_squares_;
};

// Joins overlaid communities into layers, but never two that are drawn over each other.
Points layers_of(std::vector<std::set<Index>> over, Separation& separation) {
  DisjointSets layers(over.size());
  for (Index community = 0; community < over.size(); ++community) {
    if (over[community].empty()) continue;
    for (const auto& [other, links] : separation.linked_to(community)) {
      const Index a = layers.root(community);
      const Index b = layers.root(other);
      if (a == b || over[other].empty() || !separation.joined(community, other)) continue;
      const auto in_b = [&](Index covered) { return layers.root(covered) == b; };
      if (std::any_of(over[a].begin(), over[a].end(), in_b)) continue;
      layers.join(a, b);
      over[std::min(a, b)].insert(over[std::max(a, b)].begin(), over[std::max(a, b)].end());
    }
  }
  return layers.roots();
}

}  // namespace

Mixing find_mixing(const Scene& scene, const Partition& communities, const Points& pieces) {
  const Points& community_of = communities.of;
  const std::size_t n = community_of.size();
  Separation separation(scene, communities);
  const auto links_to = [&](Index point, Index community) {
    const Span<const Index> ends = scene.data_links[point];
    return std::any_of(ends.begin(), ends.end(),
                       [&](Index end) { return community_of[end] == community; });
  };

  // A link between strangers, from each point that has one.
  Mixing mixing{Points(n), Points(n, kNone), Points(n, kNone)};
  Points stranger(n, kNone);
  std::vector<double> totals(communities.members.size());
  for (Index point = 0; point < n; ++point) {
    scene.tasks.stop_if_cancelled();
    const Index own = community_of[point];
    for (const Index end : scene.map_links[point]) {
      const Index other = community_of[end];
      if (other == own || links_to(point, other) || links_to(end, own)) continue;
      if (!pieces.empty() && pieces[point] != pieces[end]) continue;
      if (!separation.separate(own, other)) continue;
      if (mixing.strangers[point]++ == 0) stranger[point] = end;
      ++totals[own];
    }
  }

  const auto is_overlaid = [&](Index community) {
    const std::size_t size = communities.members[community].size();
    const double least = std::min(kOverlaid * size, kOverlaidByRoot * std::sqrt(size));
    return size >= kLeastGroup && totals[community] >= least * scene.map_links.k();
  };
  std::vector<std::set<Index>> over(totals.size());
  for (Index point = 0; point < n; ++point) {
    if (mixing.strangers[point] < 2) continue;
    const Index own = community_of[point];
    const Index other = community_of[stranger[point]];
    if (!is_overlaid(own) && !is_overlaid(other)) continue;
    mixing.layer[point] = own;
    mixing.among[point] = other;
    over[own].insert(other);
    over[other].insert(own);
  }
  const Points layers = layers_of(std::move(over), separation);
  for (Points* numbers : {&mixing.layer, &mixing.among}) {
    for (Index& number : *numbers) number = number == kNone ? kNone : layers[number];
  }
  return mixing;
}

}  // namespace embedqc::islands
