// Sorts distinct keys in linear time. A sample shapes the buckets so that each gets a few
// keys whatever the distribution; the keys are distributed once, and a vector pass orders the rest.
// Keys and ranks of half the width were tried: they distribute an eighth faster, but leave more
// doubts and scatter more slowly. Prefetching gains nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.h"
#include "core/kernels/kernels.h"

namespace embedqc {

class KeySorter {
 public:
  explicit KeySorter(const Kernels& kernels);

  // `keys` needs kSlack readable elements past `n`.
  void sort(Key* keys, std::size_t n);

 private:
  // Keys that are in the right place as a group, but not yet among themselves.
  struct Range {
    Key* keys;
    std::size_t size;
    int depth;
  };

  // Fits the map to every `stride`-th key, and returns its number of buckets.
  std::size_t fit_buckets(const Key* keys, std::size_t n, std::size_t stride);
  // Groups keys by bucket, keeping their order. Sets ends_, and returns how many are in oversized_.
  std::size_t distribute(const Key* from, std::size_t n, std::size_t bucket_count, Key* to);

  // Both leave on unsorted_ what they could not finish.
  void sort_in_cache(const Key* from, Range to);
  void split_and_sort(Range range);
  void defer(Range range);

  const Kernels& kernels_;
  KeyScale scale_{};
  std::vector<std::uint32_t> intervals_;
  Buffer<std::uint32_t> positions_;
  Buffer<std::uint32_t> buckets_;
  Buffer<std::uint32_t> ends_;
  Buffer<Key> bucketed_;
  Buffer<Key> parts_;
  Buffer<std::uint32_t> oversized_;  // buckets too large for sort_buckets()
  std::vector<Range> unsorted_;
};

}  // namespace embedqc
