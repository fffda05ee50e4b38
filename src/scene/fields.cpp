#include "scene/fields.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "scene/parameters.hpp"

#include <bitset>
#include <string>
#include <vector>

namespace carom {
namespace {

using json5::Kind;
using json5::Member;
using json5::Value;

[[noreturn]] void refuse_unknown(const Member& member, std::span<const Field> fields) {
  std::vector<std::string_view> keys;
  for (const Field& field : fields) keys.emplace_back(field.key);
  member.key.fail("unknown key; " + advise(member.name(), keys));
}

[[noreturn]] void refuse_repeat(const Member& member, Value object) {
  const std::string name = member.name();
  auto first = object.members().begin();
  while (!same_word((*first).name(), name)) ++first;
  const std::string earlier = (*first).name();
  member.key.fail("is given twice" + (earlier == name ? "" : ", first as " + quote(earlier)));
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

Fields operator+(Fields first, const Fields& second) {
  // Those of a body come in several lists, which then share one allocation.
  constexpr std::size_t kUsualCount = 48;
  first.reserve(kUsualCount);
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Field formula_field(const char* key, std::string& text) {
  static constexpr Form kForm{
      [](Value value, void* target) { *static_cast<std::string*>(target) = formula_text(value); },
      write_erased<std::string>};
  Field field(key, text);
  field.form = &kForm;
  return field;
}

void read_object(Value object, std::span<const Field> fields) {
  std::bitset<64> seen;
  for (const Member member : object.members()) {
    const std::string name = member.name();
    std::size_t at = 0;
    while (at < fields.size() && !same_word(name, fields[at].key)) ++at;
    if (at == fields.size()) refuse_unknown(member, fields);
    if (seen[at]) refuse_repeat(member, object);
    seen[at] = true;
    if (fields[at].is_sparse && member.value.kind() == Kind::kNull) continue;
    fields[at].form->read(member.value, fields[at].target);
    if (fields[at].is_angle) check_radians(member.value);
  }
  for (std::size_t at = 0; at < fields.size(); ++at) {
    if (fields[at].is_required && !seen[at]) object.fail("is missing", fields[at].key);
  }
}

void write_object(JsonWriter& json, std::span<const Field> fields,
                  std::span<const Field> defaults) {
  const bool is_terse = json.style == JsonWriter::Style::kFile;
  std::string& text = json.text;
  json.open_object();
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const Field& field = fields[at];
    const std::size_t before_key = text.size();
    json.next(field.key);
    const std::size_t before_value = text.size();
    field.form->write(json, field.target);
    if (defaults.empty() || field.is_required || !(is_terse || field.is_sparse)) continue;
    // Comparing the two as text takes no operator==, and tells -0 from 0.
    const std::size_t after = text.size();
    field.form->write(json, defaults[at].target);
    const std::string_view all = text;
    if (all.substr(before_value, after - before_value) != all.substr(after)) {
      text.resize(after);
    } else if (is_terse) {
      text.resize(before_key);
    } else {
      text.resize(before_value);
      text += "null";
    }
  }
  json.close('}');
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
