#pragma once

#include <carom/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace carom {

/// Throws `error` as one about an item of the list at `path`.
[[noreturn]] inline void refuse_item(std::string_view path, std::size_t index, const Error& error) {
  throw Error(std::string(path) + '[' + std::to_string(index) + "]." + error.field(),
              error.reason());
}

/// Calls `take` on each item of the list at `path`. An `Error` from it then names the item too.
void for_each_item(std::string_view path, const auto& items, const auto& take) {
  std::size_t index = 0;
  try {
    for (; index < items.size(); ++index) take(items[index]);
  } catch (const Error& error) {
    refuse_item(path, index, error);
  }
}

inline void insist(bool holds, const char* field, const char* rule) {
  if (!holds) throw Error(field, rule);
}

}  // namespace carom
