// Forces that act on many bodies. Like all definitions, these only ever gain fields at the end.
#pragma once

#include <carom/values.hpp>

#include <cstdint>

namespace carom {

enum class ForceType : std::uint8_t { kDrag, kFluid, kWind, kAttractor, kGravitation };

/// Slows every body by constant + linear·v + quadratic·v², where v is its speed. It stops a body,
/// and never reverses it.
struct DragDef {
  double constant = 0;
  double linear = 0;
  double quadratic = 0;
};

struct FluidDef;
struct WindDef;
struct AttractorDef;
struct GravitationDef;

}  // namespace carom
