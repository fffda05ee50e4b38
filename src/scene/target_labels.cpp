#include "scene/target_labels.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "scene/labels.hpp"
#include "scene/tables.hpp"

namespace carom {
namespace {

// In the order of Target::part.
constexpr std::array kSideNames{"left", "right", "top", "bottom"};
constexpr std::array kSideNamesWithYUp{"left", "right", "bottom", "top"};

/// Empty for what was removed before the run began.
std::string label_in(const auto& labels, auto id) {
  const auto found = labels.find(id);
  return found == labels.end() ? "" : found->second;
}

}  // namespace

TargetLabels::TargetLabels(const World& world, YAxis y) : world_(world), y_(y) {
  learn_bodies();
  const auto name_or = [&](std::string_view kind, auto id) {
    const std::string name = world.name(id);
    return name.empty() ? made_up(kind, std::to_string(world.number(id))) : name;
  };
  for (const LinkId link : world.links()) links_[link] = name_or("link", link);
  for (const JointId joint : world.joints()) joints_[joint] = name_or("joint", joint);
}

bool TargetLabels::are_ascii() const {
  const auto is_plain = [](const auto& entry) { return is_ascii(entry.second); };
  return names_are_ascii(world_) && std::ranges::all_of(links_, is_plain) &&
         std::ranges::all_of(joints_, is_plain);
}

void TargetLabels::learn_newborn() {
  if (!world_.emitters().empty()) learn_bodies();
}

void TargetLabels::forget_dead() {
  if (bodies_.size() > 2 * world_.body_count())
    std::erase_if(bodies_, [&](const auto& entry) { return !world_.contains(entry.first); });
}

/// The new ones are the last.
void TargetLabels::learn_bodies() {
  const Labels labels(world_);
  const std::vector<BodyId> bodies = world_.bodies();
  for (auto body = bodies.rbegin(); body != bodies.rend() && !bodies_.contains(*body); ++body)
    bodies_[*body] = labels.of(*body);
}

std::string TargetLabels::of(const Target& target) const {
  if (target.kind == Target::Kind::kBounds)
    return made_up("bounds", (y_ == YAxis::kUp ? kSideNamesWithYUp : kSideNames)
                                 .at(static_cast<std::size_t>(target.part)));
  if (target.wall) return made_up("wall", std::to_string(target.wall.value - 1));
  if (target.link) return label_in(links_, target.link);
  return target.joint ? label_in(joints_, target.joint) : label_in(bodies_, target.body);
}

std::string TargetLabels::made_up(std::string_view kind, const std::string& which) const {
  std::string label = std::string(kind) + "-" + which;
  while (world_.find_body(label) || world_.find_link(label) || world_.find_joint(label))
    label += "-unnamed";
  return label;
}

}  // namespace carom
