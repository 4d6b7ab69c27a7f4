// The search in many columns. Cheap bounds leave each query a few more candidates than it needs,
// and only those are measured. docs/exactness.md proves that no neighbor is lost.
// One distance could serve both of its points, but no block would then be done until all were.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/neighbors/answers.h"
#include "core/neighbors/block_filter.h"
#include "core/neighbors/methods.h"

namespace embedqc {
namespace {

class FilterIndex : public NeighborIndex {
 public:
  FilterIndex(const SearchSetup& setup, const Positions& positions, const Driver& driver)
      : setup(setup), cells(setup, positions, driver), rows(row_scan(setup, driver)) {}

  std::unique_ptr<Searcher> searcher() const override;
  Index place_of(Index point) const override { return cells.sites.place_of(point); }
  std::size_t block_size(std::size_t k, std::size_t queries, std::size_t threads) const override {
    return queries_at_a_time(k + cells.positions.columns, queries, threads);
  }

  const SearchSetup setup;
  const Cells cells;
  // For the queries to which too many sites look alike.
  const std::unique_ptr<NeighborIndex> rows;
};

// Counts the points that are surely nearer than a target, and lists the sites that may be.
struct Counter final : Collector {
  Counter(const Cells& cells, double distance, std::vector<Link>& unsure)
      : points(cells.sites.points()), unsure(unsure) {
    const double radius = cells.positions.on_sphere ? std::sqrt(2 * distance) : distance;
    inner = radius * (1 - 0x1p-28);
    outer = radius * (1 + 0x1p-28) + cells.positions.chord_error + 0x1p-500;
    unsure.clear();
  }

  double take(Index /*slot*/, Span<const Candidate> candidates) override {
    for (const auto& [lower, upper, site] : candidates) {
      if (upper < inner) {
        nearer += points.size_of(site);
      } else {
        unsure.push_back({0, points[site][0]});
      }
    }
    return outer;
  }

  const IndexLists& points;
  std::vector<Link>& unsure;
  double inner;
  double outer;
  Index nearer = 0;
};

class FilterSearcher : public Searcher {
 public:
  explicit FilterSearcher(const FilterIndex& index)
      : index_(index),
        setup_(index.setup),
        cells_(index.cells),
        sites_(cells_.sites),
        scanner_(cells_, setup_.kernels),
        filter_(cells_, scanner_, setup_.kernels),
        rows_(index.rows->searcher()),
        answers_(setup_.ties) {}

  void search(Span<const Index> from, std::size_t k, const Tasks& tasks) override {
    answers_.reset(from.size(), k);
    // In this order, the queries that search one batch, and those of one home, are together.
    keys_.clear();
    for (const Index point : from) {
      keys_.emplace_back(cells_.home_of(sites_.site_of(point)), sites_.place_of(point));
    }
    order_.resize(from.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::sort(order_.begin(), order_.end(),
              [&](std::size_t a, std::size_t b) { return keys_[a] < keys_[b]; });
    const std::size_t most = index_.block_size(k, from.size(), 1);
    for (std::size_t first = 0; first < from.size(); first += queries_.size()) {
      const Index batch = host_of(setup_, from[order_[first]]);
      queries_.clear();
      for (std::size_t i = first; i < std::min(from.size(), first + most); ++i) {
        if (host_of(setup_, from[order_[i]]) == batch) queries_.push_back(from[order_[i]]);
      }
      filter_.run(queries_, cells_.of_batch(batch), k, tasks);
      measure();
      decide(&order_[first], k, tasks);
    }
  }

  Nearest nearest(std::size_t slot) const override { return answers_[slot]; }

  Index rank_among(Index from, Span<const Index> others, std::size_t nth) override {
    const Target target = targets_.find(setup_, from, others, nth);
    Counter counter(cells_, target.distance, links_);
    scanner_.open({&from, 1}, counter.outer);
    const Index slot = 0;
    const Block cells = cells_.of_batch(host_of(setup_, from));
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      scanner_.scan(cell, {&slot, 1}, counter);
    }
    distances_.resize(links_.size());
    setup_.space.distances_along({&from, 1}, links_, distances_.data());
    Index rank = counter.nearer;
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const Span<const Index> points = sites_.points()[sites_.site_of(links_[i].to)];
      rank += target.count_among(points, distances_[i], setup_.ties);
    }
    return rank - target.count_self(from, setup_);
  }

