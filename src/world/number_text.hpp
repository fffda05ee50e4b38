#pragma once

#include <carom/values.hpp>

#include <string>

namespace carom {

/// The fewest digits that read back as `number`, in any locale: "-1", "0.25", "1e30".
std::string to_text(double number);
/// As "[3, 4.5]".
std::string to_text(Vec2 point);

}  // namespace carom
