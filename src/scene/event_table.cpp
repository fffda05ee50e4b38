#include "scene/event_table.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "base/numbers.hpp"
#include "scene/labels.hpp"
#include "scene/reports.hpp"
#include "scene/tables.hpp"

namespace carom {
namespace {

// In the order of Target::part.
constexpr std::array kSideNames{"left", "right", "top", "bottom"};

/// Empty for what was removed before the run began.
std::string label_in(const auto& labels, auto id) {
  const auto found = labels.find(id);
  return found == labels.end() ? "" : found->second;
}

}  // namespace

EventTable::EventTable(const World& world) : world_(world) {
  learn_bodies();
  const auto name_or = [&](std::string_view kind, auto id) {
    const std::string name = world.name(id);
    return name.empty() ? made_up(kind, std::to_string(world.number(id))) : name;
  };
  for (const LinkId link : world.links()) links_[link] = name_or("link", link);
  for (const JointId joint : world.joints()) joints_[joint] = name_or("joint", joint);
}

std::string EventTable::header() const {
  const auto is_plain = [](const auto& entry) { return is_ascii(entry.second); };
  return header_of("time,type,a,b,x,y,impulse", names_are_ascii(world_) &&
                                                    std::ranges::all_of(links_, is_plain) &&
                                                    std::ranges::all_of(joints_, is_plain));
}

void EventTable::write_rows(const std::function<void(std::string_view)>& write) {
  const bool may_have_changed = !world_.emitters().empty();
  if (may_have_changed) learn_bodies();
  std::string row;
  for (const WorldEvent& event : world_.events()) {
    row.clear();
    append_number(row, event.time);
    row.append(",").append(words_for(event.type)[static_cast<std::size_t>(event.type)]).append(",");
    for (const Target& target : {event.a, event.b}) {
      append_text(row, label_of(target));
      row += ',';
    }
    end_row(row, {event.point.x, event.point.y, event.impulse});
    write(row);
  }
  if (bodies_.size() > 2 * world_.body_count())
    std::erase_if(bodies_, [&](const auto& entry) { return !world_.contains(entry.first); });
}

/// The new ones are the last.
void EventTable::learn_bodies() {
  const Labels labels(world_);
  const std::vector<BodyId> bodies = world_.bodies();
  for (auto body = bodies.rbegin(); body != bodies.rend() && !bodies_.contains(*body); ++body)
    bodies_[*body] = labels.of(*body);
}

std::string EventTable::label_of(const Target& target) const {
  if (target.kind == Target::Kind::kBounds)
    return made_up("bounds", kSideNames.at(static_cast<std::size_t>(target.part)));
  if (target.wall) return made_up("wall", std::to_string(target.wall.value - 1));
  if (target.link) return label_in(links_, target.link);
  return target.joint ? label_in(joints_, target.joint) : label_in(bodies_, target.body);
}

std::string EventTable::made_up(std::string_view kind, const std::string& which) const {
  std::string label = std::string(kind) + "-" + which;
  while (world_.find_body(label) || world_.find_link(label) || world_.find_joint(label))
    label += "-unnamed";
  return label;
}

}  // namespace carom
