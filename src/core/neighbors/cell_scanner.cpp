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

// Lists the marks' queries for each of their two panels, in the memory from `room` on.
void list_by_panel(Span<const Mark> marks, Index width, Index* room, Span<Index>* lists) {
  const std::uint64_t first_panel = ~std::uint64_t{0} >> (64 - width);
  Index* const second = room + marks.size();
  std::size_t counts[] = {0, 0};
  for (const auto [lanes, slot] : marks) {
    room[counts[0]] = second[counts[1]] = slot;
    counts[0] += (lanes & first_panel) != 0 ? 1 : 0;
    counts[1] += lanes > first_panel ? 1 : 0;
  }
  lists[0] = {room, counts[0]};
  lists[1] = {second, counts[1]};
}

}  // namespace

CellScanner::CellScanner(const Cells& cells, const Kernels& kernels)
    : cells_(cells),
      fine_(*cells.rounded_positions),
      kernels_(kernels.search),
      width_(RoundedCells::panel_width(kernels)),
      group_size_(round_up(1 + 150000 / fine_.padded_columns(), kTileRows)),
      levels_(cells.screen ? static_cast<double>(cells.screen->levels()) : 0),
      pairings_(cells.positions.columns, kernels),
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
    places_.resize(count * stride / 2 + kSlack);
    offsets_.resize(count);
    bounds_.resize(count);
    near_.resize(count + 1);
    marks_.resize(count + 1);
    passed_slots_.resize(std::min(count, group_size_) * passed_.size() + 1);
    hit_slots_.resize(count + 1);
    hit_lanes_.resize(count + 1);
    hit_scores_.resize((count + 1) * width_);
  }
  is_common_.assign(count, 0);
  // The near cells, which come first, need the most levels.
  if (cells_.screen && limit == kInfinity) levels_ = static_cast<double>(cells_.screen->levels());
  for (Index slot = 0; slot < count; ++slot) {
    cells_.positions.read(points[slot], &positions_[slot * stride]);
  }
  cells_.sketcher.sketch({positions_.data(), stride}, count, {sketches_.data(), sketches().stride},
                         sketch_errors_.data());
  for (Index slot = 0; slot < count; ++slot) set_limit(slot, limit);
}

void CellScanner::set_limit(Index slot, double limit) {
  const double sketch_limit = cells_.sketcher.limit_for(limit, sketch_errors_[slot]);
  limits_[slot] = limit;
  sketch_limits_[slot] = sketch_limit;
  box_limits_[slot] = limit < 0 ? -1 : sketch_limit * sketch_limit;
}

bool CellScanner::scan(std::size_t cell, Span<const Index> slots, Collector& collector) {
  const Span<Index> near(near_.data(), kernels_.near_box({sketches(), slots}, box_limits_.data(),
                                                         cells_.box(cell), near_.data()));
  for (std::size_t first = 0; first < near.size(); first += group_size_) {
    const Span<Index> group = near.subspan(first, std::min(group_size_, near.size() - first));
    // Queries in their first cell have no limit yet.
    if (cells_.screen && limits_[group[0]] < kInfinity) {
      screen(cell, group, collector);
      continue;
    }
    round_positions(cell, group, collector);
    for (std::size_t panel = 0; panel < fine_.panels(cell); ++panel) {
      score(cell, panel, group, collector);
    }
  }
  return !near.empty();
}

// Scores only what passes the screen. Overwrites `slots`.
void CellScanner::screen(std::size_t cell, Span<Index> slots, Collector& collector) {
  const Screen& screen = *cells_.screen;
  const auto levels = static_cast<std::size_t>(std::lround(levels_));
  const Strided<std::uint32_t> rows{screen_rows_.data(), screen.query_words()};
  screen.round_queries(cell, levels, {sketches(), slots}, sketch_limits_.data(), rows,
                       screen_sums_.data());
  pairings_.clear();
  const std::size_t size = cells_.starts[cell + 1] - cells_.starts[cell];
  std::size_t passes = 0;
  Index* unused = passed_slots_.data();
  for (std::size_t pair = 0; pair < screen.panel_pairs(cell); ++pair) {
    Span<Mark> marks(marks_.data(),
                     kernels_.screen_panels(screen.panels(cell, pair, levels),
                                            {{rows.data, rows.stride}, slots}, marks_.data()));
    std::uint8_t* const has_passed = has_passed_.data();
    for (const Mark& mark : marks) has_passed[mark.slot] = 1;
    if (fine_.has_rows()) {
      marks = pairings_.take_sparse(marks,
                                    {2 * pair * width_, std::min(size, 2 * (pair + 1) * width_)});
    }
    Span<Index>* const lists = &passed_[2 * pair];
    list_by_panel(marks, width_, unused, lists);
    unused = lists[1].end();
    passes += lists[0].size() + lists[1].size();
  }
  const std::size_t columns = cells_.positions.columns;
  adapt_levels(slots.size() * size, pairings_.list().size() * cost_alone(columns) +
                                        passes * width_ * cost_in_panel(columns));

  std::size_t kept = 0;
  for (const Index slot : slots) {
    slots[kept] = slot;
    kept += std::exchange(has_passed_[slot], 0);
  }
  if (kept == 0) return;
  round_positions(cell, {slots.data(), kept}, collector);
  for (std::size_t panel = 0; panel < fine_.panels(cell); ++panel) {
    if (!passed_[panel].empty()) score(cell, panel, passed_[panel], collector);
  }
  score_pairings(cell, collector);
}

