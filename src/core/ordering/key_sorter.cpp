#include "core/ordering/key_sorter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace embedqc {
namespace {

constexpr std::size_t kInsertionLimit = 32;
// Larger arrays are first split into parts that fit the cache. Bucket numbers must fit 16 bits.
constexpr std::size_t kCacheLimit = 131072;
constexpr std::size_t kPartSize = 2048;
constexpr std::size_t kMostParts = 1024;
// Adversarial keys could defeat the samples again and again; std::sort bounds the damage.
constexpr int kDeepestRange = 8;

// Together: three keys to a bucket, on average.
constexpr std::size_t kSampleStride = 12;
constexpr std::uint32_t kBucketsPerSample = 4;
constexpr int kMostIntervalBits = 10;
constexpr std::size_t kStretch = 1024;

template <typename T>
void grow(Buffer<T>& buffer, std::size_t n) {
  make_room(buffer, n + kSlack);
}

// Writes each key at its bucket's cursor. Processors hold loads back behind stores whose addresses
// are not known yet, so finding a few places before filling them saves a third of the time.
// Inlined, the loop would run out of registers.
__attribute__((noinline)) void scatter(const Key* keys, std::size_t n, const std::uint32_t* buckets,
                                       std::uint32_t* cursors, Key* to) {
  constexpr std::size_t kGroup = 8;
  const Key* const end = keys + n;
  for (const Key* const last = end - n % kGroup; keys != last; keys += kGroup, buckets += kGroup) {
    std::array<std::uint32_t, kGroup> places;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < kGroup; ++k) places[k] = cursors[buckets[k]]++;
    __asm__("" ::: "memory");
#pragma GCC unroll 8
    for (std::size_t k = 0; k < kGroup; ++k) to[places[k]] = keys[k];
  }
  for (; keys != end; ++keys, ++buckets) to[cursors[*buckets]++] = *keys;
}

// A range that holds most keys. Extremes would not do: one outlier would squeeze all the others.
std::pair<Key, Key> usual_range(const Key* keys, std::size_t n) {
  constexpr std::size_t kProbes = 32;
  std::array<Key, 2> lowest{~Key{0}, ~Key{0}};
  std::array<Key, 2> highest{0, 0};
  for (std::size_t probe = 0; probe < kProbes; ++probe) {
    const Key key = keys[probe * n / kProbes];
    lowest = {std::min(lowest[0], key), std::min(lowest[1], std::max(lowest[0], key))};
    highest = {std::max(highest[0], key), std::max(highest[1], std::min(highest[0], key))};
  }
  const Key span = highest[1] - lowest[1];
  const Key room_below = lowest[1] - bits_of(kSmallestKey);
  const Key room_above = bits_of(kInfinity) - highest[1];
  return {lowest[1] - std::min(span + span / 2, room_below),
          highest[1] + std::min(span, room_above)};
}

}  // namespace

KeySorter::KeySorter(const Kernels& kernels)
    : kernels_(kernels), intervals_(std::size_t{1} << kMostIntervalBits) {}

void KeySorter::sort(Key* keys, std::size_t n) {
  unsorted_.clear();
  defer({keys, n, 0});
  while (!unsorted_.empty()) {
    const Range range = unsorted_.back();
    unsorted_.pop_back();
    if (range.size <= kCacheLimit) {
      sort_in_cache(range.keys, range);
    } else {
      split_and_sort(range);
    }
  }
}

void KeySorter::defer(Range range) {
  Key* const end = range.keys + range.size;
  if (range.size <= kInsertionLimit) {
    insertion_sort(range.keys, end);
  } else if (range.depth > kDeepestRange) {
    std::sort(range.keys, end);
  } else if (!std::is_sorted(range.keys, end)) {  // Distributing keeps tied values in order.
    unsorted_.push_back(range);
  }
}

std::size_t KeySorter::fit_buckets(const Key* keys, std::size_t n, std::size_t stride) {
  const std::size_t samples = n / stride;
  const int interval_bits = std::clamp(bit_width(samples) - 3, 2, kMostIntervalBits);
  const auto [low, high] = usual_range(keys, n);
  scale_ = {low, high, 64 - bit_width(high - low), 64 - interval_bits - kFractionBits};

  grow(bucketed_, samples);
  grow(positions_, std::max(samples, kStretch));
  Key* const sample = bucketed_.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < samples; ++i) sample[i] = keys[i * stride];
  kernels_.scale_keys(bucketed_.data(), samples, scale_, positions_.data());

  // An interval gets buckets in proportion to its share of the sample, and at least one.
  const Span<std::uint32_t> intervals(intervals_.data(), std::size_t{1} << interval_bits);
  std::fill(intervals.begin(), intervals.end(), 1);
  const std::uint32_t* const positions = positions_.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < samples; ++i) {
    intervals[positions[i] >> kFractionBits] += kBucketsPerSample;
  }
  std::uint32_t buckets = 0;
  for (std::uint32_t& interval : intervals)
    buckets += std::exchange(interval, buckets << kFractionBits | interval);
  return buckets;
}

std::size_t KeySorter::distribute(const Key* from, std::size_t n, std::size_t bucket_count,
                                  Key* to) {
  grow(buckets_, n);
  grow(ends_, bucket_count);
  grow(oversized_, bucket_count);
  std::uint32_t* const cursors = ends_.data();
  std::memset(cursors, 0, (bucket_count + kSlack) * sizeof *cursors);

  for (std::size_t begin = 0; begin < n; begin += kStretch) {
    const std::size_t size = std::min(kStretch, n - begin);
    std::uint32_t* const buckets = buckets_.data() + begin;
    kernels_.scale_keys(from + begin, size, scale_, positions_.data());
    kernels_.find_buckets(positions_.data(), size, intervals_.data(), buckets);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < size; ++i) ++cursors[buckets[i]];
  }
  const std::size_t oversized = kernels_.start_buckets(cursors, bucket_count, oversized_.data());
  scatter(from, n, buckets_.data(), cursors, to);
  return oversized;
}

void KeySorter::sort_in_cache(const Key* from, Range to) {
  const std::size_t bucket_count = fit_buckets(from, to.size, kSampleStride);
  grow(bucketed_, to.size);
  const std::size_t oversized = distribute(from, to.size, bucket_count, bucketed_.data());
  kernels_.sort_buckets(bucketed_.data(), to.size, to.keys);
  for (const std::uint32_t bucket : Span(oversized_.data(), oversized)) {
    const std::uint32_t start = bucket == 0 ? 0 : ends_[bucket - 1];
    defer({to.keys + start, ends_[bucket] - start, to.depth + 1});
  }
}

void KeySorter::split_and_sort(Range range) {
  const std::size_t stride = kBucketsPerSample * std::max(kPartSize, range.size / kMostParts);
  grow(parts_, range.size);
  const std::size_t part_count = fit_buckets(range.keys, range.size, stride);
  distribute(range.keys, range.size, part_count, parts_.data());

  const std::vector<std::uint32_t> ends(ends_.data(), ends_.data() + part_count);
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    const Range part{range.keys + start, end - start, range.depth + 1};
    if (part.size > kInsertionLimit && part.size <= kCacheLimit) {
      sort_in_cache(&parts_[start], part);
    } else {
      std::copy(&parts_[start], &parts_[end], part.keys);
      defer(part);
    }
    start = end;
  }
}

}  // namespace embedqc
