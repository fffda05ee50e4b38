#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace carom {

/// Things that are seldom removed, such as walls and forces, in order of creation. Ids count up,
/// so they are never reused and the entries stay sorted by them.
template <typename IdType, typename Def>
class Roster {
 public:
  struct Entry {
    IdType id;
    Def def;
  };

  IdType add(Def def) {
    entries_.push_back({IdType{ever_made_ + 1}, std::move(def)});
    return IdType{++ever_made_};
  }

  /// The id must be a live one.
  void remove(IdType id) { entries_.erase(locate(entries_, id)); }

  [[nodiscard]] std::uint64_t ever_made() const { return ever_made_; }
  /// Makes as if so many had been made, which is no fewer than were.
  void skip_to(std::uint64_t made) { ever_made_ = made; }

  /// Null for a stale id.
  [[nodiscard]] const Def* find(IdType id) const { return find_in(entries_, id); }
  [[nodiscard]] Def* find(IdType id) { return find_in(entries_, id); }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] std::span<Entry> entries() { return entries_; }

 private:
  static auto locate(auto& entries, IdType id) {
    return std::lower_bound(entries.begin(), entries.end(), id,
                            [](const Entry& entry, IdType wanted) { return entry.id < wanted; });
  }

  static auto* find_in(auto& entries, IdType id) {
    const auto found = locate(entries, id);
    return found != entries.end() && found->id == id ? &found->def : nullptr;
  }

  std::vector<Entry> entries_;
  std::uint64_t ever_made_ = 0;
};

}  // namespace carom
