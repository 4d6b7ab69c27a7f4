#include "core/parallel/driver.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "core/types.h"

namespace embedqc {
namespace {

// Threads beyond the cores gain nothing, and thousands of workspaces would exhaust the memory.
std::size_t most_threads() { return std::max(std::thread::hardware_concurrency(), 64U); }

}  // namespace

std::optional<Block> Tasks::next() {
  shared_.finished += std::exchange(in_hand_, 0);
  stop_if_cancelled();
  const std::size_t begin = shared_.claimed.fetch_add(shared_.block_size);
  if (begin >= shared_.items) return std::nullopt;
  in_hand_ = std::min(shared_.block_size, shared_.items - begin);
  return Block{begin, begin + in_hand_};
}

void Tasks::stop_if_cancelled() const {
  if (shared_.cancelled.load(std::memory_order_relaxed)) throw Cancelled{};
}

Driver::Driver(std::size_t threads, Launcher launcher, Monitor monitor)
    : threads_(std::clamp<std::size_t>(threads, 1, most_threads())),
      launcher_(std::move(launcher)),
      monitor_(std::move(monitor)) {}

void Driver::run(std::size_t items, std::size_t block_size,
                 const std::function<void(Tasks&)>& work) const {
  constexpr std::chrono::milliseconds kReportInterval{100};
  if (items == 0) return;
  Tasks::Shared shared;
  shared.items = items;
  shared.block_size = std::max<std::size_t>(block_size, 1);

  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto fail = [&] {
    std::call_once(first_failure, [&] { failure = std::current_exception(); });
    shared.cancelled = true;
  };
  const std::function<void()> body = [&] {
    try {
      Tasks tasks(shared);
      work(tasks);
    } catch (...) {
      fail();
    }
  };

  // The launcher blocks, so it gets a thread of its own and this one stays free to monitor.
  const std::size_t threads = std::min(threads_, divide_up(items, shared.block_size));
  std::future<void> launch = std::async(std::launch::async, [&] { launcher_(threads, body); });
  try {
    while (launch.wait_for(kReportInterval) != std::future_status::ready) {
      monitor_(static_cast<double>(shared.finished) / static_cast<double>(items));
    }
  } catch (...) {
    // The monitor's exception outranks a worker's: it may carry the host's unwinding.
    shared.cancelled = true;
    launch.wait();
    throw;
  }
  launch.get();
  if (failure) std::rethrow_exception(failure);
  if (shared.finished != items) throw std::runtime_error("no worker thread could be started");
  monitor_(1.0);
}

Driver Driver::stage(double from, double to) const {
  return {threads_, launcher_,
          [monitor = monitor_, from, to](double share) { monitor(from + share * (to - from)); }};
}

}  // namespace embedqc
