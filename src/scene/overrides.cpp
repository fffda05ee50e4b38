#include "scene/overrides.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "scene/fields.hpp"
#include "scene/parameters.hpp"
#include "scene/saved/format.hpp"

#include <carom/scene.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace carom {
namespace {

using json5::Kind;
using json5::Member;
using json5::Value;

constexpr std::size_t kMostSteps = 16;

bool is_index(std::string_view step) {
  return std::all_of(step.begin(), step.end(), [](char c) { return c >= '0' && c <= '9'; });
}

/// Empty if it has none.
std::string name_of(Value item) {
  const auto own = item.kind() == Kind::kObject ? find_key(item, "name") : std::nullopt;
  return own && own->kind() == Kind::kString ? own->string() : "";
}

std::string advise_on_item(Value list, std::string_view step) {
  std::vector<std::string> names;
  for (const Value item : list.items()) names.push_back(name_of(item));
  const std::vector<std::string_view> words(names.begin(), names.end());
  const auto nearest = nearest_word(step, words);
  return nearest ? "did you mean " + quote(*nearest) + '?'
                 : "choose by name, by a number from 0, or all with *";
}

class Override {
 public:
  Override(json5::Document& document, std::string_view assignment)
      : document_(document), assignment_(assignment), draft_(document) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) fail("must be KEY=VALUE, as in bodies[0].mass=2");
    split(assignment.substr(0, equals));
    const std::string value = as_json5(assignment.substr(equals + 1));
    const std::optional<Value> parameter = find_parameter(value);
    // A parameter that has a slider keeps it.
    if (parameter && parameter->kind() == Kind::kObject && steps_.size() == 2 &&
        !value.starts_with('{') && !value.starts_with("null")) {
      steps_.emplace_back("value");
    }
    attach(value);
    const bool was_angle = parameter && steps_.size() == 2 && is_in_degrees(*parameter);
    if (was_angle && patches_.back().kind() == Kind::kNumber) check_radians(patches_.back());
  }

  void apply() && {
    rewrite(document_.root(), 0);
    std::move(draft_).replace_root();
  }

 private:
  [[noreturn]] void fail(std::string_view reason) const {
    throw SceneError(assignment_, 0, 0, "", reason);
  }

  /// "a[0].b" has the steps a, 0 and b.
  void split(std::string_view key) {
    do {
      const bool bracketed = key.starts_with('[');
      if (bracketed || (!steps_.empty() && key.starts_with('.'))) key.remove_prefix(1);
      const std::size_t end = key.find_first_of(bracketed ? "]" : ".[");
      if (key.empty() || end == 0 || (bracketed && end == std::string_view::npos)) {
        fail("must start with a key, such as restitution or bodies[0].mass");
      }
      if (steps_.size() == kMostSteps) fail("has more parts than any key of a scene");
      steps_.push_back(key.substr(0, end));
      key.remove_prefix(steps_.back().size() + (bracketed ? 1 : 0));
    } while (!key.empty());
  }

  /// A shell takes quotes away, so what is not JSON5, and does not set out to be, is text.
  [[nodiscard]] std::string as_json5(std::string_view value) const {
    try {
      const json5::Document check("", value);
      return std::string(value) + '\n';
    } catch (const SceneError& error) {
      if (value.find_first_of("[{'\"") == 0) fail(error.reason());
      return quote(value);
    }
  }

  [[nodiscard]] bool is_parameter(std::size_t depth) const {
    return depth == 1 && same_word(steps_[0], "parameters");
  }

  /// The one that the key leads into, if it does. A slip in its name would otherwise add another
  /// that nothing uses, so that takes an object for a `value`.
  [[nodiscard]] std::optional<Value> find_parameter(std::string_view value) const {
    const Value root = document_.root();
    if (steps_.size() < 2 || !is_parameter(1) || root.kind() != Kind::kObject) return std::nullopt;
    if (find_key(root, kSavedRunKey)) fail("cannot change in a saved run, which is built already");
    std::vector<std::string> names;
    if (const std::optional<Value> parameters = find_key(root, "parameters")) {
      for (const Member member : parameters->members()) {
        if (names.emplace_back(member.name()) == steps_[1]) return member.value;
      }
    }
    if (value.starts_with('{')) return std::nullopt;
    const std::vector<std::string_view> words(names.begin(), names.end());
    fail("the scene has no parameter " + quote(steps_[1]) + advise_on_name(steps_[1], words) +
         (names.empty() ? "; to add one, set it to {value: 1}" : ""));
  }

  /// Spells the whole way to the value, as in {"a": [{"b": 2}]}, to take missing parts from.
  void attach(std::string text) {
    for (std::size_t depth = steps_.size(); depth-- > 0;) {
      const std::string_view step = steps_[depth];
      text.insert(0, is_index(step) ? "[" : '{' + quote(step) + ':');
      text += is_index(step) ? ']' : '}';
    }
    patches_.push_back(document_.attach(assignment_, std::move(text)));
    for (const std::string_view step : steps_) {
      const Value last = patches_.back();
      patches_.push_back(is_index(step) ? *last.items().begin() : (*last.members().begin()).value);
    }
  }

  [[nodiscard]] bool removes(std::size_t depth) const {
    return depth + 1 == steps_.size() && patches_.back().kind() == Kind::kNull;
  }

  /// Copies `old` to the draft, changed along the steps from `depth` on.
  void rewrite(Value old, std::size_t depth) {
    if (depth == steps_.size()) return draft_.copy(patches_.back());
    const std::size_t opened = draft_.open(old);
    if (old.kind() == Kind::kObject && !is_index(steps_[depth])) {
      rewrite_object(old, depth);
    } else if (old.kind() == Kind::kList) {
      rewrite_list(old, depth);
    } else {
      fail((depth == 0 ? "the scene" : std::string(steps_[depth - 1])) + " has no part " +
           quote(steps_[depth]) + "; set the whole of it");
    }
    draft_.close(opened);
  }

  void rewrite_object(Value old, std::size_t depth) {
    bool found = false;
    for (const Member member : old.members()) {
      const std::string name = member.name();
      const bool chosen =
          is_parameter(depth) ? name == steps_[depth] : same_word(name, steps_[depth]);
      found = found || chosen;
      if (chosen && removes(depth)) continue;
      draft_.copy(member.key);
      chosen ? rewrite(member.value, depth + 1) : draft_.copy(member.value);
    }
    if (found) return;
    draft_.copy((*patches_[depth].members().begin()).key);
    add_missing(depth + 1);
    if (removes(depth)) fail("there is no " + quote(steps_[depth]) + " to remove");
  }

  void rewrite_list(Value old, std::size_t depth) {
    constexpr std::array<std::string_view, 4> kCoordinates{"x", "y", "width", "height"};
    const std::string_view step = steps_[depth];
    bool found = false;
    std::size_t index = 0;
    for (const Value item : old.items()) {
      const bool is_coordinate =
          item.is_numeric() && index < kCoordinates.size() && same_word(step, kCoordinates[index]);
      const bool chosen =
          step == "*" || step == std::to_string(index) || is_coordinate || name_of(item) == step;
      ++index;
      found = found || chosen;
      if (chosen && removes(depth)) continue;
      chosen ? rewrite(item, depth + 1) : draft_.copy(item);
    }
    if (found) return;
    if (step != std::to_string(index) || removes(depth)) {
      fail("the list has " + std::to_string(index) + (index == 1 ? " item" : " items") +
           ", and no " + quote(step) + "; " + advise_on_item(old, step));
    }
    add_missing(depth + 1);
  }

  void add_missing(std::size_t depth) {
    for (std::size_t later = depth; later < steps_.size(); ++later) {
      if (steps_[later] == "*" || (is_index(steps_[later]) && steps_[later] != "0")) {
        fail("the scene has no " + std::string(steps_[later - 1]) + " to choose from");
      }
    }
    draft_.copy(patches_[depth]);
  }

  json5::Document& document_;
  std::string assignment_;
  json5::Draft draft_;
  std::vector<std::string_view> steps_;
  std::vector<Value> patches_;  // What is left of the attached text at each depth.
};

}  // namespace

void apply_override(json5::Document& document, std::string_view assignment) {
  Override(document, assignment).apply();
}

}  // namespace carom
