// The arrays that hot loops work in.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace embedqc {

// Starts arrays on a cache line, so that no vector load straddles two. Large ones ask for huge
// pages: ranks are scattered at random, and with small pages most of that time goes to the TLB.
template <typename T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <typename U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t size) {
    const std::size_t bytes = size * sizeof(T);
    void* const memory = ::operator new(bytes, alignment_for(bytes));
#if defined(MADV_HUGEPAGE)
    if (bytes >= kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t size) {
    ::operator delete(memory, alignment_for(size * sizeof(T)));
  }

  bool operator==(const BufferAllocator& /*other*/) const { return true; }
  bool operator!=(const BufferAllocator& /*other*/) const { return false; }

 private:
  static constexpr std::size_t kCacheLine = 64;
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  static std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes >= kHugePage ? kHugePage : kCacheLine};
  }
};

template <typename T>
using Buffer = std::vector<T, BufferAllocator<T>>;

// Makes room for at least `size` values, without keeping the old ones.
template <typename T>
void make_room(Buffer<T>& buffer, std::size_t size) {
  if (buffer.size() >= size) return;
  buffer = Buffer<T>();
  buffer.resize(size);
}

}  // namespace embedqc
