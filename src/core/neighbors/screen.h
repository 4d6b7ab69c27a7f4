// The sketches of each cell, rounded to 8 bits. They show cheaply that most points are far from
// a query. A search may use any number of levels: each adds kLevelColumns leading columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.h"
#include "core/kernels/kernels.h"

namespace embedqc {

constexpr std::size_t kLevelColumns = 8;

class Screen {
 public:
  // Cell i is to hold starts[i + 1] - starts[i] sketches. Their columns past `columns` are zero.
  Screen(const std::vector<Index>& starts, std::size_t columns, const Kernels& kernels);

  // `rows` are the cell's sketches, padded to kColumnStep. Threads may fill different cells.
  void fill(std::size_t cell, const Buffer<double>& rows);

  std::size_t levels() const { return levels_; }
  // The length of a query's row.
  std::size_t query_words() const {
    return kScreenHeader + padded_columns_ / word_columns_ + kScreenSlack;
  }

  // Sets the rows of queries whose sketches matter up to the distance limits[slot].
  void round_queries(std::size_t cell, std::size_t levels, Picked<double> sketches,
                     const double* limits, Strided<std::uint32_t> rows, RoundedSketch* sums) const;

  std::size_t panel_pairs(std::size_t cell) const {
    return first_pairs_[cell + 1] - first_pairs_[cell];
  }
  ScreenPanels panels(std::size_t cell, std::size_t pair, std::size_t levels) const {
    const std::size_t first = (first_pairs_[cell] + pair) * width_;
    return {&values_[first * words_ * word_bytes_],
            &offsets_[first * levels_ + (levels - 1) * width_],
            std::min(words_, levels * kLevelColumns / word_columns_)};
  }

 private:
  const SearchKernels& kernels_;
  std::size_t width_;  // of two panels
  std::size_t word_columns_;
  std::size_t word_bytes_;
  std::size_t words_;
  std::size_t levels_;
  std::size_t padded_columns_;
  std::vector<std::size_t> first_pairs_;
  Buffer<double> centers_;
  std::vector<double> steps_per_unit_;
  std::vector<double> errors_;  // [cell][level]: the farthest that rounding moved a point, in steps
  Buffer<std::int8_t> values_;
  Buffer<std::uint16_t> offsets_;  // [pair of panels][level][point]
};

}  // namespace embedqc
