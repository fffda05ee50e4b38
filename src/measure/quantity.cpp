#include <carom/quantity.hpp>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "formula/formula.hpp"
#include "measure/properties.hpp"
#include "scene/labels.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace carom {
namespace {

constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

std::optional<BodyId> find_named(const World& world, const std::string& name, BodyId /*kind*/) {
  return world.find_body(name);
}
std::optional<LinkId> find_named(const World& world, const std::string& name, LinkId /*kind*/) {
  return world.find_link(name);
}
std::optional<JointId> find_named(const World& world, const std::string& name, JointId /*kind*/) {
  return world.find_joint(name);
}

template <typename Thing>
void list_properties(std::vector<std::string_view>& words) {
  for (const Property<Thing>& property : properties(Thing{})) words.push_back(property.name);
}

[[noreturn]] void reject(const std::string& reason) { throw Error("formula", reason); }

/// Ties the names in a formula to what they read.
class Binder {
 public:
  Binder(const Scene& scene, std::string_view formula) : scene_(scene), formula_(formula) {}

  [[nodiscard]] Variable bind(const std::string& name) const {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) return bind_word(name);
    const std::string owner = name.substr(0, dot);
    const std::string property = name.substr(dot + 1);

    // Things of different kinds may share a name.
    std::vector<std::string_view> offered;
    std::optional<Variable> found = bind_property<BodyId>(owner, property, offered);
    if (!found) found = bind_property<LinkId>(owner, property, offered);
    if (!found) found = bind_property<JointId>(owner, property, offered);
    if (found) return *found;
    if (may_have_gone()) return {[](const World&) { return kAbsent; }, ""};
    if (offered.empty()) refuse_owner(owner);
    reject(quote(owner) + " has no " + quote(property) + "; " + advise(property, offered));
  }

 private:
  [[nodiscard]] Variable bind_word(const std::string& name) const {
    const auto parameter = std::ranges::find(scene_.parameters, name, &Parameter::name);
    const Property<WholeWorld>* property = find_property<WholeWorld>(name);
    if (parameter != scene_.parameters.end()) {
      if (property != nullptr) {
        reject(quote(name) + " is both a parameter and what the world measures; rename the first");
      }
      return {[value = parameter->value](const World&) { return value; },
              parameter->degrees ? "rad" : parameter->unit};
    }
    if (property == nullptr) refuse_word(name);
    return {[property](const World& world) { return property->of(world, {}); },
            property->unit(scene_.units)};
  }

  /// If there is such a thing but it lacks the property, adds those that it has to `offered`.
  template <typename Thing>
  std::optional<Variable> bind_property(const std::string& owner, const std::string& name,
                                        std::vector<std::string_view>& offered) const {
    const bool is_due = std::is_same_v<Thing, BodyId> && Labels(scene_.world).may_be_emitted(owner);
    if (!is_due && !find_named(scene_.world, owner, Thing{})) return std::nullopt;
    const Property<Thing>* property = find_property<Thing>(name);
    if (property == nullptr) {
      list_properties<Thing>(offered);
      return std::nullopt;
    }
    const auto read = [owner, property](const World& world) {
      const std::optional<Thing> thing = find_named(world, owner, Thing{});
      return thing ? property->of(world, *thing) : kAbsent;
    };
    return Variable{read, property->unit(scene_.units)};
  }

  /// The scene's own formulas were checked at its start, and a saved run may have lost a link
  /// since.
  [[nodiscard]] bool may_have_gone() const {
    const auto is_in_plot = [&](const PlotDef& plot) {
      return plot.x == formula_ || std::ranges::count(plot.y, formula_) > 0 ||
             std::ranges::count(plot.theory, formula_) > 0;
    };
    const auto is_measured = [&](const MeasurementDef& def) {
      return def.value == formula_ || def.theory == formula_;
    };
    return scene_.world.time() > 0 &&
           (scene_.until == formula_ || std::ranges::any_of(scene_.plots, is_in_plot) ||
            std::ranges::any_of(scene_.measurements, is_measured));
  }

