// Doubles to and from decimal text: exact, whatever the locale, and the same on every platform.
#pragma once

#include <carom/values.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace carom {

/// Up to here, doubles hold every whole number and tell it from the next: 2^53 - 1.
constexpr std::int64_t kMaxWholeNumber = (std::int64_t{1} << 53U) - 1;

/// The double nearest to a well-formed decimal with no sign, such as "12", ".5" or "1.e-3".
/// It is infinite if the decimal is too large.
double parse_decimal(std::string_view text);

/// The same without floating-point `from_chars`, which Emscripten lacks. It is several times
/// slower, and is compiled everywhere so that tests can hold one against the other.
namespace portable {
double parse_decimal(std::string_view text);
}  // namespace portable

/// Appends the fewest digits that read back as `value`, laid out as JavaScript would, except that
/// -0 keeps its sign.
void append_number(std::string& out, double value);

/// The same digits for a message: "-1", "0.25", "1e30". Zero has no sign.
std::string to_text(double number);
/// As "[3, 4.5]".
std::string to_text(Vec2 point);

}  // namespace carom
