#include "window/gallery.hpp"

#include "draw/raster.hpp"
#include "draw/typography.hpp"
#include "scene_source.hpp"
#include "window/theme.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace carom::app {
namespace {

using Watch = std::chrono::steady_clock;

constexpr double kWarmUpSeconds = 2.5;  // Of the scene.
constexpr std::chrono::milliseconds kSteppingInAFrame{10};
// In points.
constexpr double kNarrowestCard = 190;
constexpr double kGap = 14;

}  // namespace

Gallery::Gallery() {
  for (const BuiltInScene& scene : built_in_scenes()) cards_.push_back({.scene = &scene});
}

void Gallery::warm_up() {
  const Watch::time_point deadline = Watch::now() + kSteppingInAFrame;
  for (Card& card : cards_) {
    if (card.world) continue;
    Scene scene = read_scene(card.scene->text, {.source = std::string(card.scene->name)});
    card.illustrator = draw::Illustrator(draw::look_of(scene));
    card.illustrator.look().overlays = {.title = false};
    card.illustrator.observe(scene.world);
    card.clock = Clock({.rate = scene.world.settings().rate, .catch_up = 0.05});
    card.world = std::move(scene.world);
    if (Watch::now() > deadline) return;
  }
  for (Card& card : cards_) {
    while (card.world->time() < kWarmUpSeconds) {
      if (Watch::now() > deadline) return;
      card.world->step();
      card.illustrator.observe(*card.world);
    }
  }
  moving_ = false;
}

std::optional<std::string> Gallery::show(Canvas& canvas, double seconds) {
  moving_ = true;
  warm_up();

  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({0, canvas.points(2)});
  canvas.text("Carom", kText, room, 24, true);
  canvas.text("Pick a scene, or drop a scene file here. 'carom new NAME' starts one of your own.",
              kQuietText, room);
  ImGui::Dummy({0, canvas.points(4)});

  const float gap = canvas.points(kGap);
  const int columns =
      std::max(1, static_cast<int>((room + gap) / (canvas.points(kNarrowestCard) + gap)));
  const float width = std::max(8.0F, std::floor((room + gap) / static_cast<float>(columns) - gap));
  std::optional<std::string> clicked;
  for (int index = 0; Card & card : cards_) {
    if (index++ % columns > 0) ImGui::SameLine(0, gap);
    if (show(canvas, card, {width, std::round(0.75F * width)}, seconds)) clicked = card.scene->name;
  }
  return clicked;
}

bool Gallery::show(Canvas& canvas, Card& card, ImVec2 size, double seconds) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far_corner = im(vec(corner) + vec(size));
  const std::string name(card.scene->name);
  ImGui::BeginGroup();
  const bool clicked = ImGui::InvisibleButton(name.c_str(), size);
  const bool hovered = ImGui::IsItemHovered();

  if (card.world && ImGui::IsItemVisible()) {
    World& world = *card.world;
    for (int due = hovered ? card.clock.advance(seconds) : 0; due > 0; --due) {
      world.step();
      card.illustrator.observe(world);
    }
    moving_ = moving_ || hovered;
    if (card.pictured_step != world.steps() || card.pictured_width != size.x) {
      const draw::Viewport viewport =
          draw::fit(card.illustrator.look().view, static_cast<int>(size.x),
                    static_cast<int>(size.y), 0.55 * canvas.scale());
      canvas.upload(draw::rasterize(card.illustrator.frame(world, viewport)), card.picture);
      card.pictured_step = world.steps();
      card.pictured_width = size.x;
    }
    ImGui::GetWindowDrawList()->AddImage(card.picture.get(), corner, far_corner);
  }
  ImGui::GetWindowDrawList()->AddRect(corner, far_corner, im(hovered ? kAccent : kControl), 0, 0,
                                      canvas.points(hovered ? 2 : 1));
  const std::string& title = card.illustrator.look().title;
  canvas.text(draw::elided(title.empty() ? name : title, size.x / canvas.points(14)),
              hovered ? kAccent : kText, size.x);
  ImGui::Dummy({0, canvas.points(2)});
  ImGui::EndGroup();

  if (hovered) {
    ImGui::BeginTooltip();
    canvas.text(description_of(*card.scene), kText, canvas.points(380), 13);
    ImGui::TextDisabled("carom view %s", name.c_str());
    ImGui::EndTooltip();
  }
  return clicked;
}

}  // namespace carom::app
