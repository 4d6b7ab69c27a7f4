#include "core/ordering/ranker.h"

#include <algorithm>

namespace embedqc {

double Ordering::tie_share() const {
  const std::size_t size = tie_check_size(row.space->size());
  const double edge = row.exact(points[size - 1]);
  const auto tied = [&](Index point) { return row.exact(point) == edge; };
  if (!tied(points[size])) return 0;
  const Index* const boundary = points.begin() + size;
  const Index* const first = std::find_if(points.begin(), boundary, tied);
  const Index* const last = std::partition_point(boundary, points.end(), tied);
  return embedqc::tie_share(size, static_cast<std::size_t>(boundary - first),
                            static_cast<std::size_t>(last - first));
}

Ordering Ranker::rank(RowCursor& rows, std::size_t slot, const TieOrder& ties) {
  Row row = rows.row(slot);
  const Index n = row.space->size();
  sort(row.values, n, row.from, row.precision.tolerance, ties);
  if (row.is_too_blurred(doubts_)) {
    row = rows.direct_row(slot);
    sort(row.values, n, row.from, {}, ties);
  }
  resolve_doubts(row, ties);

  const Span<Index> points(order_.data(), sorted_);
  if (!ties.is_row_order()) {
    for (Index& point : points) point = ties.point_at(point);
  }
  return {row, {points.data(), points.size()}};
}

Span<const Index> Ranker::order(const double* values, Index n) {
  const TieOrder by_position;
  sort(values, n, n, {}, by_position);
  resolve_doubts({nullptr, n, values, {}}, by_position);
  return {order_.data(), sorted_};
}

// Each key carries its point's place in the tie order, so equal values sort by the tie rule.
void Ranker::sort(const double* values, Index n, Index skip, Tolerance tolerance,
                  const TieOrder& ties) {
  for (auto* buffer : {&order_, &close_pairs_}) buffer->resize(n + kSlack);
  keys_.resize(n + kSlack);
  payload_bits_ = bit_width(n);
  const Key payload_mask = (Key{1} << payload_bits_) - 1;
  sorted_ = skip < n ? n - 1 : n;
  kernels_.pack_keys(values, ties.places_from(0), 0, skip, payload_mask, keys_.data());
  if (skip < n) {
    kernels_.pack_keys(values + skip + 1, ties.places_from(skip + 1), skip + 1, sorted_ - skip,
                       payload_mask, keys_.data() + skip);
  }
  sorter_.sort(keys_.data(), sorted_);

  // The payload has overwritten the lowest bits of both values of a pair.
  tolerance.relative += std::ldexp(8 * kUnitRoundoff, payload_bits_);
  doubts_ = kernels_.unpack_keys(keys_.data(), sorted_, payload_mask, tolerance, order_.data(),
                                 close_pairs_.data());
}

// A gap that is beyond doubt separates everything before it from everything after it, so each
// run of close pairs is put right on its own.
void Ranker::resolve_doubts(const Row& row, const TieOrder& ties) {
  if (row.precision.exact && has_many_runs()) return sort_by_lost_bits(row.values, ties);
  const Index* const close_pairs = close_pairs_.data();
  Key* const keys = keys_.data();
  for (std::size_t doubt = 0; doubt < doubts_;) {
    const Index first = close_pairs[doubt];
    std::size_t size = 1;
    for (; doubt < doubts_ && close_pairs[doubt] == first + size - 1; ++doubt) ++size;

    const Span<Index> run(order_.data() + first, size);
    bool in_order = true;
    for (std::size_t i = 0; i < size; ++i) {
      // Non-negative doubles order as their bits do, once a negative zero is made positive.
      keys[i] = bits_of(std::fabs(row.exact(ties.point_at(run[i]))));
      if (i > 0) in_order &= std::pair(keys[i - 1], run[i - 1]) < std::pair(keys[i], run[i]);
    }
    if (!in_order) sort_run(run);
  }
}

// Whether sort_by_lost_bits() pays. Its keys need room, and it is wrong for a value that was
// clamped.
bool Ranker::has_many_runs() const {
  constexpr int kMostPayloadBits = 20;
  const std::size_t many = sorted_ / 16;
  if (doubts_ <= many || payload_bits_ > kMostPayloadBits) return false;
  if (keys_[0] < bits_of(2 * kSmallestKey) || keys_[sorted_ - 1] >= bits_of(kLargestKey)) {
    return false;
  }
  std::size_t runs = 1;
  for (std::size_t i = 1; i < doubts_; ++i)
    runs += close_pairs_[i] > close_pairs_[i - 1] + 1 ? 1 : 0;
  return runs > many;
}

// Exact values are out of order only by the bits that the payload overwrote. A new key holds the
// place where the values with the same other bits start, then the lost bits, then the payload.
// Those values form a bucket, so all are sorted at once, without a branch for each run.
void Ranker::sort_by_lost_bits(const double* values, const TieOrder& ties) {
  const int bits = payload_bits_;
  const Key mask = (Key{1} << bits) - 1;
  const std::size_t n = sorted_;
  make_room(refined_, n);
  Key* const keys = keys_.data();
  Key* const refined = refined_.data();
  Index* const large_starts = close_pairs_.data();
  std::size_t large = 0;
  Key start = 0;
  Key before = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const Key key = keys[i];
    const Key is_new = (key ^ before) > mask ? 1 : 0;
    start = std::max<Key>(start, is_new * i);
    before = key;
    if (i - start == kSmallBucket) large_starts[large++] = static_cast<Index>(start);
    const Key lost = bits_of(values[ties.point_at(static_cast<Index>(key & mask))]) & mask;
    refined[i] = bits_of(kSmallestKey) + ((start << bits | lost) << bits | (key & mask));
  }
  kernels_.sort_buckets(refined, n, keys);
  for (const Index first : Span(large_starts, large)) {
    std::size_t end = first + kSmallBucket;
    while (end < n && (refined[end] ^ refined[first]) >> 2 * bits == 0) ++end;
    sorter_.sort(keys + first, end - first);
  }
  for (std::size_t i = 0; i < n; ++i) order_[i] = static_cast<Index>(keys[i] & mask);
}

// keys_ holds the exact values of the run.
void Ranker::sort_run(Span<Index> run) {
  constexpr std::size_t kLongRun = 32;
  constexpr int kFreeKeyBits = 62;
  Key* const keys = keys_.data();
  const auto [least, most] = std::minmax_element(keys, keys + run.size());

  // Values in a run are close, so their differences usually fit in a key whole.
  if (run.size() > kLongRun && bit_width(*most - *least) + payload_bits_ <= kFreeKeyBits) {
    const Key origin = *least;
    for (std::size_t i = 0; i < run.size(); ++i) {
      keys[i] = bits_of(kSmallestKey) + ((keys[i] - origin) << payload_bits_ | run[i]);
    }
    sorter_.sort(keys, run.size());
    const Key payload_mask = (Key{1} << payload_bits_) - 1;
    for (std::size_t i = 0; i < run.size(); ++i) {
      run[i] = static_cast<Index>(keys[i] & payload_mask);
    }
    return;
  }

  small_run_.clear();
  for (std::size_t i = 0; i < run.size(); ++i) small_run_.emplace_back(keys[i], run[i]);
  std::sort(small_run_.begin(), small_run_.end());
  for (std::size_t i = 0; i < run.size(); ++i) run[i] = small_run_[i].second;
}

}  // namespace embedqc
