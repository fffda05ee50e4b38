#include "window/typed_number.hpp"

#include "base/unicode.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace carom::app {
namespace {

/// With the ASCII for what input methods and word processors put in its place.
std::string in_plain_characters(std::string_view text) {
  constexpr std::u32string_view kFancy = U"−–×÷。\u00A0\u3000";
  constexpr std::string_view kPlain = "--*/.  ";
  std::string plain;
  while (!text.empty()) {
    const CodePoint code = decode_utf8(text);
    text.remove_prefix(code.length);
    const std::size_t index = kFancy.find(code.value);
    append_utf8(plain, index < kPlain.size() ? kPlain[index] : narrowed(code.value));
  }
  return plain;
}

/// Whether its one comma stands where that of a thousand would.
bool may_have_thousands(std::string_view digits) {
  const std::size_t comma = digits.find(',');
  return comma >= 1 && comma <= 3 && digits.front() != '0' && digits.size() == comma + 4 &&
         digits.find_first_not_of("0123456789,") == std::string_view::npos;
}

double read_decimal(std::string text, std::string_view typed) {
  text.erase(0, text.find_first_not_of(' '));
  text.erase(text.find_last_not_of(' ') + 1);
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.erase(0, 1);

  std::string pointed = text;
  std::ranges::replace(pointed, ',', '.');
  double value = 0;
  const char* end = pointed.data() + pointed.size();
  const auto parsed = std::from_chars(pointed.data(), end, value);
  if (parsed.ec != std::errc{} || parsed.ptr != end || text.starts_with('-')) {
    throw Error("number", fmt::format("{} is not a number. Write one such as 9.8, 9,8, 1500 or "
                                      "9.81/6, with no unit and no gaps",
                                      quote(typed)));
  }
  if (may_have_thousands(text)) {
    std::erase(text, ',');
    throw Error("number", fmt::format("{} could mean {} or {}. Write it in one of those ways",
                                      quote(typed), text, value));
  }
  return sign * value;
}

}  // namespace

double read_typed_number(std::string_view typed) {
  const std::string text = in_plain_characters(typed);
  double result = 1;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("*/", start), text.size());
    const double factor = read_decimal(text.substr(start, end - start), typed);
    result = start > 0 && text[start - 1] == '/' ? result / factor : result * factor;
    start = end + 1;
  }
  if (!std::isfinite(result)) throw Error("number", quote(typed) + " is not a finite number");
  return result;
}

}  // namespace carom::app
