#include "draw/trails.hpp"

#include "base/vec2.hpp"
#include "draw/marks.hpp"
#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

namespace carom::draw {
namespace {

constexpr std::size_t kMostMarksInATrail = 100'000;
constexpr std::size_t kMostMarksInAChord = 512;
constexpr double kMostChordsInAStep = 16;
constexpr int kShades = 24;
constexpr double kShortestChord = 2;  // In pixels.

}  // namespace

void TrailKeeper::observe(const World& world, const StepPaths& steps, double seconds,
                          double tolerance) {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  const WorldDef settings = world.settings();
  const double now = world.time();
  seconds_ = seconds;
  tolerance_ = tolerance;
  longest_move_ = settings.bounds.type == BoundsType::kWrap ? settings.size / 2 : Vec2{kAny, kAny};

  std::erase_if(trails_, [&](const auto& entry) {
    return seconds <= 0 || !steps.all().contains(entry.first);
  });
  if (seconds <= 0) return;
  for (const auto& [body, step] : steps.all()) {
    Trail& trail = trails_[body];
    std::deque<Mark>& marks = trail.marks;
    while (!marks.empty() && marks.back().time >= now) marks.pop_back();
    while (!marks.empty() && marks.front().time < now - seconds) marks.pop_front();
    trail.thinned_until = std::min(trail.thinned_until, now);
    extend(trail, step);

    const std::size_t room = std::min(kMostMarks / steps.all().size(), kMostMarksInATrail);
    if (marks.size() <= room) continue;
    thin(trail);
    while (marks.size() > room - room / 8) marks.pop_front();
  }
}

/// With a mark at each bounce, and enough between to follow a curve.
void TrailKeeper::extend(Trail& trail, const StepPath& step) const {
  const auto add = [&](double time) {
    if (trail.marks.empty() || time > trail.marks.back().time) {
      trail.marks.push_back({time, step.at(time).center});
    }
  };
  const auto add_curve_to = [&](double from, double to, Vec2 change_of_velocity) {
    const double bulge = length(change_of_velocity) * (to - from) / 8;
    const double chords = std::min(std::ceil(std::sqrt(bulge / tolerance_)), kMostChordsInAStep);
    for (int chord = 1; chord < chords; ++chord) add(std::lerp(from, to, chord / chords));
    add(to);
  };
  if (!step.impacts) {
    return add_curve_to(step.times.low, step.times.high,
                        step.after.velocity - step.before.velocity);
  }
  double from = step.times.low;
  for (const double to : {step.impacts->low, step.impacts->high, step.times.high}) {
    add_curve_to(from, to, step.gravity * (to - from));
    from = to;
  }
}

/// By Douglas and Peucker's method. A chord also keeps within a shade, and is never taken for a
/// jump.
void TrailKeeper::thin(Trail& trail) const {
  std::deque<Mark>& marks = trail.marks;
  const auto fresh = std::ranges::lower_bound(marks, trail.thinned_until, {}, &Mark::time);
  const std::vector<Mark> old(fresh, marks.end());
  marks.erase(fresh + 1, marks.end());

  std::size_t first = 0;
  for (std::vector<std::size_t> ends{old.size() - 1}; !ends.empty() && first < ends.back();) {
    const Mark& from = old[first];
    const Mark& to = old[ends.back()];
    const Vec2 chord = to.at - from.at;
    std::size_t split = (first + ends.back()) / 2;
    double farthest = tolerance_;
    // Halving a long stretch first keeps a path of many turns from taking quadratic time.
    const bool is_long = ends.back() - first > kMostMarksInAChord;
    for (std::size_t index = first + 1; !is_long && index < ends.back(); ++index) {
      const Vec2 arm = old[index].at - from.at;
      const double share = chord == Vec2{} ? 0 : dot(arm, chord) / length_squared(chord);
      const double distance = length(arm - chord * std::clamp(share, 0.0, 1.0));
      if (distance > farthest) std::tie(farthest, split) = std::pair(distance, index);
    }
    const bool fits = !is_long && farthest == tolerance_ &&
                      to.time - from.time < seconds_ / kShades && !is_jump(chord);
    if (fits || split == first) {
      marks.push_back(to);
      first = ends.back();
      ends.pop_back();
    } else {
      ends.push_back(split);
    }
  }
  trail.thinned_until = marks.back().time;
}

bool TrailKeeper::is_jump(Vec2 move) const {
  return std::abs(move.x) > longest_move_.x || std::abs(move.y) > longest_move_.y;
}

void TrailKeeper::add_to(Frame& frame, const BodyPicture& bodies, double time) const {
  const Viewport& viewport = frame.viewport;
  // The oldest shade of every trail goes down first, so that a faded tail never hides a fresh one.
  std::array<std::vector<Line>, kShades> shades;
  for (const auto& [body, trail] : trails_) {
    const std::optional<Disc> disc = bodies.stand_in(body);
    if (!disc) continue;
    const double full_width =
        std::clamp(disc->radius / 4, viewport.points(1.3), viewport.points(3));

    Vec2 last = disc->center;
    int open_shade = -1;  // Of the line that ends at `last`, if one does.
    for (auto mark = trail.marks.end(); mark != trail.marks.begin();) {
      --mark;
      const Vec2 move = mark->at - last;
      if (mark->time > time || length(move) * viewport.scale < kShortestChord) continue;
      const int shade = static_cast<int>(kShades * std::min((time - mark->time) / seconds_, 1.0));
      if (shade == kShades) break;
      if (is_jump(move)) {
        open_shade = -1;
      } else if (shade == open_shade) {
        shades[shade].back().points.push_back(mark->at);
      } else {
        const double youth = 1 - (shade + 0.5) / kShades;
        shades[shade].push_back(
            {.points = {last, mark->at},
             .width = full_width * (0.6 + 0.4 * youth),
             .color = faded(line_color(frame, disc->color), frame.background, 0.8 * youth)});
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
