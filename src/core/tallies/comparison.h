// What every scoring pass works on: the data, its embeddings, and the points to score.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/ordering/row_cursor.h"
#include "core/ordering/tie_order.h"
#include "core/parallel/driver.h"
#include "core/spaces/space.h"

namespace embedqc {

struct Comparison {
  const Kernels* kernels = nullptr;
  std::vector<std::unique_ptr<Space>> spaces;  // the data, then each embedding
  TieOrder data_ties;
  TieOrder embedding_ties;
  std::vector<Index> points;  // each is ranked against all the others

  Index size() const { return spaces[0]->size(); }
  std::size_t embeddings() const { return spaces.size() - 1; }
  const Space& space(std::size_t i) const { return *spaces[i]; }
  const TieOrder& ties(std::size_t space) const { return space == 0 ? data_ties : embedding_ties; }
  Span<const Index> points_in(Block block) const { return {&points[block.begin], block.size()}; }

  // Has the driver's threads draw blocks of the scored points.
  void run(const Driver& driver, const std::function<void(Tasks&)>& work) const {
    driver.run(points.size(), block_size_for(size(), points.size(), driver.threads()), work);
  }
};

// Thrown by the measures that need finite distances.
struct InfiniteDistance {
  std::size_t space;
  Index point;
};

// As [space][scored point]; see tie_share().
using TieShares = Strided<double>;

}  // namespace embedqc
