// The little of Unicode that names, scenes and summaries need.
#pragma once

#include <bit>
#include <cstddef>
#include <string>
#include <string_view>

namespace carom {

constexpr char32_t kReplacementCharacter = 0xFFFD;

struct CodePoint {
  char32_t value = kReplacementCharacter;
  std::size_t length = 1;  ///< In bytes.
  bool valid = false;
};

/// The first code point of `text`, which is not empty. What is not UTF-8 is one invalid byte.
CodePoint decode_utf8(std::string_view text);

/// Half a surrogate pair becomes the replacement character.
void append_utf8(std::string& out, char32_t code);

std::string utf16_to_utf8(std::string_view bytes, std::endian order);

constexpr bool is_surrogate_pair(char32_t high, char32_t low) {
  return high >= 0xD800 && high < 0xDC00 && low >= 0xDC00 && low < 0xE000;
}

constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

constexpr bool is_line_end(char32_t code) {
  return code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029;
}

/// Whether a terminal would obey the character instead of showing it.
constexpr bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

/// Marks of no width, which come along unseen with text that is copied from a page.
constexpr bool is_invisible(char32_t code) {
  return (code >= 0x200B && code <= 0x200F) || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2060 && code <= 0x206F) || code == 0xFEFF;
}

/// The ASCII character whose full-width form `code` is, as East Asian input methods type; or
/// `code`.
constexpr char32_t narrowed(char32_t code) {
  return code >= U'！' && code <= U'～' ? code - U'！' + U'!' : code;
}

// <cctype> would consult the locale.

constexpr bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// From 0 to 15, or -1 if `c` is not a hexadecimal digit.
constexpr int hex_value(char c) {
  const char lower = to_lower(c);
  if (lower >= '0' && lower <= '9') return lower - '0';
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/// `text` with a space for each control character.
std::string printable(std::string_view text);

/// `text` as a JSON string. Control characters and invisible ones are escaped, for terminals.
std::string quote(std::string_view text);

}  // namespace carom
