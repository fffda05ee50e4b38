// What walls and forces have in common in the API.
#pragma once

#include <carom/error.hpp>

#include <string_view>
#include <vector>

#include "state/roster.hpp"

namespace carom {

/// Throws for a stale id.
template <typename Things, typename IdType>
auto& look_up(Things& roster, std::string_view field, IdType id) {
  if (auto* def = roster.find(id)) return *def;
  throw Error(field, "is not in this world");
}

template <typename IdType, typename Def>
void remove_from(Roster<IdType, Def>& roster, std::string_view field, IdType id) {
  look_up(roster, field, id);
  roster.remove(id);
}

template <typename IdType, typename Def>
std::vector<IdType> ids_of(const Roster<IdType, Def>& roster) {
  std::vector<IdType> ids;
  ids.reserve(roster.entries().size());
  for (const auto& entry : roster.entries()) ids.push_back(entry.id);
  return ids;
}

}  // namespace carom
