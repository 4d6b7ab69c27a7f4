// What the embedding methods work on: one value per pair of points, and a map of the points.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/types.h"

namespace embedqc::embed {

// A value for each unordered pair, laid out as in R's `dist`: (0, 1), (0, 2), ..., (1, 2), ...
template <typename T>
struct Pairs {
  T* values;
  std::size_t n;

  // The pairs (i, i + 1), ..., (i, n - 1).
  T* after(std::size_t i) const { return values + triangle_start(i, n); }

  // Requires i != j.
  T& operator()(std::size_t i, std::size_t j) const {
    return i < j ? after(i)[j - i - 1] : after(j)[i - j - 1];
  }
};

// The coordinates of n points, one axis after another, as in an R matrix.
template <typename T>
struct Map {
  T* values;
  std::size_t n;
  std::size_t dims;

  T* axis(std::size_t a) const { return values + a * n; }

  // Fills squared[j] with the squared distance between i and j, for j = first, ..., n - 1.
  void squared_distances(std::size_t i, std::size_t first, Span<double> squared) const {
    std::fill(squared.begin() + first, squared.end(), 0.0);
    for (std::size_t a = 0; a < dims; ++a) {
      const T* x = axis(a);
      const double origin = x[i];
      for (std::size_t j = first; j < n; ++j) squared[j] += (x[j] - origin) * (x[j] - origin);
    }
  }
};

}  // namespace embedqc::embed
