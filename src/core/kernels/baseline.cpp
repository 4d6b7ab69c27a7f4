// The kernels on 128-bit vectors, which need no check at run time: SSE2 on x86-64, NEON on Arm,
// and whatever the compiler makes of portable code elsewhere.
#if defined(__x86_64__) && !defined(EMBEDQC_PORTABLE_VECTORS)
#define EMBEDQC_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) && !defined(EMBEDQC_PORTABLE_VECTORS)
#define EMBEDQC_NEON
#include <arm_neon.h>
#endif

#define EMBEDQC_VECTOR_BYTES 16
#define EMBEDQC_TARGET
#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

#if defined(EMBEDQC_SSE2)

EMBEDQC_INLINE Doubles minimum(Doubles a, Doubles b) { return _mm_min_pd(a, b); }
EMBEDQC_INLINE Doubles maximum(Doubles a, Doubles b) { return _mm_max_pd(a, b); }
EMBEDQC_INLINE Doubles square_root(Doubles a) { return _mm_sqrt_pd(a); }
EMBEDQC_INLINE Floats square_root(Floats a) { return _mm_sqrt_ps(a); }
EMBEDQC_INLINE Ints multiply_pairs(Ints a, Ints b) {
  return as<Ints>(_mm_madd_epi16(as<__m128i>(a), as<__m128i>(b)));
}
EMBEDQC_INLINE Doubles lower_doubles(Ints a) { return _mm_cvtepi32_pd(as<__m128i>(a)); }
EMBEDQC_INLINE Doubles upper_doubles(Ints a) {
  return _mm_cvtepi32_pd(_mm_unpackhi_epi64(as<__m128i>(a), as<__m128i>(a)));
}
EMBEDQC_INLINE Words narrow(Keys a, Keys b) {
  return as<Words>(_mm_shuffle_ps(as<__m128>(a), as<__m128>(b), 0x88));
}
EMBEDQC_INLINE unsigned lanes_at_most(Doubles a, Doubles b) {
  return static_cast<unsigned>(_mm_movemask_pd(_mm_cmple_pd(a, b)));
}
EMBEDQC_INLINE unsigned lanes_at_most(Ints a, Ints b) {
  return static_cast<unsigned>(_mm_movemask_ps(as<__m128>(a > b))) ^ 0xfU;
}
EMBEDQC_INLINE void store_shorts(ShortPair* to, Words a) {
  store(to, as<Keys>(_mm_packs_epi32(as<__m128i>(a), as<__m128i>(a)))[0]);
}

#elif defined(EMBEDQC_NEON)

EMBEDQC_INLINE Doubles minimum(Doubles a, Doubles b) { return vminq_f64(a, b); }
EMBEDQC_INLINE Doubles maximum(Doubles a, Doubles b) { return vmaxq_f64(a, b); }
EMBEDQC_INLINE Doubles square_root(Doubles a) { return vsqrtq_f64(a); }
EMBEDQC_INLINE Floats square_root(Floats a) { return vsqrtq_f32(a); }
EMBEDQC_INLINE Ints multiply_pairs(Ints a, Ints b) {
  const auto x = as<int16x8_t>(a);
  const auto y = as<int16x8_t>(b);
  return vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}
EMBEDQC_INLINE Doubles lower_doubles(Ints a) { return vcvtq_f64_s64(vmovl_s32(vget_low_s32(a))); }
EMBEDQC_INLINE Doubles upper_doubles(Ints a) { return vcvtq_f64_s64(vmovl_high_s32(a)); }
EMBEDQC_INLINE Words narrow(Keys a, Keys b) {
  return vmovn_high_u64(vmovn_u64(as<uint64x2_t>(a)), as<uint64x2_t>(b));
}
EMBEDQC_INLINE unsigned lanes_at_most(Doubles a, Doubles b) {
  return static_cast<unsigned>(vaddvq_u64(vcleq_f64(a, b) & uint64x2_t{1, 2}));
}
EMBEDQC_INLINE unsigned lanes_at_most(Ints a, Ints b) {
  return vaddvq_u32(vcleq_s32(a, b) & uint32x4_t{1, 2, 4, 8});
}
EMBEDQC_INLINE void store_shorts(ShortPair* to, Words a) { store(to, vmovn_u32(a)); }

