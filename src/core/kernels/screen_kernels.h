// Kernels that round sketches to 8 bits and tell which points may be near a query. Sums have
// 16 bits and wrap around, which can make a far point look near, but never a near one far.
#pragma once

#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

// Adding this rounds to a whole number, and leaves it in the lowest bits.
constexpr double kShifter = 0x1.8p52;

// How the screen multiplies, with a point in each 16-bit lane. A lane holds two columns as bytes
// if the instruction set has a product for them, and else one.
struct LaneProducts {
  static constexpr std::size_t kColumns = kHasByteProducts ? 2 : 1;
  static constexpr std::size_t kVectorsPerPanel = 1;

  // Writes coordinates so that broadcasting a word fills every lane alike.
  EMBEDQC_INLINE static void store_query(std::uint32_t* to, Words coordinates) {
    if constexpr (kHasByteProducts) {
      const Keys pairs = as<Keys>(coordinates) | as<Keys>(coordinates) >> 24;
      coordinates = narrow(pairs, pairs);
    }
    store(to, coordinates | coordinates << 16);
  }
  EMBEDQC_INLINE static Halves load_offsets(const std::uint16_t* from) {
    return load<Halves>(from);
  }
  EMBEDQC_INLINE static Halves add(Halves sums, Halves query, Halves points) {
    sums += multiply_lanes(query, points);
    EMBEDQC_ROUND_NOW(sums);  // as in IntegerProduct
    return sums;
  }
  // A bit for each point of two panels whose sum is above the bound.
  EMBEDQC_INLINE static std::uint64_t above(const Halves* sums, Shorts bound) {
    return lanes_above(as<Shorts>(sums[0]), as<Shorts>(sums[1]), bound);
  }
};

template <typename Products>
EMBEDQC_TARGET void round_sketches(Picked<double> rows, Lattice lattice,
                                   Strided<std::uint32_t> rounded, RoundedSketch* sums) {
  const Doubles shifter = spread(kShifter + kScreenReach);
  const Doubles scale = spread(lattice.steps_per_unit);
  for (const Index slot : rows.slots) {
    const double* const row = rows.rows[slot];
    Doubles squares{};
    Doubles errors{};
    Doubles excess{};
    for (std::size_t k = 0; k < lattice.columns; k += 2 * kLanes) {
      Keys wholes[2] = {};
      EMBEDQC_UNROLL
      for (std::size_t half = 0; half < 2; ++half) {
        const std::size_t at = k + half * kLanes;
        if (at >= lattice.columns) break;
        const Doubles x = (load<Doubles>(row + at) - load<Doubles>(lattice.center + at)) * scale;
        const Doubles inside = minimum(maximum(x, spread(-kScreenReach)), spread(kScreenReach));
        const Doubles shifted = inside + shifter;
        const Doubles whole = shifted - shifter;
        squares = multiply_add(whole, whole, squares);
        errors = multiply_add(inside - whole, inside - whole, errors);
        excess = multiply_add(x - inside, x - inside, excess);
        wholes[half] = as<Keys>(shifted);
      }
      Products::store_query(rounded[slot] + k / Products::kColumns, narrow(wholes[0], wholes[1]));
    }
    sums[slot] = {sum_of_lanes(squares), sum_of_lanes(errors), sum_of_lanes(excess)};
  }
}

// Screens kRows queries at a time from `next` on, for as long as there are that many.
template <typename Products, std::size_t kRows>
EMBEDQC_INLINE void screen_tiles(const ScreenPanels& panels, const Picked<std::uint32_t>& queries,
                                 std::size_t& next, Mark*& end) {
  constexpr std::size_t kVectors = 2 * Products::kVectorsPerPanel;
  constexpr std::size_t kPoints = kVectorBytes / kVectors;
  constexpr std::uint64_t kAllLanes = ~std::uint64_t{0} >> (64 - kVectorBytes);
  for (; next + kRows <= queries.slots.size(); next += kRows) {
    const Index* const slots = queries.slots.data() + next;
    const std::uint32_t* rows[kRows];
    Halves sums[kRows][kVectors];
    EMBEDQC_UNROLL
    for (std::size_t row = 0; row < kRows; ++row) {
      rows[row] = queries.rows[slots[row]];
      const auto offset = as<Halves>(rows[row][kScreenOffset] + Words{});
      EMBEDQC_UNROLL
      for (std::size_t v = 0; v < kVectors; ++v) {
        sums[row][v] = offset + Products::load_offsets(panels.offsets + v * kPoints);
      }
    }

    const std::int8_t* packed = panels.values;
    std::size_t word = 0;
    do {
      Halves points[kVectors];
      EMBEDQC_UNROLL
      for (std::size_t v = 0; v < kVectors; ++v)
        points[v] = load<Halves>(packed + v * kVectorBytes);
      EMBEDQC_UNROLL
      for (std::size_t row = 0; row < kRows; ++row) {
        const auto value = as<Halves>(rows[row][kScreenHeader + word] + Words{});
        EMBEDQC_UNROLL
        for (std::size_t v = 0; v < kVectors; ++v) {
          sums[row][v] = Products::add(sums[row][v], value, points[v]);
        }
      }
      packed += kVectors * kVectorBytes;
    } while (++word < panels.words);

    // Without a branch, since hits come at random: a miss is overwritten by the next entry.
    EMBEDQC_UNROLL
    for (std::size_t row = 0; row < kRows; ++row) {
      const auto bound = as<Shorts>(rows[row][kScreenBound] + Words{});
      const std::uint64_t lanes = Products::above(sums[row], bound) ^ kAllLanes;
      *end = {lanes, slots[row]};
      end += lanes != 0 ? 1 : 0;
    }
  }
}

template <typename Products>
EMBEDQC_TARGET std::size_t screen_panels(ScreenPanels panels, Picked<std::uint32_t> queries,
                                         Mark* marks) {
  Mark* end = marks;
  std::size_t next = 0;
  screen_tiles<Products, kTileRows>(panels, queries, next, end);
  screen_tiles<Products, 2>(panels, queries, next, end);
  screen_tiles<Products, 1>(panels, queries, next, end);
  return static_cast<std::size_t>(end - marks);
}

}  // namespace
}  // namespace embedqc
