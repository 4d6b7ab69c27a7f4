// The steps of a distribution sort that vectorize: before keys are dealt to buckets, and after.
#pragma once

#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

EMBEDQC_TARGET inline void pack_keys(const double* values, const Index* payloads, Index first,
                                     std::size_t n, Key payload_mask, Key* keys) {
  Keys counter = lane_numbers<Keys>() + first;
  for (std::size_t i = 0; i < n; i += kLanes, counter += kLanes) {
    const Doubles value =
        minimum(maximum(load<Doubles>(values + i), spread(kSmallestKey)), spread(kLargestKey));
    const Keys payload = payloads != nullptr ? widen(payloads + i) : counter;
    store(keys + i, (as<Keys>(value) & ~payload_mask) | payload);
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
  for (std::size_t i = 0; i < n; i += 2 * kLanes) {
    store(positions + i,
          narrow(scaled(keys + i, low, high, scale), scaled(keys + i + kLanes, low, high, scale)));
  }
}

template <std::size_t... kLane>
EMBEDQC_INLINE Words look_up(const std::uint32_t* positions, const std::uint32_t* pieces,
                             std::index_sequence<kLane...> /*lanes*/) {
  // Gather instructions are no faster, and on some processors far slower.
  return Words{pieces[positions[kLane] >> kFractionBits]...};
}

EMBEDQC_TARGET inline void find_buckets(const std::uint32_t* positions, std::size_t n,
                                        const std::uint32_t* pieces, std::uint32_t* buckets) {
  constexpr std::uint32_t kLowBits = (1U << kFractionBits) - 1;
  for (std::size_t i = 0; i < n; i += kIntLanes) {
    const Words piece = look_up(positions + i, pieces, std::make_index_sequence<kIntLanes>{});
    const Words offset = (load<Words>(positions + i) & kLowBits) * (piece & kLowBits);
    store(buckets + i, (piece >> kFractionBits) + (offset >> kFractionBits));
  }
}

template <std::size_t... kLane>
EMBEDQC_INLINE Doubles load_lanes(const Key* from, std::size_t stride,
                                  std::index_sequence<kLane...> /*lanes*/) {
  return Doubles{load<double>(from + kLane * stride)...};
}

EMBEDQC_INLINE Doubles load_strided(const Key* from, std::size_t stride) {
  return load_lanes(from, stride, std::make_index_sequence<kLanes>{});
}

EMBEDQC_INLINE void store_strided(Key* to, std::size_t stride, Doubles keys) {
  EMBEDQC_UNROLL
  for (std::size_t lane = 0; lane < kLanes; ++lane) store<double>(to + lane * stride, keys[lane]);
}

// Holds the largest keys seen so far, in order, for each lane.
class SortingWindow {
 public:
  static constexpr std::size_t kSize = kSettledBucket - 1;

  // Takes in one key per lane and gives back the smallest.
  EMBEDQC_INLINE Doubles exchange(Doubles key) {
    const Doubles smallest = minimum(held_[0], key);
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i + 1 < kSize; ++i) {
      held_[i] = minimum(maximum(held_[i], key), held_[i + 1]);
    }
    held_[kSize - 1] = maximum(held_[kSize - 1], key);
    return smallest;
  }

 private:
  Doubles held_[kSize] = {};
};

// Each lane slides a window along its own stretch of the array, without a branch.
EMBEDQC_TARGET inline void settle_keys(const Key* from, std::size_t n, Key* to) {
  constexpr std::size_t kLag = SortingWindow::kSize;
  const std::size_t length = n / kLanes;
  if (length < 2 * kLag) {
    for (std::size_t i = 0; i < n; ++i) to[i] = from[i];
    insertion_sort(to, to + n);
    return;
  }

  SortingWindow window;
  for (std::size_t i = 0; i < kLag; ++i) window.exchange(load_strided(from + i, length));
  for (std::size_t i = kLag; i < length; ++i) {
    store_strided(to + i - kLag, length, window.exchange(load_strided(from + i, length)));
  }
  for (std::size_t i = length - kLag; i < length; ++i) {
    store_strided(to + i, length, window.exchange(spread(kInfinity)));
  }

  // A bucket may straddle two stretches, or the keys left over at the end.
  for (std::size_t seam = length; seam < kLanes * length; seam += length) {
    insertion_sort(to + seam - kLag, to + seam + kLag);
  }
  for (std::size_t i = kLanes * length; i < n; ++i) to[i] = from[i];
  insertion_sort(to + kLanes * length - kLag, to + n);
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
