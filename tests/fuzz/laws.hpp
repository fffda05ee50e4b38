// What must hold for any text. A breach ends the program, and so does any exception but SceneError.
#pragma once

#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace carom::fuzz {

inline std::string_view as_text(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};  // NOLINT(*-reinterpret-cast)
}

/// The text is either read, or refused at a place in it with a message that is safe to print.
inline std::optional<Scene> read_or_refuse(std::string_view text) {
  try {
    return read_scene(text);
  } catch (const SceneError& error) {
    const std::string_view message = error.what();
    if (error.line() == 0 || message.find_first_of("\n\r\x1b") != std::string_view::npos) throw;
  }
  return std::nullopt;
}

/// What was read can be saved, and opens again as the same.
inline void check_round_trip(const Scene& scene) {
  const std::string saved = save_run(scene);
  if (save_run(read_scene(saved)) != saved) throw std::logic_error("changed by saving:\n" + saved);
}

}  // namespace carom::fuzz