  [[nodiscard]] std::vector<std::string> names_of_things() const {
    std::vector<std::string> names;
    const auto gather = [&](const auto& things) {
      for (const auto thing : things) {
        if (std::string name = scene_.world.name(thing); !name.empty()) names.push_back(name);
      }
    };
    gather(scene_.world.bodies());
    gather(scene_.world.links());
    gather(scene_.world.joints());
    return names;
  }

  [[noreturn]] void refuse_owner(const std::string& owner) const {
    const std::vector<std::string> names = names_of_things();
    const std::vector<std::string_view> words(names.begin(), names.end());
    reject("no body, link or joint is called " + quote(owner) + advise_on_name(owner, words));
  }

  [[noreturn]] void refuse_word(const std::string& name) const {
    const std::string unknown = "the name " + quote(name) + " is unknown; ";
    const std::vector<std::string> things = names_of_things();
    if (std::ranges::count(things, name) > 0) {
      reject(unknown + "say which of its properties, as in " + name + ".angle");
    }
    const auto longer = std::ranges::find_if(things, [&](const std::string& thing) {
      return thing.starts_with(name) && formula_.find(thing + '.') != std::string_view::npos;
    });
    if (longer != things.end()) {
      reject(unknown + "put a name that is not one word in single quotes: '" + *longer + "'.x");
    }
    if (find_property<BodyId>(name) != nullptr) {
      reject(unknown + "say whose, as in " + (things.empty() ? "ball" : things[0]) + '.' + name);
    }
    std::vector<std::string_view> words;
    words.reserve(scene_.parameters.size());
    for (const Parameter& parameter : scene_.parameters) words.emplace_back(parameter.name);
    list_properties<WholeWorld>(words);
    reject(unknown + advise(name, words));
  }

  const Scene& scene_;
  std::string_view formula_;
};

/// Only what keeps a unit is followed, since the 9.81 in a product may well stand for one.
std::string unit_at(const formula::Program& program, const formula::Node& node,
                    std::span<const Variable> variables) {
  if (node.variable) return variables[*node.variable].unit;
  if (node.function == nullptr) return "";
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, node.function->name) > 0;
  };
  const auto unit_of_argument = [&](std::size_t at) {
    return at < node.function->arity
               ? unit_at(program, program.nodes[node.arguments[at]], variables)
               : "";
  };
  if (is_one_of({"asin", "acos", "atan", "atan2"})) return "rad";
  if (is_one_of({"/"}) && program.is_degree(node.arguments[1])) {
    const std::string unit = unit_of_argument(0);
    return unit.starts_with("rad") ? "°" + unit.substr(3) : "°";
  }
  if (!is_one_of({"+", "-", "(-)", "abs", "min", "max", "hypot", "mod"})) return "";
  const std::string first = unit_of_argument(0);
  const std::string second = unit_of_argument(1);
  if (!first.empty() && !second.empty() && first != second) return "";
  return first.empty() ? second : first;
}

}  // namespace

struct Quantity::Data {
  std::string text;
  Formula formula;
  std::vector<Variable> variables{};
  std::string unit{};
};

Quantity::Quantity(std::string_view formula, const Scene& scene) {
  Data data{std::string(formula), Formula(formula)};
  const Binder binder(scene, formula);
  for (const std::string& name : data.formula.variables()) {
    data.variables.push_back(binder.bind(name));
  }
  const formula::Program& program = data.formula.program();
  data.unit = unit_at(program, program.nodes.back(), data.variables);
  data_ = std::make_shared<const Data>(std::move(data));
}

double Quantity::operator()(const World& world) const {
  std::vector<double> values;
  values.reserve(data_->variables.size());
  for (const Variable& variable : data_->variables) values.push_back(variable.read(world));
  return data_->formula(values);
}

bool Quantity::holds(const World& world) const { return formula::is_true((*this)(world)); }
const std::string& Quantity::formula() const { return data_->text; }
const std::string& Quantity::unit() const { return data_->unit; }

}  // namespace carom
