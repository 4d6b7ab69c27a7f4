// Tells whether two runs saw the same numbers. Saved results hold fingerprints, so this function
// must never change; a library's hash of serialized objects would, with R and with the library.
// It guards against mistakes, not against forgery.
#pragma once

#include <cstdint>
#include <string>

#include "core/arithmetic.h"

namespace embedqc {

// Entries may come in any order, and zeros count for nothing, so sparse and dense forms agree.
class Fingerprint {
 public:
  void add(std::uint64_t position, double value) {
    const std::uint64_t mixed = mix(bits_of(value) ^ mix(position + 1));
    sum_ += mixed * static_cast<std::uint64_t>(value != 0);
  }

  std::string text() const {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[sum_ >> shift & 15U];
    return digits;
  }

 private:
  // The finalizer of the SplitMix64 generator.
  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
  }

  std::uint64_t sum_ = 0;
};

}  // namespace embedqc
