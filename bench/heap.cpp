#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace carom::bench {
namespace {

std::atomic<std::size_t>& calls_of_new() {
  static std::atomic<std::size_t> calls;
  return calls;
}

void* counted(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  calls_of_new().fetch_add(1, std::memory_order_relaxed);
  return memory;
}

}  // namespace

std::size_t allocation_count() { return calls_of_new(); }

std::size_t allocated_bytes() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace carom::bench

// The forms for arrays, and those that do not throw, call these.

void* operator new(std::size_t size) {
  return carom::bench::counted(std::malloc(std::max<std::size_t>(size, 1)));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  return carom::bench::counted(memalign(static_cast<std::size_t>(alignment), size));
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
