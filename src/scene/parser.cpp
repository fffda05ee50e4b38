#include "scene/parser.hpp"

#include "base/spelling.hpp"
#include "scene/brackets.hpp"
#include "scene/scanner.hpp"

#include <string>
#include <utility>

namespace carom::json5 {
namespace {

constexpr std::string_view kBracesAdvice = "a scene is one object, from { to }";

constexpr bool starts_number(char c) { return is_digit(c) || c == '-' || c == '+' || c == '.'; }

class Parser {
 public:
  explicit Parser(const Source& source)
      : source_(&source), text_(source.text()), scanner_(source) {}

  std::vector<Node> parse_document() && {
    // RTF, and the archives of Word and LibreOffice.
    if (scanner_.accept("{\\rtf") || scanner_.accept("PK\3\4")) {
      scanner_.fail(0, "this is a word processor's document: save it as plain text");
    }
    scanner_.skip_blanks();
    if (scanner_.at_end()) scanner_.fail(0, "the scene is empty; the smallest one is {}");
    if (scanner_.peek() == '`') {
      scanner_.fail(scanner_.offset(), "remove the ``` lines of Markdown from around the scene");
    }
    parse_value(0);
    scanner_.skip_blanks();
    if (!scanner_.at_end()) {
      scanner_.expected("the end of the text", kBracesAdvice);
    }
    return std::move(nodes_);
  }

 private:
  void parse_value(int depth) {
    const std::size_t index = add_node();
    const char first = scanner_.peek();
    if (first == '[' || first == '{') {
      parse_container(depth + 1);
      nodes_[index].end = static_cast<std::uint32_t>(nodes_.size());
    } else if (scanner_.at_string()) {
      parse_string();
    } else if (starts_number(first)) {
      scanner_.scan_number();
    } else {
      parse_keyword(depth);
    }
  }

  void parse_container(int depth) {
    const std::size_t start = scanner_.offset();
    if (depth > kMaxDepth) {
      scanner_.fail(start,
                    "lists and objects may nest at most " + std::to_string(kMaxDepth) + " deep");
    }
    const bool is_object = scanner_.accept('{');
    if (!is_object) scanner_.accept('[');
    const char close = is_object ? '}' : ']';

    std::size_t item_end = 0;
    for (bool may_go_on = true;; may_go_on = scanner_.accept(',')) {
      scanner_.skip_blanks();
      if (scanner_.accept(close)) return;
      const char next = scanner_.peek();
      const bool lacks_key = is_object && may_go_on && (next == '[' || next == '{');
      if (scanner_.at_end() || next == ']' || next == '}' || lacks_key) {
        blame_missing_bracket(*source_, scanner_.offset());
      }
      if (scanner_.at_end()) {
        scanner_.fail(start, is_object ? "this '{' is never closed" : "this '[' is never closed");
      }
      if (!may_go_on) refuse_missing_comma(is_object, item_end);
      if (is_object) parse_key();
      const std::size_t value = scanner_.offset();
      parse_value(depth);
      item_end = scanner_.offset();
      scanner_.skip_blanks();
      if (scanner_.peek() == ':') blame_missing_bracket(*source_, value);  // That was a key.
    }
  }

  /// What follows a number on its line may be no new item, but a unit, a sum or more digits.
  [[noreturn]] void refuse_missing_comma(bool in_object, std::size_t item_end) const {
    const std::string wanted = in_object ? "',' or '}'" : "',' or ']'";
    const char next = scanner_.peek();
    const bool starts_item = scanner_.at_word() || scanner_.at_string() || starts_number(next) ||
                             next == '[' || next == '{';
    if (starts_item && text_.find_first_of("\r\n", item_end) < scanner_.offset()) {
      scanner_.fail(item_end, "expected " + wanted + " at the end of this line");
    }
    const std::size_t last = nodes_.back().offset;
    const std::string_view since = text_.substr(last, scanner_.offset() + 1 - last);
    const bool runs_on =
        starts_number(since.front()) && since.find_first_of("\r\n]}") == std::string_view::npos;
    scanner_.expected(
        wanted,
        runs_on ? R"(a number has no unit or gaps, and a formula goes in quotes, as in "30 deg")"
                : "");
  }

  void parse_string() {
    const std::size_t start = scanner_.offset();
    scanner_.scan_string();
    if (!scanner_.at_word() && !is_digit(scanner_.peek()) && scanner_.peek() != '#') return;
    scanner_.blame_curly_quote(start);
    scanner_.fail(scanner_.offset() - 1,
                  R"(this quote ends the string; for one inside, put \ before it)");
  }

  void parse_key() {
    add_node();
    if (scanner_.at_string()) {
      parse_string();
    } else if (scanner_.at_word()) {
      scanner_.scan_word();
    } else {
      scanner_.expected("a key", is_digit(scanner_.peek()) ? kCommaAdvice : "");
    }
    scanner_.skip_blanks();
    if (!scanner_.accept(':')) {
      scanner_.expected("':'", scanner_.peek() == '-' ? "join the words of a key with _" : "");
    }
    scanner_.skip_blanks();
  }

  /// Beyond JSON5, `True` is `true`: word processors and Python both write it so.
  void parse_keyword(int depth) {
    if (!scanner_.at_word()) scanner_.expected("a value");
    const std::size_t start = scanner_.offset();
    scanner_.scan_word();
    const std::string_view typed = text_.substr(start, scanner_.offset() - start);
    if (typed == "Infinity" || typed == "NaN") return;
    for (const std::string_view keyword : {"true", "false", "null"}) {
      if (typed.size() == keyword.size() && same_word(typed, keyword)) return;
    }
    if (depth == 0) scanner_.fail(start, kBracesAdvice);
    if (scanner_.peek() == ':') blame_missing_bracket(*source_, start);
    scanner_.fail(
        start, quote(typed) +
                   " is not a value: write a number, true, false, or text or a formula in quotes");
  }

  std::size_t add_node() {
    const std::size_t index = nodes_.size();
    nodes_.push_back({.offset = static_cast<std::uint32_t>(scanner_.offset()),
                      .end = static_cast<std::uint32_t>(index + 1)});
    return index;
  }

  const Source* source_;
  std::string_view text_;
  Scanner scanner_;
  std::vector<Node> nodes_;
};

}  // namespace

std::vector<Node> parse(const Source& source) { return Parser(source).parse_document(); }

}  // namespace carom::json5
