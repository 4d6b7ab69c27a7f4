// Kernels that round points to 16-bit integers and compare their scores with bounds. A tile of
// kTileRows queries by one panel stays in registers, and most tiles are never written anywhere.
#pragma once

#include "core/kernels/distance_kernels.h"
#include "core/kernels/screen_kernels.h"
#include "core/kernels/shuffles.h"

namespace embedqc {
namespace {

EMBEDQC_TARGET inline void round_rows(Picked<double> rows, Lattice lattice,
                                      Strided<ShortPair> rounded, double* squares) {
  const Doubles shifter = spread(kShifter);
  const Doubles scale = spread(lattice.steps_per_unit);
  for (const Index slot : rows.slots) {
    const double* const row = rows.rows[slot];
    ShortPair* const out = rounded[slot];
    Doubles sums[2] = {};
    for (std::size_t k = 0; k < lattice.columns; k += 2 * kLanes) {
      Keys wholes[2];
      EMBEDQC_UNROLL
      for (std::size_t half = 0; half < 2; ++half) {
        const std::size_t at = k + half * kLanes;
        const Doubles offset = load<Doubles>(row + at) - load<Doubles>(lattice.center + at);
        const Doubles shifted = multiply_add(offset, scale, shifter);
        const Doubles whole = shifted - shifter;
        sums[half] = multiply_add(whole, whole, sums[half]);
        wholes[half] = as<Keys>(shifted);
      }
      store_shorts(out + k / 2, narrow(wholes[0], wholes[1]));
    }
    squares[slot] = sum_of_lanes(sums[0] + sums[1]);
  }
}

// Each term says how a vector of scores grows by a pair of columns.
struct PairProducts {
  EMBEDQC_INLINE static Ints add(Ints sum, Ints a, Ints b) {
    return IntegerProduct::add(sum, a, b);
  }
};

template <typename Products>
struct PairMinimums {
  EMBEDQC_INLINE static Ints add(Ints sum, Ints a, Ints b) {
    const auto x = as<Shorts>(a);
    const auto y = as<Shorts>(b);
    return Products::add(sum, as<Ints>(x < y ? x : y), as<Ints>(Shorts{} - 2));
  }
};

// Scores kRows queries at a time from `next` on, for as long as there are that many.
template <typename Terms, std::size_t kRows>
EMBEDQC_INLINE void score_tiles(const ScoredPanel& panel, const Picked<ShortPair>& queries,
                                const std::int32_t* bounds, const Hits& hits, std::size_t& next,
                                std::size_t& found) {
  for (; next + kRows <= queries.slots.size(); next += kRows) {
    const Index* const slots = queries.slots.data() + next;
    const ShortPair* rows[kRows];
    Ints left[kRows];
    Ints right[kRows];
    EMBEDQC_UNROLL
    for (std::size_t row = 0; row < kRows; ++row) {
      rows[row] = queries.rows[slots[row]];
      left[row] = load<Ints>(panel.offsets);
      right[row] = load<Ints>(panel.offsets + kIntLanes);
    }

    const ShortPair* packed = panel.values;
    std::size_t pair = 0;
    do {
      const auto left_points = load<Ints>(packed);
      const auto right_points = load<Ints>(packed + kIntLanes);
      EMBEDQC_UNROLL
      for (std::size_t row = 0; row < kRows; ++row) {
        const Ints value = IntegerProduct::broadcast(rows[row] + pair);
        left[row] = Terms::add(left[row], value, left_points);
        right[row] = Terms::add(right[row], value, right_points);
      }
      packed += 2 * kIntLanes;
    } while (++pair < panel.pairs);

    // Without a branch, since hits come at random: a miss is overwritten by the next entry.
    EMBEDQC_UNROLL
    for (std::size_t row = 0; row < kRows; ++row) {
      const Index slot = slots[row];
      const Ints bound = bounds[slot] + Ints{};
      hits.slots[found] = slot;
      const std::uint32_t lanes = lanes_at_most(left[row], bound) | lanes_at_most(right[row], bound)
                                                                        << kIntLanes;
      hits.lanes[found] = lanes;
      store(hits.scores + found * 2 * kIntLanes, left[row]);
      store(hits.scores + found * 2 * kIntLanes + kIntLanes, right[row]);
      found += lanes != 0 ? 1 : 0;
    }
  }
}

template <typename Terms>
EMBEDQC_TARGET std::size_t score_panel(ScoredPanel panel, Picked<ShortPair> queries,
                                       const std::int32_t* bounds, Hits hits) {
  std::size_t next = 0;
  std::size_t found = 0;
  score_tiles<Terms, kTileRows>(panel, queries, bounds, hits, next, found);
  score_tiles<Terms, 2>(panel, queries, bounds, hits, next, found);
  score_tiles<Terms, 1>(panel, queries, bounds, hits, next, found);
  return found;
}

EMBEDQC_TARGET inline void multiply_rows(Strided<const ShortPair> queries,
                                         Strided<const ShortPair> points,
                                         Span<const Pairing> pairings, std::int32_t* products) {
  constexpr std::size_t kAtOnce = 4;
  for (std::size_t first = 0; first < pairings.size(); first += kIntLanes) {
    Words sums[kIntLanes] = {};
    EMBEDQC_UNROLL
    for (std::size_t lane = 0; lane < kIntLanes; lane += kAtOnce) {
      const ShortPair* query[kAtOnce];
      const ShortPair* point[kAtOnce];
      EMBEDQC_UNROLL
      for (std::size_t i = 0; i < kAtOnce; ++i) {
        query[i] = queries[pairings[first + lane + i].slot];
        point[i] = points[pairings[first + lane + i].point];
      }
      std::size_t pair = 0;
      do {
        EMBEDQC_UNROLL
        for (std::size_t i = 0; i < kAtOnce; ++i) {
          sums[lane + i] +=
              as<Words>(multiply_pairs(load<Ints>(query[i] + pair), load<Ints>(point[i] + pair)));
        }
      } while ((pair += kIntLanes) < points.stride);
    }
    store(products + first, sums_of_lanes(sums));
  }
}

EMBEDQC_TARGET inline void insert_value(std::uint32_t* values, std::size_t count,
                                        std::uint32_t value) {
  const Words given = value + Words{};
  Words before{};
  for (std::size_t i = 0; i < count; i += kIntLanes) {
    const auto own = load<Words>(values + i);
    const Words lower = moved_up(before, own, std::make_index_sequence<kIntLanes>{});
    const Words raised = lower > given ? lower : given;
    store(values + i, own < raised ? own : raised);
    before = own;
  }
}

}  // namespace
}  // namespace embedqc
