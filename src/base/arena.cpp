#include "base/arena.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "base/room.hpp"

namespace carom {
namespace {

constexpr std::size_t kCacheLine = 64;
// Up to this size a block gets as much again to spare, and beyond it a quarter.
constexpr std::size_t kSmallBlock = std::size_t{2} << 20U;

}  // namespace

/// Its memory follows it.
struct alignas(kCacheLine) Arena::Block {
  Block* older = nullptr;
};

Arena::~Arena() { free_blocks(); }

void* Arena::take_bytes(std::size_t bytes) {
  const std::size_t rounded = (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
  const std::size_t before = taken_.fetch_add(rounded, std::memory_order_relaxed);
  return before + rounded <= size_ ? start_ + before : add_block(bytes);
}

void Arena::enlarge_for(std::size_t bytes) {
  free_blocks();
  size_ = 0;
  // A block from before the first use might only just hold it, and have to grow much later.
  if (kIsSanitized || bytes == 0) return;
  const std::size_t size = bytes + std::max(bytes / 4, std::min(bytes, kSmallBlock)) + kSpareBytes;
  start_ = add_block(size);
  size_ = size;
}

std::byte* Arena::add_block(std::size_t bytes) {
  auto* const block =
      new (::operator new(sizeof(Block) + bytes, std::align_val_t{alignof(Block)})) Block;
  block->older = blocks_.exchange(block);
  prefer_huge_pages(block + 1, bytes);
  return static_cast<std::byte*>(static_cast<void*>(block + 1));
}

void Arena::free_blocks() {
  for (Block* block = blocks_.exchange(nullptr); block != nullptr;) {
    ::operator delete(std::exchange(block, block->older), std::align_val_t{alignof(Block)});
  }
}

}  // namespace carom
