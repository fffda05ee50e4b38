// Where a scene comes from: a file, or the program itself.
#pragma once

#include "built_in_scenes.hpp"

#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// A scene as the command line asks for it.
struct SceneSource {
  std::string name{};  ///< A file, a file without its .json5, or else a built-in scene.
  std::optional<std::uint64_t> seed{};
  std::vector<std::string> overrides{};
  int threads = 0;

  /// Nothing, for a built-in scene. Throws `UsageError` if the name is neither kind.
  [[nodiscard]] std::optional<std::string> file() const;
  /// Throws `UsageError`.
  [[nodiscard]] std::string text() const;
  /// Throws `UsageError` or `SceneError`.
  [[nodiscard]] Scene load() const;
  /// The same, from the given text in place of the one that the name finds.
  [[nodiscard]] Scene load(std::string_view text) const;
};

/// Throws `UsageError`, with the nearest name, if there is no such scene.
const BuiltInScene& built_in_scene(std::string_view name);

/// The comment that opens the scene, as one line.
std::string description_of(const BuiltInScene& scene);

/// `carom list`.
void list_scenes();

/// `carom new`: writes the starter, or a built-in scene, to a file that does not exist yet.
void new_scene(const std::string& name, const std::optional<std::string>& from);

}  // namespace carom::app
