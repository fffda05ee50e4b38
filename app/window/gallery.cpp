#include "window/gallery.hpp"

#include "draw/raster.hpp"
#include "draw/typography.hpp"
#include "scene_source.hpp"
#include "window/rows.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace carom::app {
namespace {

using Watch = std::chrono::steady_clock;

constexpr double kWarmUpSeconds = 2.5;  // Of watching.
constexpr std::chrono::milliseconds kSteppingInAFrame{10};
// In points.
constexpr double kNarrowestCard = 190;
constexpr double kGap = 14;

void mark_as_lesson(const Canvas& canvas, Vec2 top_right) {
  constexpr const char* kTag = "Lesson";
  const Vec2 padding{canvas.points(6), canvas.points(2)};
  const Vec2 size = vec(ImGui::CalcTextSize(kTag)) + 2 * padding;
  const Vec2 corner = top_right - Vec2{size.x, 0};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), im(canvas.colors().control));
  list.AddText(im(corner + padding), im(canvas.colors().accent), kTag);
}

}  // namespace

void Gallery::Card::restart() {
  world = scene.world;
  has_ended = false;
  holds = until && until->holds(world);
  illustrator = draw::Illustrator(illustrator.look());
  illustrator.observe(world);
}

void Gallery::Card::step() {
  world.step();
  illustrator.observe(world);
  // What is thrown from the ground starts with its condition true.
  const bool held = std::exchange(holds, until && until->holds(world));
  has_ended = (holds && !held) || (scene.duration && world.time() >= *scene.duration);
}

Gallery::Gallery() {
  for (const BuiltInScene& scene : built_in_scenes()) cards_.push_back({.source = &scene});
}

void Gallery::warm_up() {
  const Watch::time_point deadline = Watch::now() + kSteppingInAFrame;
  for (Card& card : cards_) {
    if (std::exchange(card.is_loaded, true)) continue;
    card.scene = read_scene(card.source->text, {.source = std::string(card.source->name)});
    draw::Look look = draw::look_of(card.scene);
    look.overlays = {.title = false};
    look.has_keys = false;
    card.illustrator = draw::Illustrator(look);
    if (!card.scene.until.empty()) card.until.emplace(card.scene.until, card.scene);
    card.clock = Clock({.rate = card.scene.world.settings().rate, .catch_up = 0.05 * look.speed});
    card.restart();
    if (Watch::now() > deadline) return;
  }
  for (Card& card : cards_) {
    const double warm = kWarmUpSeconds * card.illustrator.look().speed;
    while (is_shown(card) && !card.was_hovered && !card.has_ended && card.world.time() < warm) {
      if (Watch::now() > deadline) return;
      card.step();
    }
  }
  moving_ = false;
}

bool Gallery::is_shown(const Card& card) const {
  return shelf_ == Shelf::kAll ||
         (card.is_loaded && card.is_lesson() == (shelf_ == Shelf::kLessons));
}

void Gallery::show_shelves(const Canvas& canvas) {
  const float width = canvas.points(84);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 3 * width - 2 * canvas.points(4));
  for (const auto& [label, shelf] :
       {std::pair("All", Shelf::kAll), {"Lessons", Shelf::kLessons}, {"Others", Shelf::kOthers}}) {
    if (shelf != Shelf::kAll) ImGui::SameLine(0, canvas.points(4));
    if (choice_button(label, shelf == shelf_, width)) shelf_ = shelf;
  }
}

std::optional<std::string> Gallery::show(Canvas& canvas, double seconds,
                                         std::optional<Theme> theme) {
  moving_ = true;
  warm_up();

  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({0, canvas.points(2)});
  canvas.text("Carom", canvas.colors().text, room, 24, true);
  show_shelves(canvas);
  canvas.text("Pick a scene, or drop a scene file here. 'carom new NAME' starts one of your own.",
              canvas.colors().quiet_text, room);
  ImGui::Dummy({0, canvas.points(4)});

  const float gap = canvas.points(kGap);
  const int columns =
      std::max(1, static_cast<int>((room + gap) / (canvas.points(kNarrowestCard) + gap)));
  const float width = std::max(8.0F, std::floor((room + gap) / static_cast<float>(columns) - gap));
  std::optional<std::string> clicked;
  for (int index = 0; Card & card : cards_) {
    if (!is_shown(card)) continue;
    if (index++ % columns > 0) ImGui::SameLine(0, gap);
    if (show(canvas, card, {width, std::round(0.75F * width)}, seconds, theme))
      clicked = card.source->name;
  }
  return clicked;
}

void Gallery::picture(Canvas& canvas, Card& card, ImVec2 size, std::optional<Theme> theme) {
  draw::Look& look = card.illustrator.look();
  const bool has_new_theme = theme && *theme != look.theme;
  if (has_new_theme) {
    look.background = card.scene.background.value_or(draw::kBackground);
    look.set_theme(*theme);
  }
  if (!has_new_theme && card.pictured_step == card.world.steps() && card.pictured_width == size.x)
    return;
  const draw::Viewport viewport = draw::fit(look.view, static_cast<int>(size.x),
                                            static_cast<int>(size.y), 0.55 * canvas.scale());
  canvas.upload(draw::rasterize(card.illustrator.frame(card.world, viewport)), card.picture);
  card.pictured_step = card.world.steps();
  card.pictured_width = size.x;
}

bool Gallery::show(Canvas& canvas, Card& card, ImVec2 size, double seconds,
                   std::optional<Theme> theme) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far_corner = im(vec(corner) + vec(size));
  const std::string name(card.source->name);
  ImGui::BeginGroup();
  const bool clicked = ImGui::InvisibleButton(name.c_str(), size);
  const bool hovered = ImGui::IsItemHovered();

  if (card.is_loaded && ImGui::IsItemVisible()) {
    if (!std::exchange(card.was_hovered, hovered) && hovered && card.has_ended) card.restart();
    const double time = seconds * card.illustrator.look().speed;
    for (int due = hovered ? card.clock.advance(time) : 0; due > 0 && !card.has_ended; --due)
      card.step();
    moving_ = moving_ || hovered;
    picture(canvas, card, size, theme);
    ImGui::GetWindowDrawList()->AddImage(card.picture.get(), corner, far_corner);
    if (card.is_lesson()) mark_as_lesson(canvas, {far_corner.x, corner.y});
  }
  ImGui::GetWindowDrawList()->AddRect(
      corner, far_corner, im(hovered ? canvas.colors().accent : canvas.colors().control), 0, 0,
      canvas.points(hovered ? 2 : 1));
  const std::string& title = card.illustrator.look().title;
  canvas.text(draw::elided(title.empty() ? name : title, 1.7 * size.x / canvas.points(14)),
              hovered ? canvas.colors().accent : canvas.colors().text, size.x);
  ImGui::Dummy({0, canvas.points(2)});
  ImGui::EndGroup();

  if (hovered) {
    ImGui::BeginTooltip();
    canvas.text(card.is_lesson() ? card.scene.question : description_of(*card.source),
                canvas.colors().text, canvas.points(380), 13);
    ImGui::TextDisabled("carom view %s", name.c_str());
    ImGui::EndTooltip();
  }
  return clicked;
}

}  // namespace carom::app
