#include "scene/labels.hpp"

#include <cstddef>
#include <cstdint>

namespace carom {
namespace {

template <typename IsTaken>
std::string label_of_unnamed(std::uint64_t number, const IsTaken& is_taken) {
  std::string text = std::to_string(number);
  while (is_taken(text)) text += "-unnamed";
  return text;
}

/// Whether `numbered` could have put this after a stem.
bool is_serial_number(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos &&
         (text == "0" || !text.starts_with('0'));
}

}  // namespace

Labels::Labels(const World& world) : world_(world) {
  for (const EmitterId emitter : world.emitters()) {
    emitter_names_.insert(world.emitter(emitter).name);
  }
}

std::string Labels::of(BodyId body) const {
  if (std::string name = world_.name(body); !name.empty()) return name;
  return label_of_unnamed(world_.number(body), [this](std::string_view text) {
    return world_.find_body(text) || may_be_emitted(text);
  });
}

std::string Labels::of(LinkId link) const {
  if (std::string name = world_.name(link); !name.empty()) return name;
  return label_of_unnamed(world_.number(link), [this](std::string_view text) {
    return world_.find_link(text).has_value();
  });
}

std::string Labels::of(JointId joint) const {
  if (std::string name = world_.name(joint); !name.empty()) return name;
  return label_of_unnamed(world_.number(joint), [this](std::string_view text) {
    return world_.find_joint(text).has_value();
  });
}

bool Labels::may_be_emitted(std::string_view name) const {
  for (std::size_t stem = 1; stem < name.size(); ++stem) {
    if (emitter_names_.contains(name.substr(0, stem)) && is_serial_number(name.substr(stem)))
      return true;
  }
  return false;
}

}  // namespace carom
