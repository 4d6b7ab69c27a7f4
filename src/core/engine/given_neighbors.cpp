#include "core/engine/given_neighbors.h"

#include <stdexcept>
#include <vector>

namespace embedqc {
namespace {

// It leaves out the distances, of which most measures need one at most.
class ListReader : public Searcher {
 public:
  explicit ListReader(Strided<const std::int32_t> lists) : lists_(lists) {}

  void search(Span<const Index> from, std::size_t k, const Tasks& /*tasks*/) override {
    k_ = k;
    points_.clear();
    for (const Index point : from) {
      for (std::size_t i = 0; i < k; ++i) points_.push_back(lists_[i][point] - 1);
    }
  }

  Nearest nearest(std::size_t slot) const override { return {{&points_[slot * k_], k_}, {}, 0}; }

  Index rank_among(Index /*from*/, Span<const Index> /*others*/, std::size_t /*nth*/) override {
    throw std::logic_error("given neighbors have no ranks beyond their lists");
  }

 private:
  Strided<const std::int32_t> lists_;
  std::size_t k_ = 0;
  std::vector<Index> points_;
};

class GivenNeighbors : public NeighborIndex {
 public:
  explicit GivenNeighbors(Strided<const std::int32_t> lists) : lists_(lists) {}

  std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<ListReader>(lists_);
  }
  std::size_t block_size(std::size_t /*k*/, std::size_t /*queries*/,
                         std::size_t /*threads*/) const override {
    return 64;
  }

 private:
  Strided<const std::int32_t> lists_;
};

}  // namespace

std::unique_ptr<NeighborIndex> given_neighbors(Strided<const std::int32_t> lists) {
  return std::make_unique<GivenNeighbors>(lists);
}

}  // namespace embedqc
