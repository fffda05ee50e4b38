#pragma once

#include <carom/ids.hpp>
#include <carom/links.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "state/registry.hpp"

namespace carom {

/// Every link, or every joint, as parallel columns in order of creation. Removal leaves a hole, as
/// in Bodies.
template <typename IdType, typename Item, typename Load, typename ItsIdentity>
class Connections : public Registry<IdType> {
 public:
  std::vector<Item> all;
  std::vector<Load> load;
  std::vector<ItsIdentity> identity;
  /// Counts changes to which there are, and to their ends, `solid`, `collides` and thickness.
  std::uint64_t revision = 0;
  bool any_breakable = false;  // If not, none has ever had a strength.

  /// Returns the new row.
  std::uint32_t add(const Item& item);
  void remove(std::uint32_t row);
  void close_holes();
  /// The only way to change the ends.
  void reattach(std::uint32_t row, const LinkEnd& from, const LinkEnd& to);
  /// Makes as if they had been made in this order. It lists every one.
  void reorder(std::span<const IdType> order);

  /// Those that end on a live body, in order of creation.
  [[nodiscard]] std::span<const IdType> at(BodyId body) const;
  [[nodiscard]] bool is_hole(std::size_t row) const { return !identity[row].id; }
  /// Holes included.
  [[nodiscard]] std::size_t rows() const { return identity.size(); }
  [[nodiscard]] std::size_t count() const { return rows() - holes_; }

 private:
  void enlist(std::uint32_t row);
  void delist(std::uint32_t row);

  std::vector<std::vector<IdType>> at_body_;  // By the slot of the body's id.
  std::size_t holes_ = 0;
};

}  // namespace carom
