#pragma once

#include <carom/values.hpp>

#include <optional>
#include <string_view>

namespace carom {

/// CSS's rgb(), rgba(), hsl() or hsla(), with commas or with spaces. As there, a value beyond its
/// range counts as the nearest within it.
std::optional<Color> parse_color_function(std::string_view text);

}  // namespace carom
