#include "draw/bodies.hpp"

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "draw/copies.hpp"
#include "draw/fields.hpp"
#include "draw/marks.hpp"
#include "draw/outlines.hpp"
#include "draw/palette.hpp"
#include "draw/surfaces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace carom::draw {
namespace {

// In points. A planet among its orbits is far smaller than these, and should still show.
constexpr double kSmallestInACrowd = 0.8;
constexpr double kSmallestAmongFew = 2;
constexpr double kSmallestChargeAmongFew = 5.5;
constexpr double kLargestSign = 6;
constexpr double kSmallestWithSpoke = 3;
constexpr double kSmallestWithVeil = 10;
constexpr double kOutline = 1.1;
constexpr double kThinnestPlate = 1.2;
// Boxes touch along whole sides, so without a halo a stack of one colour would be one blot.
constexpr double kPathHalo = 2;
constexpr double kSmallestWithHalo = 4;

constexpr int kVeil = 175;  // Its alpha.
constexpr std::size_t kMostNames = 200;
/// Where there are this many, the nodes between them are one fabric and take one colour.
constexpr std::size_t kFewestLinksInAFabric = 16;

bool is_in_fabric(const World& world, BodyId body) {
  const std::size_t links = world.links(body).size();
  return links > 1 || (links == 1 && world.name(body).empty());
}

/// The colour of an uncoloured body that does not take its turn in the palette.
std::optional<Color> plain_color(const World& world, BodyId body, Color background,
                                 bool has_fabric) {
  // A body that is driven with no motion is a paddle, or a fixed one on the move.
  const bool is_scenery = world.fixed(body) || (world.driven(body) && world.motion(body).empty());
  if (is_scenery) return world.sensor(body) ? kMint : wall_color(background);
  return has_fabric && is_in_fabric(world, body) ? std::optional(kSky) : std::nullopt;
}

Ring rim_of(const Disc& disc, double point, Color color) {
  return {disc.center, disc.radius - kOutline * point / 2, kOutline * point, color};
}

}  // namespace

BodyPicture::BodyPicture(const World& world, Frame& frame, double blend)
    : world_(world),
      frame_(frame),
      is_outlined_(is_on_paper(frame)),
      point_(frame.viewport.points(1)),
      ids_(world.bodies()),
      is_shaped_(ids_.size()),
      centers_(ids_.size()),
      angles_(ids_.size()),
      radii_(ids_.size()),
      colors_(ids_.size()) {
  world.read_centers(centers_, blend);
  world.read_angles(angles_, blend);
  world.read_drawn_radii(radii_, blend);
  world.read_drawn_colors(colors_, kHues, blend);
  std::vector<std::optional<Color>> own(ids_.size());
  world.read_colors(own);
  const bool has_fabric = world.link_count() >= kFewestLinksInAFabric;
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const BodyId body = ids_[index];
    const auto plain =
        own[index] ? std::nullopt : plain_color(world, body, frame.background, has_fabric);
    if (plain) colors_[index] = with_alpha(*plain, colors_[index].alpha);
    is_shaped_[index] = !world.outlines(body).empty();
  }
}

void BodyPicture::color_by_speed(double full_speed) {
  by_speed_ = true;
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    if (world_.fixed(ids_[index])) continue;
    colors_[index] = with_alpha(
        along(kSpeedRamp, length(world_.velocity(ids_[index])) / full_speed), colors_[index].alpha);
  }
}

std::size_t BodyPicture::index_of(BodyId body) const {
  const auto older = [this](BodyId a, BodyId b) { return world_.number(a) < world_.number(b); };
  return std::lower_bound(ids_.begin(), ids_.end(), body, older) - ids_.begin();
}

std::optional<Disc> BodyPicture::stand_in(BodyId body) const {
  if (!world_.contains(body)) return std::nullopt;
  const std::size_t index = index_of(body);
  Disc shape = disc(index);
  if (is_shaped_[index]) shape.radius = thickness_of(world_, body);
  return shape;
}

