// Floating-point building blocks whose results must not depend on the compiler or its flags.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <type_traits>

// Makes a product opaque, so that no compiler fuses it with the addition that follows.
#if defined(__x86_64__)
#define EMBEDQC_ROUND_NOW(value) __asm__("" : "+v"(value))
#elif defined(__aarch64__)
#define EMBEDQC_ROUND_NOW(value) __asm__("" : "+w"(value))
#else
#define EMBEDQC_ROUND_NOW(value) __asm__("" : "+m"(value))
#endif

namespace embedqc {

constexpr double kUnitRoundoff = 0x1p-53;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline double rounded_product(double a, double b) {
  double product = a * b;
  EMBEDQC_ROUND_NOW(product);
  return product;
}

inline std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

// The number of binary digits in `value`.
inline int bit_width(std::uint64_t value) { return value == 0 ? 0 : 64 - __builtin_clzll(value); }

inline bool is_small_whole(double value) {
  return std::fabs(value) < 0x1p31 && value == static_cast<std::int32_t>(value);
}

// A power of two that brings a positive, finite `magnitude` close to 2^exponent.
inline double scale_to(double magnitude, int exponent) {
  constexpr int kLargestExponent = std::numeric_limits<double>::max_exponent - 1;
  const int shift = exponent - std::ilogb(magnitude);
  return std::ldexp(1.0, shift < kLargestExponent ? shift : kLargestExponent);
}

// What is added up, column by column, for a pair of points.
enum class Term { kProduct, kSquaredDifference, kAbsoluteDifference };

template <Term kTerm>
double term_of(double a, double b) {
  if constexpr (kTerm == Term::kProduct) {
    return rounded_product(a, b);
  } else if constexpr (kTerm == Term::kSquaredDifference) {
    return rounded_product(a - b, a - b);
  } else {
    static_assert(kTerm == Term::kAbsoluteDifference);
    return std::fabs(a - b);
  }
}

// Calls `function` with `term` as a compile-time constant.
template <typename Function>
auto with_term(Term term, Function function) {
  switch (term) {
    case Term::kProduct:
      return function(std::integral_constant<Term, Term::kProduct>{});
    case Term::kSquaredDifference:
      return function(std::integral_constant<Term, Term::kSquaredDifference>{});
    case Term::kAbsoluteDifference:
      return function(std::integral_constant<Term, Term::kAbsoluteDifference>{});
  }
  throw std::invalid_argument("unknown term");
}

}  // namespace embedqc
