// Numbers on the command line, which may be formulas as in a scene.
#pragma once

#include <carom/lessons.hpp>

#include <span>
#include <string_view>

namespace carom::app {

/// A number, or a formula in these parameters. It is finite. Throws `Error`.
double number_in(std::string_view text, std::span<const Parameter> parameters = {});

/// The same for a flag, from `least` to `most`. Throws `UsageError`. `Number` is double, int, or a
/// whole type of 64 bits.
template <typename Number>
Number flag_number(std::string_view flag, std::string_view text, Number least, Number most,
                   std::span<const Parameter> parameters = {});

}  // namespace carom::app
