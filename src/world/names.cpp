#include "world/names.hpp"

#include <carom/error.hpp>

namespace carom {

void Names::check_free(std::string_view name, BodyId owner) const {
  if (find(name).value_or(owner) != owner) {
    throw Error("name", "another body is already called \"" + std::string(name) + "\"");
  }
}

void Names::set(BodyId body, std::string_view name) {
  if (const auto old = names_.extract(body)) bodies_.erase(old.mapped());
  if (name.empty()) return;
  names_.emplace(body, name);
  bodies_.emplace(name, body);
}

std::string Names::of(BodyId body) const {
  const auto found = names_.find(body);
  return found == names_.end() ? std::string() : found->second;
}

std::optional<BodyId> Names::find(std::string_view name) const {
  const auto found = bodies_.find(name);
  if (found == bodies_.end()) return std::nullopt;
  return found->second;
}

}  // namespace carom
