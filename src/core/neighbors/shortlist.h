// Collects the candidates for one point's nearest neighbors, from bounds on their distances.
// A heap would pay for every arrival; this list takes them as they come, and tidies up in bulk.
#pragma once

#include <cstddef>
#include <vector>

#include "core/arithmetic.h"
#include "core/types.h"

namespace embedqc {

// Whatever has a lower bound above this one's upper bound must be strictly farther away.
struct Candidate {
  double lower;
  double upper;
  Index id;
};

class Shortlist {
 public:
  void reset(std::size_t wanted);

  // Whatever has a lower bound above this is farther than `wanted` others.
  double limit() const { return limit_; }

  void add(const Candidate& candidate) {
    entries_[size_++] = candidate;
    if (size_ == room_) tighten();
  }

  // Lowers the limit, and drops the candidates beyond it.
  void tighten();

  Span<const Candidate> candidates() const { return {entries_.data(), size_}; }

 private:
  void make_room();
  // An upper bound that `wanted_` candidates do not exceed, and not many more.
  double find_limit();

  std::size_t wanted_ = 0;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
  double limit_ = kInfinity;
  std::vector<Candidate> entries_;
  std::vector<double> uppers_;
};

}  // namespace embedqc
