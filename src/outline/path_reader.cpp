#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "base/numbers.hpp"
#include "outline/path.hpp"

namespace carom {
namespace {

/// The letters, numbers and flags of path data.
class PathScanner {
 public:
  explicit PathScanner(std::string_view data) : data_(data) { skip_spaces(); }

  [[nodiscard]] bool is_done() const { return at_ == data_.size(); }
  [[nodiscard]] bool is_at(std::string_view choices) const {
    return !is_done() && choices.find(data_[at_]) != std::string_view::npos;
  }
  [[nodiscard]] bool is_at_number() const { return is_at("0123456789.+-"); }

  char letter(std::string_view choices, std::string_view what) {
    if (!is_at(choices)) fail_for_lack_of(what);
    const char found = data_[at_++];
    skip_spaces();
    return found;
  }

  /// One digit, which needs nothing after it.
  bool flag() {
    const bool is_set = letter("01", "an arc's flag, 0 or 1,") == '1';
    skip_separator();
    return is_set;
  }

  double number() {
    const std::size_t start = at_;
    const bool is_negative = is_at("-");
    skip("+-");
    const std::size_t first = at_;
    bool has_digits = skip_digits();
    if (skip(".")) has_digits = skip_digits() || has_digits;
    if (!has_digits) fail_for_lack_of("a number");
    if (skip("eE")) {
      skip("+-");
      if (!skip_digits()) fail_for_lack_of("an exponent");
    }
    const double size = parse_decimal(data_.substr(first, at_ - first));
    if (size > limits::kMaxMagnitude) {
      throw Error("path", "the number at offset " + std::to_string(start) + " must be within " +
                              to_text(limits::kMaxMagnitude) + " of 0");
    }
    skip_separator();
    return is_negative ? -size : size;
  }

  Vec2 pair() { return {number(), number()}; }

 private:
  bool skip(std::string_view choices) {
    if (!is_at(choices)) return false;
    ++at_;
    return true;
  }

  bool skip_digits() {
    const std::size_t start = at_;
    while (!is_done() && data_[at_] >= '0' && data_[at_] <= '9') ++at_;
    return at_ > start;
  }

  void skip_spaces() { at_ = std::min(data_.find_first_not_of(" \t\n\r\f", at_), data_.size()); }

  void skip_separator() {
    skip_spaces();
    if (skip(",")) skip_spaces();
  }

  [[noreturn]] void fail_for_lack_of(std::string_view what) const {
    std::string found = "the end";
    if (!is_done()) {
      const char c = data_[at_];
      found = c >= ' ' && c <= '~' ? std::string{'\'', c, '\''}
                                   : "the byte " + std::to_string(static_cast<unsigned char>(c));
    }
    throw Error("path", "expected " + std::string(what) + " at offset " + std::to_string(at_) +
                            ", got " + found);
  }

  std::string_view data_;
  std::size_t at_ = 0;
};

class PathReader {
 public:
  explicit PathReader(std::string_view data) : scanner_(data) {}

  std::vector<Subpath> read() && {
    read_command(scanner_.letter("Mm", "M or m"));
    while (!scanner_.is_done()) {
      read_command(scanner_.letter("MmLlHhVvCcSsQqTtAaZz", "a command"));
    }
    return std::move(path_);
  }

 private:
  void read_command(char letter) {
    const bool is_relative = letter >= 'a';
    char command = is_relative ? static_cast<char>(letter - 'a' + 'A') : letter;
    if (command == 'Z') return move_to(start_);
    do {
      read_arguments(command, is_relative ? pen_ : Vec2{});
      if (command == 'M') command = 'L';
    } while (scanner_.is_at_number());
  }

  void read_arguments(char command, Vec2 origin) {
    const auto point = [&] { return origin + scanner_.pair(); };
    switch (command) {
      case 'M':
        return move_to(point());
      case 'L':
        return add({point()});
      case 'H':
        return add({{origin.x + scanner_.number(), pen_.y}});
      case 'V':
        return add({{pen_.x, origin.y + scanner_.number()}});
      case 'C':
      case 'S': {
        const PathCubic cubic{command == 'C' ? point() : pen_ + cubic_lead_, point()};
        add({point(), cubic});
        cubic_lead_ = pen_ - cubic.second;
        return;
      }
      case 'Q':
      case 'T': {
        const Vec2 control = command == 'Q' ? point() : pen_ + quadratic_lead_;
        const Vec2 to = point();
        add({to, PathCubic{control + (pen_ - control) / 3, control + (to - control) / 3}});
        quadratic_lead_ = pen_ - control;
        return;
      }
      default: {
        const PathArc arc{{std::abs(scanner_.number()), std::abs(scanner_.number())},
                          scanner_.number() * (std::numbers::pi / 180),
                          scanner_.flag(),
                          scanner_.flag()};
        return add({point(), arc});
      }
    }
  }

  void move_to(Vec2 point) {
    start_ = pen_ = point;
    cubic_lead_ = quadratic_lead_ = {};
    is_drawing_ = false;
  }

  void add(const PathSegment& segment) {
    if (++segments_ > limits::kMaxCorners) {
      throw Error("path",
                  "must have at most " + std::to_string(limits::kMaxCorners) + " lines and curves");
    }
    if (!is_drawing_) path_.push_back({start_});
    is_drawing_ = true;
    path_.back().segments.push_back(segment);
    pen_ = segment.to;
    cubic_lead_ = quadratic_lead_ = {};
  }

  PathScanner scanner_;
  std::vector<Subpath> path_;
  std::size_t segments_ = 0;
  bool is_drawing_ = false;
  Vec2 start_;
  Vec2 pen_;
  // From the pen to the control point that would go on smoothly from a curve of the same kind.
  Vec2 cubic_lead_;
  Vec2 quadratic_lead_;
};

}  // namespace

std::vector<Subpath> read_path(std::string_view data) { return PathReader(data).read(); }

}  // namespace carom
