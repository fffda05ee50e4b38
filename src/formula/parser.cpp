// Builds a formula's tree as PEGTL matches the grammar, and words its mistakes.
#include "base/numbers.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "formula/grammar.hpp"
#include "formula/program.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>

#include <algorithm>
#include <type_traits>
#include <utility>

namespace carom::formula {
namespace {

namespace peg = tao::pegtl;

/// Takes a run of raised characters off the front of `text`, and gives it as a power. Empty if
/// there is none.
std::string take_superscripts(std::string_view& text) {
  constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
  constexpr std::string_view kLevel = "0123456789-+";
  std::string exponent;
  while (!text.empty()) {
    const CodePoint next = decode_utf8(text);
    const std::size_t index = kRaised.find(next.value);
    if (index == std::u32string_view::npos) break;
    exponent += kLevel[index];
    text.remove_prefix(next.length);
  }
  return exponent.empty() ? "" : "^(" + exponent + ')';
}

/// As a keyboard has it, if a textbook prints it or an input method types it otherwise.
std::string plain_form(char32_t code) {
  constexpr std::pair<std::u32string_view, std::string_view> kSpellings[]{
      {U"−‐‑–", "-"},
      {U"×·⋅", "*"},
      {U"÷", "/"},
      {U"°º˚", " deg "},
      {U"π", " pi "},
      {U"√", " sqrt"},
      {U"≤", "<="},
      {U"≥", ">="},
      {U"≠", "!="},
      {U"‘’", "'"},
      {U"\u00A0\u2009\u202F\u3000", " "}};
  for (const auto& [fancy, plain] : kSpellings) {
    if (fancy.find(code) != std::u32string_view::npos) return std::string(plain);
  }
  std::string plain;
  if (!is_invisible(code)) append_utf8(plain, narrowed(code));
  return plain;
}

/// A thing's name in quotes stays as it is.
std::string plain_text(std::string_view text) {
  std::string plain;
  for (bool is_quoted = false; !text.empty();) {
    if (!is_quoted) plain += take_superscripts(text);
    if (text.empty()) break;
    const CodePoint next = decode_utf8(text);
    const std::string form = plain_form(next.value);
    if (form == "'") is_quoted = !is_quoted;
    plain += is_quoted && form != "'" ? text.substr(0, next.length) : form;
    text.remove_prefix(next.length);
  }
  return plain;
}

/// "9,81" is taken for a decimal comma. Empty if the comma does not stand between digits.
std::string advice_on_comma(std::string_view text, std::size_t comma) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t start = text.substr(0, comma).find_last_not_of(kDigits) + 1;
  const std::size_t end = std::min(text.find_first_not_of(kDigits, comma + 1), text.size());
  if (start == comma || end == comma + 1) return "";
  std::string number(text.substr(start, end - start));
  number[comma - start] = '.';
  return "write a decimal with a point, as in " + number + ", and thousands with no separator";
}

/// What somebody most likely needs to know, who goes on like this after a whole operand.
std::string advice_at(std::string_view text, std::size_t at) {
  const char next = at < text.size() ? text[at] : '\0';
  if (next == ',') return advice_on_comma(text, at);
  if (next == '=') return "compare with ==, < or >";
  if (next == '<' || next == '>') return R"(join two comparisons with "and")";
  const bool is_letter =
      (to_lower(next) >= 'a' && to_lower(next) <= 'z') || static_cast<unsigned char>(next) >= 0x80;
  if (is_letter || is_digit(next) || next == '(') return "multiply with *, and leave units out";
  return "";
}

class TreeBuilder {
 public:
  TreeBuilder(std::string_view typed, std::string_view field)
      : typed_(typed), field_(field), text_(plain_text(typed)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  Program finish() && { return std::move(program_); }

  [[noreturn]] void fail(const std::string& reason, const std::string& advice = "") const {
    throw Error(field_, reason + " in the formula " + quote(typed_) +
                            (advice.empty() ? "" : "; " + advice));
  }

  [[noreturn]] void expected(std::string_view wanted, const char* place, bool after_operand) const {
    const auto at = static_cast<std::size_t>(place - text_.data());
    const std::string_view rest = std::string_view(text_).substr(at);
    fail("expected " + std::string(wanted) +
             (rest.empty() ? " at the end" : " before " + quote(rest.substr(0, rest.find(' ')))),
         after_operand ? advice_at(text_, at) : "");
  }

  void descend() {
    if (++depth_ > limits::kMaxFormulaNesting)
      fail("nesting goes over " + std::to_string(limits::kMaxFormulaNesting) + " deep");
  }
  void ascend() { --depth_; }

  void add_constant(double constant) { push({.constant = constant}); }

  void add_name(std::string name) {
    if (name == "pi") return add_constant(std::numbers::pi);
    if (name == "deg") return add_constant(kDegree);
    if (name.starts_with('\'')) name.erase(name.find('\'', 1), 1).erase(0, 1);
    std::vector<std::string>& names = program_.variables;
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) names.push_back(std::move(name));
    push({.variable = static_cast<std::uint16_t>(index)});
  }

