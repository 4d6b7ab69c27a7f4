// Order statistics. Each takes at least one value, and reorders them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace embedqc {

// The value that `share` of them, rounded down, come before. `share` is under 1.
template <typename T>
T quantile_of(std::vector<T>& values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * values.size());
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

// The upper one, if there are two.
template <typename T>
T median_of(std::vector<T>& values) {
  return quantile_of(values, 0.5);
}

}  // namespace embedqc
