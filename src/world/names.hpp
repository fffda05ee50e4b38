#pragma once

#include <carom/error.hpp>
#include <carom/ids.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// The names of those bodies, links or joints that have one.
template <typename IdType>
class NameTable {
 public:
  /// Throws if something other than `owner` has the name.
  void check_free(std::string_view name, IdType owner = {}) const {
    if (find(name).value_or(owner) == owner) return;
    throw Error("name", "another " + std::string(noun(owner)) + " is already called \"" +
                            std::string(name) + "\"");
  }

  /// The name must be free. An empty one leaves the thing nameless.
  void set(IdType id, std::string_view name) {
    const auto old = names_.extract(id);
    if (old) ids_.erase(old.mapped());
    if (old.empty() != name.empty()) ++revision_;
    if (name.empty()) return;
    names_.emplace(id, name);
    ids_.emplace(name, id);
  }

  [[nodiscard]] std::string of(IdType id) const {
    const auto found = names_.find(id);
    return found == names_.end() ? std::string() : found->second;
  }

  [[nodiscard]] std::optional<IdType> find(std::string_view name) const {
    const auto found = ids_.find(name);
    if (found == ids_.end()) return std::nullopt;
    return found->second;
  }

  /// In order of their ids.
  void list_named(std::vector<IdType>& named) const {
    named.clear();
    for (const auto& [id, name] : names_) named.push_back(id);
  }
  /// Counts changes to which things have names.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  static std::string_view noun(BodyId /*id*/) { return "body"; }
  static std::string_view noun(LinkId /*id*/) { return "link"; }
  static std::string_view noun(JointId /*id*/) { return "joint"; }

  std::map<std::string, IdType, std::less<>> ids_;
  std::map<IdType, std::string> names_;
  std::uint64_t revision_ = 0;
};

struct Names {
  NameTable<BodyId> bodies;
  NameTable<LinkId> links;
  NameTable<JointId> joints;
};

/// The name of one of many: "ball" gives "ball0", "ball1", ... and no name gives none.
inline std::string numbered(const std::string& stem, std::uint64_t index) {
  return stem.empty() ? stem : stem + std::to_string(index);
}

}  // namespace carom
