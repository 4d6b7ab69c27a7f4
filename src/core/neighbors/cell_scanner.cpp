#include "core/neighbors/cell_scanner.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace embedqc {
namespace {

constexpr std::int32_t kAnyScore = std::numeric_limits<std::int32_t>::max();
constexpr std::int32_t kNoScore = std::numeric_limits<std::int32_t>::min();

// The greatest score of a point that may be within `steps` of a query with this offset.
std::int32_t bound_for(const RoundedCells& cells, double steps, std::int32_t offset) {
  if (steps < 0) return kNoScore;
  const double reach = steps + cells.error();
  const double bound = (cells.norm() == Norm::kEuclidean ? reach * reach : reach) - offset;
  return static_cast<std::int32_t>(std::min<double>(bound, kAnyScore));
}

}  // namespace

CellScanner::CellScanner(const Cells& cells, const Kernels& kernels)
    : cells_(cells),
      fine_(*cells.rounded_positions),
      kernels_(kernels.search),
      width_(RoundedCells::panel_width(kernels)),
      levels_(cells.screen ? cells.screen->levels() : 0),
      from_origin_(cells.positions.columns),
      passed_(kCellSize / width_),
      candidates_(kCellSize) {}

void CellScanner::open(Span<const Index> points, double limit) {
  const std::size_t count = points.size();
  const std::size_t stride = fine_.padded_columns();
  if (count > limits_.size()) {
    positions_.resize(count * stride);
    sketches_.resize(count * cells_.sketcher.columns());
    for (auto* values : {&sketch_errors_, &limits_, &sketch_limits_, &box_limits_, &squares_}) {
      values->resize(count);
    }
    if (cells_.screen) screen_rows_.resize(count * cells_.screen->query_words());
    screen_sums_.resize(count);
    has_passed_.resize(count);
    places_.resize(count * stride / 2);
    offsets_.resize(count);
    bounds_.resize(count);
    near_.resize(count + 1);
    passed_slots_.resize((count + 1) * passed_.size());
    hit_slots_.resize(count + 1);
    hit_lanes_.resize(count + 1);
    hit_scores_.resize((count + 1) * width_);
  }
  for (Index slot = 0; slot < count; ++slot) {
    double* const position = &positions_[slot * stride];
    cells_.positions.read(points[slot], position);
    cells_.sketcher.sketch(position, from_origin_.data(), &sketches_[slot * sketches().stride]);
    sketch_errors_[slot] = cells_.sketcher.error_at(from_origin_.data());
    set_limit(slot, limit);
  }
}

void CellScanner::set_limit(Index slot, double limit) {
  const double sketch_limit = cells_.sketcher.limit_for(limit, sketch_errors_[slot]);
  limits_[slot] = limit;
  sketch_limits_[slot] = sketch_limit;
  box_limits_[slot] = limit < 0 ? -1 : sketch_limit * sketch_limit;
}

bool CellScanner::scan(std::size_t cell, Span<const Index> slots, Collector& collector) {
  Span<Index> near(near_.data(), kernels_.near_box({sketches(), slots}, box_limits_.data(),
                                                   cells_.box(cell), near_.data()));
  if (near.empty()) return false;
  if (cells_.screen) {
    near = near.subspan(0, screen(cell, near));
  } else {
    std::fill(passed_.begin(), passed_.end(), near);
  }
  round_positions(cell, near, collector);
  for (std::size_t panel = 0; panel < fine_.panels(cell); ++panel) {
    if (!passed_[panel].empty()) score(cell, panel, passed_[panel], collector);
  }
  return true;
}

// Lists the queries that pass each panel. Keeps those that pass any at the front of `slots`, and
// returns their number.
std::size_t CellScanner::screen(std::size_t cell, Span<Index> slots) {
  const Screen& screen = *cells_.screen;
  const Strided<std::uint32_t> rows{screen_rows_.data(), screen.query_words()};
  screen.round_queries(cell, levels_, {sketches(), slots}, sketch_limits_.data(), rows,
                       screen_sums_.data());
  Index* unused = passed_slots_.data();
  for (std::size_t pair = 0; pair < screen.panel_pairs(cell); ++pair) {
    Span<Index>* const passed = &passed_[2 * pair];
    passed[0] = {unused, slots.size() + 1};
    passed[1] = {passed[0].end(), slots.size() + 1};
    kernels_.screen_panels(screen.panels(cell, pair, levels_), {{rows.data, rows.stride}, slots},
                           passed);
    unused = passed[1].end();
  }
  for (std::size_t panel = 0; panel < fine_.panels(cell); ++panel) {
    for (const Index slot : passed_[panel]) has_passed_[slot] = 1;
    passes_ += passed_[panel].size();
    screened_ += slots.size();
  }
  adapt_levels();

  std::size_t kept = 0;
  for (const Index slot : slots) {
    slots[kept] = slot;
    kept += std::exchange(has_passed_[slot], 0);
  }
  return kept;
}

