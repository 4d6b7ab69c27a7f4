#include "core/repair/landmarks.h"

namespace embedqc::repair {
namespace {

constexpr std::size_t kLandmarks = 128;

// Brings typical distances near 1, so that they fit a float.
double unit_of(const Space& data, const Numbering& numbering) {
  constexpr std::size_t kProbes = 15;
  std::vector<double> lengths;
  for (std::size_t i = 0; i < kProbes; ++i) {
    const Index from = numbering.rows[i * numbering.size() / (2 * kProbes)];
    const Index to = numbering.rows[(i + kProbes) * numbering.size() / (2 * kProbes)];
    const double length = from == to ? 0 : data.distance(from, to);
    if (std::isnormal(length)) lengths.push_back(std::fabs(length));
  }
  return lengths.empty() ? 1 : 1 / median_of(lengths);
}

float narrowed(double length) { return static_cast<float>(std::clamp(length, -1e30, 1e30)); }

}  // namespace

Landmarks::Landmarks(const Space& data, bool squared, const Numbering& numbering,
                     const Springs& springs, int sharings, double phase,
                     const LayoutKernels& kernels, const Driver& driver)
    : kernels_(kernels) {
  std::size_t entries = 0;
  for (const Block& batch : numbering.batches) {
    const std::size_t count = std::min(kLandmarks, batch.size());
    const Block own{landmarks_.size(), landmarks_.size() + count};
    const auto shift = static_cast<std::size_t>(phase * static_cast<double>(batch.size() - 1));
    for (std::size_t i = 0; i < count; ++i) {
      landmarks_.push_back(static_cast<Index>(batch.begin + (i * batch.size() + shift) / count));
    }
    for (std::size_t first = batch.begin; first < batch.end; first += kPackSize) {
      runs_.push_back({{first, std::min(first + kPackSize, batch.end)}, batch, own, entries});
      entries += count;
    }
    pairs_ += static_cast<double>(count * batch.size());
  }
  wanted_.resize(entries);
  const double unit = unit_of(data, numbering);
  if (data.prefers_batches()) {
    measure_by_pairs(data, numbering, unit, driver);
  } else {
    measure_by_rows(data, numbering, unit, driver);
  }
  cap(squared);
  for (int round = 0; round < sharings; ++round)
    share(springs, numbering.batches, driver.stage(1, 1));
  standardize();
}

// For a space in which one distance costs as much as a row.
void Landmarks::measure_by_rows(const Space& data, const Numbering& numbering, double unit,
                                const Driver& driver) {
  for_each(driver, landmarks_.size(), 1, [&](std::size_t landmark) {
    const Index from = numbering.rows[landmarks_[landmark]];
    std::vector<double> row(data.size() + kSlack);
    data.distances({&from, 1}, {row.data(), row.size()});
    row[from] = 0;
    for (const Run& run : runs_) {
      if (landmark < run.landmarks.begin || landmark >= run.landmarks.end) continue;
      PackValues& wanted = wanted_[run.wanted + landmark - run.landmarks.begin];
      for (std::size_t i = 0; i < run.points.size(); ++i) {
        wanted[i] = narrowed(unit * row[numbering.rows[run.points.begin + i]]);
      }
    }
  });
}

void Landmarks::measure_by_pairs(const Space& data, const Numbering& numbering, double unit,
                                 const Driver& driver) {
  for_each(driver, runs_.size(), 4, [&](std::size_t number) {
    const Run& run = runs_[number];
    const Span<const Index> from{&numbering.rows[run.points.begin], run.points.size()};
    std::vector<Link> links;
    for (std::size_t i = run.landmarks.begin; i < run.landmarks.end; ++i) {
      for (Index slot = 0; slot < from.size(); ++slot) {
        links.push_back({slot, numbering.rows[landmarks_[i]]});
      }
    }
    std::vector<double> lengths(links.size() + kSlack);
    data.distances_along(from, links, lengths.data());
    for (std::size_t i = 0; i < links.size(); ++i) {
      const auto [slot, to] = links[i];
      wanted_[run.wanted + i / from.size()][slot] =
          from[slot] == to ? 0 : narrowed(unit * lengths[i]);
    }
  });
}

template <typename Visit>
void Landmarks::for_values(Visit visit) {
  for (const Run& run : runs_) {
    for (std::size_t i = 0; i < run.landmarks.size(); ++i) {
      for (std::size_t lane = 0; lane < run.points.size(); ++lane) {
        visit(wanted_[run.wanted + i][lane]);
      }
    }
  }
}

// Far outliers and infinite distances must leave the frame to the rest.
void Landmarks::cap(bool squared) {
  const std::size_t stride = 2 * (wanted_.size() / 10000) + 1;
  std::size_t skipped = 0;
  std::vector<float> sample;
  for_values([&](float& value) {
    if (squared) value = std::sqrt(std::max(value, 0.0F));
    if (++skipped < stride) return;
    skipped = 0;
    if (value > 0 && value < narrowed(kInfinity)) sample.push_back(value);
  });
  const float most = sample.empty() ? 1 : 2 * quantile_of(sample, 0.75);
  for_values([&](float& value) { value = std::clamp(value / most, 0.0F, 1.0F); });
}

// Each point takes the mean of its neighbors' distances. With their own, points that are far from
// everything would be flung off the map.
void Landmarks::share(const Springs& springs, const std::vector<Block>& batches,
                      const Driver& driver) {
  // By point, for a few landmarks at a time.
  Buffer<PackValues> own(batches.back().end);
  for (std::size_t first = 0; first < kLandmarks; first += kPackSize) {
    const auto for_points = [&](auto visit) {
      for_each(driver, runs_.size(), 256, [&](std::size_t number) {
        const Run& run = runs_[number];
        if (first >= run.landmarks.size()) return;
        const Span<PackValues> wanted{&wanted_[run.wanted + first],
                                      std::min(run.landmarks.size() - first, kPackSize)};
        for (std::size_t lane = 0; lane < run.points.size(); ++lane) visit(run, lane, wanted);
      });
    };
    for_points([&](const Run& run, std::size_t lane, Span<PackValues> wanted) {
      for (std::size_t i = 0; i < wanted.size(); ++i)
        own[run.points.begin + lane][i] = wanted[i][lane];
    });
    for_points([&](const Run& run, std::size_t lane, Span<PackValues> wanted) {
      PackValues sums{};
      float total = 0;
      for (const Springs::Spring& spring : springs.of(run.points.begin + lane)) {
        springs.fetch_ahead(spring, own);
        const auto [to, strength] = spring;
        if (to < run.batch.begin || to >= run.batch.end) continue;
        const PackValues& theirs = own[to];
#pragma GCC unroll 16
        for (std::size_t i = 0; i < kPackSize; ++i) sums[i] += strength * theirs[i];
        total += strength;
      }
      for (std::size_t i = 0; i < wanted.size(); ++i) wanted[i][lane] = sums[i] / total;
    });
  }
}

void Landmarks::standardize() {
  double sum = 0;
  double squares = 0;
  for_values([&](double value) {
    sum += value;
    squares += value * value;
  });
  const double mean = sum / pairs_;
  const double variance = squares / pairs_ - mean * mean;
  const double factor = variance > 1e-10 ? 1 / std::sqrt(variance) : 0;
  for_values([&](float& value) { value = static_cast<float>((value - mean) * factor); });
}

void Landmarks::add_forces(const Places& places, float weight, const Driver& driver,
                           Places& forces) {
  struct Sums {
    double lengths = 0;
    double squares = 0;
    double products = 0;
  };
  std::vector<Mass> marks;
  marks.reserve(landmarks_.size());
  for (const Index point : landmarks_) marks.push_back({places[point].x, places[point].y, 1});
  std::vector<Sums> sums(runs_.size());
  for_each(driver, runs_.size(), 256, [&](std::size_t number) {
    const Run& run = runs_[number];
    PackVectors at{};
    for (std::size_t i = 0; i < run.points.size(); ++i) {
      at.x[i] = places[run.points.begin + i].x;
      at.y[i] = places[run.points.begin + i].y;
    }
    const Bearings found = kernels_.take_bearings(
        at, {&marks[run.landmarks.begin], run.landmarks.size()}, &wanted_[run.wanted], line_);
    const float factor = weight * line_.slope / static_cast<float>(run.landmarks.size());
    for (std::size_t i = 0; i < run.points.size(); ++i) {
      forces[run.points.begin + i] += Vec{found.push.x[i], found.push.y[i]} * factor;
      sums[number].lengths += found.lengths[i];
      sums[number].squares += found.squares[i];
      sums[number].products += found.products[i];
    }
  });

  Sums means;
  for (const Sums& own : sums) {
    means.lengths += own.lengths / pairs_;
    means.squares += own.squares / pairs_;
    means.products += own.products / pairs_;
  }
  const double variance = std::max(means.squares - means.lengths * means.lengths, 1e-6);
  // Even a map that shows nothing of the distances must feel their pull.
  const double correlation = std::clamp(means.products / std::sqrt(variance), 0.3, 1.0);
  const double slope = correlation / std::sqrt(variance);
  line_ = {static_cast<float>(-slope * means.lengths), static_cast<float>(slope)};
  misfit_ = static_cast<float>(1 - correlation * correlation);
}

}  // namespace embedqc::repair
