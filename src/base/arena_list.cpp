#include "base/arena_list.hpp"

#include <algorithm>
#include <cstring>

namespace carom {

void ArenaBuffer::grow(std::size_t count, std::size_t bytes_in_value) {
  const std::size_t room = std::max(count, 2 * capacity);
  void* const piece = arena->take_bytes(room * bytes_in_value);
  if (size > 0) std::memcpy(piece, data, size * bytes_in_value);
  data = piece;
  capacity = room;
}

}  // namespace carom
