#include "scene/parser.hpp"

#include "scene/scanner.hpp"

#include <string>
#include <utility>

namespace carom::json5 {
namespace {

class Parser {
 public:
  explicit Parser(const Source& source) : scanner_(source) {}

  std::vector<Node> parse_document() && {
    scanner_.skip_blanks();
    if (scanner_.at_end()) scanner_.fail(0, "the scene is empty; the smallest one is {}");
    if (scanner_.peek() == '`') {
      scanner_.fail(scanner_.offset(), "remove the ``` lines of Markdown from around the scene");
    }
    parse_value(0);
    scanner_.skip_blanks();
    if (!scanner_.at_end()) scanner_.expected("the end of the text");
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
      scanner_.scan_string();
    } else if (is_digit(first) || first == '-' || first == '+' || first == '.') {
      scanner_.scan_number();
    } else {
      parse_keyword();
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

    for (bool may_go_on = true;; may_go_on = scanner_.accept(',')) {
      scanner_.skip_blanks();
      if (scanner_.accept(close)) return;
      if (scanner_.at_end()) {
        scanner_.fail(start, is_object ? "this '{' is never closed" : "this '[' is never closed");
      }
      if (!may_go_on) scanner_.expected(is_object ? "',' or '}'" : "',' or ']'");
      if (is_object) parse_key();
      parse_value(depth);
      scanner_.skip_blanks();
    }
  }

  void parse_key() {
    add_node();
    if (scanner_.at_string()) {
      scanner_.scan_string();
    } else if (scanner_.at_word()) {
      scanner_.scan_word();
    } else {
      scanner_.expected(is_digit(scanner_.peek()) ? "a key (write 0.5, not 0,5)" : "a key");
    }
    scanner_.skip_blanks();
    if (!scanner_.accept(':')) scanner_.expected("':'");
    scanner_.skip_blanks();
  }

  void parse_keyword() {
    if (!scanner_.at_word()) scanner_.expected("a value");
    const std::size_t start = scanner_.offset();
    const std::string word = scanner_.scan_word();
    const bool unescaped = scanner_.offset() - start == word.size();
    for (const std::string_view keyword : {"true", "false", "null", "Infinity", "NaN"}) {
      if (unescaped && word == keyword) return;
    }
    scanner_.fail(start,
                  quote(word) + " is not a value: write a number, true, false, or text in quotes");
  }

  std::size_t add_node() {
    const std::size_t index = nodes_.size();
    nodes_.push_back({.offset = static_cast<std::uint32_t>(scanner_.offset()),
                      .end = static_cast<std::uint32_t>(index + 1)});
    return index;
  }

  Scanner scanner_;
  std::vector<Node> nodes_;
};

}  // namespace

std::vector<Node> parse(const Source& source) { return Parser(source).parse_document(); }

}  // namespace carom::json5
