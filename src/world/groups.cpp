#include <carom/values.hpp>

#include "world/check.hpp"

namespace carom {

Groups::Groups(std::initializer_list<int> groups) {
  for (const int group : groups) insert(group);
}

void Groups::insert(int group) { bits_ |= group_bit(group); }

bool Groups::contains(int group) const { return (bits_ & group_bit(group)) != 0; }

}  // namespace carom
