// With x a query and y a point on the lattice, the kernel adds ceil(|y|^2 / 2), floor(|x|^2 / 2)
// and -x.y, which is |x - y|^2 / 2 rounded one way or the other.
#include "core/neighbors/screen.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace embedqc {
namespace {

// The same 16 bits twice, shifted so that they order as signed values as they did unsigned.
std::uint32_t header_word(std::uint32_t value) { return ((value + 0x8000U) & 0xffffU) * 0x10001U; }

// Points are stored negated.
void write_word(const int* wholes, std::size_t columns, std::int8_t* word) {
  if (columns == 1) {
    const auto value = static_cast<std::int16_t>(-wholes[0]);
    std::memcpy(word, &value, sizeof value);
    return;
  }
  for (std::size_t k = 0; k < columns; ++k) word[k] = static_cast<std::int8_t>(-wholes[k]);
}

}  // namespace

Screen::Screen(const std::vector<Index>& starts, std::size_t columns, const Kernels& kernels)
    : kernels_(kernels.search),
      width_(2 * kernels.vector_bytes / sizeof(std::uint16_t)),
      word_columns_(kernels_.screen_columns),
      word_bytes_(std::max<std::size_t>(word_columns_, 2)),
      words_(divide_up(columns, word_columns_)),
      levels_(divide_up(columns, kLevelColumns)),
      padded_columns_(round_up(columns, kColumnStep)),
      first_pairs_{0},
      centers_((starts.size() - 1) * padded_columns_),
      steps_per_unit_(starts.size() - 1),
      errors_((starts.size() - 1) * levels_) {
  for (std::size_t cell = 0; cell + 1 < starts.size(); ++cell) {
    first_pairs_.push_back(first_pairs_.back() +
                           divide_up(starts[cell + 1] - starts[cell], width_));
  }
  values_.resize(first_pairs_.back() * width_ * words_ * word_bytes_);
  offsets_.resize(first_pairs_.back() * width_ * levels_);
}

void Screen::fill(std::size_t cell, const Buffer<double>& rows) {
  const std::size_t count = rows.size() / padded_columns_;
  const Strided<const double> points{rows.data(), padded_columns_};
  double* const center = &centers_[cell * padded_columns_];
  std::vector<double> low(points[0], points[1]);
  std::vector<double> high = low;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < padded_columns_; ++k) {
      low[k] = std::min(low[k], points[i][k]);
      high[k] = std::max(high[k], points[i][k]);
    }
  }
  double reach = 0x1p-480;
  for (std::size_t k = 0; k < padded_columns_; ++k) {
    center[k] = (low[k] + high[k]) / 2;
    reach = std::max({reach, center[k] - low[k], high[k] - center[k]});
  }
  // In many columns, finer steps would let the sums of ordinary far points wrap around.
  constexpr double kMostMeanSquares = 42000;
  double spread = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < padded_columns_; ++k) {
      spread += (points[i][k] - center[k]) * (points[i][k] - center[k]);
    }
  }
  spread = std::sqrt(spread / static_cast<double>(count) / kMostMeanSquares);
  const double scale = steps_per_unit_[cell] = 1 / std::max(spread, reach / (kScreenReach - 0.01));

  double* const errors = &errors_[cell * levels_];
  for (std::size_t i = 0; i < round_up(count, width_); ++i) {
    const double* const point = points[std::min(i, count - 1)];
    const std::size_t first = (first_pairs_[cell] + i / width_) * width_;
    std::int8_t* values = &values_[(first * words_ + i % width_) * word_bytes_];
    std::uint16_t* const offsets = &offsets_[first * levels_ + i % width_];
    int squares = 0;
    int sum = 0;
    double error = 0;
    for (std::size_t level = 0; level < levels_; ++level) {
      int wholes[kLevelColumns];
#pragma GCC unroll 8
      for (std::size_t j = 0; j < kLevelColumns; ++j) {
        const std::size_t k = level * kLevelColumns + j;
        const double steps = (point[k] - center[k]) * scale;
        wholes[j] = static_cast<int>(steps + (kScreenReach + 0.5)) - kScreenReach;
        squares += wholes[j] * wholes[j];
        sum += wholes[j];
        error += (steps - wholes[j]) * (steps - wholes[j]);
      }
      // The second term takes back what the queries' shift adds to the products.
      offsets[level * width_] = static_cast<std::uint16_t>((squares + 1) / 2 + kScreenReach * sum);
      errors[level] = std::max(errors[level], error);
      const std::size_t left = words_ * word_columns_ - level * kLevelColumns;
      for (std::size_t j = 0; j < std::min(left, kLevelColumns); j += word_columns_) {
        write_word(&wholes[j], word_columns_, values);
        values += width_ * word_bytes_;
      }
    }
  }
  for (std::size_t level = 0; level < levels_; ++level) errors[level] = std::sqrt(errors[level]);
}

void Screen::round_queries(std::size_t cell, std::size_t levels, Picked<double> sketches,
                           const double* limits, Strided<std::uint32_t> rows,
                           RoundedSketch* sums) const {
  const double scale = steps_per_unit_[cell];
  kernels_.round_sketches(sketches,
                          {&centers_[cell * padded_columns_], scale, levels * kLevelColumns},
                          {rows.data + kScreenHeader, rows.stride}, sums);
  const double error = errors_[cell * levels_ + levels - 1] + 0x1p-10;
  for (const Index slot : sketches.slots) {
    const double limit = limits[slot] * scale + 0x1p-10;
    // No point is beyond the reach, so a query's excess is part of its distance to each.
    const double rest = limit * limit - std::min(sums[slot].excess, kLargestKey) * (1 - 0x1p-30);
    const double steps = std::sqrt(std::fabs(rest)) + std::sqrt(sums[slot].error) + error;
    const double bound = rest < 0 ? 0 : std::min((steps * steps + 1) / 2, 65535.0);
    rows[slot][kScreenOffset] = header_word(static_cast<std::uint32_t>(sums[slot].place) / 2);
    rows[slot][kScreenBound] = header_word(static_cast<std::uint32_t>(bound));
  }
}

}  // namespace embedqc
