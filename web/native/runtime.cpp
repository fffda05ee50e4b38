// Stands in for `new` and `delete`, to count memory.
#include "runtime.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {

std::size_t in_use = 0;

void* counted(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  in_use += malloc_usable_size(block);
  return block;
}

}  // namespace

std::size_t carom::web::bytes_in_use() { return in_use; }

void* operator new(std::size_t size) { return counted(std::malloc(size)); }

void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(memalign(static_cast<std::size_t>(alignment), size));
}

void operator delete(void* block) noexcept {
  if (block == nullptr) return;
  in_use -= malloc_usable_size(block);
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
