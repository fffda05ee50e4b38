#pragma once

#include <carom/values.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace carom {

/// A CSS colour: "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", "rgb(…)", "hsl(…)" or a name, in any
/// letter case.
std::optional<Color> parse_color(std::string_view text);

std::vector<std::string_view> color_names();

}  // namespace carom
