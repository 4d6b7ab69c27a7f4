// The forces of the repair; layout.h defines them.
#pragma once

#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

constexpr std::size_t kPackVectors = kPackSize / kIntLanes;

// The vectors from one point to those in the lanes, and their squared lengths.
struct Offsets {
  Floats x;
  Floats y;
  Floats squares;

  EMBEDQC_INLINE Floats length() const { return square_root(squares + kLeastSquare); }
};

struct FloatVectors {
  Floats x;
  Floats y;

  EMBEDQC_INLINE static FloatVectors of(const PackVectors& pack, std::size_t lane) {
    return {load<Floats>(&pack.x[lane]), load<Floats>(&pack.y[lane])};
  }
  EMBEDQC_INLINE Offsets from(float other_x, float other_y) const {
    const Floats dx = x - other_x;
    const Floats dy = y - other_y;
    return {dx, dy, rounded_product(dx, dx) + rounded_product(dy, dy)};
  }
  EMBEDQC_INLINE void add(Floats weight, const Offsets& offsets) {
    x += rounded_product(weight, offsets.x);
    y += rounded_product(weight, offsets.y);
  }
  EMBEDQC_INLINE void write(PackVectors& pack, std::size_t lane) const {
    store(&pack.x[lane], x);
    store(&pack.y[lane], y);
  }
};

EMBEDQC_INLINE Floats positive_part(Floats values) {
  return as<Floats>(as<Ints>(values) & (values > 0));
}

EMBEDQC_INLINE Floats closeness(Floats length, Floats sharpness) {
  return positive_part(1.0F - rounded_product(length, sharpness));
}

EMBEDQC_TARGET inline Repulsion repel(const PackVectors& at, Span<const Mass> others) {
  Repulsion result;
  for (std::size_t lane = 0; lane < kPackSize; lane += kIntLanes) {
    const FloatVectors own = FloatVectors::of(at, lane);
    FloatVectors push{};
    Floats similarity{};
    for (const Mass& other : others) {
      const Offsets offsets = own.from(other.x, other.y);
      const Floats each = 1.0F / (1.0F + offsets.squares);
      const Floats all = rounded_product(each, other.count - Floats{});
      similarity += all;
      push.add(all * each, offsets);
    }
    push.write(result.push, lane);
    store(&result.similarity[lane], similarity);
  }
  return result;
}

// The box around a pack, and its largest radius. Half of the points of the packs nearby are too
// far from it to add anything.
class Surroundings {
 public:
  EMBEDQC_INLINE explicit Surroundings(const Pack& pack)
      : low_x_(pack.at.x[0]),
        high_x_(low_x_),
        low_y_(pack.at.y[0]),
        high_y_(low_y_),
        sharpness_(pack.sharpness[0]) {
    for (std::size_t i = 1; i < pack.count; ++i) {
      low_x_ = pack.at.x[i] < low_x_ ? pack.at.x[i] : low_x_;
      high_x_ = pack.at.x[i] > high_x_ ? pack.at.x[i] : high_x_;
      low_y_ = pack.at.y[i] < low_y_ ? pack.at.y[i] : low_y_;
      high_y_ = pack.at.y[i] > high_y_ ? pack.at.y[i] : high_y_;
      sharpness_ = pack.sharpness[i] < sharpness_ ? pack.sharpness[i] : sharpness_;
    }
  }

  // A bit for each point that may lie within that radius, or with kMutual within its own.
  template <bool kMutual>
  EMBEDQC_INLINE std::uint32_t hold(const Pack& other) const {
    std::uint32_t bits = 0;
    EMBEDQC_UNROLL
    for (std::size_t lane = 0; lane < kPackSize; lane += kIntLanes) {
      const FloatVectors at = FloatVectors::of(other.at, lane);
      const Floats dx = positive_part(low_x_ - at.x) + positive_part(at.x - high_x_);
      const Floats dy = positive_part(low_y_ - at.y) + positive_part(at.y - high_y_);
      const auto theirs = load<Floats>(&other.sharpness[lane]);
      const Floats ours = sharpness_ - Floats{};
      const Floats least = kMutual ? (theirs < ours ? theirs : ours) : ours;
      // Positive floats order as their bits do. The margin covers their rounding.
      const Floats reach = (dx * dx + dy * dy) * least * least;
      bits |= lanes_at_most(as<Ints>(reach), as<Ints>(1.01F - Floats{})) << lane;
    }
    return bits & ((1U << other.count) - 1);
  }

