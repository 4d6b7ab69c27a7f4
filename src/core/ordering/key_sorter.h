// Sorts distinct keys in linear time. A sample shapes the buckets so that each gets a few
// keys whatever the distribution; the keys are dealt out once, and a vector pass orders the rest.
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
  struct Pile {
    Key* keys;
    std::size_t size;
    int depth;
  };

  // Fits the map to every `stride`-th key, and returns its number of buckets.
  std::size_t fit_buckets(const Key* keys, std::size_t n, std::size_t stride);
  // Groups keys by bucket, keeping their order. Sets ends_, and returns how many are in crowded_.
  std::size_t deal(const Key* from, std::size_t n, std::size_t bucket_count, Key* to);

  // Both leave on piles_ what they could not finish.
  void sort_in_cache(const Key* from, Pile to);
  void split_and_sort(Pile pile);
  void defer(Pile pile);

  const Kernels& kernels_;
  KeyScale scale_{};
  std::vector<std::uint32_t> pieces_;
  Buffer<std::uint32_t> positions_;
  Buffer<std::uint32_t> buckets_;
  Buffer<std::uint32_t> ends_;
  Buffer<Key> dealt_;
  Buffer<Key> parts_;
  Buffer<std::uint32_t> crowded_;  // buckets too large to settle
  std::vector<Pile> piles_;
};

}  // namespace embedqc
