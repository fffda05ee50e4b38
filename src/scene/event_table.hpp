// A run's events, as CSV.
#pragma once

#include <carom/world.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace carom {

/// An event may name what has just expired or broken, so this learns each label beforehand.
class EventTable {
 public:
  /// The world must outlive it, and gain no links or joints.
  explicit EventTable(const World& world);

  [[nodiscard]] std::string header() const;
  /// After each step: hands over a line for each of its events.
  void write_rows(const std::function<void(std::string_view)>& write);

 private:
  void learn_bodies();
  [[nodiscard]] std::string label_of(const Target& target) const;
  /// For what has no name: its kind and what tells it apart, unless a body is called that.
  [[nodiscard]] std::string made_up(std::string_view kind, const std::string& which) const;

  const World& world_;
  std::unordered_map<BodyId, std::string> bodies_;
  std::unordered_map<LinkId, std::string> links_;
  std::unordered_map<JointId, std::string> joints_;
};

}  // namespace carom