double BodyPicture::angle(BodyId body) const { return angles_[index_of(body)]; }

Extent BodyPicture::box(BodyId body) const {
  const std::size_t index = index_of(body);
  Extent extent;
  if (is_shaped_[index]) {
    const Vec2 origin =
        centers_[index] - rotated(local_center(world_, body), turn_by(angles_[index]));
    const Extent own = extent_of(world_, body, angles_[index]);
    extent.hold(frame_.viewport.to_points(origin + own.low));
    extent.hold(frame_.viewport.to_points(origin + own.high));
  } else {
    extent.hold(frame_.viewport.to_points(centers_[index]), disc(index).radius / point_);
  }
  return extent;
}

inline double BodyPicture::smallest_radius(std::size_t index) const {
  const bool stands_out = ids_.size() <= kFewBodies && !world_.pulse(ids_[index]);
  if (!stands_out) return point_ * kSmallestInACrowd;
  return point_ * (world_.charge(ids_[index]) == 0 ? kSmallestAmongFew : kSmallestChargeAmongFew);
}

inline Disc BodyPicture::disc(std::size_t index) const {
  return {.center = centers_[index],
          .radius = std::max(radii_[index], smallest_radius(index)),
          .color = colors_[index]};
}

bool BodyPicture::in_view(const Disc& disc, double margin) const {
  const Box& view = frame_.viewport.view;
  const double reach = disc.radius + margin;
  const Vec2 at = disc.center - Vec2{view.x, view.y};
  return at.x > -reach && at.x < view.width + reach && at.y > -reach && at.y < view.height + reach;
}

std::vector<BodyPicture::Piece> BodyPicture::pieces(std::size_t index, Vec2 at,
                                                    double angle) const {
  const Viewport& viewport = frame_.viewport;
  const BodyId body = ids_[index];
  const Vec2 turn = turn_by(angle);
  const Vec2 center = local_center(world_, body);
  const double shortfall = smallest_radius(index) - radii_[index];
  const bool own_colors = !by_speed_ || world_.fixed(body);
  // A shape's own colour fades as its body's does.
  const int opacity = colors_[index].alpha;
  const int full_opacity = std::max<int>(opacity, world_.color(body).value_or(kPaper).alpha);

  std::vector<Piece> pieces;
  for (std::span<const Outline> rest = world_.outlines(body); !rest.empty();) {
    const std::span solid(rest.begin(),
                          std::ranges::find(rest.subspan(1), false, &Outline::is_hole));
    rest = rest.subspan(solid.size());

    Color color = own_colors ? solid[0].color.value_or(colors_[index]) : colors_[index];
    if (own_colors && solid[0].color && opacity < full_opacity) {
      color = with_alpha(color, color.alpha * opacity / full_opacity);
    }
    const bool is_sensor = solid[0].is_sensor || world_.sensor(body);
    if (pieces.empty() || pieces.back().path.color != color ||
        pieces.back().is_sensor != is_sensor) {
      pieces.push_back({{.color = color}, is_sensor});
    }

    const double margin =
        std::max({0.0, shortfall, (viewport.points(kThinnestPlate) - thickness_of(solid)) / 2});
    for (const Outline& outline : solid) {
      Contour contour = contour_of(outline, margin, viewport.flatness());
      for (Vec2& point : contour) point = at + rotated(point - center, turn);
      pieces.back().path.contours.push_back(std::move(contour));
    }
  }
  return pieces;
}

std::vector<Contour> BodyPicture::contours(std::size_t index, const Disc& disc) const {
  std::vector<Contour> all;
  if (is_shaped_[index]) {
    for (const Piece& piece : pieces(index, disc.center, angles_[index])) {
      all.insert(all.end(), piece.path.contours.begin(), piece.path.contours.end());
    }
  } else {
    const Arc rim{disc.center, disc.radius, {angles_[index], angles_[index] + kFullTurn}};
    all.push_back(points_of(rim, frame_.viewport.flatness()));
    all.back().pop_back();
  }
  return all;
}

