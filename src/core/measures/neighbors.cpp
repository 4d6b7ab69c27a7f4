// What follows from a point's `k` nearest neighbors alone. The option `grid` lists the increasing K
// at which each point's overlap is kept, and `batches` is their number.
#include <algorithm>
#include <mutex>

#include "core/engine/measure.h"

namespace embedqc {
namespace {

struct Neighbors {
  explicit Neighbors(const Setup& setup)
      : comparison(setup.comparison),
        k(setup.option("k")),
        grid(setup.option_list("grid")),
        batches(setup.option("batches")),
        totals(setup.sums("totals", k * batches, {"overlap", "squares", "balance"})),
        overlaps(setup.by_point<std::int32_t>("overlaps", grid.size())),
        reach(setup.by_point<std::int32_t>("reach", 1)),
        radius(setup.by_point("radius", 1, Setup::In::kAllSpaces)) {}

  const Comparison& comparison;
  std::size_t k;
  Span<const Index> grid;
  std::size_t batches;
  std::mutex lock;

  // A row for each K within each batch: the sums of the overlap, of its square, and of B_NX's
  // count.
  PerSpace<double> totals;
  PerSpace<std::int32_t> overlaps;  // [grid]
  PerSpace<std::int32_t> reach;     // the embedding rank of the middle one of the data neighbors
  PerSpace<double> radius;          // the distance to the k-th neighbor
};

class NeighborWorker : public Worker {
 public:
  explicit NeighborWorker(Neighbors& shared)
      : shared_(shared),
        data_rank_(shared.comparison.size()),
        gains_(shared.k),
        totals_(shared.totals.size(), std::vector<Totals>(shared.k * shared.batches)) {}

  void visit(const View& view) override {
    shared_.radius[view.space][0][view.row] =
        view.distance_to_neighbor(shared_.k - 1, shared_.comparison.space(view.space));
  }

  void compare(const Views& views) override {
    const View& map = views.embedding;
    const Span<const Index> wanted = views.data.neighbors.subspan(0, shared_.k);
    find_gains(wanted, map.neighbors);

    const std::vector<Index>& batches = shared_.comparison.batches;
    Totals* const totals =
        &totals_[map.space][batches.empty() ? 0 : batches[map.point] * shared_.k];
    Gain sum;
    for (std::size_t i = 0, kept = 0; i < shared_.k; ++i) {
      sum = {sum.overlap + gains_[i].overlap, sum.balance + gains_[i].balance};
      totals[i].overlap += sum.overlap;
      totals[i].squares += std::int64_t{sum.overlap} * sum.overlap;
      totals[i].balance += sum.balance;
      if (kept < shared_.grid.size() && shared_.grid[kept] == i + 1) {
        shared_.overlaps[map.space][kept++][map.row] = sum.overlap;
      }
    }
    shared_.reach[map.space][0][map.row] = static_cast<std::int32_t>(reach(views, wanted));
  }

  void end_pass() override {
    const std::lock_guard<std::mutex> guard(shared_.lock);
    for (std::size_t space = 1; space < totals_.size(); ++space) {
      for (std::size_t row = 0; row < totals_[space].size(); ++row) {
        const Totals& own = totals_[space][row];
        std::size_t column = 0;
        for (const std::int64_t value : {own.overlap, own.squares, own.balance}) {
          shared_.totals[space][column++][row] += static_cast<double>(value);
        }
      }
    }
  }

 private:
  struct Gain {
    std::int32_t overlap = 0;
    std::int32_t balance = 0;
  };
  struct Totals {
    std::int64_t overlap = 0;
    std::int64_t squares = 0;
    std::int64_t balance = 0;
  };

  // A neighbor in both spaces counts from the larger of its two ranks on.
  void find_gains(Span<const Index> in_data, Span<const Index> in_map) {
    std::fill(gains_.begin(), gains_.end(), Gain{});
    for (Index i = 0; i < shared_.k; ++i) data_rank_[in_data[i]] = i + 1;
    for (Index r = 1; r <= shared_.k; ++r) {
      const Index rho = data_rank_[in_map[r - 1]];
      if (rho == 0) continue;
      Gain& gain = gains_[std::max(rho, r) - 1];
      gain.overlap += 1;
      gain.balance += (rho < r ? 1 : 0) - (r < rho ? 1 : 0);
    }
    for (const Index point : in_data) data_rank_[point] = 0;
  }

  Index reach(const Views& views, Span<const Index> wanted) {
    const std::size_t middle = divide_up(shared_.k, 2);
    // Where enough of them are among the map's own neighbors, nothing needs to be counted. After a
    // full sort they always are.
    std::size_t found = 0;
    for (const Index point : wanted) data_rank_[point] = 1;
    Index rank = 0;
    for (const Span<const Index> near = views.embedding.neighbors;
         found < middle && rank < near.size(); ++rank) {
      found += data_rank_[near[rank]];
    }
    for (const Index point : wanted) data_rank_[point] = 0;
    return found == middle ? rank : views.searcher->rank_among(views.data.point, wanted, middle);
  }

  Neighbors& shared_;
  std::vector<Index> data_rank_;  // by point; 0 between calls
  std::vector<Gain> gains_;
  std::vector<std::vector<Totals>> totals_;  // by space
};

Measure neighbors(const Setup& setup) {
  const auto shared = std::make_shared<Neighbors>(setup);
  Needs needs;
  needs.data_neighbors = needs.embedding_neighbors = shared->k;
  return {needs, [=] { return std::make_unique<NeighborWorker>(*shared); }};
}

const Registration kRegistration("neighbors", neighbors);

}  // namespace
}  // namespace embedqc