  /// To the last operands.
  void apply(const Function& function) {
    Node node{.function = &function};
    for (std::size_t at = function.arity; at-- > 0; operands_.pop_back()) {
      node.arguments[at] = operands_.back();
    }
    push(node);
  }

  void begin_call(std::string_view name) {
    const Function* function = find_function(name);
    if (function == nullptr) {
      std::vector<std::string_view> words;
      for (const Function& each : functions()) words.push_back(each.name);
      const auto nearest = nearest_word(name, words);
      fail("there is no function " + quote(name),
           nearest ? "did you mean " + quote(*nearest) + '?' : "multiply with *");
    }
    calls_.emplace_back(function, operands_.size());
  }

  void end_call(std::string_view call) {
    const auto [function, earlier] = calls_.back();
    calls_.pop_back();
    if (const std::size_t given = operands_.size() - earlier; given != function->arity) {
      fail(std::string(function->name) + " takes " + std::to_string(function->arity) +
               (function->arity == 1 ? " value, not " : " values, not ") + std::to_string(given),
           given > function->arity ? advice_on_comma(call, call.rfind(',')) : "");
    }
    apply(*function);
  }

  /// "360 / n deg" and "x / 30 deg" look alike, and are meant in opposite ways.
  void check_divisor(std::string_view divisor) const {
    if (program_.is_in_degrees() && divisor[divisor.find_last_not_of(' ')] != ')') {
      fail("degrees follow a division", "write (a / b) deg or a / (b deg)");
    }
  }

 private:
  void push(const Node& node) {
    operands_.push_back(static_cast<std::uint16_t>(program_.nodes.size()));
    program_.nodes.push_back(node);
  }

  std::string_view typed_;
  std::string_view field_;
  std::string text_;
  Program program_;
  std::vector<std::uint16_t> operands_;
  std::vector<std::pair<const Function*, std::size_t>> calls_;  // With the operands before each.
  int depth_ = 0;
};

template <typename Rule>
struct Action : peg::nothing<Rule> {};

/// Hands the text that a rule has matched to `kBuild`.
template <auto kBuild>
struct Builds {
  static void apply(const auto& input, TreeBuilder& tree) { kBuild(tree, input.string_view()); }
};

void build_number(TreeBuilder& tree, std::string_view text) {
  tree.add_constant(parse_decimal(text));
}
void build_name(TreeBuilder& tree, std::string_view text) { tree.add_name(std::string(text)); }
void build_callee(TreeBuilder& tree, std::string_view text) { tree.begin_call(text); }
void build_call(TreeBuilder& tree, std::string_view text) { tree.end_call(text); }
void build_divisor(TreeBuilder& tree, std::string_view text) { tree.check_divisor(text); }
void build_degrees(TreeBuilder& tree, std::string_view /*text*/) {
  tree.add_constant(kDegree);
  tree.apply(*find_function("*"));
}

// clang-format off
template <> struct Action<grammar::Number> : Builds<build_number> {};
template <> struct Action<grammar::Name> : Builds<build_name> {};
template <> struct Action<grammar::Callee> : Builds<build_callee> {};
template <> struct Action<grammar::Call> : Builds<build_call> {};
template <> struct Action<grammar::Divisor> : Builds<build_divisor> {};
template <> struct Action<grammar::Degrees> : Builds<build_degrees> {};
// clang-format on

template <typename Sign, typename Operand, char... kName>
struct Action<grammar::Operation<Sign, Operand, kName...>> {
  static void apply0(TreeBuilder& tree) { tree.apply(*find_function(std::string{kName...})); }
};

template <typename Rule>
constexpr bool kIsNested = false;
template <typename Rule>
constexpr bool kIsNested<grammar::Nested<Rule>> = true;

template <typename Rule>
struct Control : peg::normal<Rule> {
  static void start(const auto& /*input*/, [[maybe_unused]] TreeBuilder& tree) {
    if constexpr (kIsNested<Rule>) tree.descend();
  }
  // A nested rule that fails ends the parse.
  static void success(const auto& /*input*/, [[maybe_unused]] TreeBuilder& tree) {
    if constexpr (kIsNested<Rule>) tree.ascend();
  }
  [[noreturn]] static void raise(const auto& input, TreeBuilder& tree) {
    if (std::is_same_v<Rule, grammar::Close>) tree.expected("')'", input.current(), true);
    if (std::is_same_v<Rule, peg::eof>) tree.expected("an operator", input.current(), true);
    tree.expected("a number or a name", input.current(), false);
  }
};

}  // namespace

Program parse(std::string_view text, std::string_view field) {
  if (text.size() > limits::kMaxFormulaBytes) {
    throw Error(field, "a formula may be at most " + std::to_string(limits::kMaxFormulaBytes) +
                           " bytes long, got " + std::to_string(text.size()));
  }
  TreeBuilder tree(text, field);
  peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*> input(tree.text(), "");
  peg::parse<grammar::Whole, Action, Control>(input, tree);
  return std::move(tree).finish();
}

}  // namespace carom::formula
