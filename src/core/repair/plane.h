// What the parts of the repair share: places on the map, runs of points, and a parallel loop.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.h"
#include "core/parallel/driver.h"
#include "core/quantile.h"
#include "core/types.h"

namespace embedqc::repair {

struct Vec {
  float x = 0;
  float y = 0;

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator*(float factor) const { return {x * factor, y * factor}; }
  void operator+=(Vec other) { *this = *this + other; }
  Vec turned() const { return {-y, x}; }
  float dot(Vec other) const { return x * other.x + y * other.y; }
  float square() const { return dot(*this); }
};

// One for each point.
using Places = Buffer<Vec>;

// The repair numbers the points anew: batch by batch, and in each by their place on the map.
struct Numbering {
  std::vector<Index> rows;  // each point's row in the data
  std::vector<Block> batches;

  std::size_t size() const { return rows.size(); }

  // That of the average point.
  double usual_batch_size() const {
    double squares = 0;
    for (const Block& batch : batches) squares += std::pow(static_cast<double>(batch.size()), 2);
    return squares / static_cast<double>(size());
  }

  template <typename Values>
  Values from_rows(const Values& by_row) const {
    Values values;
    values.reserve(size());
    for (const Index row : rows) values.push_back(by_row[row]);
    return values;
  }
  // Each row's point.
  std::vector<Index> points() const {
    std::vector<Index> points(size());
    for (Index point = 0; point < size(); ++point) points[rows[point]] = point;
    return points;
  }
};

// Calls visit(item) for each item, on the driver's threads. One block is not worth starting one.
template <typename Visit>
void for_each(const Driver& driver, std::size_t items, std::size_t block_size, Visit visit) {
  if (items <= block_size) {
    for (std::size_t item = 0; item < items; ++item) visit(item);
    return;
  }
  driver.run(items, block_size, [&](Tasks& tasks) {
    while (const auto block = tasks.next()) {
      for (std::size_t item = block->begin; item < block->end; ++item) visit(item);
    }
  });
}

}  // namespace embedqc::repair
