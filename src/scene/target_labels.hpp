// What the tables of events and of collisions call the things that meet.
#pragma once

#include <carom/scene.hpp>
#include <carom/world.hpp>

#include <string>
#include <string_view>
#include <unordered_map>

namespace carom {

/// An event may name what has just expired or broken, so this learns each label beforehand.
class TargetLabels {
 public:
  /// The world must outlive it, and gain no links or joints.
  TargetLabels(const World& world, YAxis y);

  [[nodiscard]] bool are_ascii() const;
  /// After a step, before its labels are asked for.
  void learn_newborn();
  /// And once they have been.
  void forget_dead();
  [[nodiscard]] std::string of(const Target& target) const;

 private:
  void learn_bodies();
  /// For what has no name: its kind and what tells it apart, unless a body is called that.
  [[nodiscard]] std::string made_up(std::string_view kind, const std::string& which) const;

  const World& world_;
  YAxis y_;
  std::unordered_map<BodyId, std::string> bodies_;
  std::unordered_map<LinkId, std::string> links_;
  std::unordered_map<JointId, std::string> joints_;
};

}  // namespace carom
