#include "core/neighbors/shortlist.h"

#include <algorithm>

namespace embedqc {

template <typename Bits>
void Shortlist<Bits>::reset(std::size_t wanted, Insert insert) {
  constexpr std::size_t kMostToInsert = 128;
  wanted_ = wanted;
  size_ = 0;
  limit_ = static_cast<Bits>(bits_of(kInfinity) >> kDropped);
  insert_ = wanted <= kMostToInsert ? insert : nullptr;
  if (insert_ != nullptr) least_uppers_.assign(round_up(wanted, 16), limit_);
  make_room();
}

// Growing by a share of its size keeps the time linear when ties let nothing be dropped.
template <typename Bits>
void Shortlist<Bits>::make_room() {
  const std::size_t kept = std::max(size_, wanted_);
  room_ = kept + kept / 2 + 8;
  if (entries_.size() < room_) entries_.resize(room_);
}

template <typename Bits>
void Shortlist<Bits>::tighten() {
  if (size_ <= wanted_) return;
  const Bits limit = insert_ != nullptr ? limit_ : std::min(limit_, find_limit());
  Entry* const first = entries_.data();
  std::size_t kept = 0;
  for (const Entry entry : entries()) {
    first[kept] = entry;
    kept += entry.lower <= limit ? 1 : 0;
  }
  limit_ = limit;
  size_ = kept;
  make_room();
}

// A histogram has none of the mispredicted branches that make nth_element() slow.
template <typename Bits>
Bits Shortlist<Bits>::find_limit() {
  constexpr int kBinBits = 7;
  constexpr Bits kBins = 1 << kBinBits;
  Bits limit = 0;
  double total = 0;
  for (const Entry& entry : entries()) {
    limit = std::max(limit, entry.upper);
    total += value_of(entry.upper);
  }
  // In many columns the bounds crowd near the highest, so the bins reach only to their mean.
  const auto mean = static_cast<Bits>(bits_of(total / static_cast<double>(size_)) >> kDropped);
  const int shift = std::max(bit_width(limit - std::min(mean, limit)) - kBinBits, 0);
  Index counts[2 * kBins] = {};
  for (const Entry& entry : entries()) {
    // Those below the last bin are spread out, because increments of one count wait in line.
    const Bits bin = (limit - entry.upper) >> shift;
    ++counts[std::min<Bits>(bin, kBins + bin % kBins)];
  }
  Bits bin = 0;
  std::size_t within = size_;
  for (; bin < kBins && within - counts[bin] >= wanted_; ++bin) within -= counts[bin];
  if (within <= wanted_ + wanted_ / 16 + 2) return limit - (bin << shift);

  Entry* const last = entries_.data() + wanted_ - 1;
  std::nth_element(entries_.data(), last, entries_.data() + size_,
                   [](const Entry& a, const Entry& b) { return a.upper < b.upper; });
  return last->upper;
}

template class Shortlist<std::uint32_t>;
template class Shortlist<std::uint64_t>;

}  // namespace embedqc
