#pragma once

#include <carom/scene.hpp>

#include <array>
#include <string_view>

namespace carom {
struct Overlays {
  bool title = true;
  bool time = false;
  bool names = false;
  bool velocity = false;
  bool speed = false;
  bool tension = false;
  friend constexpr bool operator==(const Overlays&, const Overlays&) = default;
};

struct OverlayName {
  std::string_view name;
  bool Overlays::* shown;
};

inline constexpr std::array<OverlayName, 6> kOverlayNames{{{"title", &Overlays::title},
                                                           {"time", &Overlays::time},
                                                           {"names", &Overlays::names},
                                                           {"velocity", &Overlays::velocity},
                                                           {"speed", &Overlays::speed},
                                                           {"tension", &Overlays::tension}}};
}  // namespace carom
