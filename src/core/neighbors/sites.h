// A site is all the points of one batch that lie at one spot. Searches look for sites, so a mass
// of duplicates costs them no more than a single point.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/neighbors/index_lists.h"

namespace embedqc {

class Sites {
 public:
  // Points share a site if they have the same batch and the same key, and coincide.
  Sites(const SearchSetup& setup, const std::vector<std::uint64_t>& keys,
        const std::function<bool(Index, Index)>& coincide, const Driver& driver);
  static Sites at(const Positions& positions, const SearchSetup& setup, const Driver& driver);

  Index size() const { return points_.size(); }
  // Each site's points, in the tie order.
  const IndexLists& points() const { return points_; }
  Index first_point(Index site) const { return points_[site][0]; }
  Index site_of(Index point) const { return site_of_[point]; }
  // The point's place in points().members.
  Index place_of(Index point) const { return place_of_[point]; }
  // The sites of a batch are consecutive. These are the first of each, and then the end.
  const std::vector<Index>& batch_starts() const { return batch_starts_; }

  // Site i becomes what site order[i] was. Each must stay among those of its batch.
  void reorder(const std::vector<Index>& order);

 private:
  void number_places();

  IndexLists points_;
  std::vector<Index> site_of_;
  std::vector<Index> place_of_;
  std::vector<Index> batch_starts_;
};

}  // namespace embedqc
