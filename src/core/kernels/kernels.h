// The loops that run on vector instructions. One source is compiled once per instruction set,
// and the rest of the core reaches it through this table.
//
// Unless a kernel says otherwise, it may read and write up to kSlack elements past an array's end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/arithmetic.h"
#include "core/kernels/layout.h"
#include "core/kernels/search.h"
#include "core/types.h"

// MinGW misaligns the stack slots of vectors wider than 128 bits.
#if defined(__x86_64__) && !defined(_WIN32)
#define EMBEDQC_HAS_AVX_KERNELS 1
#else
#define EMBEDQC_HAS_AVX_KERNELS 0
#endif

namespace embedqc {

constexpr std::size_t kSlack = 32;

// Distance kernels work on this many points at a time, so batches are best a multiple of it.
constexpr std::size_t kTileRows = 6;

// Points packed side by side, two vectors wide: [panel][column][point].
template <typename T>
struct Panels {
  const T* values;
  std::size_t count;
  std::size_t columns;
};

// A batch of points, each to be paired with every packed point.
template <typename T>
struct Batch {
  Strided<const T> coordinates;
  std::size_t count;
  // When set, a product p becomes norms[q] + point_norms[j] - 2 p, a squared distance.
  const double* norms = nullptr;
  const double* point_norms = nullptr;
  // When set, a direct sum of squared differences becomes its square root.
  bool takes_roots = false;
};

// Turns the products of one point with all points into cosine or correlation distances.
struct AngleInputs {
  double weight;          // multiplies each product
  const double* sums;     // per point
  const double* spreads;  // per point: weight * (product with itself) - sum^2
  const double* scales;   // per point: 1 / sqrt(spread)
};

// A sort key is a double in this range, as an integer, with a payload in its lowest bits.
// Such keys order alike as integers and as doubles, and are never subnormal.
using Key = std::uint64_t;
constexpr double kSmallestKey = 0x1p-900;
constexpr double kLargestKey = 0x1p+1023;

// Clamps a key to [low, high] and scales its offset from `low` to a short integer.
struct KeyScale {
  Key low;
  Key high;
  int left_shift;
  int right_shift;
};

// A scaled key is the number of an interval, followed by this many bits of fraction. An interval is
// its first bucket, followed by as many bits for the number of buckets that it spreads its keys
// over.
constexpr int kFractionBits = 16;

// sort_buckets() sorts every bucket that holds at most this many keys.
constexpr std::size_t kSmallBucket = 9;

inline void insertion_sort(Key* begin, const Key* end) {
  for (Key* next = begin; next != end; ++next) {
    const Key key = *next;
    Key* hole = next;
    for (; hole != begin && key < hole[-1]; --hole) *hole = hole[-1];
    *hole = key;
  }
}

// Two values a <= b may be in the wrong order if b - a <= absolute + relative * b.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

// One point's ranks, indexed by K - 1.
struct Coranks {
  const Index* embedding_rank;  // of the neighbor with rank K in the data
  const Index* data_rank;       // of the neighbor with rank K in the embedding
};

// The columns of an embedding's totals. Row K - 1 concerns each point's K-th neighbor in the data
// (whose embedding rank is r) and its K-th neighbor in the embedding (whose data rank is rho).
enum TotalColumn {
  kEmbeddingBelow,   // count of r < K
  kDataBelow,        // count of rho < K
  kBothEqual,        // count of r = K
  kEmbeddingExcess,  // sum of max(r - K, 0)
  kEmbeddingError,   // sum of |r - K|
  kDataExcess,       // sum of max(rho - K, 0)
  kDataError,        // sum of |rho - K|
  kTotalColumns
};

// Sums over a few points, indexed by K - 1. A rank's error is its difference from K.
struct RankErrorSums {
  static constexpr std::size_t kMostPoints = 255;
  // Three counts, a byte each from the lowest: embedding_rank < K, data_rank < K, both equal K.
  std::uint32_t* counts;
  std::uint32_t* embedding_excess;  // positive errors only
  std::uint32_t* embedding_error;   // absolute errors
  std::uint32_t* data_excess;
  std::uint32_t* data_error;
};

// How far the overlap of two neighborhoods fell short of growing by one with each K.
struct Shortfall {
  std::int32_t count;
  double weighted;
};

// One point's shortfalls in Q_NX and its gains in B_NX, as weighted sums over K.
struct CurveMeans {
  double lost_quality;
  double behavior;
};

// One point's distances to all n points: x in the data, and y in an embedding.
struct DistanceRows {
  const double* x;
  const double* y;
  Index n;
  Index self;     // is left out
  double x_unit;  // multiplies each x
  double y_unit;
  double y_to_x;  // multiplies each y again where it is subtracted from an x
};

// Sums over the other points.
struct DistanceSums {
  double mean_x;
  double mean_y;
  double spread_x;       // (x - mean x)^2
  double spread_y;       // (y - mean y)^2
  double covariation;    // (x - mean x) (y - mean y)
  double squared_error;  // (x - y)^2
  double sammon_error;   // (x - y)^2 / x, where x > 0
  double slope;          // the s that makes the next sum least
  double residual;       // (x - s y)^2
};

struct Kernels {
  std::string_view name;
  std::size_t vector_bytes;

