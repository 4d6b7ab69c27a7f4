#include "core/neighbors/clusters.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/neighbors/rounded_cells.h"
#include "core/quantile.h"

namespace embedqc {

Clusters::Clusters(const Positions& positions, Span<const double> origin, const SearchSetup& setup,
                   const Driver& driver)
    : kernels_(setup.kernels),
      origin_(origin),
      pairs_(divide_up(origin.size(), 2)),
      width_(RoundedCells::panel_width(kernels_)),
      count_(round_up(std::min<std::size_t>(setup.space.size() / 160, 1024), width_)),
      centers_(count_ * pairs_),
      squares_(count_) {
  constexpr int kRounds = 7;
  constexpr std::size_t kSampledPerCluster = 40;
  const Index points = setup.space.size();
  std::vector<double> position(origin.size());
  std::vector<double> lengths(255);
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    positions.read(sampled_point(i, points), position.data());
    lengths[i] = length_of(position.data());
  }
  typical_length_ = std::max(median_of(lengths), 0x1p-480);

  std::vector<Index> clusters(kSampledPerCluster * count_);
  Buffer<ShortPair> sample(clusters.size() * pairs_);
  driver.run(clusters.size(), kRowsAtOnce, [&](Tasks& tasks) {
    std::vector<double> row(origin.size());
    while (const auto block = tasks.next()) {
      for (std::size_t i = block->begin; i < block->end; ++i) {
        positions.read(sampled_point(i, points), row.data());
        round(row.data(), &sample[i * pairs_]);
      }
    }
  });

  std::vector<Index> seeds(count_);
  std::iota(seeds.begin(), seeds.end(), 0);
  move_centers(sample, seeds);
  for (int round = 0; round < kRounds; ++round) {
    driver.run(clusters.size(), kRowsAtOnce, [&](Tasks& tasks) {
      while (const auto block = tasks.next()) {
        assign(&sample[block->begin * pairs_], block->size(), &clusters[block->begin]);
      }
    });
    move_centers(sample, clusters);
  }
}

double Clusters::length_of(const double* position) const {
  double sum = 0;
  for (std::size_t k = 0; k < origin_.size(); ++k) {
    sum += (position[k] - origin_[k]) * (position[k] - origin_[k]);
  }
  return std::sqrt(sum);
}

// Long offsets are shortened, so that every product fits.
void Clusters::round(const double* position, ShortPair* rounded) const {
  const double scale = 0x1p14 / std::max(length_of(position), 2 * typical_length_);
  for (std::size_t k = 0; k < origin_.size(); ++k) {
    rounded[k / 2].values[k % 2] = static_cast<std::int16_t>((position[k] - origin_[k]) * scale);
  }
}

// To the mean of their members among the first rows of the sample, if they have any.
void Clusters::move_centers(const Buffer<ShortPair>& sample, const std::vector<Index>& clusters) {
  std::vector<std::int32_t> sums(count_ * 2 * pairs_);
  std::vector<std::int32_t> sizes(count_);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    ++sizes[clusters[i]];
    std::int32_t* const sum = &sums[2 * pairs_ * clusters[i]];
    for (std::size_t k = 0; k < pairs_; ++k) {
      sum[2 * k] += sample[i * pairs_ + k].values[0];
      sum[2 * k + 1] += sample[i * pairs_ + k].values[1];
    }
  }
  for (std::size_t cluster = 0; cluster < count_; ++cluster) {
    if (sizes[cluster] == 0) continue;
    ShortPair* const center = &centers_[cluster / width_ * width_ * pairs_ + cluster % width_];
    squares_[cluster] = 0;
    for (std::size_t k = 0; k < 2 * pairs_; ++k) {
      const std::int32_t mean = sums[cluster * 2 * pairs_ + k] / sizes[cluster];
      center[k / 2 * width_].values[k % 2] = static_cast<std::int16_t>(mean);
      squares_[cluster] += mean * mean;
    }
  }
}

void Clusters::assign(const ShortPair* rounded, std::size_t count, Index* clusters) const {
  // A row's own square is the same for every center.
  const std::vector<double> zeros(count);
  std::vector<double> gaps(count * count_);
  kernels_.integer_products({centers_.data(), count_ / width_, pairs_},
                            {{rounded, pairs_}, count, zeros.data(), squares_.data()},
                            {gaps.data(), count_});
  for (std::size_t i = 0; i < count; ++i) {
    const double* const row = &gaps[i * count_];
    clusters[i] = static_cast<Index>(std::min_element(row, row + count_) - row);
  }
}

void Clusters::assign(Strided<const double> positions, std::size_t count, Index* clusters) const {
  std::vector<ShortPair> rounded(count * pairs_);
  for (std::size_t i = 0; i < count; ++i) round(positions[i], &rounded[i * pairs_]);
  assign(rounded.data(), count, clusters);
}

Buffer<double> Clusters::huddled(const Buffer<double>& rows,
                                 const std::vector<Index>& clusters) const {
  const auto is_outlier = [&](std::size_t i) {
    const double* const row = &rows[i * kColumnStep];
    return std::sqrt(std::inner_product(row, row + kColumnStep, row, 0.0)) > 2 * typical_length_;
  };
  std::vector<double> sums(count_ * kColumnStep);
  std::vector<double> sizes(count_);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    if (is_outlier(i)) continue;
    ++sizes[clusters[i]];
    for (std::size_t k = 0; k < kColumnStep; ++k) {
      sums[clusters[i] * kColumnStep + k] += rows[i * kColumnStep + k];
    }
  }
  Buffer<double> result = rows;
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    if (is_outlier(i)) continue;
    for (std::size_t k = 0; k < kColumnStep; ++k) {
      const double mean = sums[clusters[i] * kColumnStep + k] / sizes[clusters[i]];
      result[i * kColumnStep + k] = mean + (rows[i * kColumnStep + k] - mean) / 1024;
    }
  }
  return result;
}

}  // namespace embedqc