void BodyPicture::add_paths(std::size_t index, Vec2 at) {
  const Color ground = frame_.background;
  const bool has_halo = radii_[index] >= frame_.viewport.points(kSmallestWithHalo);
  for (auto& [path, is_sensor] : pieces(index, at, angles_[index])) {
    if (is_sensor) {
      frame_.add(Path{path.contours, veil_color(path.color)});
      mark_sensor(frame_, path.contours, path.color);
      continue;
    }
    if (is_outlined_) {
      path.halo = line_color(frame_, path.color);
      path.halo_width = frame_.viewport.points(2 * kOutline);
    } else if (has_halo) {
      path.halo = with_alpha(ground, ground.alpha * path.color.alpha / 255 * 3 / 5);
      path.halo_width = frame_.viewport.points(kPathHalo);
    }
    frame_.add(std::move(path));
  }
}

inline void BodyPicture::add_body(std::size_t index, const Disc& disc, bool is_copy, double time) {
  // The specks of a crowd have no room for marks, so nothing more is asked about them.
  const bool is_speck = disc.radius < point_ * kSmallestAmongFew;
  if (is_shaped_[index]) {
    add_paths(index, disc.center);
  } else {
    const bool is_sensor = !is_speck && world_.sensor(ids_[index]);
    const Disc fill{disc.center, disc.radius, is_sensor ? veil_color(disc.color) : disc.color};
    if (is_copy) {
      frame_.add(spot(fill.center, fill.radius, fill.color));
    } else {
      frame_.shapes.emplace_back(fill);
    }
    if (is_sensor) {
      mark_sensor(frame_, contours(index, disc), disc.color);
    } else {
      if (is_outlined_ && !is_speck)
        frame_.add(rim_of(disc, point_, line_color(frame_, disc.color)));
      add_spoke(index, disc);
    }
  }
  if (!is_speck) add_surface_marks(index, disc, time);
}

void BodyPicture::add_bodies(double time) {
  const WorldDef settings = world_.settings();
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const Disc shape = disc(index);
    add_body(index, shape, false, time);
    for_each_copy(settings, shape.center, shape.radius, [&](Vec2 shift) {
      add_body(index, {shape.center + shift, shape.radius, shape.color}, true, time);
    });
  }
}

/// Only where friction can turn the body, or something has.
void BodyPicture::add_spoke(std::size_t index, const Disc& disc) {
  if (disc.radius < point_ * kSmallestWithSpoke) return;
  const BodyId body = ids_[index];
  const double angle = angles_[index];
  const bool turns = angle != 0 || world_.spin(body) != 0 ||
                     (world_.friction(body) > 0 && world_.rotates(body) && !world_.fixed(body));
  if (!turns) return;
  const Vec2 to_rim = disc.radius * turn_by(angle);
  frame_.add(Stroke{.from = disc.center + 0.1 * to_rim,
                    .to = disc.center + 0.72 * to_rim,
                    .width = 0.2 * disc.radius,
                    .color = mark_color(disc.color)});
}

void BodyPicture::add_surface_marks(std::size_t index, const Disc& disc, double time) {
  if (const double speed = world_.surface_speed(ids_[index]); speed != 0) {
    for (Contour& contour : contours(index, disc)) {
      mark_belt(frame_, closed(std::move(contour)), speed, time);
    }
  }
  if (const std::optional<Vec2> way = world_.one_way(ids_[index])) {
    mark_one_way(frame_, contours(index, disc), rotated(*way, turn_by(angles_[index])));
  }
}

void BodyPicture::add_veil(BodyId body) {
  const std::size_t index = index_of(body);
  const Disc shape = disc(index);
  if (shape.radius < kSmallestWithVeil * point_ || !in_view(shape)) return;
  const std::vector<Contour> edges = contours(index, shape);
  frame_.add(Path{edges, with_alpha(frame_.background, kVeil)});
  for (const Contour& edge : edges) {
    frame_.add(closed_line(edge, 1.5 * point_, line_color(frame_, shape.color)));
  }
  colors_[index] = mix(shape.color, frame_.background, kVeil / 255.0);
}

