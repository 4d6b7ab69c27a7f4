#include "core/neighbors/pairings.h"

namespace embedqc {
namespace {

// Without a flag for the compiler, its own count is a call.
std::size_t count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56;
}

}  // namespace

Pairings::Pairings(std::size_t columns, const Kernels& kernels)
    : kernels_(kernels.search),
      lanes_(2 * std::size_t{RoundedCells::panel_width(kernels)}),
      most_points_(lanes_ * cost_in_panel(columns) / cost_alone(columns)) {}

Span<Mark> Pairings::take_sparse(Span<Mark> marks, Block points) {
  if (queue_.size() <= lanes_ * marks.size()) {
    queue_.resize(lanes_ * marks.size() + 1);
    slots_by_lane_.resize(queue_.size());
  }
  Mark* end = queue_.data();
  std::size_t kept = 0;
  for (const Mark mark : marks) {
    (count_bits(mark.lanes) > most_points_ ? marks[kept++] : *end++) = mark;
  }
  // In order of the points, each of which then stays in the nearest cache.
  const Strided<Index> slots{slots_by_lane_.data(), marks.size()};
  Index sizes[64] = {};
  // A mark with further points goes to the back: a loop over them would end at random.
  for (const Mark* next = queue_.data(); next != end; ++next) {
    const auto [lanes, slot] = *next;
    const auto lane = static_cast<Index>(__builtin_ctzll(lanes));
    slots[lane][sizes[lane]++] = slot;
    *end = {lanes & (lanes - 1), slot};
    end += (lanes & (lanes - 1)) != 0 ? 1 : 0;
  }
  for (Index lane = 0; lane < points.size(); ++lane) {
    const auto point = static_cast<Index>(points.begin + lane);
    pairings_.resize(pairings_.size() + sizes[lane]);
    Pairing* const added = pairings_.data() + pairings_.size() - sizes[lane];
    for (Index i = 0; i < sizes[lane]; ++i) added[i] = {slots[lane][i], point};
  }
  return marks.subspan(0, kept);
}

const std::int32_t* Pairings::multiply(Strided<const ShortPair> queries,
                                       Strided<const ShortPair> points) {
  const std::size_t count = pairings_.size();
  pairings_.resize(count + kSlack);
  products_.resize(count + kSlack);
  kernels_.multiply_rows(queries, points, {pairings_.data(), count}, products_.data());
  pairings_.resize(count);
  return products_.data();
}

}  // namespace embedqc
