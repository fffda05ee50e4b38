#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/id_table.hpp"

namespace carom {

/// The ids and numbers of things that are kept in rows, such as bodies and links.
template <typename IdType>
class Registry {
 public:
  [[nodiscard]] std::optional<std::uint32_t> find(IdType id) const { return ids_.find(id.value); }
  [[nodiscard]] std::uint64_t ever_made() const { return ever_made_; }

  // For saved runs, as in IdTable.
  [[nodiscard]] SpareIds spare_ids() const { return ids_.spare_ids(); }
  [[nodiscard]] bool begin_revival(const SpareIds& ids, std::size_t live) {
    return ids_.begin_revival(ids, live);
  }
  /// Gives the next thing that is added this id and number.
  [[nodiscard]] bool revive(IdType id, std::uint64_t number) {
    skip_to(number);
    return ids_.revive(id.value);
  }
  void skip_to(std::uint64_t made) { ever_made_ = made; }

 protected:
  void enrol(auto& identity, std::uint32_t row) {
    identity.id = {ids_.insert(row)};
    identity.number = ever_made_++;
  }
  void strike_off(auto& identity) {
    ids_.erase(identity.id.value);
    identity.id = {};
  }
  void note_row(IdType id, std::uint32_t row) { ids_.move(id.value, row); }

 private:
  IdTable ids_;
  std::uint64_t ever_made_ = 0;
};

}  // namespace carom
