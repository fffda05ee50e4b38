#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace carom {

/// Names one thing in a world, and in the copies made of that world afterwards. An id is never
/// given out twice, so using it after a removal is an error. The default id names nothing.
template <typename Tag>
struct Id {
  /// Below 2^53, so that a JavaScript number holds it.
  std::uint64_t value = 0;

  constexpr explicit operator bool() const { return value != 0; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

using BodyId = Id<struct BodyTag>;
using WallId = Id<struct WallTag>;
using LinkId = Id<struct LinkTag>;
using JointId = Id<struct JointTag>;
using ForceId = Id<struct ForceTag>;
using EmitterId = Id<struct EmitterTag>;

}  // namespace carom

template <typename Tag>
struct std::hash<carom::Id<Tag>> {
  std::size_t operator()(carom::Id<Tag> id) const noexcept {
    return std::hash<std::uint64_t>{}(id.value);
  }
};
