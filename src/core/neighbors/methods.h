// The methods that make_index() chooses from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "core/neighbors/neighbor_index.h"
#include "core/spaces/graph_space.h"

namespace embedqc {

// For any space.
std::unique_ptr<NeighborIndex> row_scan(const SearchSetup& setup, const Driver& driver);

// `graph` is the setup's space.
std::unique_ptr<NeighborIndex> graph_search(const SearchSetup& setup, const GraphSpace& graph,
                                            const Driver& driver);

// For positions that are not on the sphere.
constexpr std::size_t kMostTreeColumns = 4;
std::unique_ptr<NeighborIndex> tree_search(const SearchSetup& setup, const Positions& positions,
                                           const Driver& driver);

// With more columns, the scores could overflow.
constexpr std::size_t kMostFilterColumns = std::size_t{1} << 20;
std::unique_ptr<NeighborIndex> filter_search(const SearchSetup& setup, const Positions& positions,
                                             const Driver& driver);

// For searches that need no row of distances: the more queries, the more they share, but each
// holds `values` numbers.
constexpr std::size_t kMostQueries = 768;
inline std::size_t queries_at_a_time(std::size_t values, std::size_t queries, std::size_t threads) {
  constexpr std::size_t kMostValues = std::size_t{1} << 18;
  return std::clamp<std::size_t>(std::min(kMostValues / values, divide_up(queries, threads)), 1,
                                 kMostQueries);
}

}  // namespace embedqc
