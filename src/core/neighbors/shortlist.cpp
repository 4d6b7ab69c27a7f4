#include "core/neighbors/shortlist.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace embedqc {

void Shortlist::reset(std::size_t wanted) {
  wanted_ = wanted;
  size_ = 0;
  limit_ = kInfinity;
  make_room();
}

// Growing by a share of its size keeps the time linear when ties let nothing be dropped.
void Shortlist::make_room() {
  const std::size_t kept = std::max(size_, wanted_);
  room_ = kept + kept / 2 + 8;
  if (entries_.size() < room_) entries_.resize(room_);
}

void Shortlist::tighten() {
  if (size_ <= wanted_) return;
  const double limit = std::min(limit_, find_limit());
  std::size_t kept = 0;
  for (const Candidate candidate : candidates()) {
    entries_[kept] = candidate;
    kept += candidate.lower <= limit ? 1 : 0;
  }
  limit_ = limit;
  size_ = kept;
  make_room();
}

// A histogram has none of the mispredicted branches that make nth_element() slow.
double Shortlist::find_limit() {
  // Doubles that are not negative order as their bits do.
  std::uint64_t high = 0;
  double total = 0;
  for (const Candidate& candidate : candidates()) {
    high = std::max(high, bits_of(candidate.upper));
    total += candidate.upper;
  }
  // In many columns the bounds crowd near the highest. The bins reach from there to their mean.
  constexpr int kBinBits = 7;
  constexpr std::uint64_t kBins = 1 << kBinBits;
  const std::uint64_t mean = std::min(bits_of(total / static_cast<double>(size_)), high);
  const int shift = std::max(bit_width(high - mean) - kBinBits, 0);
  Index counts[2 * kBins] = {};
  for (const Candidate& candidate : candidates()) {
    // Those below the last bin are spread out, because increments of one count wait in line.
    const std::uint64_t bin = (high - bits_of(candidate.upper)) >> shift;
    ++counts[std::min(bin, kBins + bin % kBins)];
  }
  std::uint64_t bin = 0;
  std::size_t within = size_;
  for (; bin < kBins && within - counts[bin] >= wanted_; ++bin) within -= counts[bin];
  if (within <= wanted_ + wanted_ / 16 + 2) {
    high -= bin << shift;
    double limit = 0;
    std::memcpy(&limit, &high, sizeof limit);
    return limit;
  }
  uppers_.clear();
  for (const Candidate& candidate : candidates()) uppers_.push_back(candidate.upper);
  const auto last = uppers_.begin() + static_cast<std::ptrdiff_t>(wanted_ - 1);
  std::nth_element(uppers_.begin(), last, uppers_.end());
  return *last;
}

}  // namespace embedqc
