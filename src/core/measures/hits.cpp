// For each K up to the option `k`, how many points share their label with their K-th neighbor.
// The option `ranked` takes the neighbors from a full sort.
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/engine/measure.h"
#include "core/parallel/striped_lock.h"

namespace embedqc {
namespace {

struct LabelOrder {
  Span<const Index> labels;

  bool operator()(Index a, Index b) const { return labels[a] < labels[b]; }
};

struct Hits {
  explicit Hits(const Setup& setup)
      : labels(setup.option_list("labels")),
        k(setup.option("k")),
        totals(setup.sums("hits", k, 1, Setup::In::kAllSpaces)),
        locks(totals.size()),
        ranked(setup.option("ranked") != 0 && k + 1 == labels.size()),
        by_label(ranked ? labels.size() : 0) {
    std::iota(by_label.begin(), by_label.end(), 0);
    std::stable_sort(by_label.begin(), by_label.end(), LabelOrder{labels});
  }

  // The points with this one's label, if looking up their ranks beats reading every neighbor's
  // label. Otherwise none.
  Span<const Index> few_peers(Index point) const {
    const Index* const points = by_label.data();
    const auto [first, last] =
        std::equal_range(points, points + by_label.size(), point, LabelOrder{labels});
    const auto count = static_cast<std::size_t>(last - first);
    return {first, count <= k / 2 ? count : 0};
  }

  Span<const Index> labels;
  std::size_t k;
  PerSpace<double> totals;
  std::vector<StripedLock> locks;
  bool ranked;  // whether every rank is known and counts
  std::vector<Index> by_label;
};

class HitWorker : public Worker {
 public:
  explicit HitWorker(Hits& shared) : shared_(shared), hits_(shared.k) {}

  void visit(const View& view) override {
    const Span<const Index> peers = shared_.few_peers(view.point);
    if (peers.empty()) return read_labels(view);
    if (view.space != kData) return;
    for (const Index peer : peers) {
      if (peer != view.point) ++hits_[view.ranks[peer] - 1];
    }
  }

  void compare(const Views& views) override {
    const Index* const data_ranks = views.data.ranks;
    const Index* const embedding_rank = views.ranks.embedding_rank;
    const Index point = views.data.point;
    for (const Index peer : shared_.few_peers(point)) {
      if (peer != point) ++hits_[embedding_rank[data_ranks[peer] - 1] - 1];
    }
  }

  void end_block(std::size_t space) override {
    double* const totals = shared_.totals[space].data;
    shared_.locks[space].update(hits_.size(), [&](Block part) {
      for (std::size_t k = part.begin; k < part.end; ++k) totals[k] += std::exchange(hits_[k], 0);
    });
  }

 private:
  void read_labels(const View& view) {
    const Index* const labels = shared_.labels.data();
    const Index own = labels[view.point];
    const Index* const neighbors = view.neighbors.data();
    std::uint32_t* const hits = hits_.data();
    const std::size_t size = hits_.size();
#pragma GCC unroll 8
    for (std::size_t k = 0; k < size; ++k) hits[k] += labels[neighbors[k]] == own ? 1 : 0;
  }

  Hits& shared_;
  std::vector<std::uint32_t> hits_;
};

Measure hits(const Setup& setup) {
  const auto shared = std::make_shared<Hits>(setup);
  Needs needs;
  if (setup.option("ranked") != 0) {
    needs.ranks = true;
  } else {
    needs.data_neighbors = needs.embedding_neighbors = shared->k;
  }
  return {needs, [=] { return std::make_unique<HitWorker>(*shared); }};
}

const Registration kRegistration("hits", hits);

}  // namespace
}  // namespace embedqc
