#pragma once

#include "base/unicode.hpp"
#include "scene/source.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace carom::json5 {

constexpr std::string_view kCommaAdvice = "write 0.5, not 0,5, and 1000, not 1,000";

/// Reads the tokens of JSON5 (https://spec.json5.org). Each `scan_` function starts on the first
/// character of its token, and either ends just after the last or throws `SceneError`.
class Scanner {
 public:
  explicit Scanner(const Source& source, std::size_t offset = 0)
      : source_(&source), text_(source.text()), at_(offset) {}

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
  /// The next byte, or zero at the end.
  [[nodiscard]] char peek() const { return at_end() ? '\0' : text_[at_]; }
  [[nodiscard]] bool at_string() const { return peek() == '"' || peek() == '\''; }
  [[nodiscard]] bool at_word() const;
  /// As the 5 of 0,5 does.
  [[nodiscard]] bool follows_digit_and_comma() const;

  /// Steps over `c` if it comes next.
  bool accept(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }

  bool accept(std::string_view word);

  /// Steps over white space and comments.
  void skip_blanks();

  /// What stands between the quotes, with escapes resolved.
  std::string scan_string();
  /// A key without quotes, or a keyword.
  std::string scan_word();
  /// The number as it is spelled; `number_value` converts it.
  std::string_view scan_number();

  /// Throws "expected `wanted`, found ..." about the next character. It adds `advice`, unless that
  /// character calls for better.
  [[noreturn]] void expected(std::string_view wanted, std::string_view advice = {}) const;
  /// Throws if the string from `start` to here, which went wrong, holds a curly twin of its quote.
  void blame_curly_quote(std::size_t start) const;
  [[noreturn]] void fail(std::size_t offset, std::string_view reason) const;

 private:
  [[nodiscard]] CodePoint peek_code() const;
  void skip_comment();
  bool skip_digits();
  void skip_decimal();
  char32_t scan_character();
  void scan_escape(std::string& out);
  char32_t scan_hex(int digits);
  char32_t scan_unicode_escape();

  const Source* source_;
  std::string_view text_;
  std::size_t at_;
};

double number_value(std::string_view spelling);

}  // namespace carom::json5
