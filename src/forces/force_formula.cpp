#include "forces/force_formula.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "base/numbers.hpp"
#include "base/unicode.hpp"

namespace carom {
namespace {

// More than the longest formulas could use.
constexpr std::size_t kMostForceParameters = 1000;
// That of the greatest force over the greatest distance. Sums of such stay finite.
constexpr double kMostPotential = limits::kMaxForce * limits::kMaxMagnitude;

void check_parameters(const NamedNumbers& parameters) {
  if (parameters.size() > kMostForceParameters)
    throw Error("parameters",
                "must be at most " + std::to_string(kMostForceParameters) + " numbers");
  for (const auto& [name, value] : parameters) {
    if (name.size() > limits::kMaxNameBytes)
      throw Error("parameters", "has a name that is too long");
    if (ForceFormula::is_reserved(name))
      throw Error("parameters", "cannot have " + quote(name) +
                                    ", which formulas take from the body or the clock");
    if (!std::isfinite(value))
      throw Error("parameters", quote(name) + " must be finite, got " + to_text(value));
  }
}

}  // namespace

ForceFormula::ForceFormula(const FormulaDef& def) {
  check_parameters(def.parameters);
  if (def.potential.empty()) {
    if (def.force.empty()) throw Error("force", "is missing; give force: [x, y], or a potential");
    if (def.force.size() != 2)
      throw Error("force", "must be two formulas, [x, y], got " + std::to_string(def.force.size()));
    add_term(def.force[0], "force[0]", def.parameters);
    add_term(def.force[1], "force[1]", def.parameters);
    complaint_ = "the force [" + quote(def.force[0]) + ", " + quote(def.force[1]) + "]";
  } else {
    if (!def.force.empty()) throw Error("potential", "cannot be given together with a force");
    add_term(def.potential, "potential", def.parameters);
    if (uses_.velocity) throw Error("potential", "cannot use vx or vy; give a force instead");
    complaint_ = "the potential " + quote(def.potential) + ", or its slope,";
  }
  complaint_ += " was NaN, infinite or too large for a body, which then felt none of it";
}

void ForceFormula::add_term(const std::string& text, const std::string& field,
                            const NamedNumbers& parameters) {
  Term term{Formula(text, field), {}};
  std::vector<std::string_view> known(kNames.begin(), kNames.end());
  for (const auto& [name, value] : parameters) known.emplace_back(name);
  term.formula.check_variables(known, field);
  for (const auto& [name, value] : parameters) term.formula.bind(name, value);
  for (const std::string& name : term.formula.variables()) {
    term.names.push_back(
        static_cast<std::size_t>(std::ranges::find(kNames, name) - kNames.begin()));
    uses_.position |= name == "x" || name == "y";
    uses_.velocity |= name == "vx" || name == "vy";
    uses_.time |= name == "t";
  }
  terms_.push_back(std::move(term));
}

bool ForceFormula::is_reserved(std::string_view name) {
  return std::ranges::find(kNames, name) != kNames.end();
}

template <typename Number>
Number ForceFormula::evaluate(const Term& term, const Arguments& arguments, Number x, Number y) {
  const auto& [position, velocity, time, mass, charge] = arguments;
  const std::array<Number, kNames.size()> by_name{
      x, y, Number{velocity.x}, Number{velocity.y}, Number{time}, Number{mass}, Number{charge}};
  std::array<Number, kNames.size()> values{};
  for (std::size_t at = 0; at < term.names.size(); ++at) values[at] = by_name[term.names[at]];
  return term.formula(std::span<const Number>(values.data(), term.names.size()));
}

Vec2 ForceFormula::force_at(const Arguments& arguments) const {
  const auto [x, y] = arguments.position;
  if (!has_potential())
    return {evaluate(terms_[0], arguments, x, y), evaluate(terms_[1], arguments, x, y)};
  const Dual potential = evaluate(terms_[0], arguments, Dual{x, {1, 0}}, Dual{y, {0, 1}});
  // A logarithm has a slope even where it has no value.
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  return std::abs(potential.value) <= kMostPotential ? -potential.gradient : Vec2{kNone, kNone};
}

double ForceFormula::potential_at(const Arguments& arguments) const {
  const double value = evaluate(terms_[0], arguments, arguments.position.x, arguments.position.y);
  return std::abs(value) <= kMostPotential ? value : 0;
}

std::uint64_t ForceFormula::work() const {
  std::uint64_t nodes = 0;
  for (const Term& term : terms_) nodes += term.formula.program().nodes.size();
  return 1 + nodes / 2;
}

}  // namespace carom
