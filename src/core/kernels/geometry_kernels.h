// The neighbor search's kernels on doubles: projections, boxes, and the leaves of a tree.
#pragma once

#include "core/kernels/distance_kernels.h"

namespace embedqc {
namespace {

constexpr std::size_t kStepVectors = kColumnStep / kLanes;

EMBEDQC_TARGET inline void combine_rows(Strided<const double> weights, Strided<const double> rows,
                                        std::size_t count, std::size_t columns, double* sum) {
  // Wide vectors make too few sums to hide the latency, unless they take several rows in turn.
  constexpr std::size_t kTurns = 8 / kStepVectors;
  for (std::size_t first = 0; first < columns; first += kColumnStep) {
    Doubles sums[kTurns][kStepVectors] = {};
    for (std::size_t i = 0; i < count; i += kTurns) {
      EMBEDQC_UNROLL
      for (std::size_t turn = 0; turn < kTurns; ++turn) {
        if (i + turn >= count) break;
        const Doubles weight = spread(*weights[i + turn]);
        EMBEDQC_UNROLL
        for (std::size_t v = 0; v < kStepVectors; ++v) {
          const auto values = load<Doubles>(rows[i + turn] + first + v * kLanes);
          sums[turn][v] = multiply_add(weight, values, sums[turn][v]);
        }
      }
    }
    EMBEDQC_UNROLL
    for (std::size_t v = 0; v < kStepVectors; ++v) {
      EMBEDQC_UNROLL
      for (std::size_t turn = 1; turn < kTurns; ++turn) sums[0][v] += sums[turn][v];
      store(sum + first + v * kLanes, sums[0][v]);
    }
  }
}

EMBEDQC_TARGET inline std::size_t near_box(Picked<double> rows, const double* limits,
                                           const double* box, Index* slots) {
  std::size_t found = 0;
  for (const Index slot : rows.slots) {
    Doubles squares{};
    EMBEDQC_UNROLL
    for (std::size_t k = 0; k < kColumnStep; k += kLanes) {
      const auto x = load<Doubles>(rows.rows[slot] + k);
      const Doubles gap =
          x - minimum(maximum(x, load<Doubles>(box + k)), load<Doubles>(box + kColumnStep + k));
      squares = multiply_add(gap, gap, squares);
    }
    slots[found] = slot;
    found += sum_of_lanes(squares) <= limits[slot] ? 1 : 0;
  }
  return found;
}

template <Term kTerm>
EMBEDQC_TARGET LeafLanes leaf_sums(const LeafPoints& leaf, const double* from, double inner,
                                   double outer, double* sums) {
  constexpr std::size_t kVectors = 4;
  LeafLanes lanes{0, 0};
  for (std::size_t first = 0; first < leaf.count; first += kVectors * kLanes) {
    Doubles totals[kVectors] = {};
    for (std::size_t k = 0; k < leaf.column_count; ++k) {
      EMBEDQC_UNROLL
      for (std::size_t v = 0; v < kVectors; ++v) {
        const auto values = load<Doubles>(leaf.columns[k] + first + v * kLanes);
        totals[v] = DirectSum<kTerm>::add(totals[v], spread(from[k]), values);
      }
    }
    EMBEDQC_UNROLL
    for (std::size_t v = 0; v < kVectors; ++v) {
      const std::size_t at = first + v * kLanes;
      store(sums + at, totals[v]);
      lanes.inner |= std::uint64_t{lanes_at_most(totals[v], spread(inner))} << at;
      lanes.outer |= std::uint64_t{lanes_at_most(totals[v], spread(outer))} << at;
    }
  }
  const std::uint64_t present = ~std::uint64_t{0} >> (64 - leaf.count);
  return {lanes.inner & present, lanes.outer & present};
}

}  // namespace
}  // namespace embedqc
