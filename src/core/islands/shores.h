// The islands of a map: what a reader sees as one piece.
#pragma once

#include "core/islands/links.h"

namespace embedqc::islands {

// A 200th of the map's width, which a few far points do not change.
double pixel_of(const Space& map);

// `sunk` points belong to no island and join none.
Partition find_islands(const Scene& scene, const std::vector<bool>& sunk);

// The clumps off all islands, which are too small to be islands themselves. `home` is from
// find_strays().
std::vector<Points> find_specks(const Scene& scene, const Partition& islands, const Points& home);

}  // namespace embedqc::islands
