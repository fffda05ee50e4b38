#pragma once

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace carom {

inline std::string refusal(std::string_view text, const std::vector<std::string>& overrides = {}) {
  try {
    return "accepted: " +
           summary_json(read_scene(text, {.source = "s", .overrides = overrides}).world);
  } catch (const SceneError& error) {
    return error.what();
  }
}

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Each message starts as given, which leaves the world free to word its own reasons.
inline void expect_refusals(Cases cases) {
  for (const auto& [text, start] : cases) EXPECT_EQ(refusal(text).substr(0, start.size()), start);
}

}  // namespace carom
