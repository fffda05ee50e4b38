#include "base/unicode.hpp"

#include <array>

namespace carom {
namespace {

constexpr char32_t kLastCodePoint = 0x10FFFF;
// The first code point that takes one, two, three and four bytes.
constexpr std::array<char32_t, 4> kFirstOfLength{0, 0x80, 0x800, 0x10000};

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

}  // namespace

CodePoint decode_utf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {.value = lead, .length = 1, .valid = true};

  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0U) != 0x80) return {};
    code = (code << 6U) | (byte & 0x3FU);
  }
  if (code < kFirstOfLength[length - 1] || code > kLastCodePoint || is_surrogate(code)) return {};
  return {.value = code, .length = length, .valid = true};
}

void append_utf8(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  if (is_surrogate(code)) code = kReplacementCharacter;
  unsigned length = 4;
  while (code < kFirstOfLength[length - 1]) --length;
  out += static_cast<char>((0xFF00U >> length) | (code >> (6 * (length - 1))));
  for (unsigned left = length - 1; left-- > 0;) {
    out += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
}

std::string utf16_to_utf8(std::string_view bytes, std::endian order) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kReplacementCharacter;
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return order == std::endian::big ? (first << 8U) | second : (second << 8U) | first;
  };
  std::string out;
  out.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (is_surrogate_pair(code, unit(at + 2))) {
      at += 2;
      code = join_surrogates(code, unit(at));
    }
    append_utf8(out, code);
  }
  return out;
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const CodePoint code = decode_utf8(text);
    append_utf8(out, is_control(code.value) ? U' ' : code.value);
    text.remove_prefix(code.length);
  }
  return out;
}

std::string quote(std::string_view text) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string out = "\"";
  while (!text.empty()) {
    const CodePoint code = decode_utf8(text);
    text.remove_prefix(code.length);
    if (is_control(code.value) || is_invisible(code.value)) {
      out += "\\u";
      for (const unsigned shift : {12, 8, 4, 0}) out += kHexDigits[(code.value >> shift) % 16];
      continue;
    }
    if (code.value == '"' || code.value == '\\') out += '\\';
    append_utf8(out, code.value);
  }
  return out += '"';
}

}  // namespace carom
