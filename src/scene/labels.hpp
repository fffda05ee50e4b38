// What outputs call a body, a link or a joint.
#pragma once

#include <carom/ids.hpp>
#include <carom/world.hpp>

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace carom {

/// A label is the name, or else the number. A number that is also a name gets "-unnamed" after it,
/// so no two bodies share a label, and no two links or joints.
class Labels {
 public:
  explicit Labels(const World& world);

  [[nodiscard]] std::string of(BodyId body) const;
  [[nodiscard]] std::string of(LinkId link) const;
  [[nodiscard]] std::string of(JointId joint) const;
  /// Such a name counts before its disc is born and after it is gone, so labels last for a run.
  [[nodiscard]] bool may_be_emitted(std::string_view name) const;

 private:
  const World& world_;
  std::set<std::string, std::less<>> emitter_names_;
};

}  // namespace carom
