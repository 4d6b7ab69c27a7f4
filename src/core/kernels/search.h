// The vector loops of the neighbor search, and what they work on. Part of kernels.h.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/types.h"

namespace embedqc {

// Two 16-bit coordinates, of neighboring columns.
struct ShortPair {
  std::int16_t values[2];
};

// Rows of doubles are padded with zeros to a multiple of this many columns.
constexpr std::size_t kColumnStep = 16;

// Some rows of a table: those whose numbers are in `slots`.
template <typename T>
struct Picked {
  Strided<const T> rows;
  Span<const Index> slots;
};

// Maps a coordinate x to the whole number nearest (x - center) * steps_per_unit.
struct Lattice {
  const double* center;
  double steps_per_unit;
  std::size_t columns;
};

// Points on a lattice, two vectors wide: [pair of columns][point]. A query's score for a point is
// the point's offset plus one term for each column.
struct ScoredPanel {
  const ShortPair* values;
  const std::int32_t* offsets;
  std::size_t pairs;
};

// One entry for each query that has a score within its bound; has room for one more.
struct Hits {
  Index* slots;
  std::uint32_t* lanes;  // a bit for each such point
  std::int32_t* scores;  // for all of the panel's points
};

// A bit for each point of two panels that a query passed.
struct Mark {
  std::uint64_t lanes;
  Index slot;
};

// A query, and a point of a cell.
struct Pairing {
  Index slot;
  Index point;
};

// A rounded sketch has coordinates within +-kScreenReach. Queries add this much to make theirs
// unsigned, and two products of a query and a point still fit 16 bits.
constexpr int kScreenReach = 90;

// Sums of squares, in steps of the lattice.
struct RoundedSketch {
  double place;   // of the rounded coordinates
  double error;   // of how far rounding moved them
  double excess;  // of how far beyond the reach they were before that
};

// A query's row holds two 16-bit values and then its coordinates, all repeated to fill a word. It
// passes a point if the two offsets and the products add up to at most the bound, as signed values.
enum ScreenWord { kScreenOffset, kScreenBound, kScreenHeader };
constexpr std::size_t kScreenSlack = 8;

// The rounded sketches of two panels, as [word][point].
struct ScreenPanels {
  const std::int8_t* values;
  const std::uint16_t* offsets;
  std::size_t words;
};

constexpr Index kLeafSize = 64;

// At most kLeafSize points, as [column][point]. Kernels read kLeafSize values of each column.
struct LeafPoints {
  Strided<const double> columns;
  std::size_t column_count;
  std::size_t count;
};

// These work on the direct sums from one point to those of a leaf.
struct LeafKernels {
  // Writes them, and returns a bit for each that is at most `limit`.
  std::uint64_t (*sums)(const LeafPoints&, const double* from, double limit, double* sums);
  // For a full leaf: how many are at most `inner`, or -1 if any other is at most `outer`.
  int (*count)(const LeafPoints&, const double* from, double inner, double outer);
};

struct SearchKernels {
  using Score = std::size_t (*)(ScoredPanel, Picked<ShortPair>, const std::int32_t* bounds, Hits);

  // The sum of weights[i][0] * rows[i] over i < count, in a multiple of kColumnStep columns.
  void (*combine_rows)(Strided<const double> weights, Strided<const double> rows, std::size_t count,
                       std::size_t columns, double* sum);
  // Lists the rows whose first kColumnStep columns are within the squared distance limits[slot] of
  // a box, given as its lowest corner and then its highest. Returns their number.
  std::size_t (*near_box)(Picked<double>, const double* limits, const double* box, Index* slots);
  // Writes each row's place on the lattice, and its sum of squares there, at the row's slot. The
  // place is meaningless unless that sum is at most 32767^2.
  void (*round_rows)(Picked<double>, Lattice, Strided<ShortPair> rounded, double* squares);

  // These list the queries with a score of at most bounds[slot], and return their number.
  Score score_products;  // the term is a product
  Score score_minimums;  // the term is -2 times the lesser coordinate
  // The product of each pairing's rows. Zeros must fill the points' rows up to whole vectors. Reads
  // on past the last pairing, where it must find rows that exist.
  void (*multiply_rows)(Strided<const ShortPair> queries, Strided<const ShortPair> points,
                        Span<const Pairing>, std::int32_t* products);
  // Puts `value` among `count` rising values, and drops the last. `count` is a multiple of 16.
  void (*insert_value)(std::uint32_t* values, std::size_t count, std::uint32_t value);

  // How many columns a word of the screen holds. Each takes a byte, but a single one takes two.
  std::size_t screen_columns;
  // Writes at each row's slot, and up to kScreenSlack words past its coordinates.
  void (*round_sketches)(Picked<double>, Lattice, Strided<std::uint32_t> rounded, RoundedSketch*);
  // Writes a mark for each query that passes any point, and returns their number. May write one
  // more.
  std::size_t (*screen_panels)(ScreenPanels, Picked<std::uint32_t>, Mark*);

  LeafKernels squares;
  LeafKernels absolutes;
};

}  // namespace embedqc
