// For each K up to the option `k`, how many points share their label with their K-th neighbor.
// The option `ranked` takes the neighbors from a full sort.
#include <utility>

#include "core/engine/measure.h"
#include "core/parallel/striped_lock.h"

namespace embedqc {
namespace {

struct Hits {
  explicit Hits(const Setup& setup)
      : labels(setup.option_list("labels")),
        k(setup.option("k")),
        totals(setup.sums("hits", k, 1, Setup::In::kAllSpaces)),
        locks(totals.size()) {}

  Span<const Index> labels;
  std::size_t k;
  PerSpace<double> totals;
  std::vector<StripedLock> locks;
};

class HitWorker : public Worker {
 public:
  explicit HitWorker(Hits& shared) : shared_(shared), hits_(shared.k) {}

  void visit(const View& view) override {
    const Index* const labels = shared_.labels.data();
    const Index own = labels[view.point];
    const Index* const neighbors = view.neighbors.data();
    std::uint32_t* const hits = hits_.data();
    const std::size_t size = hits_.size();
#pragma GCC unroll 8
    for (std::size_t k = 0; k < size; ++k) hits[k] += labels[neighbors[k]] == own ? 1 : 0;
  }

  void end_block(std::size_t space) override {
    double* const totals = shared_.totals[space].data;
    shared_.locks[space].update(hits_.size(), [&](Block part) {
      for (std::size_t k = part.begin; k < part.end; ++k) totals[k] += std::exchange(hits_[k], 0);
    });
  }

 private:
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
