#pragma once

#include <cstddef>

namespace carom::web {

/// All that `new` has given out and `delete` has not taken back.
std::size_t bytes_in_use();

}  // namespace carom::web
