// Takes a block of queries through one cell at a time, and reports every site that may be within
// a query's limit. Limits and bounds are distances between positions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/neighbors/cells.h"
#include "core/neighbors/pairings.h"

namespace embedqc {

// Whatever has a lower bound above this site's upper bound is strictly farther away.
struct Candidate {
  double lower;
  double upper;
  Index site;
};

class Collector {
 public:
  // Returns the query's limit from now on; a negative one ends its search.
  virtual double take(Index slot, Span<const Candidate> candidates) = 0;

 protected:
  ~Collector() = default;
};

// One thread's workspace.
class CellScanner {
 public:
  CellScanner(const Cells& cells, const Kernels& kernels);

  // The queries get the slots 0, 1, ..., and all the same limit.
  void open(Span<const Index> points, double limit);

  Strided<const double> sketches() const { return {sketches_.data(), cells_.sketcher.columns()}; }
  // No cell matters whose box is at a greater squared distance from the query's sketch.
  double box_limit(Index slot) const { return box_limits_[slot]; }

  // Returns whether any query was near the cell's box.
  bool scan(std::size_t cell, Span<const Index> slots, Collector& collector);

 private:
  void set_limit(Index slot, double limit);
  void screen(std::size_t cell, Span<Index> slots, Collector& collector);
  void adapt_levels(std::size_t pairs, std::size_t cost_of_scoring);
  void round_positions(std::size_t cell, Span<const Index> slots, Collector& collector);
  void report_from_afar(std::size_t cell, Index slot, Collector& collector);
  void score(std::size_t cell, std::size_t panel, Span<const Index> slots, Collector& collector);
  void score_pairings(std::size_t cell, Collector& collector);
  Candidate candidate(std::size_t cell, Index slot, Index point, std::int32_t score) const;
  void report(std::size_t cell, Index slot, Span<const Candidate> candidates, Collector& collector);

  const Cells& cells_;
  const RoundedCells& fine_;
  const SearchKernels& kernels_;
  Index width_;
  std::size_t group_size_;  // so many queries are scanned at a time, whose rows stay in cache
  double levels_;           // of the screen that are used, once rounded
  Pairings pairings_;

  // By slot.
  Buffer<double> positions_;
  Buffer<double> sketches_;
  std::vector<double> sketch_errors_;
  std::vector<double> limits_;
  std::vector<double> box_limits_;
  std::vector<double> sketch_limits_;

  // By slot, for the cell in hand.
  Buffer<std::uint32_t> screen_rows_;
  std::vector<RoundedSketch> screen_sums_;
  std::vector<std::uint8_t> has_passed_;
  Buffer<ShortPair> places_;
  std::vector<std::uint8_t> is_common_;  // whether the place is on the common lattice
  std::vector<double> squares_;
  std::vector<std::int32_t> offsets_;
  std::vector<std::int32_t> bounds_;  // on the scores

  std::vector<Index> near_;
  std::vector<Index> unrounded_;
  std::vector<Mark> marks_;
  std::vector<Index> passed_slots_;
  std::vector<Span<Index>> passed_;  // for each panel, the queries to be scored on all of it
  std::vector<Index> hit_slots_;
  std::vector<std::uint32_t> hit_lanes_;
  Buffer<std::int32_t> hit_scores_;
  std::vector<Candidate> candidates_;
};

}  // namespace embedqc
