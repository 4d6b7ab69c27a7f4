// The search that serves every space: it computes a point's whole row and selects from it.
#include <algorithm>
#include <utility>
#include <vector>

#include "core/neighbors/neighbor_index.h"
#include "core/ordering/row_cursor.h"

namespace embedqc {
namespace {

class RowSearcher : public Searcher {
 public:
  explicit RowSearcher(const SearchSetup& setup) : setup_(setup) {}

  void search(Span<const Index> from, std::size_t k, const Tasks& tasks) override {
    k_ = k;
    points_.clear();
    distances_.clear();
    tie_shares_.clear();
    for (const Index point : from) {
      tasks.stop_if_cancelled();
      read_row(point);
      const auto end = row_.begin() + static_cast<std::ptrdiff_t>(k);
      std::partial_sort(row_.begin(), end, row_.end());
      for (std::size_t i = 0; i < k; ++i) {
        distances_.push_back(row_[i].first);
        points_.push_back(setup_.ties.point_at(row_[i].second));
      }
      const auto tied = [&](const Entry& entry) { return entry.first == distances_.back(); };
      tie_shares_.push_back(tie_share(k, std::count_if(row_.begin(), end, tied),
                                      std::count_if(row_.begin(), row_.end(), tied)));
    }
  }

  Nearest nearest(std::size_t slot) const override {
    return {{&points_[slot * k_], k_}, {&distances_[slot * k_], k_}, tie_shares_[slot]};
  }

  Index rank_among(Index from, Span<const Index> others, std::size_t nth) override {
    const double* const distances = read_row(from);
    std::vector<Entry> entries;
    for (const Index to : others) entries.emplace_back(distances[to], setup_.ties.place_of(to));
    std::sort(entries.begin(), entries.end());
    const auto is_within = [&](const Entry& entry) { return entry <= entries[nth - 1]; };
    return static_cast<Index>(std::count_if(row_.begin(), row_.end(), is_within));
  }

 private:
  using Entry = std::pair<double, Index>;  // a distance and a place in the tie order

  const double* read_row(Index from) {
    rows_.open(setup_.space, {&from, 1}, RowCursor::Values::kDistances);
    const double* const distances = rows_.row(0).values;
    row_.clear();
    for (Index to = 0; to < setup_.space.size(); ++to) {
      const bool eligible = setup_.batches.empty() || setup_.batches[to] == setup_.batches[from];
      if (eligible && to != from) row_.emplace_back(distances[to], setup_.ties.place_of(to));
    }
    return distances;
  }

  SearchSetup setup_;
  RowCursor rows_;
  std::vector<Entry> row_;
  std::size_t k_ = 0;
  std::vector<Index> points_;
  std::vector<double> distances_;
  std::vector<double> tie_shares_;
};

class RowScan : public NeighborIndex {
 public:
  explicit RowScan(const SearchSetup& setup) : setup_(setup) {}

  std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<RowSearcher>(setup_);
  }
  std::size_t block_size(std::size_t /*k*/, std::size_t queries,
                         std::size_t threads) const override {
    return block_size_for(setup_.space.size(), queries, threads);
  }

 private:
  SearchSetup setup_;
};

}  // namespace

std::unique_ptr<NeighborIndex> make_index(const SearchSetup& setup, const Driver& /*driver*/) {
  return std::make_unique<RowScan>(setup);
}

}  // namespace embedqc
