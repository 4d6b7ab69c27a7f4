// Collects the candidates for one point's nearest neighbors, from bounds on their distances.
// A heap would pay for every arrival; this list takes them as they come, and tidies up in bulk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/arithmetic.h"
#include "core/types.h"

namespace embedqc {

// A bound is kept as the leading bits of its double, which order as the doubles do. `Bits` is
// std::uint64_t, or std::uint32_t where many lists share the cache and six digits are enough.
template <typename Bits>
class Shortlist {
 public:
  struct Entry {
    Bits lower;
    Bits upper;
    Index id;
  };

  // As SearchKernels::insert_value.
  using Insert = void (*)(Bits* values, std::size_t count, Bits value);

  // With `insert`, a short list keeps its limit up to date with every arrival.
  void reset(std::size_t wanted, Insert insert = nullptr);

  // Whatever has a lower bound above this is farther than `wanted` others.
  double limit() const { return value_of(limit_); }

  // Whatever has a lower bound above `upper` must be strictly farther away than this candidate.
  void add(double lower, double upper, Index id) {
    constexpr std::uint64_t kRoundUp = (std::uint64_t{1} << kDropped) - 1;
    const auto above = static_cast<Bits>((bits_from_zero(upper) + kRoundUp) >> kDropped);
    entries_[size_++] = {static_cast<Bits>(bits_from_zero(lower) >> kDropped), above, id};
    if (insert_ != nullptr) {
      insert_(least_uppers_.data(), least_uppers_.size(), above);
      limit_ = least_uppers_[wanted_ - 1];
    }
    if (size_ == room_) tighten();
  }

  // Lowers the limit, and drops the candidates beyond it.
  void tighten();

  Span<const Entry> entries() const { return {entries_.data(), size_}; }

  static double value_of(Bits bits) {
    const std::uint64_t all = std::uint64_t{bits} << kDropped;
    double value = 0;
    std::memcpy(&value, &all, sizeof value);
    return value;
  }

 private:
  static constexpr int kDropped = 64 - 8 * sizeof(Bits);

  // Negative values, and the negative zero, become zero.
  static std::uint64_t bits_from_zero(double value) {
    return bits_of(value) >> 63 != 0 ? 0 : bits_of(value);
  }

  void make_room();
  // An upper bound that `wanted_` candidates do not exceed, and not many more.
  Bits find_limit();

  std::size_t wanted_ = 0;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
  Bits limit_ = 0;
  std::vector<Entry> entries_;
  Insert insert_ = nullptr;
  std::vector<Bits> least_uppers_;  // rising
};

}  // namespace embedqc
