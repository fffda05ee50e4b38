#include "draw/illustrator.hpp"

#include "draw/axes.hpp"
#include "draw/bodies.hpp"
#include "draw/free_body.hpp"
#include "draw/joints.hpp"
#include "draw/labels.hpp"
#include "draw/links.hpp"
#include "draw/marks.hpp"
#include "draw/roles.hpp"
#include "draw/ruler.hpp"
#include "draw/scenery.hpp"
#include "draw/typography.hpp"
#include "scene/units.hpp"

namespace carom::draw {
namespace {

constexpr std::size_t kMostTrails = 200;
constexpr double kTrailTolerance = 1e-4;  // Of the view's width.

std::string counters(const World& world, const Look& look, double time) {
  std::string text;
  if (look.overlays.impacts) {
    text =
        std::to_string(world.impact_count()) + (world.impact_count() == 1 ? " impact" : " impacts");
  }
  if (look.overlays.time) {
    text += (text.empty() ? "" : " · ") + clock_text(time, world.settings().rate, look.units.time);
  }
  return text;
}

/// It owns up to values that are beyond its end, and so have the colour of that.
std::string scale_text(const std::string& low, const Gauge& gauge, const std::string& unit,
                       double greatest) {
  return low + " to " + amount_text(brief(gauge.top()), unit) +
         (gauge.is_off_scale(greatest) ? " or more" : "");
}

}  // namespace

void Illustrator::observe(const World& world) {
  const bool ours_to_choose =
      (look_.trails.seconds > 0 || look_.strobe > 0) && look_.trails.bodies.empty();
  observe(world, ours_to_choose ? leading_bodies(world, kMostTrails) : look_.trails.bodies,
          look_.overlays.forces ? world.bodies() : std::vector<BodyId>{});
}

void Illustrator::observe(const World& world, std::span<const BodyId> followed,
                          std::span<const BodyId> diagrammed) {
  if (look_.overlays.forces) {
    diagrammed_ = diagrammed_among(world, diagrammed);
    gauge_forces(force_gauge_, world, diagrammed_);
  } else {
    diagrammed_.clear();
    force_gauge_ = {};
  }
  gauges_.observe(world, look_);
  const bool leaves_marks = look_.trails.seconds > 0 || look_.strobe > 0;
  steps_.observe(world, leaves_marks ? followed : std::span<const BodyId>{});
  trails_.observe(world, steps_, look_.trails.seconds, kTrailTolerance * look_.view.width);
  strobe_.observe(steps_, look_.strobe);
}

Frame Illustrator::frame(const World& world, const Viewport& viewport, double blend,
                         Selection selected) const {
  const Overlays& overlays = look_.overlays;
  const double time = std::max(0.0, world.time() - (1 - blend) / world.settings().rate);
  const double full_speed = gauges_.speed().top();
  Frame frame{.viewport = viewport,
              .background = look_.background,
              .title = look_.title,
              .theme = look_.theme};
  frame.viewport.y = look_.y;
  frame.shapes.reserve(world.body_count() + world.link_count() + 256);

  LabelLayout labels(frame);
  Captions captions(frame, look_, labels);
  add_captions(captions, world, frame, time);
  BodyPicture bodies(world, frame, blend);
  if (overlays.speed) bodies.color_by_speed(full_speed);
  LinkPicture links(world, frame, blend);
  if (overlays.tension) links.color_by_tension(gauges_.tension().top());
  JointPicture joints(world, bodies, frame, blend);

  if (overlays.grid) add_grid(frame);
  add_forces_and_emitters(frame, world);
  if (overlays.axes) add_axes(frame, look_.units.length, labels);
  trails_.add_to(frame, bodies, time);
  for (const auto& [body, state] : strobe_.images(time)) {
    bodies.add_image(body, state, full_speed);
    if (!overlays.velocity || !world.contains(body)) continue;
    add_arrow(frame, state.center, state.velocity * (viewport.points(kFullArrow) / full_speed),
              faded(ink_color(frame.background), frame.background, 0.5), kArrowWidth);
  }
  add_bounds_and_walls(frame, world, time);
  // A key may hide a part of a crowd, but not one of a few bodies.
  const bool is_crowd = world.body_count() > kFewBodies;
  if (!is_crowd) captions.clear_ground_on(frame);
  links.add_links_behind_bodies();
  joints.add_arms();
  bodies.add_bodies(time);
  const std::vector<BodyId> diagrammed = diagrammed_with(selected.body, world);
  for (const BodyId body : diagrammed) bodies.add_veil(body);
  links.add_links_and_pins_in_front();
  joints.add_marks();
  if (selected.body) bodies.add_selection(selected.body);
  if (selected.joint) joints.add_selection(selected.joint);
  if (overlays.velocity) bodies.add_arrows(full_speed, labels);
  FreeBodyPicture forces(world, bodies, frame, diagrammed, force_gauge_.top());
  forces.add_arrows(labels);
  bodies.add_charges();
  if (overlays.names) bodies.add_names(labels);
  forces.add_labels(labels, unit_of(dimension::kForce, look_.units));
  if (overlays.ruler) {
    add_ruler(frame, look_.ruler.value_or(usual_ruler(frame.viewport)), look_.units.length, labels);
  }
  if (is_crowd) captions.clear_ground_on(frame);
  captions.draw_on(frame);
  return frame;
}

std::vector<BodyId> Illustrator::diagrammed_with(BodyId selected, const World& world) const {
  std::vector<BodyId> bodies = diagrammed_;
  if (look_.overlays.forces && selected) bodies.insert(bodies.begin(), selected);
  return diagrammed_among(world, bodies);
}

void Illustrator::add_captions(Captions& captions, const World& world, const Frame& frame,
                               double time) const {
  const Overlays& overlays = look_.overlays;
  const Units& units = look_.units;
  captions.add_heading(overlays.title ? look_.title : "", counters(world, look_, time));
  if (overlays.stopwatch) {
    const double reading = look_.stopwatch.reading(time);
    captions.add_stopwatch(clock_text(reading, world.settings().rate, units.time),
                           reading / round_up(10 * look_.speed), look_.stopwatch.is_running(time));
  }
  if (!look_.has_keys) return;
  if (overlays.tension && world.link_count() > 0) {
    const auto ramp = tension_ramp(frame.background);
    const bool pushes = gauges_.has_compression();
    const std::string low = pushes ? brief(-gauges_.tension().top()) : "0";
    captions.add_color_key(
        "tension " + scale_text(low, gauges_.tension(), unit_of(dimension::kForce, units),
                                greatest_tension(world)),
        std::span(ramp).subspan(pushes ? 0 : ramp.size() / 2));
  }
  if (overlays.speed) {
    captions.add_color_key(
        "speed " + scale_text("0", gauges_.speed(), unit_of(dimension::kSpeed, units),
                              greatest_speed(world)),
        kSpeedRamp);
  }
  if (overlays.velocity) {
    captions.add_arrow_key("scale: velocity " + amount_text(brief(gauges_.speed().top()),
                                                            unit_of(dimension::kSpeed, units)),
                           kFullArrow, kArrowWidth);
  }
  if (overlays.forces && diagrammed_.empty()) {
    captions.add_note("forces are shown on bodies that have names");
  } else if (overlays.forces) {
    captions.add_arrow_key(
        "scale: force " + amount_text(brief(force_gauge_.top()), unit_of(dimension::kForce, units)),
        kFullForce, kForceWidth);
  }
  if (look_.strobe > 0)
    captions.add_note("an image every " + amount_text(brief(look_.strobe), units.time));
  if (overlays.grid && !overlays.axes) {
    captions.add_note("grid " + amount_text(brief(grid_step(frame.viewport)), units.length));
  }
}

}  // namespace carom::draw
