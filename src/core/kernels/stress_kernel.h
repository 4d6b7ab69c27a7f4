// Sums of a point's distances in two spaces. Every instruction set adds them in the same eight
// lanes and rounds each product, so all give the same bits.
#pragma once

#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

constexpr std::size_t kSumLanes = 8;
constexpr std::size_t kSumVectors = kSumLanes / kLanes;

template <std::size_t kCount>
struct Terms {
  Doubles values[kCount];
};

// Adds up terms_of(x, y) over the other points.
template <std::size_t kCount, typename TermsOf>
EMBEDQC_INLINE void sum_terms(const DistanceRows& rows, const TermsOf& terms_of,
                              double (&totals)[kCount]) {
  const Doubles x_unit = spread(rows.x_unit);
  const Doubles y_unit = spread(rows.y_unit);
  Doubles sums[kSumVectors][kCount] = {};
  for (std::size_t first = 0; first < rows.n; first += kSumLanes) {
    const bool all_count = first + kSumLanes <= rows.n && rows.self - first >= kSumLanes;
    EMBEDQC_UNROLL
    for (std::size_t part = 0; part < kSumVectors; ++part) {
      const std::size_t at = first + part * kLanes;
      Terms<kCount> terms = terms_of(rounded_product(load<Doubles>(rows.x + at), x_unit),
                                     rounded_product(load<Doubles>(rows.y + at), y_unit));
      if (__builtin_expect(!all_count, 0)) {
        const Keys points = lane_numbers<Keys>() + at;
        const auto counts = as<Keys>((points < Key{rows.n}) & (points != Key{rows.self}));
        EMBEDQC_UNROLL
        for (Doubles& term : terms.values) term = as<Doubles>(as<Keys>(term) & counts);
      }
      EMBEDQC_UNROLL
      for (std::size_t i = 0; i < kCount; ++i) sums[part][i] += terms.values[i];
    }
  }
  EMBEDQC_UNROLL
  for (std::size_t i = 0; i < kCount; ++i) {
    totals[i] = 0;
    EMBEDQC_UNROLL
    for (std::size_t lane = 0; lane < kSumLanes; ++lane) {
      totals[i] += sums[lane / kLanes][i][lane % kLanes];
    }
  }
}

struct RawTerms {
  // Measured from one of the values, the mean of equal values is exactly that value.
  double x_origin;
  double y_origin;
  double y_to_x;

  EMBEDQC_INLINE Terms<6> operator()(Doubles x, Doubles y) const {
    const Doubles error = x - rounded_product(y, spread(y_to_x));
    const Doubles squared = rounded_product(error, error);
    return {{x - x_origin, y - y_origin, rounded_product(x, y), rounded_product(y, y), squared,
             as<Doubles>(as<Keys>(squared / x) & as<Keys>(x > 0))}};
  }
};

struct CenteredTerms {
  double mean_x;
  double mean_y;
  double slope;

  EMBEDQC_INLINE Terms<4> operator()(Doubles x, Doubles y) const {
    const Doubles x_offset = x - mean_x;
    const Doubles y_offset = y - mean_y;
    const Doubles residual = x - rounded_product(y, spread(slope));
    return {{rounded_product(x_offset, x_offset), rounded_product(y_offset, y_offset),
             rounded_product(x_offset, y_offset), rounded_product(residual, residual)}};
  }
};

// Two rounds, so that no sum is a small difference of large ones.
EMBEDQC_TARGET inline DistanceSums sum_distances(const DistanceRows& rows) {
  const Index other = rows.self == 0 ? 1 : 0;
  const RawTerms raw{embedqc::rounded_product(rows.x[other], rows.x_unit),
                     embedqc::rounded_product(rows.y[other], rows.y_unit), rows.y_to_x};
  double raw_sums[6];
  sum_terms(rows, raw, raw_sums);
  const auto [x_sum, y_sum, products, y_squares, squared_error, sammon_error] = raw_sums;

  const double others = rows.n - 1;
  const CenteredTerms centered{raw.x_origin + x_sum / others, raw.y_origin + y_sum / others,
                               y_squares > 0 ? products / y_squares : 0};
  double centered_sums[4];
  sum_terms(rows, centered, centered_sums);
  const auto [spread_x, spread_y, covariation, residual] = centered_sums;
  return {centered.mean_x, centered.mean_y, spread_x,       spread_y, covariation,
          squared_error,   sammon_error,    centered.slope, residual};
}

}  // namespace
}  // namespace embedqc
