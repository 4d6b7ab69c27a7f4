// Every curve's increment at K depends only on K and two ranks, so one scan tallies them all.
#pragma once

#include "core/kernels/shuffles.h"

namespace embedqc {
namespace {

// The helpers below serve both vectors and the single values at the end of a range.
EMBEDQC_INLINE Ints all_ones_if(Ints comparison) { return comparison; }
EMBEDQC_INLINE std::int32_t all_ones_if(bool comparison) { return comparison ? -1 : 0; }
EMBEDQC_INLINE void add_to(std::uint32_t* sums, Ints values) {
  store(sums, load<Words>(sums) + as<Words>(values));
}
EMBEDQC_INLINE void add_to(std::uint32_t* sums, std::int32_t value) {
  *sums += static_cast<std::uint32_t>(value);
}

// Returns one minus the growth of the overlap at `k`, which is at + 1.
template <typename T>
EMBEDQC_INLINE T tally_at(const Coranks& ranks, std::size_t at, T k, const RankErrorSums& sums) {
  const T embedding_error = load<T>(ranks.embedding_rank + at) - k;
  const T data_error = load<T>(ranks.data_rank + at) - k;
  const T embedding_below = embedding_error >> 31;
  const T data_below = data_error >> 31;
  const T equal = all_ones_if(embedding_error == 0);
  add_to(sums.counts + at, (embedding_below & 0x1) | (data_below & 0x100) | (equal & 0x10000));
  add_to(sums.embedding_excess + at, embedding_error & ~embedding_below);
  add_to(sums.embedding_error + at, (embedding_error ^ embedding_below) - embedding_below);
  add_to(sums.data_excess + at, data_error & ~data_below);
  add_to(sums.data_error + at, (data_error ^ data_below) - data_below);
  return 1 + embedding_below + data_below + equal;
}

// The weights are such that every partial sum is exact, so the lane count does not matter.
class WeightedSum {
 public:
  EMBEDQC_INLINE void add(Ints values, const double* weights) {
    lower_ = multiply_add(lower_doubles(values), load<Doubles>(weights), lower_);
    upper_ = multiply_add(upper_doubles(values), load<Doubles>(weights + kLanes), upper_);
  }

  EMBEDQC_INLINE double total() const {
    const Doubles lanes = lower_ + upper_;
    double sum = 0;
    EMBEDQC_UNROLL
    for (std::size_t lane = 0; lane < kLanes; ++lane) sum += lanes[lane];
    return sum;
  }