 private:
  // Lists the finalists, query after query, with their direct distances. Queries of one block share
  // many, and a point's coordinates are slow to fetch, so they are measured roughly in row order.
  void measure() {
    const std::vector<Index>& points = sites_.points().members;
    std::size_t count = 0;
    for (Index slot = 0; slot < queries_.size(); ++slot) count += filter_.candidates(slot).size();
    const int shift = std::max(bit_width(points.size()) - bit_width(count) + 2, 0);
    bins_.assign((points.size() >> shift) + 2, 0);
    finalists_.resize(count);
    std::size_t next = 0;
    for (Index slot = 0; slot < queries_.size(); ++slot) {
      for (const auto& candidate : filter_.candidates(slot)) {
        finalists_[next] = finalist(0, sites_.points(), candidate.id);
        ++bins_[(points[finalists_[next++].first] >> shift) + 1];
      }
    }
    std::partial_sum(bins_.begin(), bins_.end(), bins_.begin());

    links_.resize(count);
    link_numbers_.resize(count);
    next = 0;
    for (Index slot = 0; slot < queries_.size(); ++slot) {
      for (const std::size_t end = next + filter_.candidates(slot).size(); next < end; ++next) {
        const Index point = points[finalists_[next].first];
        link_numbers_[next] = bins_[point >> shift]++;
        links_[link_numbers_[next]] = {slot, point};
      }
    }
    distances_.resize(count);
    setup_.space.distances_along(queries_, links_, distances_.data());
    for (std::size_t i = 0; i < count; ++i) finalists_[i].distance = distances_[link_numbers_[i]];
  }

  // Answers query i at slots[i].
  void decide(const std::size_t* slots, std::size_t k, const Tasks& tasks) {
    unfiltered_.clear();
    const Finalist* next = finalists_.data();
    for (Index i = 0; i < queries_.size(); ++i) {
      const Span<const Finalist> finalists(next, filter_.candidates(i).size());
      next = finalists.end();
      if (finalists.empty()) {
        unfiltered_.push_back(queries_[i]);
      } else {
        answers_.decide(slots[i], queries_[i], finalists, sites_.points().members.data());
      }
    }
    rows_->search(unfiltered_, k, tasks);
    for (Index i = 0, row = 0; i < queries_.size(); ++i) {
      if (filter_.candidates(i).empty()) answers_.copy(slots[i], rows_->nearest(row++));
    }
  }

  const FilterIndex& index_;
  const SearchSetup& setup_;
  const Cells& cells_;
  const Sites& sites_;
  CellScanner scanner_;
  BlockFilter filter_;
  std::unique_ptr<Searcher> rows_;
  std::vector<std::pair<Index, Index>> keys_;
  std::vector<std::size_t> order_;
  std::vector<Index> queries_;
  std::vector<Index> unfiltered_;
  std::vector<Link> links_;
  std::vector<Index> bins_;
  std::vector<double> distances_;
  std::vector<Finalist> finalists_;
  std::vector<Index> link_numbers_;  // of each finalist
  TargetFinder targets_;
  Answers answers_;
};

std::unique_ptr<Searcher> FilterIndex::searcher() const {
  return std::make_unique<FilterSearcher>(*this);
}

}  // namespace

std::unique_ptr<NeighborIndex> filter_search(const SearchSetup& setup, const Positions& positions,
                                             const Driver& driver) {
  return std::make_unique<FilterIndex>(setup, positions, driver);
}

}  // namespace embedqc
