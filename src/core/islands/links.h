// What the parts of the survey share: links between points, sets of points, and a map.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

#include "core/measures/groups.h"
#include "core/parallel/driver.h"
#include "core/quantile.h"
#include "core/spaces/space.h"

namespace embedqc::islands {

constexpr Index kNone = std::numeric_limits<Index>::max();
// No smaller set of points is judged as a whole.
constexpr std::size_t kLeastGroup = 10;

using Points = std::vector<Index>;

// A link leads from a point to one of its k nearest.
class Links {
 public:
  Links(NeighborLists lists, std::size_t size) : k_(lists.k), ends_(size * k_) {
    for (std::size_t point = 0; point < size; ++point) {
      for (std::size_t i = 0; i < k_; ++i) ends_[point * k_ + i] = lists.of(point, i);
    }
  }

  std::size_t k() const { return k_; }
  Index size() const { return static_cast<Index>(ends_.size() / k_); }
  Span<const Index> operator[](Index point) const { return {&ends_[point * k_], k_}; }

 private:
  std::size_t k_;
  std::vector<Index> ends_;
};

// Sets of items, numbered from 0. Items in none have kNone.
struct Partition {
  Points of;
  std::vector<Points> members;  // in increasing order
};

// Numbers the sets of at least `least` items by falling size, then by their first item. A label is
// kNone or less than the number of items.
Partition partition_by(const Points& labels, std::size_t least = 1);

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  // The first item of the set.
  Index root(Index item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  void join(Index a, Index b) {
    a = root(a);
    b = root(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }
  Points roots() {
    for (Index& above : parent_) above = parent_[above];
    return parent_;
  }

 private:
  Points parent_;
};

// The data and one map. Only `drawn_links` join two batches.
struct Scene {
  const Space& data;
  const Links& data_links;
  const Space& map;
  const Links& map_links;
  const Links& drawn_links;  // the map's links as the eye sees them, without regard to batches
  const Groups& batches;
  const Tasks& tasks;
  double pixel = 0;  // the least length that shows in a picture of the map
  // Empty, or by point: how many of its first links its island has the points to keep.
  Points keepable = {};

  // The links of the data that say something by leaving the point's island. The rest must leave.
  Span<const Index> free_links(Index point) const {
    return data_links[point].subspan(0, keepable.empty() ? data_links.k() : keepable[point]);
  }
};

// A space leaves a point's distance to itself unspecified.
inline double length_in(const Space& space, Index from, Index to) {
  return from == to ? 0 : space.distance(from, to);
}

std::vector<double> lengths_from(const Space& space, Index from, const Points& points);

// At most `most` of the points, from all along the list but in step with no period in it.
Points thinned(const Points& points, std::size_t most);

// The `count` of the points that are nearest to `center`, nearest first.
Points nearest_to(const Space& space, Index center, const Points& points, std::size_t count);

// One of the points that lies amid the others. Where they lie in two places, it is in the fuller.
Index middle_of(const Space& space, const Points& points);

}  // namespace embedqc::islands
