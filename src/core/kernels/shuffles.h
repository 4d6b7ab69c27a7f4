// Moves values between the lanes of vectors, whatever their width.
#pragma once

#include <utility>

#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

// Lane i of the result is lane kSource[i] of `a` followed by `b`.
template <std::size_t... kSource, typename Vector>
EMBEDQC_INLINE Vector shuffle(Vector a, Vector b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, kSource...);
#else
  return __builtin_shuffle(a, b, decltype(a < b){kSource...});
#endif
}

template <std::size_t kStep, std::size_t... kLane>
EMBEDQC_INLINE Words running_sums(Words values, std::index_sequence<kLane...> lanes) {
  if constexpr (kStep == kIntLanes) {
    return values;
  } else {
    values += shuffle<(kLane < kStep ? kIntLanes : kLane - kStep)...>(values, Words{});
    return running_sums<2 * kStep>(values, lanes);
  }
}

// Adds to each lane all the lanes before it.
EMBEDQC_INLINE Words running_sums(Words values) {
  return running_sums<1>(values, std::make_index_sequence<kIntLanes>{});
}

template <std::size_t kStep, std::size_t... kLane>
EMBEDQC_INLINE Words sums_of_lanes(Words* rows, std::index_sequence<kLane...> lanes) {
  if constexpr (kStep == 0) {
    return rows[0];
  } else {
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kStep; ++i) {
      const Words a = rows[i];
      const Words b = rows[i + kStep];
      rows[i] =
          shuffle<((kLane & kStep) == 0 ? kLane : kIntLanes + kLane)...>(a, b) +
          shuffle<((kLane & kStep) == 0 ? kLane + kStep : kIntLanes + kLane - kStep)...>(a, b);
    }
    return sums_of_lanes<kStep / 2>(rows, lanes);
  }
}

// Lane i of the result is the sum of rows[i]. The rows are overwritten.
EMBEDQC_INLINE Words sums_of_lanes(Words (&rows)[kIntLanes]) {
  return sums_of_lanes<kIntLanes / 2>(rows, std::make_index_sequence<kIntLanes>{});
}

// The last lane of `before`, and then all but the last of `values`.
template <std::size_t... kLane>
EMBEDQC_INLINE Words moved_up(Words before, Words values, std::index_sequence<kLane...> /*lanes*/) {
  return shuffle<(kIntLanes - 1 + kLane)...>(before, values);
}

template <std::size_t kCount, std::size_t kStep, std::size_t... kLane>
EMBEDQC_INLINE void transpose(Doubles* rows, std::index_sequence<kLane...> lanes) {
  if constexpr (kStep < kLanes) {
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kCount; ++i) {
      if ((i & kStep) != 0) continue;
      const Doubles a = rows[i];
      const Doubles b = rows[i + kStep];
      rows[i] = shuffle<((kLane & kStep) == 0 ? kLane : kLanes + kLane - kStep)...>(a, b);
      rows[i + kStep] = shuffle<((kLane & kStep) == 0 ? kLane + kStep : kLanes + kLane)...>(a, b);
    }
    transpose<kCount, 2 * kStep>(rows, lanes);
  }
}

// Transposes each square of kLanes vectors among kCount.
template <std::size_t kCount>
EMBEDQC_INLINE void transpose(Doubles* rows) {
  transpose<kCount, 1>(rows, std::make_index_sequence<kLanes>{});
}

}  // namespace
}  // namespace embedqc