  // Adds terms in column order, each rounded: the same bits on every instruction set.
  void (*direct_sums)(Term, Panels<double>, Batch<double>, Strided<double> rows);
  // May fuse multiply-adds, so the last bits vary.
  void (*fused_products)(Panels<double>, Batch<double>, Strided<double> rows);
  // Exact, provided that each product fits 32 bits.
  void (*integer_products)(Panels<ShortPair>, Batch<ShortPair>, Strided<double> rows);
  // Adds the two constants to the values in turn.
  void (*add_constants)(double* row, std::size_t n, double even, double odd);
  void (*square_roots)(double* row, std::size_t n);
  void (*direct_angles)(AngleInputs, Index from, double* row, std::size_t n);
  void (*estimate_angles)(AngleInputs, Index from, double* row, std::size_t n);

  // The payload of values[i] is payloads[i] or, without them, first + i.
  void (*pack_keys)(const double* values, const Index* payloads, Index first, std::size_t n,
                    Key payload_mask, Key* keys);
  void (*scale_keys)(const Key* keys, std::size_t n, KeyScale, std::uint32_t* positions);
  // Turns scaled keys into bucket numbers.
  void (*find_buckets)(const std::uint32_t* positions, std::size_t n,
                       const std::uint32_t* intervals, std::uint32_t* buckets);
  // Turns the counts of n buckets, which zeros must follow, into the places where they start.
  // Lists the buckets of more than kSmallBucket keys, and returns their number.
  std::size_t (*start_buckets)(std::uint32_t* counts, std::size_t n, std::uint32_t* oversized);
  // Copies keys that are grouped into ordered buckets, sorting the small ones. Needs no slack.
  void (*sort_buckets)(const Key* from, std::size_t n, Key* to);
  // Lists each i for which keys i and i + 1 are within tolerance, and returns their number.
  std::size_t (*unpack_keys)(const Key* keys, std::size_t n, Key payload_mask, Tolerance,
                             Index* payloads, Index* close_pairs);

  // Adds the ranks at K - 1 in [begin, end) to `sums`. Needs no slack.
  Shortfall (*tally_ranks)(Coranks, std::size_t begin, std::size_t end, const double* weights,
                           RankErrorSums sums);
  // Moves the sums at K - 1 in [begin, end) into `totals`, as [TotalColumn][K - 1]. Needs no slack.
  void (*move_sums)(RankErrorSums, std::size_t begin, std::size_t end, Strided<double> totals);
  // Adds (K - overlap)^2 to squares[K - 1] for K up to n. The weights past n must be zero.
  CurveMeans (*tally_moments)(Coranks, std::size_t n, const double* weights, double* squares);
  // Sums (ranks[K - 1] - K)^2 for K up to n, with the same bits on every instruction set.
  double (*squared_rank_errors)(const Index* ranks, std::size_t n);
  // The same bits on every instruction set.
  DistanceSums (*sum_distances)(const DistanceRows&);

  SearchKernels search;
  LayoutKernels layout;
};

const Kernels& baseline_kernels();
#if EMBEDQC_HAS_AVX_KERNELS
const Kernels& avx2_kernels();
const Kernels& avx512_kernels();
// The same under the same name, but for a faster product in the neighbor search.
const Kernels& avx512_vnni_kernels();
#endif

// The kernels that this processor can run, slowest first.
std::vector<const Kernels*> supported_kernels();

// Throws unless `name` is among the supported kernels.
const Kernels& kernels_named(std::string_view name);

}  // namespace embedqc
