// Runs work on threads while the calling thread reports progress and watches for interrupts.
// The host supplies the threads and the reporting, so the core knows nothing of R.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

namespace embedqc {

// The items begin, ..., end - 1.
struct Block {
  std::size_t begin;
  std::size_t end;

  std::size_t size() const { return end - begin; }
};

// One thread's handle on the work of a run.
class Tasks {
 public:
  struct Shared {
    std::size_t items = 0;
    std::size_t block_size = 1;
    std::atomic<std::size_t> claimed{0};
    std::atomic<std::size_t> finished{0};
    std::atomic<bool> cancelled{false};
  };
  struct Cancelled {};

  explicit Tasks(Shared& shared) : shared_(shared) {}

  // Counts the previous block as finished and claims another, if any is left.
  std::optional<Block> next();

  // Leaves the work by an exception once the run is cancelled. Long blocks call it often.
  void stop_if_cancelled() const;

 private:
  Shared& shared_;
  std::size_t in_hand_ = 0;
};

class Driver {
 public:
  // Calls `body`, which never throws, on each of `threads` threads and waits for them.
  using Launcher = std::function<void(std::size_t threads, const std::function<void()>& body)>;
  // Told the finished share of the work, on the calling thread only. It throws to cancel.
  using Monitor = std::function<void(double share)>;

  Driver(std::size_t threads, Launcher launcher, Monitor monitor);

  std::size_t threads() const { return threads_; }

  // Calls `work` once per thread; it sets up its workspace and draws blocks until none is left.
  // The first exception, a worker's or the monitor's, is rethrown once every thread has ended.
  void run(std::size_t items, std::size_t block_size,
           const std::function<void(Tasks&)>& work) const;

  // For serial work on the calling thread: reports progress, and throws on an interrupt.
  void report(double share) const { monitor_(share); }

  // A driver whose progress covers only the stretch [from, to] of this one's.
  Driver stage(double from, double to) const;

 private:
  std::size_t threads_;
  Launcher launcher_;
  Monitor monitor_;
};

}  // namespace embedqc
