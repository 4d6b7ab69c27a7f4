// The steps of a distribution sort that make keys, find their buckets, and read them when sorted.
#pragma once

#include "core/kernels/shuffles.h"

namespace embedqc {
namespace {

EMBEDQC_INLINE Keys packed(const double* values, Key payload_mask, Keys payloads) {
  const Doubles value =
      minimum(maximum(load<Doubles>(values), spread(kSmallestKey)), spread(kLargestKey));
  return (as<Keys>(value) & ~payload_mask) | payloads;
}

EMBEDQC_TARGET inline void pack_keys(const double* values, const Index* payloads, Index first,
                                     std::size_t n, Key payload_mask, Key* keys) {
  if (payloads != nullptr) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < n; i += kLanes) {
      store(keys + i, packed(values + i, payload_mask, widen(payloads + i)));
    }
    return;
  }
  Keys counter = lane_numbers<Keys>() + first;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < n; i += kLanes, counter += kLanes) {
    store(keys + i, packed(values + i, payload_mask, counter));
  }
}

EMBEDQC_INLINE Keys scaled(const Key* keys, Doubles low, Doubles high, const KeyScale& scale) {
  const Doubles clamped = minimum(maximum(load<Doubles>(keys), low), high);
  return (as<Keys>(clamped) - as<Keys>(low)) << scale.left_shift >> scale.right_shift;
}

EMBEDQC_TARGET inline void scale_keys(const Key* keys, std::size_t n, KeyScale scale,
                                      std::uint32_t* positions) {
  const auto low = as<Doubles>(Keys{} + scale.low);
  const auto high = as<Doubles>(Keys{} + scale.high);
#pragma GCC unroll 2
  for (std::size_t i = 0; i < n; i += 2 * kLanes) {
    store(positions + i,
          narrow(scaled(keys + i, low, high, scale), scaled(keys + i + kLanes, low, high, scale)));
  }
}

template <std::size_t... kLane>
EMBEDQC_INLINE Words look_up(const std::uint32_t* positions, const std::uint32_t* intervals,
                             std::index_sequence<kLane...> /*lanes*/) {
  // Gather instructions are no faster, and on some processors far slower.
  return Words{intervals[positions[kLane] >> kFractionBits]...};
}

EMBEDQC_TARGET inline void find_buckets(const std::uint32_t* positions, std::size_t n,
                                        const std::uint32_t* intervals, std::uint32_t* buckets) {
  constexpr std::uint32_t kLowBits = (1U << kFractionBits) - 1;
  for (std::size_t i = 0; i < n; i += kIntLanes) {
    const Words interval = look_up(positions + i, intervals, std::make_index_sequence<kIntLanes>{});
    const Words offset = (load<Words>(positions + i) & kLowBits) * (interval & kLowBits);
    store(buckets + i, (interval >> kFractionBits) + (offset >> kFractionBits));
  }
}

EMBEDQC_TARGET inline std::size_t start_buckets(std::uint32_t* counts, std::size_t n,
                                                std::uint32_t* oversized) {
  std::size_t found = 0;
  Words start{};
  for (std::size_t i = 0; i < n; i += kIntLanes) {
    const auto sizes = load<Words>(counts + i);
    if (__builtin_expect(any_lane(as<Ints>(sizes) > std::int32_t{kSmallBucket}), 0)) {
      EMBEDQC_UNROLL
      for (std::size_t lane = 0; lane < kIntLanes; ++lane) {
        oversized[found] = static_cast<std::uint32_t>(i + lane);
        found += counts[i + lane] > kSmallBucket ? 1 : 0;
      }
    }
    const Words ends = running_sums(sizes);
    store(counts + i, start + ends - sizes);
    start += ends[kIntLanes - 1];
  }
  return found;
}

EMBEDQC_TARGET inline std::size_t unpack_keys(const Key* keys, std::size_t n, Key payload_mask,
                                              Tolerance tolerance, Index* payloads,
                                              Index* close_pairs) {
  const Doubles shrink = spread(1 - tolerance.relative);
  const Doubles absolute = spread(tolerance.absolute);
  const auto mask = static_cast<std::uint32_t>(payload_mask);
  std::size_t found = 0;
  for (std::size_t i = 0; i < n; i += 2 * kLanes) {
    const auto lower = load<Doubles>(keys + i);
    const auto upper = load<Doubles>(keys + i + kLanes);
    store(payloads + i, narrow(as<Keys>(lower), as<Keys>(upper)) & mask);
    const unsigned close =
        lanes_at_most(load<Doubles>(keys + i + 1) * shrink - lower, absolute) |
        lanes_at_most(load<Doubles>(keys + i + kLanes + 1) * shrink - upper, absolute) << kLanes;
    if (close == 0) continue;
    EMBEDQC_UNROLL
    for (std::size_t lane = 0; lane < 2 * kLanes; ++lane) {
      close_pairs[found] = static_cast<Index>(i + lane);
      found += (close >> lane) & 1U;
    }
  }
  while (found > 0 && close_pairs[found - 1] + std::size_t{1} >= n) --found;
  return found;
}

}  // namespace
}  // namespace embedqc
