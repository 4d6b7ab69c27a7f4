#include "core/tallies/dissimilarity.h"

#include <algorithm>
#include <vector>

#include "core/ordering/selector.h"
#include "core/tallies/procrustes.h"

namespace embedqc {
namespace {

// A point and its neighbors, compared between the data and embeddings.
class Patch {
 public:
  Patch(const Comparison& comparison, std::size_t size)
      : comparison_(comparison), points_(size), distances_(size * size), procrustes_(size) {}

  void set(Index center, Span<const Index> neighbors) {
    points_[0] = center;
    std::copy(neighbors.begin(), neighbors.end(), points_.begin() + 1);
    procrustes_.set_reference(distances_in(0));
  }

  double dissimilarity(std::size_t embedding) {
    return procrustes_.dissimilarity(distances_in(embedding + 1));
  }

 private:
  const double* distances_in(std::size_t space) {
    comparison_.space(space).distances_among(points_, {distances_.data(), points_.size()});
    if (std::find(distances_.begin(), distances_.end(), kInfinity) != distances_.end()) {
      throw InfiniteDistance{space, points_[0]};
    }
    return distances_.data();
  }

  const Comparison& comparison_;
  std::vector<Index> points_;
  std::vector<double> distances_;
  Procrustes procrustes_;
};

}  // namespace

void tally_dissimilarity(const Comparison& comparison, std::size_t patch_size, PatchSource source,
                         Strided<double> values, TieShares tie_shares, const Driver& driver) {
  comparison.run(driver, [&](Tasks& tasks) {
    RowCursor rows;
    Selector selector;
    Patch patch(comparison, patch_size);

    // Takes the block's patches from `space`, and scores them in each of `embeddings`.
    const auto score = [&](Block block, std::size_t space, Block embeddings) {
      rows.open(comparison.space(space), comparison.points_in(block));
      for (std::size_t scored = block.begin; scored < block.end; ++scored) {
        const Selection nearest =
            selector.select(rows, scored - block.begin, patch_size - 1, comparison.ties(space));
        tie_shares[space][scored] = nearest.tie_share;
        patch.set(comparison.points[scored], nearest.points);
        for (std::size_t e = embeddings.begin; e < embeddings.end; ++e) {
          tasks.stop_if_cancelled();
          values[e][scored] = patch.dissimilarity(e);
        }
      }
    };

    while (const auto block = tasks.next()) {
      if (source == PatchSource::kData) {
        score(*block, 0, {0, comparison.embeddings()});
      } else {
        for (std::size_t e = 0; e < comparison.embeddings(); ++e) score(*block, e + 1, {e, e + 1});
      }
    }
  });
}

}  // namespace embedqc
