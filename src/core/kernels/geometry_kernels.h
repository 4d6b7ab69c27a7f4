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

constexpr std::size_t kLeafVectors = 8;

template <Term kTerm>
EMBEDQC_INLINE void add_columns(const LeafPoints& leaf, std::size_t first, const double* from,
                                Doubles (&sums)[kLeafVectors]) {
  for (std::size_t k = 0; k < leaf.column_count; ++k) {
    EMBEDQC_UNROLL
    for (std::size_t v = 0; v < kLeafVectors; ++v) {
      const auto values = load<Doubles>(leaf.columns[k] + first + v * kLanes);
      sums[v] = DirectSum<kTerm>::add(sums[v], spread(from[k]), values);
    }
  }
}

template <Term kTerm>
EMBEDQC_TARGET std::uint64_t leaf_sums(const LeafPoints& leaf, const double* from, double limit,
                                       double* out) {
  std::uint64_t lanes = 0;
  for (std::size_t first = 0; first < leaf.count; first += kLeafVectors * kLanes) {
    Doubles sums[kLeafVectors] = {};
    add_columns<kTerm>(leaf, first, from, sums);
    std::uint64_t bits = 0;
    EMBEDQC_UNROLL
    for (std::size_t v = 0; v < kLeafVectors; ++v) {
      store(out + first + v * kLanes, sums[v]);
      bits |= std::uint64_t{lanes_at_most(sums[v], spread(limit))} << v * kLanes;
    }
    lanes |= bits << first;
  }
  return lanes & ~std::uint64_t{0} >> (kLeafSize - leaf.count);
}

template <Term kTerm>
EMBEDQC_TARGET int leaf_count(const LeafPoints& leaf, const double* from, double inner,
                              double outer) {
  Doubles inside{};
  Doubles within{};
  for (std::size_t first = 0; first < kLeafSize; first += kLeafVectors * kLanes) {
    Doubles sums[kLeafVectors] = {};
    add_columns<kTerm>(leaf, first, from, sums);
    EMBEDQC_UNROLL
    for (std::size_t v = 0; v < kLeafVectors; ++v) {
      inside += sums[v] <= inner ? spread(1) : Doubles{};
      within += sums[v] <= outer ? spread(1) : Doubles{};
    }
  }
  const bool is_sure = lanes_at_most(within, inside) == (1U << kLanes) - 1;
  return is_sure ? static_cast<int>(sum_of_lanes(inside)) : -1;
}

template <Term kTerm>
constexpr LeafKernels kLeafKernels{leaf_sums<kTerm>, leaf_count<kTerm>};

}  // namespace
}  // namespace embedqc
