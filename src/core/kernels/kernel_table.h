// Gathers the kernels as compiled for the including file's instruction set; see vectors.h.
#pragma once

#include "core/kernels/bucket_kernel.h"
#include "core/kernels/distance_kernels.h"
#include "core/kernels/geometry_kernels.h"
#include "core/kernels/lattice_kernels.h"
#include "core/kernels/layout_kernels.h"
#include "core/kernels/sort_kernels.h"
#include "core/kernels/stress_kernel.h"
#include "core/kernels/tally_kernels.h"

namespace embedqc {
namespace {

template <typename Pairs = PairProducts, typename Bytes = LaneProducts>
constexpr Kernels kernel_table(std::string_view name) {
  return {
      name,
      kVectorBytes,
      direct_sums,
      products<FusedProduct, double>,
      products<IntegerProduct, ShortPair>,
      add_constants,
      square_roots,
      angles<true>,
      angles<false>,
      pack_keys,
      scale_keys,
      find_buckets,
      start_buckets,
      sort_buckets,
      unpack_keys,
      tally_ranks,
      move_sums,
      tally_moments,
      squared_rank_errors,
      sum_distances,
      {combine_rows, near_box, round_rows, score_panel<Pairs>, score_panel<PairMinimums<Pairs>>,
       multiply_rows, insert_value, Bytes::kColumns, round_sketches<Bytes>, screen_panels<Bytes>,
       kLeafKernels<Term::kSquaredDifference>, kLeafKernels<Term::kAbsoluteDifference>},
      {repel, count_crowd, press, take_bearings}};
}

}  // namespace
}  // namespace embedqc
