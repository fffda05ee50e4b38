// A formula as a tree.
#pragma once

#include "formula/functions.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::formula {

constexpr double kDegree = std::numbers::pi / 180;

/// A function of earlier nodes, or a variable, or else a constant.
struct Node {
  const Function* function = nullptr;
  std::array<std::uint16_t, 3> arguments{};
  std::optional<std::uint16_t> variable{};
  double constant = 0;
};

struct Program {
  std::vector<Node> nodes{};  ///< The last is the root.
  /// A thing's property is "ball.x", with no quotes round the thing's name.
  std::vector<std::string> variables{};

  [[nodiscard]] bool is_degree(std::size_t node) const { return nodes[node].constant == kDegree; }
  /// Whether it is so many degrees, as "-30 deg" or "(90 - a) * deg".
  [[nodiscard]] bool is_in_degrees() const {
    const Node* node = &nodes.back();
    if (node->function == find_function("(-)")) node = &nodes[node->arguments[0]];
    return node->function == find_function("*") && is_degree(node->arguments[1]);
  }
};

/// Throws `Error` about `field`.
Program parse(std::string_view text, std::string_view field);

}  // namespace carom::formula