// A level about halves the passes, and is worth its cost if scoring that half would cost more.
void CellScanner::adapt_levels() {
  constexpr std::size_t kEnoughToJudge = 1024;
  constexpr std::size_t kCostOfPass = 64;
  if (screened_ < kEnoughToJudge) return;
  // Costs are in bytes multiplied for each point of a panel.
  const std::size_t scoring = passes_ * (2 * cells_.positions.columns + kCostOfPass);
  const std::size_t level = screened_ * kLevelColumns * (kernels_.screen_columns == 1 ? 2 : 1);
  if (scoring > 2 * level && levels_ < cells_.screen->levels()) ++levels_;
  if (scoring < level && levels_ > 1) --levels_;
  screened_ = passes_ = 0;
}

void CellScanner::round_positions(std::size_t cell, Span<const Index> slots, Collector& collector) {
  const Lattice lattice = fine_.lattice(cell);
  const Strided<ShortPair> rounded{places_.data(), lattice.columns / 2};
  kernels_.round_rows({{positions_.data(), lattice.columns}, slots}, lattice, rounded,
                      squares_.data());
  for (const Index slot : slots) {
    if (squares_[slot] > kMostSquares) {
      report_from_afar(cell, slot, collector);
      bounds_[slot] = kNoScore;
      std::fill_n(rounded[slot], rounded.stride, ShortPair{});
    } else {
      offsets_[slot] = fine_.offset_of(rounded[slot], squares_[slot]);
      bounds_[slot] = bound_for(fine_, limits_[slot] * lattice.steps_per_unit, offsets_[slot]);
    }
  }
}

// From beyond its lattice, a cell is a ball.
void CellScanner::report_from_afar(std::size_t cell, Index slot, Collector& collector) {
  const double distance =
      fine_.distance_to_center(cell, &positions_[slot * fine_.padded_columns()]);
  const double error = fine_.radius(cell) + (distance + fine_.radius(cell)) * 0x1p-28;
  if (distance - error > limits_[slot]) return;
  const Index count = cells_.starts[cell + 1] - cells_.starts[cell];
  const double upper = distance + error + 2 * cells_.positions.chord_error;
  for (Index i = 0; i < count; ++i) {
    candidates_[i] = {distance - error, upper, cells_.starts[cell] + i};
  }
  set_limit(slot, collector.take(slot, {candidates_.data(), count}));
}

void CellScanner::score(std::size_t cell, std::size_t panel, Span<const Index> slots,
                        Collector& collector) {
  const bool euclidean = fine_.norm() == Norm::kEuclidean;
  const std::size_t hits = (euclidean ? kernels_.score_products : kernels_.score_minimums)(
      fine_.panel(cell, panel), {{places_.data(), fine_.padded_columns() / 2}, slots},
      bounds_.data(), {hit_slots_.data(), hit_lanes_.data(), hit_scores_.data()});

  const auto first = static_cast<Index>(cells_.starts[cell] + panel * width_);
  const std::uint32_t present = ~0U >> (32 - std::min(width_, cells_.starts[cell + 1] - first));
  const double step = fine_.step(cell);
  const double below = fine_.error() * step;
  const double above = below + 2 * cells_.positions.chord_error;
  for (std::size_t hit = 0; hit < hits; ++hit) {
    const Index slot = hit_slots_[hit];
    std::size_t count = 0;
    for (std::uint32_t lanes = hit_lanes_[hit] & present; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<Index>(__builtin_ctz(lanes));
      const auto sum =
          static_cast<std::uint32_t>(hit_scores_[hit * width_ + lane] + offsets_[slot]);
      const double distance = (euclidean ? std::sqrt(sum) : sum) * step;
      candidates_[count++] = {distance - below, distance + above, first + lane};
    }
    const double limit = collector.take(slot, {candidates_.data(), count});
    if (limit == limits_[slot]) continue;
    set_limit(slot, limit);
    bounds_[slot] = bound_for(fine_, limit / step, offsets_[slot]);
  }
}

}  // namespace embedqc
