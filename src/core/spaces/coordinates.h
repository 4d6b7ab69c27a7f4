// The two forms in which coordinates enter the core.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include "core/types.h"

namespace embedqc {

// Dense coordinates, handed over a column at a time so that no second copy is needed.
struct ColumnReader {
  Index rows;
  std::size_t columns;
  std::function<void(std::size_t column, Index first, Index count, double* values)> read_rows;

  void read(std::size_t column, double* values) const { read_rows(column, 0, rows, values); }
};

// Reads a column-major matrix in place.
template <typename T>
ColumnReader matrix_reader(const T* matrix, Index rows, std::size_t columns) {
  return {rows, columns, [=](std::size_t column, Index first, Index count, double* values) {
            std::copy_n(matrix + column * rows + first, count, values);
          }};
}

// Lines like those of SparseLines, whose entries someone else owns. Some may be zeros.
struct SparseView {
  std::vector<std::size_t> starts;
  const Index* positions;
  const double* values;
};

// A sparse matrix, as lines (rows or columns) of non-zero entries in increasing position.
struct SparseLines {
  std::vector<std::size_t> starts{0};
  std::vector<Index> positions;
  std::vector<double> values;
  std::size_t line_length = 0;
  // The transposed matrix, if the host has it anyway. Whoever changes a value must reset it.
  std::optional<SparseView> across;

  std::size_t size() const { return starts.size() - 1; }
  SparseView view() const { return {starts, positions.data(), values.data()}; }

  // for_entries(visit) must call visit(line, position, value) in order of position.
  template <typename ForEntries>
  static SparseLines gather(std::size_t lines, std::size_t line_length, ForEntries for_entries) {
    SparseLines result;
    result.line_length = line_length;
    result.starts.assign(lines + 1, 0);
    for_entries([&](std::size_t line, std::size_t, double) { ++result.starts[line + 1]; });
    std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());

    result.positions.resize(result.starts.back());
    result.values.resize(result.starts.back());
    std::vector<std::size_t> cursors = result.starts;
    for_entries([&](std::size_t line, std::size_t position, double value) {
      result.positions[cursors[line]] = static_cast<Index>(position);
      result.values[cursors[line]++] = value;
    });
    return result;
  }

  SparseLines transposed() const {
    return gather(line_length, size(), [this](auto visit) {
      for (std::size_t line = 0; line < size(); ++line) {
        for (std::size_t entry = starts[line]; entry < starts[line + 1]; ++entry) {
          visit(positions[entry], line, values[entry]);
        }
      }
    });
  }
};

}  // namespace embedqc
