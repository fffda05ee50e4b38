// Takes the place of base/numbers.cpp. JavaScript converts numbers exactly and by the same rules,
// which saves the module the C library's printf and strtod.
#include "base/numbers.hpp"

#include <array>
#include <cmath>

extern "C" {
[[clang::import_module("host"), clang::import_name("parse")]] double host_parse(const char* text,
                                                                                std::size_t size);
/// Writes the shortest digits for a number, and returns their size.
[[clang::import_module("host"), clang::import_name("format")]] std::size_t host_format(
    double number, bool with_exponent, char* out);
}

namespace carom {
namespace {

std::string format(double number, bool with_exponent) {
  std::array<char, 32> buffer;
  return {buffer.data(), host_format(number, with_exponent, buffer.data())};
}

}  // namespace

double parse_decimal(std::string_view text) { return host_parse(text.data(), text.size()); }

void append_number(std::string& out, double value) {
  out += value == 0 && std::signbit(value) ? "-0" : format(value, false);
}

std::string to_text(double number) {
  std::string text = format(number, std::abs(number) >= 1e15);
  std::erase(text, '+');
  return text;
}

std::string to_text(Vec2 point) { return '[' + to_text(point.x) + ", " + to_text(point.y) + ']'; }

}  // namespace carom
