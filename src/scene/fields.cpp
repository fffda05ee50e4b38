#include "scene/fields.hpp"

#include "scene/spelling.hpp"

#include <algorithm>
#include <bitset>
#include <string>
#include <vector>

namespace carom {
namespace {

using json5::Kind;
using json5::Member;
using json5::Value;

[[noreturn]] void refuse_unknown(const Member& member, std::initializer_list<Field> fields) {
  std::vector<std::string_view> keys;
  for (const Field& field : fields) keys.push_back(field.key);
  member.key.fail("unknown key; " + advise(member.name(), keys));
}

/// Where one step of a path leads, if the text has such a value: "radius", ".x" or "[2]".
std::optional<Value> follow(Value from, std::string_view step) {
  if (from.kind() == Kind::kObject)
    return find_key(from, step.substr(step.starts_with('.') ? 1 : 0));
  if (from.kind() != Kind::kList) return std::nullopt;
  std::size_t number = 0;
  for (const Value item : from.items()) {
    if (step.substr(1) == std::to_string(number++) + ']') return item;
  }
  return std::nullopt;
}

}  // namespace

void read_object(Value object, std::initializer_list<Field> fields) {
  std::bitset<64> seen;
  const auto number = [&](const Field* field) {
    return static_cast<std::size_t>(field - fields.begin());
  };
  for (const Member member : object.members()) {
    const std::string name = member.name();
    const Field* field = std::find_if(fields.begin(), fields.end(), [&](const Field& known) {
      return same_word(name, known.key);
    });
    if (field == fields.end()) refuse_unknown(member, fields);
    if (seen.test(number(field))) member.key.fail("is given twice");
    seen.set(number(field));
    field->fill(member.value, field->target);
  }
  for (const Field& field : fields) {
    if (field.is_required && !seen.test(number(&field))) object.fail("is missing", field.key);
  }
}

std::optional<Value> find_key(Value object, std::string_view key) {
  for (const Member member : object.members()) {
    if (same_word(member.name(), key)) return member.value;
  }
  return std::nullopt;
}

void blame(Value definition, const Error& error) {
  const std::string field = error.field();
  std::string_view rest = field;
  Value culprit = definition;
  while (!rest.empty()) {
    const std::string_view step = rest.substr(0, rest.find_first_of(".[", 1));
    const std::optional<Value> inner = follow(culprit, step);
    if (!inner) break;  // A default is at fault.
    culprit = *inner;
    rest.remove_prefix(step.size());
  }
  culprit.fail(error.reason(), rest.substr(rest.starts_with('.') ? 1 : 0));
}

}  // namespace carom
