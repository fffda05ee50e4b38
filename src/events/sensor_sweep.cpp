// Each piece of a path is halved until bounds show that a half hides no crossing.
//
// From below: along any fixed direction the gap is the least of some smooth heights, so it dips
// under the lower of its two ends by no more than those can sag.
// From above: the distance is convex along a straight line, so it rises over the higher of its two
// ends by no more than the motion departs from such a line.
#include "events/sensor_sweep.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"

namespace carom {
namespace {

// A graze that is shallower than this share of the thinner shape may go unseen.
constexpr double kFaintestGraze = 1e-6;
// Of one piece. It takes some tens for each crossing, so this is for thousands of turns in a step.
constexpr int kMostHalvings = 1 << 16;
constexpr int kMostBisections = 60;
// Parts that have only just come apart as a step ends have left, if they will clear the margin in
// this many more.
constexpr double kStepsToClear = 4;

/// How far turning can move a shape's surface, for each radian.
double lever_of(const Convex& shape) {
  double farthest = 0;
  for (const Corner& corner : shape.corners)
    farthest = std::max(farthest, length_squared(corner.point));
  return std::sqrt(farthest);
}

/// A convex part on its trajectory.
struct Traveller {
  const PathPiece* piece;
  double lever;
  Vec2 tiles;

  void catch_up(Trajectory trajectory, double time) {
    while (piece != &trajectory.back() && piece[1].start <= time) ++piece;
  }
  [[nodiscard]] Transform frame_at(double time) const {
    Transform frame =
        lever > 0 ? piece->frame_at(time) : Transform{piece->arc.position_at(time - piece->start)};
    frame.position += tiles;
    return frame;
  }
  [[nodiscard]] double top_spin(double from, double to) const {
    return std::max(std::abs(piece->rotation.from(from - piece->start).spin),
                    std::abs(piece->rotation.from(to - piece->start).spin));
  }
  /// The farthest that turning takes a corner between two times.
  [[nodiscard]] double swing(double from, double to) const {
    return lever * std::min(top_spin(from, to) * (to - from), 2.0);
  }
  /// And the farthest from its chord.
  [[nodiscard]] double sag(double from, double to) const {
    const double bend = square(top_spin(from, to)) + std::abs(piece->rotation.acceleration);
    return lever * std::min(bend * square(to - from) / 8, 2.0);
  }
};

class PartSweep {
 public:
  PartSweep(const SensorSweep& whole, const ConvexPair& parts, std::vector<PartCrossing>& crossings)
      : whole_(whole),
        parts_(parts),
        crossings_(crossings),
        margin_(whole.pair.margin()),
        a_{whole.sensor.data(), lever_of(parts.a), {}},
        b_{whole.body.data(), lever_of(parts.b), whole.tiles} {}

  void run() {
    const double start = std::max(a_.piece->start, b_.piece->start);
    const double end = whole_.body.back().start;
    Glimpse from = arrive_at(start);
    left_at_ = start;
    if (from.gap < (whole_.did_overlap ? margin_ : 0)) cross(start, false);
    while (from.time < end) {
      const double next = std::min(a_.piece[1].start, b_.piece[1].start);
      const Glimpse to = next == end ? as_it_ended() : at(next);
      halvings_left_ = kMostHalvings;
      search(from, to);
      a_.catch_up(whole_.sensor, next);
      b_.catch_up(whole_.body, next);
      from = to;
    }
    if (is_inside_ && !from.overlaps() &&
        from.gap + parting_speed(from) * (kStepsToClear * (end - start)) >= margin_)
      cross(left_at_, true);
  }

 private:
  struct Glimpse : Distance {
    double time;
    Transform a;
    Transform b;

    [[nodiscard]] bool overlaps() const { return gap < 0; }
  };

  [[nodiscard]] Glimpse at(double time, const Transform& a, const Transform& b) const {
    return {whole_.pair.distance(parts_, a, b), time, a, b};
  }
  [[nodiscard]] Glimpse at(double time) const {
    return at(time, a_.frame_at(time), b_.frame_at(time));
  }
  Glimpse arrive_at(double time) {
    a_.catch_up(whole_.sensor, time);
    b_.catch_up(whole_.body, time);
    return at(time);
  }
  /// To the bit as World::overlaps() sees it.
  [[nodiscard]] Glimpse as_it_ended() const {
    return at(whole_.body.back().start, whole_.pair.shapes.a, whole_.pair.shapes.b);
  }

