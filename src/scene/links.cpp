#include "scene/links.hpp"

#include <string>
#include <vector>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "scene/fields.hpp"
#include "scene/values.hpp"

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

/// Reads the keys that all links share, and those that are its `own`.
template <typename Def>
void read_link_keys(Value value, const World& world, Def& def, const Fields& own = {}) {
  std::optional<Value> from;
  std::optional<Value> to;
  read_object(value, Fields{required("from", from), required("to", to), {"length", def.length}} +
                         own + link_fields(def));
  def.from = read_end(from.value(), world);
  def.to = read_end(to.value(), world);
}

}  // namespace

BodyId read_body(Value value, const World& world, const std::string& whose) {
  const std::string name = value.string();
  if (const auto body = world.find_body(name)) return *body;

  std::vector<std::string> names;
  for (const BodyId body : world.bodies()) {
    if (std::string other = world.name(body); !other.empty()) names.push_back(std::move(other));
  }
  const std::vector<std::string_view> words(names.begin(), names.end());
  value.fail("no body is called " + quote(name) + whose + advise_on_name(name, words));
}

LinkEnd read_end(Value value, const World& world) {
  if (value.kind() == Kind::kString) return read_body(value, world);
  if (value.kind() != Kind::kList && value.kind() != Kind::kObject) {
    value.must_be("a body's name, {body, at} or a point");
  }
  LinkEnd end;
  if (value.kind() == Kind::kObject && !find_key(value, "x") && !find_key(value, "y")) {
    std::optional<Value> body;
    read_object(value, {required("body", body), {"at", end.at}});
    end.body = read_body(body.value(), world);
  } else {
    read(value, end.at);
  }
  return end;
}

std::vector<std::string> bodies_named_by(Value link) {
  std::vector<std::string> names;
  for (const std::string_view key : {"from", "to"}) {
    std::optional<Value> end = find_key(link, key);
    if (end && end->kind() == Kind::kObject) end = find_key(*end, "body");
    if (end && end->kind() == Kind::kString) names.push_back(end->string());
  }
  return names;
}

void read(Value value, const World& world, SpringDef& out) {
  read_link_keys(value, world, out, spring_fields(out));
}

void read(Value value, const World& world, RodDef& out) { read_link_keys(value, world, out); }
void read(Value value, const World& world, RopeDef& out) {
  read_link_keys(value, world, out, {{"through", out.through}});
}

}  // namespace carom
