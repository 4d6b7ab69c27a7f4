// The kernels on 512-bit vectors. Some intrinsics are used with a full mask, because GCC 12
// wrongly warns that their plain forms read an uninitialized value.
#include "core/kernels/kernels.h"

#if EMBEDQC_HAS_AVX_KERNELS

#include <immintrin.h>

#define EMBEDQC_VECTOR_BYTES 64
#define EMBEDQC_TARGET __attribute__((target("avx2,fma,avx512f,avx512bw,avx512dq,avx512vl")))
#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

constexpr __mmask8 kAll = 0xff;

EMBEDQC_INLINE Doubles minimum(Doubles a, Doubles b) { return _mm512_maskz_min_pd(kAll, a, b); }
EMBEDQC_INLINE Doubles maximum(Doubles a, Doubles b) { return _mm512_maskz_max_pd(kAll, a, b); }
EMBEDQC_INLINE Doubles square_root(Doubles a) { return _mm512_maskz_sqrt_pd(kAll, a); }
EMBEDQC_INLINE Floats square_root(Floats a) { return _mm512_maskz_sqrt_ps(0xffff, a); }
EMBEDQC_INLINE Doubles multiply_add(Doubles a, Doubles b, Doubles c) {
  return _mm512_fmadd_pd(a, b, c);
}
EMBEDQC_INLINE Ints multiply_pairs(Ints a, Ints b) {
  return as<Ints>(_mm512_madd_epi16(as<__m512i>(a), as<__m512i>(b)));
}
EMBEDQC_INLINE Doubles lower_doubles(Ints a) {
  return _mm512_maskz_cvtepi32_pd(kAll, _mm512_maskz_extracti32x8_epi32(kAll, as<__m512i>(a), 0));
}
EMBEDQC_INLINE Doubles upper_doubles(Ints a) {
  return _mm512_maskz_cvtepi32_pd(kAll, _mm512_maskz_extracti32x8_epi32(kAll, as<__m512i>(a), 1));
}
EMBEDQC_INLINE Keys widen(const Index* from) {
  return as<Keys>(_mm512_maskz_cvtepu32_epi64(kAll, load<__m256i>(from)));
}
EMBEDQC_INLINE Words narrow(Keys a, Keys b) {
  const Ints even_words = lane_numbers<Ints>() * 2;
  return as<Words>(
      _mm512_permutex2var_epi32(as<__m512i>(a), as<__m512i>(even_words), as<__m512i>(b)));
}
EMBEDQC_INLINE bool any_lane(Ints mask) { return _mm512_movepi32_mask(as<__m512i>(mask)) != 0; }
EMBEDQC_INLINE unsigned lanes_at_most(Doubles a, Doubles b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ);
}
EMBEDQC_INLINE unsigned lanes_at_most(Ints a, Ints b) {
  return _mm512_cmple_epi32_mask(as<__m512i>(a), as<__m512i>(b));
}
constexpr bool kHasByteProducts = true;
EMBEDQC_INLINE Halves multiply_lanes(Halves a, Halves b) {
  return as<Halves>(_mm512_maddubs_epi16(as<__m512i>(a), as<__m512i>(b)));
}
EMBEDQC_INLINE std::uint64_t lanes_above(Shorts first, Shorts second, Shorts bound) {
  const std::uint64_t low = _mm512_cmpgt_epi16_mask(as<__m512i>(first), as<__m512i>(bound));
  const std::uint64_t high = _mm512_cmpgt_epi16_mask(as<__m512i>(second), as<__m512i>(bound));
  return low | high << 32;
}
EMBEDQC_INLINE double sum_of_lanes(Doubles a) {
  const __m256d half =
      _mm512_maskz_extractf64x4_pd(kAll, a, 0) + _mm512_maskz_extractf64x4_pd(kAll, a, 1);
  const __m128d quarter = _mm256_castpd256_pd128(half) + _mm256_extractf128_pd(half, 1);
  return quarter[0] + quarter[1];
}
EMBEDQC_INLINE void store_shorts(ShortPair* to, Words a) {
  store(to, _mm512_maskz_cvtepi32_epi16(0xffff, as<__m512i>(a)));
}

// In assembly, because the intrinsics would need VNNI as the target of every function that they
// are inlined into.
struct VnniPairs {
  EMBEDQC_INLINE static Ints add(Ints sum, Ints a, Ints b) {
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
  }
};

// As LaneProducts, but a point has four columns in 32 bits, of which the lower 16 count.
struct VnniBytes {
  static constexpr std::size_t kColumns = 4;
  static constexpr std::size_t kVectorsPerPanel = 2;

  EMBEDQC_INLINE static void store_query(std::uint32_t* to, Words coordinates) {
    store(to, _mm512_maskz_cvtepi32_epi8(0xffff, as<__m512i>(coordinates)));
  }
  EMBEDQC_INLINE static Halves load_offsets(const std::uint16_t* from) {
    return as<Halves>(_mm512_maskz_cvtepu16_epi32(0xffff, load<__m256i>(from)));
  }
  EMBEDQC_INLINE static Halves add(Halves sums, Halves query, Halves points) {
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(query), "v"(points));
    return sums;
  }
  EMBEDQC_INLINE static std::uint64_t above(const Halves* sums, Shorts bound) {
    return lanes_above(lower_halves(sums[0], sums[1]), lower_halves(sums[2], sums[3]), bound);
  }
  EMBEDQC_INLINE static Shorts lower_halves(Halves a, Halves b) {
    const Shorts even = lane_numbers<Shorts>() * 2;
    return as<Shorts>(_mm512_permutex2var_epi16(as<__m512i>(a), as<__m512i>(even), as<__m512i>(b)));
  }
};

}  // namespace
}  // namespace embedqc

#include "core/kernels/kernel_table.h"

const embedqc::Kernels& embedqc::avx512_kernels() {
  static constexpr Kernels kKernels = kernel_table("avx512");
  return kKernels;
}

const embedqc::Kernels& embedqc::avx512_vnni_kernels() {
  static constexpr Kernels kKernels = kernel_table<VnniPairs, VnniBytes>("avx512");
  return kKernels;
}

#endif
