// Neighbors that the user found earlier, behind the interface of a search.
#pragma once

#include <cstdint>
#include <memory>

#include "core/neighbors/neighbor_index.h"

namespace embedqc {

// `lists` is [rank - 1][point], counted from 1, and is read in place.
std::unique_ptr<NeighborIndex> given_neighbors(Strided<const std::int32_t> lists);

}  // namespace embedqc
