// Numbers as people type them into a field.
#pragma once

#include <string_view>

namespace carom::app {

/// A decimal with a point or a comma, or several joined by * and /. Throws `Error`, whose reason
/// quotes the text, if it is anything else or could be read in two ways.
double read_typed_number(std::string_view typed);

}  // namespace carom::app
