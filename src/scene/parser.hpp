#pragma once

#include "scene/source.hpp"

#include <cstdint>
#include <vector>

namespace carom::json5 {

/// Arrays and objects may nest this deep, which also bounds the parser's stack.
constexpr int kMaxDepth = 64;

/// A value or a key. It stays in the text until it is asked for, so a million discs need an index
/// of about the size of their file, and every value knows where it stands.
struct Node {
  std::uint32_t offset;  ///< Of its first character.
  std::uint32_t end;     ///< The index of the first node that is not inside this one.
};

/// Checks the syntax of `source`, and lists its nodes in the order of the text: an array before its
/// items, a key before its value. Throws `SceneError`.
std::vector<Node> parse(const Source& source);

}  // namespace carom::json5
