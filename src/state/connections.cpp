#include "state/connections.hpp"

#include <algorithm>
#include <iterator>

#include "base/gathered.hpp"
#include "state/joints.hpp"
#include "state/links.hpp"

namespace carom {

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
std::uint32_t Connections<IdType, Item, Load, ItsIdentity>::add(const Item& item) {
  if (holes_ > count()) close_holes();
  const auto row = static_cast<std::uint32_t>(rows());
  all.push_back(item);
  load.emplace_back();
  any_breakable |= item.strength != Item{}.strength;
  this->enrol(identity.emplace_back(), row);
  enlist(row);
  return row;
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
void Connections<IdType, Item, Load, ItsIdentity>::remove(std::uint32_t row) {
  delist(row);
  this->strike_off(identity[row]);
  ++holes_;
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
void Connections<IdType, Item, Load, ItsIdentity>::close_holes() {
  if (holes_ == 0) return;
  std::uint32_t kept = 0;
  // A run at a time, since a cut cloth has few holes among many links.
  for (std::uint32_t first = 0, end = 0; first < rows(); first = end + 1) {
    for (end = first; end < rows() && !is_hole(end); ++end)
      this->note_row(identity[end].id, kept + (end - first));
    const auto move_up = [&](auto& column) {
      std::move(column.begin() + first, column.begin() + end, column.begin() + kept);
    };
    if (kept != first) {
      move_up(all);
      move_up(load);
      move_up(identity);
    }
    kept += end - first;
  }
  all.resize(kept);
  load.resize(kept);
  identity.resize(kept);
  holes_ = 0;
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
void Connections<IdType, Item, Load, ItsIdentity>::reattach(std::uint32_t row, const LinkEnd& from,
                                                            const LinkEnd& to) {
  delist(row);
  all[row].from = from;
  all[row].to = to;
  enlist(row);
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
void Connections<IdType, Item, Load, ItsIdentity>::reorder(std::span<const IdType> order) {
  std::vector<std::uint32_t> old_rows;
  old_rows.reserve(order.size());
  for (const IdType id : order) old_rows.push_back(this->find(id).value());
  all = gathered(all, old_rows);
  load = gathered(load, old_rows);
  identity = gathered(identity, old_rows);
  holes_ = 0;
  at_body_.clear();
  for (std::uint32_t row = 0; row < rows(); ++row) {
    this->note_row(identity[row].id, row);
    identity[row].number = row;
    enlist(row);
  }
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
std::span<const IdType> Connections<IdType, Item, Load, ItsIdentity>::at(BodyId body) const {
  const std::uint32_t slot = IdTable::slot_of(body.value);
  if (slot >= at_body_.size()) return {};
  return at_body_[slot];
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
void Connections<IdType, Item, Load, ItsIdentity>::enlist(std::uint32_t row) {
  ++revision;
  for (const BodyId body : {all[row].from.body, all[row].to.body}) {
    if (!body) continue;
    const std::uint32_t slot = IdTable::slot_of(body.value);
    if (slot >= at_body_.size()) at_body_.resize(slot + 1);
    std::vector<IdType>& list = at_body_[slot];
    list.push_back(identity[row].id);
    // One that was reattached may be older than those that are there.
    for (std::size_t at = list.size() - 1; at > 0 && this->find(list[at - 1]) > row; --at) {
      std::swap(list[at - 1], list[at]);
    }
  }
}

template <typename IdType, typename Item, typename Load, typename ItsIdentity>
void Connections<IdType, Item, Load, ItsIdentity>::delist(std::uint32_t row) {
  ++revision;
  for (const BodyId body : {all[row].from.body, all[row].to.body}) {
    if (!body) continue;
    // From the back, which is where the removal of a hub takes them from.
    std::vector<IdType>& list = at_body_[IdTable::slot_of(body.value)];
    list.erase(std::prev(std::find(list.rbegin(), list.rend(), identity[row].id).base()));
  }
}

template class Connections<LinkId, Link, LinkLoad, LinkIdentity>;
template class Connections<JointId, Joint, JointLoad, JointIdentity>;

}  // namespace carom
