#include "draw/bodies.hpp"

#include "base/vec2.hpp"
#include "draw/palette.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <cmath>

namespace carom::draw {
namespace {

// In points. A planet among its orbits is far smaller than these, and should still show.
constexpr double kSmallestInACrowd = 0.8;
constexpr double kSmallestAmongFew = 2;
constexpr double kSmallestWithSpoke = 3;
constexpr double kNameSize = 12;

constexpr std::size_t kFew = 32;
constexpr std::size_t kMostNames = 200;
/// Where there are many links, the nodes between them are one fabric and take one colour.
bool is_in_fabric(const World& world, BodyId body) {
  constexpr std::size_t kFewestLinks = 16;
  if (world.link_count() < kFewestLinks) return false;
  const std::size_t links = world.links(body).size();
  return links > 1 || (links == 1 && world.name(body).empty());
}

/// The colour of an uncoloured body that does not take its turn in the palette.
std::optional<Color> plain_color(const World& world, BodyId body, Color background) {
  // A body that is driven with no motion is a paddle, or a fixed one on the move.
  const bool is_scenery = world.fixed(body) || (world.driven(body) && world.motion(body).empty());
  if (is_scenery) return wall_color(background);
  return is_in_fabric(world, body) ? std::optional(kSky) : std::nullopt;
}

}  // namespace

BodyPicture::BodyPicture(const World& world, Frame& frame, double blend)
    : world_(world),
      frame_(frame),
      ids_(world.bodies()),
      positions_(ids_.size()),
      angles_(ids_.size()),
      radii_(ids_.size()),
      colors_(ids_.size()) {
  world.read_positions(positions_, blend);
  world.read_angles(angles_, blend);
  world.read_drawn_radii(radii_, blend);
  world.read_drawn_colors(colors_, kHues, blend);
  std::vector<std::optional<Color>> own(ids_.size());
  world.read_colors(own);
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const auto plain =
        own[index] ? std::nullopt : plain_color(world, ids_[index], frame.background);
    if (plain) colors_[index] = with_alpha(*plain, colors_[index].alpha);
  }
}

void BodyPicture::color_by_speed(double full_speed) {
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    if (world_.fixed(ids_[index])) continue;
    colors_[index] = with_alpha(
        along(kSpeedRamp, length(world_.velocity(ids_[index])) / full_speed), colors_[index].alpha);
  }
}

std::optional<Disc> BodyPicture::find(BodyId body) const {
  if (!world_.contains(body)) return std::nullopt;
  const auto older = [this](BodyId a, BodyId b) { return world_.number(a) < world_.number(b); };
  return disc(std::lower_bound(ids_.begin(), ids_.end(), body, older) - ids_.begin());
}

Disc BodyPicture::disc(std::size_t index) const {
  const bool stands_out = ids_.size() <= kFew && !world_.pulse(ids_[index]);
  const double smallest = stands_out ? kSmallestAmongFew : kSmallestInACrowd;
  return {.center = positions_[index],
          .radius = std::max(radii_[index], frame_.viewport.points(smallest)),
          .color = colors_[index]};
}

bool BodyPicture::in_view(const Disc& disc, double margin) const {
  const Box& view = frame_.viewport.view;
  const double reach = disc.radius + margin;
  const Vec2 at = disc.center - Vec2{view.x, view.y};
  return at.x > -reach && at.x < view.width + reach && at.y > -reach && at.y < view.height + reach;
}

void BodyPicture::add_discs() {
  const WorldDef settings = world_.settings();
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const Disc shape = disc(index);
    frame_.shapes.emplace_back(shape);
    add_spoke(index, shape);
    if (settings.bounds.type == BoundsType::kWrap) {
      add_copies_across_edges(index, shape, settings.size);
    }
  }
}

/// Only where friction can turn the body, or something has.
void BodyPicture::add_spoke(std::size_t index, const Disc& disc) {
  if (disc.radius < frame_.viewport.points(kSmallestWithSpoke)) return;
  const BodyId body = ids_[index];
  const double angle = angles_[index];
  const bool turns = angle != 0 || world_.spin(body) != 0 ||
                     (world_.friction(body) > 0 && world_.rotates(body) && !world_.fixed(body));
  if (!turns) return;
  const Vec2 to_rim = disc.radius * Vec2{std::cos(angle), std::sin(angle)};
  frame_.add(Stroke{.from = disc.center + 0.1 * to_rim,
                    .to = disc.center + 0.72 * to_rim,
                    .width = 0.2 * disc.radius,
                    .color = mark_color(disc.color)});
}

void BodyPicture::add_copies_across_edges(std::size_t index, const Disc& disc, Vec2 size) {
  const auto shows = [&](double at, double end) {
    return at > -disc.radius && at < end + disc.radius;
  };
  for (const double y : {0.0, -size.y, size.y}) {
    for (const double x : {0.0, -size.x, size.x}) {
      const Vec2 center = disc.center + Vec2{x, y};
      if ((x == 0 && y == 0) || !shows(center.x, size.x) || !shows(center.y, size.y)) continue;
      frame_.add(spot(center, disc.radius, disc.color));
      add_spoke(index, {center, disc.radius, disc.color});
    }
  }
}

void BodyPicture::add_arrows(double full_speed) {
  const double full_length = frame_.viewport.points(kFullArrow);
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const Vec2 extent = world_.velocity(ids_[index]) * (full_length / full_speed);
    if (in_view({positions_[index]}, length(extent))) add_arrow(frame_, positions_[index], extent);
  }
}

void BodyPicture::add_names() {
  const Viewport& viewport = frame_.viewport;
  std::size_t count = 0;
  for (std::size_t index = 0; index < ids_.size() && count < kMostNames; ++index) {
    const std::string name = world_.name(ids_[index]);
    if (name.empty() || !in_view(disc(index))) continue;
    frame_.add(Label{.at = positions_[index] - Vec2{0, radii_[index] + viewport.points(6)},
                     .text = elided(name, 20),
                     .size = viewport.points(kNameSize),
                     .color = ink_color(frame_.background),
                     .align = Label::Align::kCenter,
                     .halo = frame_.background});
    ++count;
  }
}

void add_arrow(Frame& frame, Vec2 from, Vec2 extent) {
  const double point = frame.viewport.points(1);
  const double span = length(extent);
  if (!(span > 2 * point)) return;
  const Color color = ink_color(frame.background);
  const Vec2 head = extent * (std::min(8 * point, span / 2) / span);
  const Vec2 neck = from + extent - head;
  const Vec2 barb = 0.42 * perpendicular(head);
  frame.add(Stroke{from, neck, 1.5 * point, color});
  frame.add(Polygon{{neck + head, neck + barb, neck - barb}, color});
}

}  // namespace carom::draw
