#include "wanted_joints.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "scene/labels.hpp"
#include "usage_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

namespace carom::app {

std::vector<JointId> wanted_joints(const std::vector<std::string>& labels, const World& world) {
  std::vector<JointId> all = world.joints();
  if (labels.empty()) return all;
  const Labels labeller(world);
  std::vector<std::string> known(all.size());
  std::ranges::transform(all, known.begin(), [&](JointId joint) { return labeller.of(joint); });

  std::vector<JointId> wanted;
  for (const std::string& label : labels) {
    const auto found = std::ranges::find(known, label);
    if (found == known.end()) {
      const std::vector<std::string_view> words(known.begin(), known.end());
      throw UsageError(fmt::format("--joint: the scene has no joint {}{}", quote(label),
                                   advise_on_name(label, words)));
    }
    const JointId joint = all[static_cast<std::size_t>(found - known.begin())];
    if (std::ranges::count(wanted, joint) == 0) wanted.push_back(joint);
  }
  return wanted;
}

}  // namespace carom::app
