#include "scene/brackets.hpp"

#include "scene/scanner.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::json5 {
namespace {

/// Follows the nesting and the indentation of a text, token by token.
class Outline {
 public:
  explicit Outline(const Source& source) : text_(source.text()), scanner_(source) {}

  void blame(std::size_t stuck) {
    for (look_ahead(); scanner_.offset() < stuck; look_ahead()) take_token();
    if (suspect_) {
      scanner_.fail(suspect_->line_end,
                    std::string("a '") + suspect_->closer + "' is missing at the end of this line");
    }
    if (open_.empty() || scanner_.at_end()) return;
    if (const std::optional<std::size_t> colon = open_.back().bare_colon) {
      scanner_.fail(*colon, "a value or an opening bracket is missing at the end of this line");
    }
    if (starts_line_) {
      scanner_.fail(last_end_,
                    "a bracket is missing at the end of this line, or the next has a wrong one");
    }
  }

 private:
  struct Container {
    char closer;
    std::size_t indent;       // Of the line that opens it.
    bool is_indented = true;  // Whether its lines are, so that one which is not means something.
    bool is_suspect = false;
    std::optional<std::size_t> bare_colon{};  // The end of its last key, if a line ends there.
  };

  /// A container that is still open where the indentation says that it has ended.
  struct Suspect {
    char closer;
    std::size_t line_end;
  };

  void look_ahead() {
    last_end_ = scanner_.offset();
    scanner_.skip_blanks();
    const std::string_view gap = text_.substr(last_end_, scanner_.offset() - last_end_);
    const std::size_t line_end = gap.find_last_of("\r\n");
    starts_line_ = line_end != std::string_view::npos;
    if (!starts_line_ || scanner_.at_end()) return;
    indent_ = gap.size() - line_end - 1;
    if (!open_.empty()) judge_new_line(open_.back());
  }

  void judge_new_line(Container& inner) {
    const char last = text_[last_end_ - 1];
    const char next = scanner_.peek();
    if (last == ':') {
      inner.bare_colon = last_end_;
      return;
    }
    const bool is_inside = next == inner.closer ? indent_ >= inner.indent : indent_ > inner.indent;
    if (is_inside || next == ',') return;
    if (last == '[' || last == '{') inner.is_indented = false;
    if (inner.is_indented && !suspect_ && open_.size() > 1) {
      inner.is_suspect = true;
      suspect_ = {inner.closer, last_end_};
    }
  }

  void take_token() {
    if (scanner_.accept('[')) {
      open_.push_back({']', indent_});
    } else if (scanner_.accept('{')) {
      open_.push_back({'}', indent_});
    } else if (scanner_.accept(']') || scanner_.accept('}')) {
      // Closed in line with its opening, it was only untidy.
      if (open_.back().is_suspect && indent_ >= open_.back().indent) suspect_.reset();
      open_.pop_back();
    } else if (scanner_.accept(':')) {
      open_.back().bare_colon.reset();
    } else if (scanner_.at_string()) {
      scanner_.scan_string();
    } else if (scanner_.at_word()) {
      scanner_.scan_word();
    } else if (!scanner_.accept(',')) {
      scanner_.scan_number();
    }
  }

  std::string_view text_;
  Scanner scanner_;
  std::vector<Container> open_;
  std::optional<Suspect> suspect_;
  std::size_t last_end_ = 0;  // Of the token before.
  std::size_t indent_ = 0;
  bool starts_line_ = false;
};

}  // namespace

void blame_missing_bracket(const Source& source, std::size_t stuck) {
  Outline(source).blame(stuck);
}

}  // namespace carom::json5
