#include "state/links.hpp"

namespace carom {

std::uint32_t Links::add(const Link& new_link) {
  if (holes_ > count()) close_holes();
  const auto row = static_cast<std::uint32_t>(rows());
  link.push_back(new_link);
  load.emplace_back();
  identity.push_back({ids_.insert(row), ever_made_++});
  return row;
}

void Links::remove(std::uint32_t row) {
  ids_.erase(identity[row].id);
  identity[row].id = {};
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
    ids_.move(identity[kept].id, kept);
    ++kept;
  }
  link.resize(kept);
  load.resize(kept);
  identity.resize(kept);
  holes_ = 0;
}

}  // namespace carom