// What passes falls about as the fourth power of the levels, so all is cheapest where scoring costs
// a quarter of the screen. Each screen of `pairs` of a query and a point moves the levels toward
// that.
void CellScanner::adapt_levels(std::size_t pairs, std::size_t cost_of_scoring) {
  constexpr double kEnoughToJudge = 131072;
  const double level_bytes = kLevelColumns * (kernels_.screen_columns == 1 ? 2 : 1);
  const double screening = static_cast<double>(pairs) * level_bytes * std::round(levels_);
  const double balance =
      std::clamp(4 * static_cast<double>(cost_of_scoring) / screening, 0.25, 16.0);
  const double weight = std::min(static_cast<double>(pairs) / kEnoughToJudge, 1.0);
  levels_ = std::clamp(levels_ * std::pow(balance, weight / 4), 1.0,
                       static_cast<double>(cells_.screen->levels()));
}

void CellScanner::round_positions(std::size_t cell, Span<const Index> slots, Collector& collector) {
  const Lattice lattice = fine_.lattice(cell);
  const Strided<ShortPair> rounded{places_.data(), lattice.columns / 2};
  const std::uint8_t is_common = fine_.has_common_lattice(cell) ? 1 : 0;
  unrounded_.clear();
  for (const Index slot : slots) {
    if ((std::exchange(is_common_[slot], is_common) & is_common) == 0) unrounded_.push_back(slot);
  }
  kernels_.round_rows({{positions_.data(), lattice.columns}, unrounded_}, lattice, rounded,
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

  const auto first = static_cast<Index>(panel * width_);
  const Index left = cells_.starts[cell + 1] - cells_.starts[cell] - first;
  const std::uint32_t present = ~0U >> (32 - std::min(width_, left));
  for (std::size_t hit = 0; hit < hits; ++hit) {
    const Index slot = hit_slots_[hit];
    std::size_t count = 0;
    for (std::uint32_t lanes = hit_lanes_[hit] & present; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<Index>(__builtin_ctz(lanes));
      candidates_[count++] = candidate(cell, slot, first + lane, hit_scores_[hit * width_ + lane]);
    }
    report(cell, slot, {candidates_.data(), count}, collector);
  }
}

void CellScanner::score_pairings(std::size_t cell, Collector& collector) {
  if (pairings_.list().empty()) return;
  const std::int32_t* product =
      pairings_.multiply({places_.data(), fine_.padded_columns() / 2}, fine_.rows(cell));
  const std::int32_t* const offsets = fine_.panel(cell, 0).offsets;
  for (const auto [slot, point] : pairings_.list()) {
    const std::int32_t score = offsets[point] + *product++;
    if (score > bounds_[slot]) continue;
    const Candidate found = candidate(cell, slot, point, score);
    report(cell, slot, {&found, 1}, collector);
  }
}

inline Candidate CellScanner::candidate(std::size_t cell, Index slot, Index point,
                                        std::int32_t score) const {
  const auto sum = static_cast<std::uint32_t>(score + offsets_[slot]);
  const double step = fine_.step(cell);
  const double distance = (fine_.norm() == Norm::kEuclidean ? std::sqrt(sum) : sum) * step;
  const double error = fine_.error() * step;
  return {distance - error, distance + (error + 2 * cells_.positions.chord_error),
          cells_.starts[cell] + point};
}

inline void CellScanner::report(std::size_t cell, Index slot, Span<const Candidate> candidates,
                                Collector& collector) {
  const double limit = collector.take(slot, candidates);
  if (limit == limits_[slot]) return;
  set_limit(slot, limit);
  bounds_[slot] = bound_for(fine_, limit / fine_.step(cell), offsets_[slot]);
}

}  // namespace embedqc
