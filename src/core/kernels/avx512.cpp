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

}  // namespace
}  // namespace embedqc

#include "core/kernels/kernel_table.h"

const embedqc::Kernels& embedqc::avx512_kernels() {
  static constexpr Kernels kKernels = kernel_table("avx512");
  return kKernels;
}

#endif
