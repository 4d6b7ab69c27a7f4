// Zeroed memory that starts on a cache line, so that no vector load straddles two.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace embedqc {

template <typename T>
class AlignedBuffer {
 public:
  AlignedBuffer() = default;
  AlignedBuffer(const AlignedBuffer&) = delete;
  AlignedBuffer& operator=(const AlignedBuffer&) = delete;

  // Makes room for `size` values; the contents are lost if that takes new memory.
  void reserve(std::size_t size) {
    constexpr std::size_t kLine = 64;
    const std::size_t padded = size + kLine / sizeof(T);
    if (padded <= storage_.size()) return;
    storage_ = std::vector<T>();
    storage_.resize(padded);
    void* start = storage_.data();
    std::size_t bytes = padded * sizeof(T);
    data_ = static_cast<T*>(std::align(kLine, size * sizeof(T), start, bytes));
  }

  T* data() const { return data_; }

 private:
  std::vector<T> storage_;
  T* data_ = nullptr;
};

}  // namespace embedqc
