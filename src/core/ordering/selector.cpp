#include "core/ordering/selector.h"

#include <algorithm>

namespace embedqc {

Selection Selector::select(RowCursor& rows, std::size_t slot, std::size_t k, const TieOrder& ties) {
  Row row = rows.row(slot);
  const std::size_t check_size = tie_check_size(row.space->size());
  const std::size_t wanted = std::max(k, check_size);
  find_candidates(row, wanted);
  if (row.is_too_blurred(candidates_.size() - wanted)) {
    row = rows.direct_row(slot);
    find_candidates(row, wanted);
  }

  for (auto& [value, point] : candidates_) {
    value = row.exact(point);
    point = ties.place_of(point);
  }
  auto* const first = candidates_.data();
  std::partial_sort(first, first + wanted, first + candidates_.size());
  nearest_.resize(k);
  for (std::size_t i = 0; i < k; ++i) nearest_[i] = ties.point_at(first[i].second);

  const auto count_tied = [&](std::size_t among) {
    return static_cast<std::size_t>(std::count_if(first, first + among, [&](const auto& other) {
      return other.first == first[check_size - 1].first;
    }));
  };
  return {nearest_, tie_share(check_size, count_tied(check_size), count_tied(candidates_.size()))};
}

void Selector::find_candidates(const Row& row, std::size_t k) {
  const Index n = row.space->size();
  const double* const values = row.values;
  const Tolerance tolerance = row.precision.tolerance;

  // A heap of the k least values so far sets a limit that only falls; most points fail it at once.
  least_.assign(k, kInfinity);
  candidates_.clear();
  double limit = kInfinity;
  for (Index j = 0; j < n; ++j) {
    if (__builtin_expect(values[j] > limit, 1) || j == row.from) continue;
    candidates_.emplace_back(values[j], j);
    if (values[j] >= least_.front()) continue;
    std::pop_heap(least_.begin(), least_.end());
    least_.back() = values[j];
    std::push_heap(least_.begin(), least_.end());
    limit = least_.front();
    if (!row.precision.exact) {
      limit = (std::max(limit, kSmallestKey) + tolerance.absolute) * (1 + 2 * tolerance.relative);
    }
  }
  const auto beyond = [limit](const auto& candidate) { return candidate.first > limit; };
  candidates_.erase(std::remove_if(candidates_.begin(), candidates_.end(), beyond),
                    candidates_.end());
}

}  // namespace embedqc
