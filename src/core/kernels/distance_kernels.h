// Kernels that fill rows of distances. A tile of kTileRows points by one panel stays in registers
// while the columns stream past.
#pragma once

#include "core/kernels/vectors.h"

namespace embedqc {
namespace {

// Each operation says how to read, accumulate and write one vector of a tile.
struct DoubleOperation {
  using Value = double;
  using Vector = Doubles;
  static constexpr std::size_t kWidth = kLanes;
  EMBEDQC_INLINE static Vector broadcast(const Value* value) { return spread(*value); }
  EMBEDQC_INLINE static void write(double* row, Vector sums) { store(row, sums); }
};

template <Term kTerm>
struct DirectSum : DoubleOperation {
  EMBEDQC_INLINE static Vector add(Vector sum, Vector a, Vector b) {
    if constexpr (kTerm == Term::kProduct) {
      return sum + rounded_product(a, b);
    } else if constexpr (kTerm == Term::kSquaredDifference) {
      return sum + rounded_product(a - b, a - b);
    } else {
      static_assert(kTerm == Term::kAbsoluteDifference);
      return sum + as<Doubles>(as<Keys>(a - b) & (~Key{0} >> 1));
    }
  }
};

// The roots of one tile are taken while the next is summed, and so cost next to nothing.
struct RootOfSquares : DirectSum<Term::kSquaredDifference> {
  EMBEDQC_INLINE static void write(double* row, Vector sums) { store(row, square_root(sums)); }
};

struct FusedProduct : DoubleOperation {
  EMBEDQC_INLINE static Vector add(Vector sum, Vector a, Vector b) {
    return multiply_add(a, b, sum);
  }
  EMBEDQC_INLINE static void write_distances(double* row, Vector products, Doubles norm,
                                             const double* point_norms) {
    store(row, multiply_add(products, spread(-2), norm + load<Doubles>(point_norms)));
  }
};

struct IntegerProduct {
  using Value = ShortPair;
  using Vector = Ints;
  static constexpr std::size_t kWidth = kIntLanes;
  EMBEDQC_INLINE static Vector broadcast(const Value* value) {
    return load<std::int32_t>(value) + Ints{};
  }
  EMBEDQC_INLINE static Vector add(Vector sum, Vector a, Vector b) {
    Vector total = sum + multiply_pairs(a, b);
    // Keeps GCC from regrouping the integer sums, which spills the tile.
    EMBEDQC_ROUND_NOW(total);
    return total;
  }
  EMBEDQC_INLINE static void write(double* row, Vector sums) {
    store(row, lower_doubles(sums));
    store(row + kLanes, upper_doubles(sums));
  }
  EMBEDQC_INLINE static void write_distances(double* row, Vector products, Doubles norm,
                                             const double* point_norms) {
    FusedProduct::write_distances(row, lower_doubles(products), norm, point_norms);
    FusedProduct::write_distances(row + kLanes, upper_doubles(products), norm,
                                  point_norms + kLanes);
  }
};

template <typename Operation, bool kAddNorms, std::size_t kRows, typename Value>
EMBEDQC_INLINE void fill_tile(const Panels<Value>& panels, std::size_t panel,
                              const Batch<Value>& batch, std::size_t first_row,
                              Strided<double> rows) {
  using Vector = typename Operation::Vector;
  constexpr std::size_t kWidth = Operation::kWidth;
  const std::size_t first_point = panel * 2 * kWidth;
  const Value* packed = panels.values + first_point * panels.columns;

  Vector left[kRows] = {};
  Vector right[kRows] = {};
  for (std::size_t column = 0; column < panels.columns; ++column, packed += 2 * kWidth) {
    const auto left_points = load<Vector>(packed);
    const auto right_points = load<Vector>(packed + kWidth);
    EMBEDQC_UNROLL
    for (std::size_t row = 0; row < kRows; ++row) {
      const Vector value = Operation::broadcast(batch.coordinates[first_row + row] + column);
      left[row] = Operation::add(left[row], value, left_points);
      right[row] = Operation::add(right[row], value, right_points);
    }
  }

  EMBEDQC_UNROLL
  for (std::size_t row = 0; row < kRows; ++row) {
    double* out = rows[first_row + row] + first_point;
    if constexpr (kAddNorms) {
      const Doubles norm = spread(batch.norms[first_row + row]);
      const double* point_norms = batch.point_norms + first_point;
      Operation::write_distances(out, left[row], norm, point_norms);
      Operation::write_distances(out + kWidth, right[row], norm, point_norms + kWidth);
    } else {
      Operation::write(out, left[row]);
      Operation::write(out + kWidth, right[row]);
    }
  }
}

// Advances `row` by kRows at a time, over the panels from `begin` to `end`.
template <typename Operation, bool kAddNorms, std::size_t kRows, typename Value>
EMBEDQC_INLINE void fill_tiles(const Panels<Value>& panels, std::size_t begin, std::size_t end,
                               const Batch<Value>& batch, std::size_t& row, Strided<double> rows) {
  for (; row + kRows <= batch.count; row += kRows) {
    for (std::size_t panel = begin; panel < end; ++panel) {
      fill_tile<Operation, kAddNorms, kRows>(panels, panel, batch, row, rows);
    }
  }
}

template <typename Operation, bool kAddNorms, typename Value>
EMBEDQC_TARGET void fill_rows(Panels<Value> panels, Batch<Value> batch, Strided<double> rows) {
  // A stretch of panels stays in cache for the whole batch, and is written to few rows at a time.
  constexpr std::size_t kStretchBytes = std::size_t{128} << 10;
  const std::size_t stretch = 1 + kStretchBytes / (2 * kVectorBytes * (panels.columns + 1));
  for (std::size_t begin = 0; begin < panels.count; begin += stretch) {
    const std::size_t end = panels.count - begin < stretch ? panels.count : begin + stretch;
    std::size_t row = 0;
    fill_tiles<Operation, kAddNorms, kTileRows>(panels, begin, end, batch, row, rows);
    fill_tiles<Operation, kAddNorms, kTileRows / 2>(panels, begin, end, batch, row, rows);
    fill_tiles<Operation, kAddNorms, 1>(panels, begin, end, batch, row, rows);
  }
}

inline void direct_sums(Term term, Panels<double> panels, Batch<double> batch,
                        Strided<double> rows) {
  if (batch.takes_roots) return fill_rows<RootOfSquares, false>(panels, batch, rows);
  with_term(term, [&](auto fixed) {
    fill_rows<DirectSum<decltype(fixed)::value>, false>(panels, batch, rows);
  });
}

template <typename Operation, typename Value>
void products(Panels<Value> panels, Batch<Value> batch, Strided<double> rows) {
  if (batch.norms != nullptr) {
    fill_rows<Operation, true>(panels, batch, rows);
  } else {
    fill_rows<Operation, false>(panels, batch, rows);
  }
}

EMBEDQC_TARGET inline void add_constants(double* row, std::size_t n, double even, double odd) {
  const Doubles constants = (lane_numbers<Keys>() & 1) == 0 ? spread(even) : spread(odd);
  for (std::size_t j = 0; j < n; j += kSlack) {
    EMBEDQC_UNROLL
    for (std::size_t i = j; i < j + kSlack; i += kLanes)
      store(row + i, load<Doubles>(row + i) + constants);
  }
}

EMBEDQC_TARGET inline void square_roots(double* row, std::size_t n) {
  for (std::size_t j = 0; j < n; j += kLanes) store(row + j, square_root(load<Doubles>(row + j)));
}

template <bool kDirect>
EMBEDQC_TARGET void angles(AngleInputs inputs, Index from, double* row, std::size_t n) {
  const Doubles weight = spread(inputs.weight);
  const Doubles sum = spread(inputs.sums[from]);
  const Doubles own = spread(kDirect ? inputs.spreads[from] : inputs.scales[from]);
  for (std::size_t j = 0; j < n; j += kLanes) {
    const Doubles centered = rounded_product(weight, load<Doubles>(row + j)) -
                             rounded_product(sum, load<Doubles>(inputs.sums + j));
    if constexpr (kDirect) {
      const Doubles cosine = centered / square_root(own * load<Doubles>(inputs.spreads + j));
      store(row + j, maximum(1.0 - cosine, Doubles{}));
    } else {
      store(row + j, 1.0 - centered * own * load<Doubles>(inputs.scales + j));
    }
  }
}

}  // namespace
}  // namespace embedqc
