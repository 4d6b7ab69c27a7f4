#include "core/neighbors/block_filter.h"

#include <algorithm>
#include <numeric>

namespace embedqc {
namespace {

// Four times the squared distance between the centers.
double squared_offset(const double* box, const double* other) {
  double sum = 0;
  for (std::size_t k = 0; k < kColumnStep; ++k) {
    const double offset = box[k] + box[kColumnStep + k] - other[k] - other[kColumnStep + k];
    sum += offset * offset;
  }
  return sum;
}

}  // namespace

// Limits fall soonest if each query starts in its home, and near cells come before far ones.
void BlockFilter::run(Span<const Index> queries, Block among, std::size_t k, const Tasks& tasks) {
  longest_list_ = 4 * k + 4 * std::size_t{kCellSize};
  if (lists_.size() < queries.size()) lists_.resize(queries.size());
  slots_.resize(queries.size());
  std::iota(slots_.begin(), slots_.end(), 0);
  homes_.clear();
  for (const Index slot : slots_) {
    // The query's own site is among the nearest, and may hold no other point.
    lists_[slot].reset(k + 1, insert_);
    homes_.push_back(cells_.home_of(cells_.sites.site_of(queries[slot])));
  }
  scanner_.open(queries, kInfinity);
  for (std::size_t slot = 0; slot < slots_.size(); slot += residents_of(homes_[slot]).size()) {
    tasks.stop_if_cancelled();
    scanner_.scan(homes_[slot], residents_of(homes_[slot]), *this);
  }
  visit_other_cells(among, tasks);
  for (const Index slot : slots_) {
    if (!has_overflowed(slot)) lists_[slot].tighten();
  }
}

void BlockFilter::visit_other_cells(Block among, const Tasks& tasks) {
  double box[2 * kColumnStep];
  enclose({scanner_.sketches(), slots_}, box);
  double limit = greatest_box_limit();
  route_.clear();
  for (auto cell = static_cast<Index>(among.begin); cell < among.end; ++cell) {
    if (squared_gap(box, cells_.box(cell)) > limit) continue;
    route_.emplace_back(squared_offset(box, cells_.box(cell)), cell);
  }
  std::sort(route_.begin(), route_.end());

  const Span<const Index> everyone = slots_;
  for (const auto& [offset, cell] : route_) {
    tasks.stop_if_cancelled();
    if (squared_gap(box, cells_.box(cell)) > limit) continue;
    const Span<const Index> residents = residents_of(cell);
    visitors_.assign(everyone.begin(), residents.begin());
    visitors_.insert(visitors_.end(), residents.end(), everyone.end());
    // A visit in vain suggests that the block's limit is out of date.
    if (!scanner_.scan(cell, visitors_, *this)) limit = greatest_box_limit();
  }
}

double BlockFilter::take(Index slot, Span<const Candidate> candidates) {
  if (has_overflowed(slot)) return -1;
  for (const auto& [lower, upper, site] : candidates) lists_[slot].add(lower, upper, site);
  return has_overflowed(slot) ? -1 : lists_[slot].limit();
}

Span<const Index> BlockFilter::residents_of(Index cell) const {
  const auto [first, end] = std::equal_range(homes_.begin(), homes_.end(), cell);
  return {slots_.data() + (first - homes_.begin()), static_cast<std::size_t>(end - first)};
}

double BlockFilter::greatest_box_limit() const {
  double limit = 0;
  for (const Index slot : slots_) limit = std::max(limit, scanner_.box_limit(slot));
  return limit;
}

}  // namespace embedqc
