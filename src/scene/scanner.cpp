#include "scene/scanner.hpp"

#include "base/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace carom::json5 {
namespace {

constexpr std::string_view kNotUtf8 = "this is not UTF-8 or UTF-16: save the file as UTF-8";

constexpr bool is_blank(char32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  constexpr std::u32string_view kOthers = U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000";
  return (code >= 0x2000 && code <= 0x200A) || is_invisible(code) ||
         kOthers.find(code) != std::u32string_view::npos;
}

/// The ASCII character that a word processor or an input method turned into `code`, or zero.
constexpr char plain_form(char32_t code) {
  if (narrowed(code) != code) return static_cast<char>(narrowed(code));
  constexpr std::u32string_view kFancy = U"“”„«»「」‘’‚−‐‑–—、。【】";
  constexpr std::string_view kPlain = R"("""""""'''-----,.[])";
  const std::size_t index = kFancy.find(code);
  return index == std::u32string_view::npos ? '\0' : kPlain[index];
}

/// JSON5 takes every Unicode letter. To need no tables we take more: all such keys are unknown to a
/// scene, and are refused one stage later.
constexpr bool is_letter(char32_t code) {
  if (code >= 0x80) return !is_blank(code) && plain_form(code) == '\0';
  return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || code == '_' || code == '$';
}

std::string in_quotes(char c) { return c == '\'' ? R"("'")" : std::string{'\'', c, '\''}; }

/// What somebody who types `code` where JSON5 has no use for it most likely needs to know.
std::string advice_on(char32_t code, std::string_view otherwise) {
  const char plain = plain_form(code);
  if (code == '(' || plain == '(') return "a list goes in [ ]";
  if (plain != '\0') return "type the plain " + in_quotes(plain) + " in its place";
  if (code == ';') return "a scene has commas, and no semicolons";
  if (code == '#') return "a colour goes in quotes, and a comment after //";
  return std::string(code == '\x1B' ? "remove the terminal's colour codes" : otherwise);
}

/// The nearest double. Digits beyond the first 16 only scale it and break a tie in the rounding.
double hexadecimal_value(std::string_view digits) {
  constexpr int kBeyondAnyDouble = 1024;
  std::uint64_t leading = 0;
  int exponent = 0;
  for (const char digit : digits) {
    if (leading >> 60U == 0) {
      leading = leading * 16 + static_cast<unsigned>(hex_value(digit));
    } else {
      if (digit != '0') leading |= 1U;
      exponent = std::min(exponent + 4, kBeyondAnyDouble);
    }
  }
  return std::ldexp(static_cast<double>(leading), exponent);
}

}  // namespace

CodePoint Scanner::peek_code() const {
  if (static_cast<unsigned char>(peek()) >= 0x80) return decode_utf8(text_.substr(at_));
  return {.value = static_cast<char32_t>(peek()), .length = 1, .valid = true};
}

bool Scanner::at_word() const { return peek() == '\\' || is_letter(peek_code().value); }

bool Scanner::follows_digit_and_comma() const {
  return is_digit(peek()) && at_ >= 2 && text_[at_ - 1] == ',' && is_digit(text_[at_ - 2]);
}

bool Scanner::accept(std::string_view word) {
  if (!text_.substr(at_).starts_with(word)) return false;
  at_ += word.size();
  return true;
}

void Scanner::skip_blanks() {
  for (;;) {
    const CodePoint next = peek_code();
    if (is_blank(next.value)) {
      at_ += next.length;
    } else if (next.value == '/') {
      skip_comment();
    } else {
      return;
    }
  }
}

// A comment may hold any bytes, so one typed in a legacy encoding does no harm.
void Scanner::skip_comment() {
  const std::size_t start = at_;
  if (accept("//")) {
    while (!at_end() && !is_line_end(peek_code().value)) ++at_;
  } else if (accept("/*")) {
    const std::size_t close = text_.find("*/", at_);
    if (close == std::string_view::npos) fail(start, "this comment is never closed");
    at_ = close + 2;
  } else {
    fail(start, "'/' can only start a comment: put a formula in quotes, as in \"1/60\"");
  }
}

char32_t Scanner::scan_character() {
  const CodePoint next = peek_code();
  if (!next.valid) fail(at_, kNotUtf8);
  at_ += next.length;
  return next.value;
}

std::string Scanner::scan_string() {
  const std::size_t start = at_;
  const char quote_mark = text_[at_++];
  // Most strings are nothing but printable ASCII.
  const auto is_plain = [&](char next) {
    return next >= ' ' && next <= '~' && next != quote_mark && next != '\\';
  };
  while (!at_end() && is_plain(peek())) ++at_;
  std::string out(text_.substr(start + 1, at_ - start - 1));
  while (!accept(quote_mark)) {
    if (at_end() || peek() == '\n' || peek() == '\r') {
      blame_curly_quote(start);
      fail(start, "this string has no closing " + in_quotes(quote_mark) + " on its line");
    }
    if (accept('\\')) {
      scan_escape(out);
    } else {
      append_utf8(out, scan_character());
    }
  }
  return out;
}

void Scanner::blame_curly_quote(std::size_t start) const {
  for (Scanner inside(*source_, start); inside.at_ < at_; ++inside.at_) {
    if (plain_form(inside.peek_code().value) == text_[start]) inside.expected("a closing quote");
  }
}

void Scanner::scan_escape(std::string& out) {
  constexpr std::u32string_view kLetters = U"bfnrtv";
  constexpr std::string_view kMeanings = "\b\f\n\r\t\v";
  const std::size_t backslash = at_ - 1;
  if (at_end() || accept("\r\n")) return;

  const char32_t code = scan_character();
  if (const std::size_t index = kLetters.find(code); index != std::u32string_view::npos) {
    out += kMeanings[index];
  } else if (code == 'x') {
    append_utf8(out, scan_hex(2));
  } else if (code == 'u') {
    append_utf8(out, scan_unicode_escape());
  } else if (is_digit(code)) {
    if (code != '0' || is_digit(peek())) fail(backslash, "JSON5 has no octal escapes");
    out += '\0';
  } else if (!is_line_end(code)) {  // An escaped line end continues the string.
    append_utf8(out, code);
  }
}

char32_t Scanner::scan_hex(int digits) {
  char32_t code = 0;
  for (; digits > 0; --digits, ++at_) {
    if (hex_value(peek()) < 0) expected("a hexadecimal digit");
    code = code * 16 + static_cast<char32_t>(hex_value(peek()));
  }
  return code;
}

char32_t Scanner::scan_unicode_escape() {
  const char32_t first = scan_hex(4);
  const std::size_t after_first = at_;
  if (accept("\\u")) {
    const char32_t second = scan_hex(4);
    if (is_surrogate_pair(first, second)) return join_surrogates(first, second);
  }
  at_ = after_first;
  return first;
}

std::string Scanner::scan_word() {
  std::string out;
  while (at_word() || is_digit(peek())) {
    const std::size_t start = at_;
    const char32_t code = accept("\\u") ? scan_unicode_escape() : scan_character();
    if (!is_letter(code) && (out.empty() || !is_digit(code))) {
      fail(start, "a key with this character needs quotes");
    }
    append_utf8(out, code);
  }
  return out;
}

bool Scanner::skip_digits() {
  const std::size_t start = at_;
  while (is_digit(peek())) ++at_;
  return at_ != start;
}

void Scanner::skip_decimal() {
  const std::size_t start = at_;
  const bool has_whole = skip_digits();
  if (at_ - start > 1 && text_[start] == '0') {
    fail(start, "a number cannot have a leading zero; " + std::string(kCommaAdvice));
  }
  const bool has_fraction = accept('.') && skip_digits();
  if (!has_whole && !has_fraction) expected("a digit", at_word() ? "a formula goes in quotes" : "");
  if (accept('e') || accept('E')) {
    if (!accept('-')) accept('+');
    if (!skip_digits()) expected("a digit");
  }
}

std::string_view Scanner::scan_number() {
  const std::size_t start = at_;
  if (!accept('-')) accept('+');
  if (accept("0x") || accept("0X")) {
    scan_hex(1);
    while (hex_value(peek()) >= 0) ++at_;
  } else if (!accept("Infinity") && !accept("NaN")) {
    skip_decimal();
  }
  return text_.substr(start, at_ - start);
}

void Scanner::expected(std::string_view wanted, std::string_view advice) const {
  const CodePoint next = peek_code();
  if (!next.valid || (!at_end() && next.value == 0)) fail(at_, kNotUtf8);

  std::string reason = "expected ";
  reason.append(wanted).append(", found ");
  if (at_end()) {
    reason += "the end of the text";
  } else if (next.value < 0x80 && !is_control(next.value)) {
    reason += in_quotes(peek());
  } else {
    reason += quote(text_.substr(at_, next.length));
  }
  if (const std::string best = advice_on(next.value, advice); !best.empty()) reason += ": " + best;
  fail(at_, reason);
}

void Scanner::fail(std::size_t offset, std::string_view reason) const {
  source_->fail(offset, "", reason);
}

double number_value(std::string_view spelling) {
  const double sign = spelling.front() == '-' ? -1 : 1;
  if (spelling.front() == '-' || spelling.front() == '+') spelling.remove_prefix(1);
  if (spelling == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (spelling == "Infinity") return sign * std::numeric_limits<double>::infinity();
  if (spelling.size() > 1 && to_lower(spelling[1]) == 'x') {
    return sign * hexadecimal_value(spelling.substr(2));
  }
  return sign * parse_decimal(spelling);
}

}  // namespace carom::json5
