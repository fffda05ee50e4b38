#pragma once

#include <carom/scene.hpp>

#include <array>

namespace carom {

struct OverlayName {
  const char* name;
  bool Overlays::* shown;
};

/// What scenes and the command line call each overlay.
inline constexpr std::array<OverlayName, 12> kOverlayNames{{{"title", &Overlays::title},
                                                            {"time", &Overlays::time},
                                                            {"impacts", &Overlays::impacts},
                                                            {"names", &Overlays::names},
                                                            {"velocity", &Overlays::velocity},
                                                            {"speed", &Overlays::speed},
                                                            {"tension", &Overlays::tension},
                                                            {"forces", &Overlays::forces},
                                                            {"axes", &Overlays::axes},
                                                            {"grid", &Overlays::grid},
                                                            {"ruler", &Overlays::ruler},
                                                            {"stopwatch", &Overlays::stopwatch}}};

}  // namespace carom
