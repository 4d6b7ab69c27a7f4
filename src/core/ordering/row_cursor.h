// Walks one thread through the rows of a block of points, computing them a batch at a time.
// Rows start as estimates, and switch to direct distances when those leave too much in doubt.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/buffer.h"
#include "core/spaces/space.h"

namespace embedqc {

struct Row {
  const Space* space;
  Index from;
  const double* values;  // one per point
  Precision precision;

  // A value that orders and ties as the direct distance to `to` does.
  double exact(Index to) const { return precision.exact ? values[to] : space->distance(from, to); }

  // Whether a row of direct distances is cheaper than resolving so many doubts one by one.
  bool is_too_blurred(std::size_t doubts) const {
    return !precision.exact && doubts > space->size() / 16;
  }
};

class RowCursor {
 public:
  // Kept rows stay valid, and can be asked for again, until the next open().
  enum class Values { kEstimates, kDistances, kKeptDistances };

  void open(const Space& space, Span<const Index> points, Values values = Values::kEstimates) {
    space_ = &space;
    end_ = space.size();
    points_ = points;
    stride_ = round_up(space.size(), kSlack) + kSlack;
    switch_to(values);
  }

  // Until the next open(), the values from point `end` on will not be read.
  void stop_at(Index end) { end_ = end; }

  // The row of points[slot], valid until the next call. Slots are visited in increasing order.
  Row row(std::size_t slot) {
    const bool direct = values_ != Values::kEstimates;
    const Strided<double> rows{buffer_.data(), stride_};
    if (slot >= batch_end_) {
      batch_begin_ = slot;
      batch_end_ = std::min(slot + batch_size_, points_.size());
      const Span<const Index> batch = points_.subspan(slot, batch_end_ - slot);
      direct ? space_->distances(batch, rows) : space_->estimates(batch, end_, rows);
    }
    const Index from = points_[slot];
    return {space_, from, rows[slot - batch_begin_],
            direct ? Precision{} : space_->precision(from)};
  }

  // The same row as direct distances. What blurs one row (duplicates, an offset, distant
  // clusters) tends to blur them all, so the rest of the block follows suit.
  Row direct_row(std::size_t slot) {
    switch_to(Values::kDistances);
    return row(slot);
  }

 private:
  void switch_to(Values values) {
    values_ = values;
    const bool in_batches =
        values == Values::kEstimates ? space_->prefers_batches() : space_->prefers_direct_batches();
    batch_size_ = in_batches || values == Values::kKeptDistances ? points_.size() : 1;
    batch_begin_ = batch_end_ = 0;
    make_room(buffer_, batch_size_ * stride_);
  }

  const Space* space_ = nullptr;
  Span<const Index> points_;
  Index end_ = 0;
  Values values_ = Values::kEstimates;
  std::size_t batch_size_ = 0;
  std::size_t batch_begin_ = 0;
  std::size_t batch_end_ = 0;
  std::size_t stride_ = 0;
  Buffer<double> buffer_;
};

// Blocks twice as large are about 1% faster, for twice the memory.
constexpr std::size_t kLargestBlock = 4 * kTileRows;

// How many points a thread takes at a time. More make the product and the sharing of tallies
// cheaper, but each costs a row of memory, and all threads together keep to a budget.
inline std::size_t block_size_for(Index points, std::size_t scored, std::size_t threads) {
  constexpr std::size_t kBytesPerPair = sizeof(double) + sizeof(Index);
  const std::size_t budget = std::max(std::size_t{200} << 20, points * std::size_t{600});
  const std::size_t affordable = budget / (threads * points * kBytesPerPair);
  const std::size_t size = std::min({kLargestBlock, affordable, divide_up(scored, threads)});
  return size < kTileRows ? kTileRows / 2 : size - size % kTileRows;
}

}  // namespace embedqc
