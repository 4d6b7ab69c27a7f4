// The arrays that hot loops work in.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace embedqc {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

// For memory not yet touched. Ranks are scattered at random, and with small pages much of that
// time goes to looking up addresses.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

// Starts arrays on a cache line, so that no vector load straddles two, or on a huge page.
template <typename T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <typename U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t size) {
    const std::size_t bytes = size * sizeof(T);
    void* const memory = ::operator new(bytes, alignment_for(bytes));
    prefer_huge_pages(memory, bytes);
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t size) {
    ::operator delete(memory, alignment_for(size * sizeof(T)));
  }

  bool operator==(const BufferAllocator& /*other*/) const { return true; }
  bool operator!=(const BufferAllocator& /*other*/) const { return false; }

 private:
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
