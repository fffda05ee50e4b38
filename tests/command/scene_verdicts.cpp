// The reader, for schema_test.py. It prints the names of the colours on a line, and then answers
// each line of its input, a scene, with "ok" and the world's hash, or with the reason to refuse it.
#include "scene/colors.hpp"

#include <carom/scene.hpp>

#include <iostream>
#include <string>

int main() {
  for (const std::string_view name : carom::color_names()) std::cout << name << ' ';
  std::cout << '\n';
  // Reading flushes the last answer.
  for (std::string line; std::getline(std::cin, line);) {
    try {
      const std::uint64_t hash = carom::read_scene(line).world.hash();
      std::cout << "ok " << hash << '\n';
    } catch (const carom::SceneError& error) {
      std::cout << error.reason() << '\n';
    }
  }
}
