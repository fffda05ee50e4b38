#include "state/links.hpp"

#include <algorithm>
#include <iterator>

#include "base/gathered.hpp"

namespace carom {

std::uint32_t Links::add(const Link& new_link) {
  if (holes_ > count()) close_holes();
  const auto row = static_cast<std::uint32_t>(rows());
  link.push_back(new_link);
  load.emplace_back();
  any_breakable |= new_link.strength != Link{}.strength;
  enrol(identity.emplace_back(), row);
  enlist(row);
  return row;
}

void Links::remove(std::uint32_t row) {
  delist(row);
  strike_off(identity[row]);
  ++holes_;
}

void Links::close_holes() {
  if (holes_ == 0) return;
  std::uint32_t kept = 0;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    if (is_hole(row)) continue;
    link[kept] = link[row];
    load[kept] = load[row];
    identity[kept] = identity[row];
    note_row(identity[kept].id, kept);
    ++kept;
  }
  link.resize(kept);
  load.resize(kept);
  identity.resize(kept);
  holes_ = 0;
}

void Links::reattach(std::uint32_t row, const LinkEnd& from, const LinkEnd& to) {
  delist(row);
  link[row].from = from;
  link[row].to = to;
  enlist(row);
}

void Links::reorder(std::span<const LinkId> order) {
  std::vector<std::uint32_t> old_rows;
  old_rows.reserve(order.size());
  for (const LinkId id : order) old_rows.push_back(find(id).value());
  link = gathered(link, old_rows);
  load = gathered(load, old_rows);
  identity = gathered(identity, old_rows);
  holes_ = 0;
  at_body_.clear();
  for (std::uint32_t row = 0; row < rows(); ++row) {
    note_row(identity[row].id, row);
    identity[row].number = row;
    enlist(row);
  }
}

std::span<const LinkId> Links::at(BodyId body) const {
  const std::uint32_t slot = IdTable::slot_of(body.value);
  if (slot >= at_body_.size()) return {};
  return at_body_[slot];
}

void Links::enlist(std::uint32_t row) {
  ++revision;
  for (const BodyId body : {link[row].from.body, link[row].to.body}) {
    if (!body) continue;
    const std::uint32_t slot = IdTable::slot_of(body.value);
    if (slot >= at_body_.size()) at_body_.resize(slot + 1);
    std::vector<LinkId>& list = at_body_[slot];
    list.push_back(identity[row].id);
    // A link that was reattached may be older than those that are there.
    for (std::size_t at = list.size() - 1; at > 0 && find(list[at - 1]) > row; --at) {
      std::swap(list[at - 1], list[at]);
    }
  }
}

void Links::delist(std::uint32_t row) {
  ++revision;
  for (const BodyId body : {link[row].from.body, link[row].to.body}) {
    if (!body) continue;
    // From the back, which is where the removal of a hub takes its links from.
    std::vector<LinkId>& list = at_body_[IdTable::slot_of(body.value)];
    list.erase(std::prev(std::find(list.rbegin(), list.rend(), identity[row].id).base()));
  }
}

}  // namespace carom