 private:
  float low_x_;
  float high_x_;
  float low_y_;
  float high_y_;
  float sharpness_;
};

EMBEDQC_TARGET inline PackValues count_crowd(const Pack& pack, Span<const Pack* const> others) {
  const Surroundings surroundings(pack);
  Floats crowds[kPackVectors] = {};
  for (const Pack* other : others) {
    for (std::uint32_t near = surroundings.hold<false>(*other); near != 0; near &= near - 1) {
      const int i = __builtin_ctz(near);
      EMBEDQC_UNROLL
      for (std::size_t v = 0; v < kPackVectors; ++v) {
        const Offsets offsets =
            FloatVectors::of(pack.at, v * kIntLanes).from(other->at.x[i], other->at.y[i]);
        const Floats close =
            closeness(offsets.length(), load<Floats>(&pack.sharpness[v * kIntLanes]));
        crowds[v] += rounded_product(close, close);
      }
    }
  }
  PackValues result;
  EMBEDQC_UNROLL
  for (std::size_t v = 0; v < kPackVectors; ++v) store(&result[v * kIntLanes], crowds[v]);
  return result;
}

EMBEDQC_TARGET inline PackVectors press(const Pack& pack, Span<const Pack* const> others) {
  const Surroundings surroundings(pack);
  FloatVectors pushes[kPackVectors] = {};
  for (const Pack* other : others) {
    for (std::uint32_t near = surroundings.hold<true>(*other); near != 0; near &= near - 1) {
      const int i = __builtin_ctz(near);
      EMBEDQC_UNROLL
      for (std::size_t v = 0; v < kPackVectors; ++v) {
        const std::size_t lane = v * kIntLanes;
        const Offsets offsets =
            FloatVectors::of(pack.at, lane).from(other->at.x[i], other->at.y[i]);
        const Floats length = offsets.length();
        const Floats ours = closeness(length, load<Floats>(&pack.sharpness[lane]));
        const Floats theirs = closeness(length, other->sharpness[i] - Floats{});
        const Floats both = rounded_product(ours, load<Floats>(&pack.pressure[lane])) +
                            rounded_product(theirs, other->pressure[i] - Floats{});
        pushes[v].add(both / length, offsets);
      }
    }
  }
  PackVectors result;
  EMBEDQC_UNROLL
  for (std::size_t v = 0; v < kPackVectors; ++v) pushes[v].write(result, v * kIntLanes);
  return result;
}

EMBEDQC_TARGET inline Bearings take_bearings(const PackVectors& at, Span<const Mass> landmarks,
                                             const PackValues* wanted, DistanceLine line) {
  Bearings result;
  for (std::size_t lane = 0; lane < kPackSize; lane += kIntLanes) {
    const FloatVectors own = FloatVectors::of(at, lane);
    FloatVectors push{};
    Floats lengths{};
    Floats squares{};
    Floats products{};
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      const Offsets offsets = own.from(landmarks[i].x, landmarks[i].y);
      const Floats length = offsets.length();
      const auto distance = load<Floats>(&wanted[i][lane]);
      push.add((distance - line.intercept) / length - line.slope, offsets);
      lengths += length;
      squares += offsets.squares;
      products += rounded_product(length, distance);
    }
    push.write(result.push, lane);
    store(&result.lengths[lane], lengths);
    store(&result.squares[lane], squares);
    store(&result.products[lane], products);
  }
  return result;
}

}  // namespace
}  // namespace embedqc
