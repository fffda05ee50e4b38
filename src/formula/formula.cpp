#include "formula/formula.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <vector>

namespace carom {
namespace {

using formula::Function;
using formula::Node;

double value_of(double number) { return number; }
double value_of(const Dual& number) { return number.value; }

double applied(const Function& function, double a, double b) { return function.value(a, b); }

Dual applied(const Function& function, const Dual& a, const Dual& b) {
  // What does not vary adds nothing, even where the slope is infinite.
  const auto chained = [&](Function::Rule rule, Vec2 inner) {
    if (rule == nullptr || inner == Vec2{}) return Vec2{};
    const double slope = rule(a.value, b.value);
    return Vec2{inner.x == 0 ? 0 : slope * inner.x, inner.y == 0 ? 0 : slope * inner.y};
  };
  return {function.value(a.value, b.value),
          chained(function.by_first, a.gradient) + chained(function.by_second, b.gradient)};
}

template <typename Number>
Number evaluate(std::span<const Node> nodes, const Node& node, std::span<const Number> values) {
  if (node.variable) return values[*node.variable];
  if (node.function == nullptr) return Number{node.constant};
  const auto argument = [&](std::size_t at) {
    return evaluate(nodes, nodes[node.arguments[at]], values);
  };
  const Number first = argument(0);
  if (node.function->arity == 3) return argument(formula::is_true(value_of(first)) ? 1 : 2);
  return applied(*node.function, first, node.function->arity == 2 ? argument(1) : Number{});
}

}  // namespace

Formula::Formula(std::string_view text, std::string_view field)
    : program_(formula::parse(text, field)) {}

void Formula::check_variables(std::span<const std::string_view> known,
                              std::string_view field) const {
  for (const std::string& name : program_.variables) {
    if (std::ranges::find(known, name) != known.end()) continue;
    std::string advice = advise_on_name(name, known);
    if (name == "e") advice = "; write its powers as exp(x)";
    if (same_word(name, "pi") || name == "Math.PI") advice = "; write pi";
    if (name.starts_with("sqrt")) advice = "; write a root as sqrt(x)";
    throw Error(field, "the name " + quote(name) + " is unknown" + advice);
  }
}

void Formula::bind(std::string_view name, double value) {
  const auto found = std::ranges::find(program_.variables, name);
  if (found == program_.variables.end()) return;
  const auto place = found - program_.variables.begin();
  for (Node& node : program_.nodes) {
    if (node.variable == place) {
      node = {.constant = value};
    } else if (node.variable && *node.variable > place) {
      --*node.variable;
    }
  }
  program_.variables.erase(found);
}

double Formula::operator()(std::span<const double> values) const {
  return evaluate(program_.nodes, program_.nodes.back(), values);
}

Dual Formula::operator()(std::span<const Dual> values) const {
  return evaluate(program_.nodes, program_.nodes.back(), values);
}

std::vector<double> Formula::angles(std::span<const double> values) const {
  std::vector<double> angles;
  for (const Node& node : program_.nodes) {
    const std::string_view name = node.function != nullptr ? node.function->name : "";
    if (name == "sin" || name == "cos" || name == "tan") {
      angles.push_back(evaluate(program_.nodes, program_.nodes[node.arguments[0]], values));
    }
  }
  return angles;
}

}  // namespace carom
