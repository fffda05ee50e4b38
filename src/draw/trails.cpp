#include "draw/trails.hpp"

#include "base/vec2.hpp"
#include "draw/palette.hpp"

#include <array>
#include <limits>

namespace carom::draw {
namespace {

constexpr double kMostMarks = 4096;  // In one path. A longer one is marked only every few steps.
constexpr int kShades = 24;
constexpr double kShortestChord = 2;  // In pixels.

}  // namespace

void TrailKeeper::observe(const World& world, std::span<const BodyId> bodies, double seconds) {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  const WorldDef settings = world.settings();
  const double now = world.time();
  seconds_ = seconds;
  longest_move_ = settings.bounds.type == BoundsType::kWrap ? settings.size / 2 : Vec2{kAny, kAny};

  std::map<BodyId, std::deque<Mark>> kept;
  for (const BodyId body : bodies) {
    if (!world.contains(body) || kept.contains(body)) continue;
    auto known = paths_.extract(body);
    std::deque<Mark>& path = known ? kept.insert(std::move(known)).position->second : kept[body];
    while (!path.empty() && path.back().time >= now) path.pop_back();
    while (!path.empty() && path.front().time < now - seconds) path.pop_front();
    // The newest mark stays only once it is far enough from the one before.
    if (path.size() > 1 && path.back().time - path[path.size() - 2].time < seconds / kMostMarks) {
      path.pop_back();
    }
    path.push_back({now, world.center(body)});
  }
  paths_ = std::move(kept);
}

void TrailKeeper::add_to(Frame& frame, const BodyPicture& bodies, double time) const {
  const Viewport& viewport = frame.viewport;
  // The oldest shade of every trail goes down first, so that a faded tail never hides a fresh one.
  std::array<std::vector<Line>, kShades> shades;
  for (const auto& [body, path] : paths_) {
    const std::optional<Disc> disc = bodies.stand_in(body);
    if (!disc) continue;
    const double full_width =
        std::clamp(disc->radius / 4, viewport.points(1.3), viewport.points(3));

    Vec2 last = disc->center;
    int open_shade = -1;  // Of the line that ends at `last`, if one does.
    for (auto mark = path.end(); mark != path.begin();) {
      --mark;
      const Vec2 move = mark->at - last;
      if (mark->time > time || length(move) * viewport.scale < kShortestChord) continue;
      const int shade = static_cast<int>(kShades * std::min((time - mark->time) / seconds_, 1.0));
      if (shade == kShades) break;
      if (std::abs(move.x) > longest_move_.x || std::abs(move.y) > longest_move_.y) {
        open_shade = -1;
      } else if (shade == open_shade) {
        shades[shade].back().points.push_back(mark->at);
      } else {
        const double youth = 1 - (shade + 0.5) / kShades;
        shades[shade].push_back({.points = {last, mark->at},
                                 .width = full_width * (0.6 + 0.4 * youth),
                                 .color = faded(disc->color, frame.background, 0.8 * youth)});
        open_shade = shade;
      }
      last = mark->at;
    }
  }
  for (int shade = kShades - 1; shade >= 0; --shade) {
    for (Line& line : shades[shade]) frame.add(std::move(line));
  }
}

}  // namespace carom::draw