  /// As the step ends.
  [[nodiscard]] double parting_speed(const Glimpse& now) const {
    // Short enough to tell a rate, and long enough to stand out from rounding.
    const ShapePair& shapes = whole_.pair.shapes;
    const double speed = taxicab_length(shapes.a.velocity - shapes.b.velocity) +
                         std::abs(shapes.a.spin) * a_.lever + std::abs(shapes.b.spin) * b_.lever;
    if (speed == 0) return 0;
    const double delay = margin_ / speed;
    return (at(now.time, shapes.a.after(delay), shapes.b.after(delay)).gap - now.gap) / delay;
  }

  void search(const Glimpse& from, const Glimpse& to) {
    const double middle = (from.time + to.time) / 2;
    if (middle > from.time && middle < to.time && may_hide_crossing(from, to) &&
        halvings_left_-- > 0) {
      const Glimpse between = at(middle);
      search(from, between);
      search(between, to);
      return;
    }
    if (from.overlaps() && !to.overlaps()) left_at_ = time_of_crossing(from, to);
    if (!is_inside_ && to.overlaps()) cross(time_of_crossing(from, to), false);
    if (is_inside_ && to.gap >= margin_) cross(left_at_, true);
  }

  [[nodiscard]] bool may_hide_crossing(const Glimpse& from, const Glimpse& to) const {
    const Vec2 sag = (a_.piece->arc.acceleration - b_.piece->arc.acceleration) *
                     (square(to.time - from.time) / 8);
    const double bulge = length(sag) + a_.swing(from.time, to.time) + b_.swing(from.time, to.time);
    if (from.overlaps() != to.overlaps()) return bulge > margin_;
    if (is_inside_ && bulge > margin_ && std::max(from.gap, to.gap) + bulge > margin_) return true;
    if (from.overlaps()) return false;

    const double by_turning = a_.sag(from.time, to.time) + b_.sag(from.time, to.time);
    const double graze =
        std::max(kFaintestGraze * whole_.pair.shapes.thickness, 2 * whole_.pair.shapes.tolerance);
    const auto stays_clear_along = [&](const Glimpse& one, const Glimpse& other) {
      const double lower = std::min(one.gap, gap_along(parts_, other.a, other.b, one.normal));
      return lower - std::max(dot(sag, one.normal), 0.0) - by_turning > -graze;
    };
    return !stays_clear_along(from, to) && !stays_clear_along(to, from);
  }

  [[nodiscard]] double time_of_crossing(const Glimpse& from, const Glimpse& to) const {
    double early = from.time;
    double late = to.time;
    for (int round = 0; round < kMostBisections; ++round) {
      const double middle = (early + late) / 2;
      if (middle <= early || middle >= late) break;
      (at(middle).overlaps() == from.overlaps() ? early : late) = middle;
    }
    return late;
  }

  void cross(double time, bool is_exit) {
    make_room(crossings_, crossings_.size() + 1);
    crossings_.push_back({time, is_exit});
    is_inside_ = !is_exit;
  }

  const SensorSweep& whole_;
  const ConvexPair& parts_;
  std::vector<PartCrossing>& crossings_;
  double margin_;
  Traveller a_;
  Traveller b_;
  bool is_inside_ = false;  // They entered, and have not cleared the margin since.
  double left_at_ = 0;      // When they last came apart.
  int halvings_left_ = 0;
};

/// The farthest that any point was from where it ended.
double range_of(Trajectory trajectory, const Collider& collider) {
  const Travel travel = travel_along(trajectory);
  return length(travel.extent.high - travel.extent.low) +
         (collider.geometry != nullptr ? std::min(travel.turn, 2.0) * collider.radius : 0);
}

}  // namespace

void SensorSweep::find(std::vector<PartCrossing>& crossings) const {
  const double range = range_of(sensor, pair.shapes.collider_a()) +
                       range_of(body, pair.shapes.collider_b()) + pair.margin();
  pair.shapes.for_each_near(
      range, [&](const PartPair& near) { PartSweep(*this, near.shapes, crossings).run(); });
}

}  // namespace carom
