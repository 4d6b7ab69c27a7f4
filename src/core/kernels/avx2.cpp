// The kernels on 256-bit vectors, for processors with AVX2 and FMA.
#include "core/kernels/kernels.h"

#if EMBEDQC_HAS_AVX_KERNELS

#include <immintrin.h>

#define EMBEDQC_VECTOR_BYTES 32
#define EMBEDQC_TARGET __attribute__((target("avx2,fma")))
#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

EMBEDQC_INLINE Doubles minimum(Doubles a, Doubles b) { return _mm256_min_pd(a, b); }
EMBEDQC_INLINE Doubles maximum(Doubles a, Doubles b) { return _mm256_max_pd(a, b); }
EMBEDQC_INLINE Doubles square_root(Doubles a) { return _mm256_sqrt_pd(a); }
EMBEDQC_INLINE Floats square_root(Floats a) { return _mm256_sqrt_ps(a); }
EMBEDQC_INLINE Doubles multiply_add(Doubles a, Doubles b, Doubles c) {
  return _mm256_fmadd_pd(a, b, c);
}
EMBEDQC_INLINE Ints multiply_pairs(Ints a, Ints b) {
  return as<Ints>(_mm256_madd_epi16(as<__m256i>(a), as<__m256i>(b)));
}
EMBEDQC_INLINE Doubles lower_doubles(Ints a) {
  return _mm256_cvtepi32_pd(_mm256_castsi256_si128(as<__m256i>(a)));
}
EMBEDQC_INLINE Doubles upper_doubles(Ints a) {
  return _mm256_cvtepi32_pd(_mm256_extracti128_si256(as<__m256i>(a), 1));
}
EMBEDQC_INLINE Keys widen(const Index* from) {
  return as<Keys>(_mm256_cvtepu32_epi64(load<__m128i>(from)));
}
EMBEDQC_INLINE Words narrow(Keys a, Keys b) {
  const __m256 mixed = _mm256_shuffle_ps(as<__m256>(a), as<__m256>(b), 0x88);
  return as<Words>(_mm256_permute4x64_pd(as<__m256d>(mixed), 0xd8));
}
EMBEDQC_INLINE bool any_lane(Ints mask) { return _mm256_movemask_epi8(as<__m256i>(mask)) != 0; }
EMBEDQC_INLINE unsigned lanes_at_most(Doubles a, Doubles b) {
  return static_cast<unsigned>(_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LE_OQ)));
}
EMBEDQC_INLINE unsigned lanes_at_most(Ints a, Ints b) {
  return static_cast<unsigned>(_mm256_movemask_ps(as<__m256>(a > b))) ^ 0xffU;
}
constexpr bool kHasByteProducts = true;
EMBEDQC_INLINE Halves multiply_lanes(Halves a, Halves b) {
  return as<Halves>(_mm256_maddubs_epi16(as<__m256i>(a), as<__m256i>(b)));
}
EMBEDQC_INLINE std::uint64_t lanes_above(Shorts first, Shorts second, Shorts bound) {
  const __m256i mixed = _mm256_packs_epi16(as<__m256i>(first > bound), as<__m256i>(second > bound));
  return static_cast<unsigned>(_mm256_movemask_epi8(_mm256_permute4x64_epi64(mixed, 0xd8)));
}
EMBEDQC_INLINE double sum_of_lanes(Doubles a) {
  const __m128d half = _mm256_castpd256_pd128(a) + _mm256_extractf128_pd(a, 1);
  return half[0] + half[1];
}
EMBEDQC_INLINE void store_shorts(ShortPair* to, Words a) {
  const auto words = as<__m256i>(a);
  store(to, _mm_packs_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
}

}  // namespace
}  // namespace embedqc

#include "core/kernels/kernel_table.h"

const embedqc::Kernels& embedqc::avx2_kernels() {
  static constexpr Kernels kKernels = kernel_table("avx2");
  return kKernels;
}

#endif