 private:
  Doubles lower_{};
  Doubles upper_{};
};

EMBEDQC_TARGET inline Shortfall tally_ranks(Coranks ranks, std::size_t begin, std::size_t end,
                                            const double* weights, RankErrorSums sums) {
  Ints k = lane_numbers<Ints>() + static_cast<std::int32_t>(begin + 1);
  Ints counts{};
  WeightedSum weighted;
  std::size_t at = begin;
  for (; at + kIntLanes <= end; at += kIntLanes, k += static_cast<std::int32_t>(kIntLanes)) {
    const Ints shortfall = tally_at(ranks, at, k, sums);
    counts += shortfall;
    weighted.add(shortfall, weights + at);
  }

  Shortfall total{0, weighted.total()};
  const Ints lane_counts = counts;
  EMBEDQC_UNROLL
  for (std::size_t lane = 0; lane < kIntLanes; ++lane) total.count += lane_counts[lane];
  for (; at < end; ++at) {
    const std::int32_t shortfall = tally_at(ranks, at, static_cast<std::int32_t>(at + 1), sums);
    total.count += shortfall;
    total.weighted += shortfall * weights[at];
  }
  return total;
}

EMBEDQC_INLINE void add_to(double* totals, Words values) {
  // Conversions are signed, so the highest bit is flipped and made up for.
  const auto shifted = as<Ints>(values ^ 0x80000000U);
  store(totals, load<Doubles>(totals) + (lower_doubles(shifted) + 0x1p31));
  store(totals + kLanes, load<Doubles>(totals + kLanes) + (upper_doubles(shifted) + 0x1p31));
}
EMBEDQC_INLINE void add_to(double* total, std::uint32_t value) { *total += value; }

template <typename T>
EMBEDQC_INLINE T take(std::uint32_t* sums) {
  const T values = load<T>(sums);
  store(sums, T{});
  return values;
}

template <typename T>
EMBEDQC_INLINE void move_sums_at(const RankErrorSums& sums, std::size_t at,
                                 Strided<double> totals) {
  const T counts = take<T>(sums.counts + at);
  add_to(totals[kEmbeddingBelow] + at, counts & 0xffU);
  add_to(totals[kDataBelow] + at, counts >> 8 & 0xffU);
  add_to(totals[kBothEqual] + at, counts >> 16);
  add_to(totals[kEmbeddingExcess] + at, take<T>(sums.embedding_excess + at));
  add_to(totals[kEmbeddingError] + at, take<T>(sums.embedding_error + at));
  add_to(totals[kDataExcess] + at, take<T>(sums.data_excess + at));
  add_to(totals[kDataError] + at, take<T>(sums.data_error + at));
}

EMBEDQC_TARGET inline void move_sums(RankErrorSums sums, std::size_t begin, std::size_t end,
                                     Strided<double> totals) {
  std::size_t at = begin;
  for (; at + kIntLanes <= end; at += kIntLanes) move_sums_at<Words>(sums, at, totals);
  for (; at < end; ++at) move_sums_at<std::uint32_t>(sums, at, totals);
}

EMBEDQC_INLINE void add_squares(double* sums, Doubles values) {
  store(sums, multiply_add(values, values, load<Doubles>(sums)));
}

EMBEDQC_TARGET inline CurveMeans tally_moments(Coranks ranks, std::size_t n, const double* weights,
                                               double* squares) {
  Ints earlier_misses{};
  Ints k = lane_numbers<Ints>() + 1;
  WeightedSum lost_quality;
  WeightedSum behavior;
  for (std::size_t at = 0; at < n; at += kIntLanes, k += static_cast<std::int32_t>(kIntLanes)) {
    const auto embedding_rank = load<Ints>(ranks.embedding_rank + at);
    const Ints data_below = load<Ints>(ranks.data_rank + at) < k;
    const Ints shortfall = data_below - (embedding_rank > k);
    lost_quality.add(shortfall, weights + at);
    behavior.add((embedding_rank < k) - data_below, weights + at);
    const auto new_misses = as<Ints>(running_sums(as<Words>(shortfall)));
    add_squares(squares + at, lower_doubles(earlier_misses + new_misses));
    add_squares(squares + at + kLanes, upper_doubles(earlier_misses + new_misses));
    earlier_misses += new_misses[kIntLanes - 1];
  }
  return {lost_quality.total(), behavior.total()};
}

// Very large sums are rounded, so every instruction set adds them in the same eight lanes.
EMBEDQC_TARGET inline double squared_rank_errors(const Index* ranks, std::size_t n) {
  constexpr std::size_t kSums = 8;
  constexpr std::size_t kVectors = kSums / kLanes;
  Doubles sums[kVectors] = {};
  Words k = lane_numbers<Words>() + 1;
  std::size_t at = 0;
  for (; at + kSums <= n; at += kSums, k += std::uint32_t{kSums}) {
    EMBEDQC_UNROLL
    for (std::uint32_t part = 0; part < kVectors; ++part) {
      const std::uint32_t first = part * kLanes;
      const Doubles errors = lower_doubles(as<Ints>(load<Words>(ranks + at + first) - k - first));
      sums[part] += rounded_product(errors, errors);
    }
  }
  double total = 0;
  for (; at < n; ++at) {
    const double error = static_cast<double>(ranks[at]) - static_cast<double>(at + 1);
    total += embedqc::rounded_product(error, error);
  }
  EMBEDQC_UNROLL
  for (std::size_t lane = 0; lane < kSums; ++lane) total += sums[lane / kLanes][lane % kLanes];
  return total;
}

}  // namespace
}  // namespace embedqc