#else

EMBEDQC_INLINE Doubles minimum(Doubles a, Doubles b) { return a < b ? a : b; }
EMBEDQC_INLINE Doubles maximum(Doubles a, Doubles b) { return a > b ? a : b; }
EMBEDQC_INLINE Doubles square_root(Doubles a) { return Doubles{std::sqrt(a[0]), std::sqrt(a[1])}; }
EMBEDQC_INLINE Floats square_root(Floats a) {
  return Floats{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
EMBEDQC_INLINE Ints multiply_pairs(Ints a, Ints b) {
  const Ints low_a = as<Ints>(as<Words>(a) << 16) >> 16;
  const Ints low_b = as<Ints>(as<Words>(b) << 16) >> 16;
  return low_a * low_b + (a >> 16) * (b >> 16);
}
EMBEDQC_INLINE Doubles lower_doubles(Ints a) {
  return Doubles{static_cast<double>(a[0]), static_cast<double>(a[1])};
}
EMBEDQC_INLINE Doubles upper_doubles(Ints a) { return lower_doubles(Ints{a[2], a[3], 0, 0}); }
EMBEDQC_INLINE Words narrow(Keys a, Keys b) {
  return Words{static_cast<Index>(a[0]), static_cast<Index>(a[1]), static_cast<Index>(b[0]),
               static_cast<Index>(b[1])};
}
EMBEDQC_INLINE unsigned lanes_at_most(Doubles a, Doubles b) {
  return (a[0] <= b[0] ? 1U : 0U) | (a[1] <= b[1] ? 2U : 0U);
}
EMBEDQC_INLINE unsigned lanes_at_most(Ints a, Ints b) {
  const Ints bits = (a <= b) & Ints{1, 2, 4, 8};
  return static_cast<unsigned>(bits[0] | bits[1] | bits[2] | bits[3]);
}
EMBEDQC_INLINE void store_shorts(ShortPair* to, Words a) {
  for (int i = 0; i < 4; ++i) to[i / 2].values[i % 2] = static_cast<std::int16_t>(a[i]);
}

#endif

EMBEDQC_INLINE Doubles multiply_add(Doubles a, Doubles b, Doubles c) { return a * b + c; }
EMBEDQC_INLINE double sum_of_lanes(Doubles a) { return a[0] + a[1]; }
EMBEDQC_INLINE bool any_lane(Ints mask) { return (as<Keys>(mask)[0] | as<Keys>(mask)[1]) != 0; }
constexpr bool kHasByteProducts = false;
EMBEDQC_INLINE Halves multiply_lanes(Halves a, Halves b) { return a * b; }
EMBEDQC_INLINE std::uint64_t lanes_above(Shorts first, Shorts second, Shorts bound) {
#if defined(EMBEDQC_SSE2)
  return static_cast<unsigned>(
      _mm_movemask_epi8(_mm_packs_epi16(as<__m128i>(first > bound), as<__m128i>(second > bound))));
#else
  const Halves low{1, 2, 4, 8, 16, 32, 64, 128};
  const auto bits =
      as<Keys>((as<Halves>(first > bound) & low) | (as<Halves>(second > bound) & low << 8));
  // The product adds up the four quarters in its highest.
  return (bits[0] | bits[1]) * 0x0001000100010001U >> 48;
#endif
}
EMBEDQC_INLINE Keys widen(const Index* from) { return Keys{from[0], from[1]}; }

}  // namespace
}  // namespace embedqc

#include "core/kernels/kernel_table.h"

const embedqc::Kernels& embedqc::baseline_kernels() {
  static constexpr Kernels kKernels = kernel_table("baseline");
  return kKernels;
}
