// Queries scan every figure. They need no index, so any number of threads may run them at once.
#include <carom/world.hpp>

#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/figure.hpp"

namespace carom {

std::vector<Target> World::query_point(Vec2 point) const {
  check_magnitude("point", point);
  return query_box({point.x, point.y, 0, 0});
}

std::vector<Target> World::query_box(const Box& box) const {
  check_box("box", box);
  const State& state = data_->state;
  const Extent extent = extent_of(wrap_box(state.settings, box));
  const Wrapping wrapping(state.settings);
  std::vector<Target> found;
  for_each_figure(state, [&](const Target& target, Filter, const Figure& figure) {
    bool met = false;
    for_each_image(wrapping, figure, extent,
                   [&](const Figure& image) { met = met || meet(image, extent); });
    if (met) found.push_back(target);
  });
  return found;
}

std::vector<LinkId> World::query_links(Vec2 point, double reach) const {
  check_magnitude("point", point);
  return query_links(point, point, reach);
}

std::vector<LinkId> World::query_links(Vec2 from, Vec2 to, double reach) const {
  check_magnitude("from", from);
  check_magnitude("to", to);
  check_not_negative("reach", reach);
  const State& state = data_->state;
  const Vec2 start = wrap_position(state.settings, from);
  const Figure stroke{start, to + (start - from), reach};
  const Wrapping wrapping(state.settings);
  std::vector<LinkId> found;
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    if (state.links.is_hole(row)) continue;
    bool met = false;
    for_each_image(wrapping, link_figure(state, state.links.link[row]), extent_of(stroke),
                   [&](const Figure& image) { met = met || meet(image, stroke); });
    if (met) found.push_back(state.links.identity[row].id);
  }
  return found;
}

std::optional<RayHit> World::cast_ray(const Ray& ray) const {
  check_magnitude("from", ray.from);
  check_magnitude("to", ray.to);
  const double range = length(ray.to - ray.from);
  if (range == 0) return std::nullopt;
  const Vec2 heading = (ray.to - ray.from) / range;

  std::optional<RayHit> first;
  const auto offer = [&](const Target& target, Filter filter, const Figure& figure) {
    if ((filter.group_bit & ray.ignores.bits()) != 0) return;
    const std::optional<RayHit> hit = first_entry(figure, ray.from, heading);
    if (!hit || hit->distance > range || (first && first->distance <= hit->distance)) return;
    first = RayHit{target, hit->point, hit->normal, hit->distance};
  };

  const State& state = data_->state;
  for_each_figure(state, offer);
  if (is_walled(state.settings)) {
    constexpr Filter kInNoGroup{.group_bit = 0};
    int part = 0;
    for (const Figure& side : sides_of(state.settings.size)) {
      offer({.kind = Target::Kind::kBounds, .part = part++}, kInNoGroup, side);
    }
  }
  return first;
}

}  // namespace carom
