// The last step of a distribution sort: a sorting network puts each small bucket in order.
#pragma once

#include "core/kernels/shuffles.h"

namespace embedqc {
namespace {

EMBEDQC_INLINE void put_in_order(Doubles& a, Doubles& b) {
  const Doubles least = minimum(a, b);
  b = maximum(a, b);
  a = least;
}

// Holds the largest keys seen so far, in order, for each lane.
class SortingWindow {
 public:
  static constexpr std::size_t kSize = 8;
  static constexpr std::size_t kIntake = 4;
  static_assert(kSmallBucket == kSize + 1);

  // Takes in four keys per lane, and puts the four smallest in their place.
  EMBEDQC_INLINE void exchange(Doubles* keys) {
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kIntake; ++i) keys_[i] = keys[i];
    EMBEDQC_UNROLL
    for (const auto& [a, b] : kNetwork) put_in_order(keys_[a], keys_[b]);
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kIntake; ++i) keys[i] = keys_[i];
  }

 private:
  // Sorts the four, then merges them with the eight by Batcher's odd-even scheme.
  static constexpr std::pair<int, int> kNetwork[] = {
      {0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}, {0, 8}, {1, 9}, {2, 10}, {3, 11}, {0, 4}, {1, 5},
      {2, 6}, {3, 7}, {2, 4}, {3, 5}, {6, 8}, {7, 9}, {1, 2}, {3, 4},  {5, 6},  {7, 8}, {9, 10}};

  Doubles keys_[kIntake + kSize] = {};
};

// The next few keys of each lane's stretch of an array: vector i holds key i of every stretch.
class KeyGroup {
 public:
  static constexpr std::size_t kSize =
      kLanes > SortingWindow::kIntake ? kLanes : SortingWindow::kIntake;

  EMBEDQC_INLINE void read(const Key* from, std::size_t stretch) {
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kSize; ++i) keys_[i] = load<Doubles>(from + offset(i, stretch));
    transpose<kSize>(keys_);
  }

  EMBEDQC_INLINE void fill(double key) {
    EMBEDQC_UNROLL
    for (Doubles& keys : keys_) keys = spread(key);
  }

  EMBEDQC_INLINE void pass_through(SortingWindow& window) {
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kSize; i += SortingWindow::kIntake) window.exchange(keys_ + i);
  }

  EMBEDQC_INLINE void write(Key* to, std::size_t stretch) {
    transpose<kSize>(keys_);
    EMBEDQC_UNROLL
    for (std::size_t i = 0; i < kSize; ++i) store(to + offset(i, stretch), keys_[i]);
  }

 private:
  static constexpr std::size_t offset(std::size_t i, std::size_t stretch) {
    return i % kLanes * stretch + i / kLanes * kLanes;
  }

  Doubles keys_[kSize] = {};
};

// Each lane slides a window along its own stretch of the array, without a branch.
EMBEDQC_TARGET inline void sort_buckets(const Key* from, std::size_t n, Key* to) {
  constexpr std::size_t kLag = SortingWindow::kSize;
  const std::size_t stretch = n / (kLanes * KeyGroup::kSize) * KeyGroup::kSize;
  if (stretch < 2 * kLag) {
    for (std::size_t i = 0; i < n; ++i) to[i] = from[i];
    insertion_sort(to, to + n);
    return;
  }

  SortingWindow window;
  KeyGroup group;
  for (std::size_t i = 0; i < stretch + kLag; i += KeyGroup::kSize) {
    i < stretch ? group.read(from + i, stretch) : group.fill(kInfinity);
    group.pass_through(window);
    if (i >= kLag) group.write(to + i - kLag, stretch);
  }

  // A bucket may straddle two stretches, or the keys left over at the end.
  for (std::size_t seam = stretch; seam < kLanes * stretch; seam += stretch) {
    insertion_sort(to + seam - kLag, to + seam + kLag);
  }
  for (std::size_t i = kLanes * stretch; i < n; ++i) to[i] = from[i];
  insertion_sort(to + kLanes * stretch - kLag, to + n);
}

}  // namespace
}  // namespace embedqc