void BodyPicture::add_charges() {
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const Disc shape = disc(index);
    if (shape.radius < kSmallestWithSpoke * point_) continue;
    const double charge = world_.charge(ids_[index]);
    if (charge == 0 || !in_view(shape)) continue;
    add_charge_sign(frame_, shape.center, std::min(0.55 * shape.radius, kLargestSign * point_),
                    charge, shape.color);
  }
}

void BodyPicture::add_image(BodyId body, const BodyState& state, double full_speed) {
  if (!world_.contains(body)) return;
  const std::size_t index = index_of(body);
  Disc shape = disc(index);
  shape.center = state.center;
  if (by_speed_) shape.color = along(kSpeedRamp, length(state.velocity) / full_speed);
  if (!in_view(shape)) return;
  const auto pale = [](Color color) { return with_alpha(color, color.alpha / 4); };
  const auto edge = [this](Color color) {
    return faded(line_color(frame_, color), frame_.background, 0.8);
  };
  if (!is_shaped_[index]) {
    frame_.add(spot(shape.center, shape.radius, pale(shape.color)));
    frame_.add(rim_of(shape, point_, edge(shape.color)));
    return;
  }
  for (const Piece& piece : pieces(index, state.center, state.angle)) {
    const Color color = by_speed_ ? shape.color : piece.path.color;
    frame_.add(Path{piece.path.contours, pale(color)});
    for (const Contour& contour : piece.path.contours) {
      frame_.add(closed_line(contour, kOutline * point_, edge(color)));
    }
  }
}

void BodyPicture::add_arrows(double full_speed, LabelLayout& labels) {
  const Viewport& viewport = frame_.viewport;
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const Vec2 from = centers_[index];
    const Vec2 extent = world_.velocity(ids_[index]) * (point_ * kFullArrow / full_speed);
    if (!in_view({from}, length(extent))) continue;
    add_arrow(frame_, from, extent, ink_color(frame_.background), kArrowWidth);
    if (ids_.size() > kFewBodies) continue;
    labels.avoid(Segment{viewport.to_points(from), viewport.to_points(from + extent)});
  }
}

void BodyPicture::add_names(LabelLayout& labels) const {
  std::size_t count = 0;
  for (std::size_t index = 0; index < ids_.size() && count < kMostNames; ++index) {
    const std::string name = world_.name(ids_[index]);
    if (name.empty() || !in_view(disc(index))) continue;
    const auto [low, high] = box(ids_[index]);
    const Vec2 center = frame_.viewport.to_points(centers_[index]);
    labels.add(name, ink_color(frame_.background),
               std::to_array<LabelLayout::Anchor>({{{center.x, low.y}, {0, -1}},
                                                   {{high.x, center.y}, {1, 0}},
                                                   {{low.x, center.y}, {-1, 0}},
                                                   {{center.x, high.y}, {0, 1}},
                                                   {{high.x, low.y}, {1, -1}},
                                                   {low, {-1, -1}},
                                                   {high, {1, 1}},
                                                   {{low.x, high.y}, {-1, 1}}}));
    ++count;
  }
}

/// A ring about a disc. Any other body gets a line along its edge, and a dot at its centre of mass.
void BodyPicture::add_selection(BodyId body) {
  const Viewport& viewport = frame_.viewport;
  const std::size_t index = index_of(body);
  const Disc shape = disc(index);
  const Color ink = ink_color(frame_.background);
  if (!is_shaped_[index]) {
    frame_.add(Ring{shape.center, shape.radius + viewport.points(3.5), viewport.points(1.5),
                    with_alpha(ink, 170)});
    return;
  }
  for (const Contour& contour : contours(index, shape)) {
    frame_.add(closed_line(contour, viewport.points(2), ink));
  }
  frame_.add(spot(shape.center, viewport.points(3.5), frame_.background));
  frame_.add(spot(shape.center, viewport.points(2), ink));
}

}  // namespace carom::draw
