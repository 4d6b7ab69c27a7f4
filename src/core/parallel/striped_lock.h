// Lets threads add into one shared array at the same time, each in another stretch of it.
// Sharing the totals is what keeps memory from growing with threads times embeddings.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>

#include "core/parallel/driver.h"
#include "core/types.h"

namespace embedqc {

class StripedLock {
 public:
  // Calls update(stretch) for stretches that together cover 0, ..., size - 1, each under its lock.
  // `size` must be the same in every call.
  template <typename Update>
  void update(std::size_t size, Update update) {
    const std::size_t width = divide_up(size, kStripes);
    // Threads start at different stripes, so that they rarely queue.
    const std::size_t start = calls_.fetch_add(kStripes / 2 + 1);
    for (std::size_t step = 0; step < kStripes; ++step) {
      const std::size_t stripe = (start + step) % kStripes;
      const std::lock_guard<std::mutex> guard(mutexes_[stripe]);
      update(Block{std::min(stripe * width, size), std::min((stripe + 1) * width, size)});
    }
  }

 private:
  static constexpr std::size_t kStripes = 16;
  std::array<std::mutex, kStripes> mutexes_;
  std::atomic<std::size_t> calls_{0};
};

}  // namespace embedqc
