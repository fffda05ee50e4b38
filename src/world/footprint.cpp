#include "world/footprint.hpp"

#include "base/trigonometry.hpp"
#include "world/placed_geometry.hpp"

namespace carom {

TurnedShape shape_of(const Bodies& bodies, std::size_t row) {
  if (bodies.shaped_count == 0 || !bodies.geometry[row]) return {};
  return {bodies.geometry[row].get(), unit(bodies.motion[row].angle)};
}

bool parts_meet(const Footprint& body, const Figure& figure, const TurnedShape& shape) {
  const PlacedGeometry own{body.shape.geometry, {body.center, body.shape.turn}};
  const PlacedGeometry other{shape.geometry, {figure.from, shape.turn}};
  if (own.geometry == nullptr) return meet(disc_figure(body.center, body.radius), other);
  if (other.geometry == nullptr) return meet(figure, own);
  return !shapes_meeting(own, other).empty();
}

}  // namespace carom
