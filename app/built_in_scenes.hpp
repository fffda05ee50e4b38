// The files of scenes/, compiled in so that they work from any folder.
#pragma once

#include <span>
#include <string_view>

namespace carom::app {

struct BuiltInScene {
  std::string_view name;
  std::string_view text;
};

/// In order of name.
std::span<const BuiltInScene> built_in_scenes();

/// The commented scene that `carom new` writes.
std::string_view starter_scene();

}  // namespace carom::app
