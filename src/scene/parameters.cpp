#include "scene/parameters.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "formula/formula.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom {
namespace {

using json5::Kind;
using json5::Member;
using json5::Value;

/// Nobody types a round number of radians that is well over a turn.
void warn_if_degrees(Value value, double angle) {
  if (std::abs(angle) <= 7 || 2 * angle != std::trunc(2 * angle)) return;
  const std::string number = to_text(angle);
  value.warn(number + " is taken as radians; for degrees, write " + quote(number + " deg"));
}

Formula formula_in(Value value, std::span<const Parameter> parameters) {
  try {
    Formula formula(value.string());
    if (formula.variables().empty()) return formula;
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
    formula.check_variables(names, "");
    return formula;
  } catch (const Error& error) {
    value.fail(error.reason());
  }
}

std::size_t index_of(const std::string& name, std::span<const Parameter> parameters) {
  return std::ranges::find(parameters, name, &Parameter::name) - parameters.begin();
}

/// A name is what a formula takes for one variable.
void check_parameter_name(const Member& member, std::span<const Parameter> earlier) {
  const std::string name = member.name();
  if (index_of(name, earlier) < earlier.size()) member.key.fail("is given twice");
  if (name == "t") member.key.fail("is the time; give the parameter another name");
  bool is_variable = false;
  try {
    is_variable = std::ranges::equal(Formula(name).variables(), std::array{name});
  } catch (const Error&) {
    is_variable = false;
  }
  if (!is_variable || name.find('.') != std::string::npos) {
    member.key.fail("cannot be a parameter's name: use letters, digits and _, and not pi or deg");
  }
}

/// Works out each value after those that it uses.
class Resolver {
 public:
  Resolver(std::span<Parameter> parameters, std::vector<Value> values)
      : parameters_(parameters), values_(std::move(values)), is_known_(values_.size()) {}

  void resolve(std::size_t index) {
    if (is_known_[index]) return;
    const Value value = values_[index];
    if (const auto again = std::ranges::find(waiting_, index); again != waiting_.end()) {
      std::string circle;
      for (auto at = again; at != waiting_.end(); ++at) circle += parameters_[*at].name + " uses ";
      value.fail("depends on itself: " + circle + parameters_[index].name);
    }
    if (value.kind() == Kind::kString) {
      waiting_.push_back(index);
      const Formula formula = formula_in(value, parameters_);
      for (const std::string& name : formula.variables()) resolve(index_of(name, parameters_));
      waiting_.pop_back();
    }
    parameters_[index].value = evaluate(value);
    is_known_[index] = true;
  }

 private:
  std::span<Parameter> parameters_;
  std::vector<Value> values_;
  std::vector<bool> is_known_;
  std::vector<std::size_t> waiting_;
};

Fields slider_fields(Parameter& parameter) {
  return {required("value", parameter.value), {"min", parameter.min},   {"max", parameter.max},
          {"step", parameter.step},           {"unit", parameter.unit}, {"label", parameter.label}};
}

void read_slider(Value object, Parameter& parameter) {
  read_object(object, slider_fields(parameter));
  if (parameter.min && parameter.max && *parameter.min >= *parameter.max) {
    find_key(object, "max").value().must_be("above the min of " + to_text(*parameter.min));
  }
  if (parameter.step && *parameter.step <= 0) find_key(object, "step").value().must_be("above 0");
  if (!parameter.degrees) return;
  for (const char* key : {"value", "min", "max", "step"}) {
    if (const std::optional<Value> angle = find_key(object, key)) check_radians(*angle);
  }
}

}  // namespace

double evaluate(Value value) {
  if (value.kind() != Kind::kString) {
    const double number = value.number();
    if (!std::isfinite(number)) value.must_be("a finite number");
    return number;
  }
  const std::vector<Parameter>& parameters = value.context().parameters;
  const Formula formula = formula_in(value, parameters);
  std::vector<double> values;
  for (const std::string& name : formula.variables()) {
    values.push_back(parameters[index_of(name, parameters)].value);
  }
  const double number = formula(values);
  if (!std::isfinite(number)) {
    value.fail("must be a finite number, but the formula " + quote(value.string()) +
               (std::isnan(number) ? " has no value" : " is infinite"));
  }
  for (const double angle : formula.angles(values)) warn_if_degrees(value, angle);
  return number;
}

bool is_in_degrees(Value value) {
  if (value.kind() == Kind::kObject) {
    return std::ranges::any_of(std::array{"value", "min", "max", "step"}, [&](const char* key) {
      const std::optional<Value> part = find_key(value, key);
      return part && is_in_degrees(*part);
    });
  }
  try {
    return value.kind() == Kind::kString && Formula(value.string()).program().is_in_degrees();
  } catch (const Error&) {
    return false;  // Reading its value reports that.
  }
}

void check_radians(Value angle) {
  if (angle.kind() == Kind::kList) {
    for (const Value item : angle.items()) check_radians(item);
  } else if (angle.is_numeric()) {
    warn_if_degrees(angle, evaluate(angle));
  }
}

void read_parameters(Value object, json5::Document& document) {
  if (object.members().count() > limits::kMaxParameters) {
    object.fail("may be at most " + std::to_string(limits::kMaxParameters));
  }
  std::vector<Parameter>& parameters = document.context.parameters;
  std::vector<Value> values;
  for (const Member member : object.members()) {
    check_parameter_name(member, parameters);
    parameters.push_back({.name = member.name(), .degrees = is_in_degrees(member.value)});
    const bool is_plain = member.value.kind() != Kind::kObject;
    const std::optional<Value> value = is_plain ? member.value : find_key(member.value, "value");
    if (!value) member.value.fail("is missing", "value");
    values.push_back(*value);
  }

  Resolver resolver(parameters, std::move(values));
  for (std::size_t index = 0; index < parameters.size(); ++index) resolver.resolve(index);

  auto parameter = parameters.begin();
  for (const Member member : object.members()) {
    if (member.value.kind() == Kind::kObject) read_slider(member.value, *parameter);
    ++parameter;
  }
}

Fields fields_of(Parameter& parameter) {
  return Fields{required("name", parameter.name)} + slider_fields(parameter) +
         Fields{{"degrees", parameter.degrees}};
}

}  // namespace carom
