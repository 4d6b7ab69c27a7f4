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
constexpr int kDeepestPile = 8;

// Together: three keys to a bucket, on average.
constexpr std::size_t kSampleStride = 6;
constexpr std::uint32_t kBucketsPerSample = 2;
constexpr int kMostPieceBits = 10;
constexpr std::size_t kChunk = 1024;

template <typename T>
void grow(Buffer<T>& buffer, std::size_t n) {
  make_room(buffer, n + kSlack);
}

// Calls put(i, find(i)) for every i, a few finds ahead. Processors hold loads back behind stores
// whose addresses are not known yet, so strict alternation is a third slower.
template <typename Find, typename Put>
void in_two_steps(std::size_t n, Find find, Put put) {
  constexpr std::size_t kGroup = 8;
  std::size_t i = 0;
  for (; i + kGroup <= n; i += kGroup) {
    std::array<std::uint32_t, kGroup> found;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < kGroup; ++k) found[k] = find(i + k);
    __asm__("" ::: "memory");
#pragma GCC unroll 8
    for (std::size_t k = 0; k < kGroup; ++k) put(i + k, found[k]);
  }
  for (; i < n; ++i) put(i, find(i));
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
    : kernels_(kernels), pieces_(std::size_t{1} << kMostPieceBits) {}

void KeySorter::sort(Key* keys, std::size_t n) {
  piles_.clear();
  defer({keys, n, 0});
  while (!piles_.empty()) {
    const Pile pile = piles_.back();
    piles_.pop_back();
    if (pile.size <= kCacheLimit) {
      sort_in_cache(pile.keys, pile);
    } else {
      split_and_sort(pile);
    }
  }
}

void KeySorter::defer(Pile pile) {
  Key* const end = pile.keys + pile.size;
  if (pile.size <= kInsertionLimit) {
    insertion_sort(pile.keys, end);
  } else if (pile.depth > kDeepestPile) {
    std::sort(pile.keys, end);
  } else if (!std::is_sorted(pile.keys, end)) {  // Dealing keeps tied values in order.
    piles_.push_back(pile);
  }
}

std::size_t KeySorter::fit_buckets(const Key* keys, std::size_t n, std::size_t stride) {
  const std::size_t samples = n / stride;
  const int piece_bits = std::clamp(bit_width(samples) - 3, 2, kMostPieceBits);
  const auto [low, high] = usual_range(keys, n);
  scale_ = {low, high, 64 - bit_width(high - low), 64 - piece_bits - kFractionBits};

  grow(dealt_, samples);
  grow(positions_, std::max(samples, kChunk));
  Key* const sample = dealt_.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < samples; ++i) sample[i] = keys[i * stride];
  kernels_.scale_keys(dealt_.data(), samples, scale_, positions_.data());

  // A piece gets buckets in proportion to its share of the sample, and at least one.
  const Span<std::uint32_t> pieces(pieces_.data(), std::size_t{1} << piece_bits);
  std::fill(pieces.begin(), pieces.end(), 1);
  const std::uint32_t* const positions = positions_.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < samples; ++i) {
    pieces[positions[i] >> kFractionBits] += kBucketsPerSample;
  }
  std::uint32_t buckets = 0;
  for (std::uint32_t& piece : pieces)
    buckets += std::exchange(piece, buckets << kFractionBits | piece);
  return buckets;
}

void KeySorter::deal(const Key* from, std::size_t n, std::size_t bucket_count, Key* to) {
  grow(buckets_, n);
  ends_.resize(bucket_count);
  std::uint32_t* const cursors = ends_.data();
  std::memset(cursors, 0, bucket_count * sizeof *cursors);

  for (std::size_t begin = 0; begin < n; begin += kChunk) {
    const std::size_t size = std::min(kChunk, n - begin);
    std::uint32_t* const buckets = buckets_.data() + begin;
    kernels_.scale_keys(from + begin, size, scale_, positions_.data());
    kernels_.find_buckets(positions_.data(), size, pieces_.data(), buckets);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < size; ++i) ++cursors[buckets[i]];
  }

  crowded_.clear();
  std::uint32_t start = 0;
#pragma GCC unroll 4
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    const std::uint32_t size = std::exchange(cursors[bucket], start);
    if (__builtin_expect(size > kSettledBucket, 0)) crowded_.push_back({start, size});
    start += size;
  }

  const std::uint32_t* const buckets = buckets_.data();
  in_two_steps(
      n, [=](std::size_t i) { return cursors[buckets[i]]++; },
      [=](std::size_t i, std::uint32_t place) { to[place] = from[i]; });
}

void KeySorter::sort_in_cache(const Key* from, Pile to) {
  const std::size_t bucket_count = fit_buckets(from, to.size, kSampleStride);
  grow(dealt_, to.size);
  deal(from, to.size, bucket_count, dealt_.data());
  kernels_.settle_keys(dealt_.data(), to.size, to.keys);
  for (const auto& [start, size] : crowded_) defer({to.keys + start, size, to.depth + 1});
}

void KeySorter::split_and_sort(Pile pile) {
  const std::size_t stride = kBucketsPerSample * std::max(kPartSize, pile.size / kMostParts);
  grow(parts_, pile.size);
  deal(pile.keys, pile.size, fit_buckets(pile.keys, pile.size, stride), parts_.data());

  const std::vector<std::uint32_t> ends = ends_;
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    const Pile part{pile.keys + start, end - start, pile.depth + 1};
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
