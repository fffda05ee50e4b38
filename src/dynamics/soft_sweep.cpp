#include "dynamics/soft_sweep.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dynamics/free_body_notes.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/rolling.hpp"
#include "dynamics/soft_contact.hpp"
#include "dynamics/static_friction.hpp"
#include "dynamics/work.hpp"

namespace carom {
namespace {

// More sweeps in each kick make soft contacts deader, as rigid ones would be. A few can afford
// them.
constexpr std::size_t kSpareWork = 256;
constexpr std::size_t kMostSoftSweeps = 4;

// A soft contact trembles, so slower slip than this share of a step's fall is not sliding.
constexpr double kTrembling = 1e-3;

/// Both points of a manifold may be struck.
void list_once(const Contact* contact, StruckContacts& struck) {
  if (struck.empty() || struck.back() != contact) struck.push_back(contact);
}

}  // namespace

/// The two bodies of an entry, with a column of theirs that is held in registers meanwhile.
class SoftSweep::Bodies {
 public:
  Bodies(const Entry& entry, const SolverBodies& bodies, std::span<const Twist> column)
      : body_a(bodies.all[entry.a]),
        body_b(bodies.all[entry.b]),
        a(column[entry.a]),
        b(column[entry.b]) {}

  const RigidBody& body_a;
  const RigidBody& body_b;
  Twist a;
  Twist b;

  void store(const Entry& entry, std::span<Twist> column) const {
    column[entry.a] = a;
    column[entry.b] = b;
  }

  [[nodiscard]] double inverse_mass(const Jacobian& row) const {
    return body_a.inverse_mass + body_b.inverse_mass + body_a.inverse_inertia * square(row.on_a) +
           body_b.inverse_inertia * square(row.on_b);
  }

  void push(const Jacobian& row, double impulse) {
    a += body_a.response_to(Twist{row.direction, row.on_a} * impulse);
    b += body_b.response_to(Twist{row.direction, row.on_b} * -impulse);
  }

  void push(const Point& point, double duration) {
    if (point.normal_force == 0) return;
    push(point.normal, point.normal_force * duration);
    push(point.tangent, point.tangent_force * duration);
    if (point.rolling_force != 0) push(point.rolling(), point.rolling_force * duration);
  }
};

void SoftSweep::load(const Interval& interval, std::span<Contact* const> contacts,
                     std::span<const std::uint32_t> members, double substep, SolverBodies& bodies) {
  restart_all(interval.arena, entries_, shaped_);
  if (contacts.empty()) return;
  const Movers& movers = interval.movers;
  first_turns_.restart(interval.arena, bodies.count(), {1, 0});
  turns_.restart(interval.arena, bodies.count(), {1, 0});
  for (const std::uint32_t mover : members) {
    if (!movers.is_shaped(mover)) continue;
    shaped_.push_back(movers.mover[mover].slot);
    turns_[shaped_.back()] = first_turns_[shaped_.back()] = movers.first_turn(mover);
  }

  entries_.reserve(std::ranges::count(contacts, 0, &Contact::point));
  for (Contact* const contact : contacts) {
    if (contact->point > 0) continue;
    const Pair& pair = contact->pair;
    const Mover& a = movers.mover[pair.a];
    const Mover& b = movers.mover[pair.b];
    const Material material = contact->material(interval);
    Entry& entry = entries_.emplace_back(
        Entry{contact, contact->manifold, a.slot, b.slot, interval.wrapping.offset(pair.image),
              movers.path[pair.a].radius, movers.path[pair.b].radius, material,
              interval.traits_of(pair.a).surface_speed + interval.traits_of(pair.b).surface_speed,
              contact->bounce_speed_in(interval, substep),
              SoftStart(interval, *contact, contact->load, substep).slow_parting,
              interval.damps(material) || a.limp || b.limp,
              Participants(interval, *contact).has_one_way(interval)});
    locate(entry, {bodies.all[a.slot].position, turns_[a.slot]},
           {bodies.all[b.slot].position + entry.tiles, turns_[b.slot]});

    Bodies both(entry, bodies, bodies.accelerations);
    const Contact* each = contact;
    for (Point& point : entry.points()) {
      point.slack = SoftStart(interval, *each, each->load, substep).slack_for(point.gap);
      point.gap += point.slack;
      point.normal_force = each->load.normal_force;
      point.tangent_force = material.most_friction() > 0 ? each->load.tangent_force : 0;
      point.rolling_force = point.rolling_radius > 0 ? each->load.rolling_force : 0;
      both.push(point, 1);
      ++each;
    }
    both.store(entry, bodies.accelerations);
  }
}

/// Sets the gaps and the Jacobians.
inline void SoftSweep::locate(Entry& entry, const Transform& a, const Transform& b) {
  const bool rolls = entry.material.rolling_resistance > 0;
  if (entry.manifold == nullptr) {
    const Vec2 offset = a.position - b.position;
    const double distance = length(offset);
    // Discs with one centre have no normal, and so no force.
    const Vec2 normal = distance > 0 ? offset / distance : Vec2{};
    Point& point = entry.all_points[0];
    point.normal = {normal};
    point.tangent = {perpendicular(normal), -entry.radius_a, entry.radius_b};
    point.gap = distance - (entry.radius_a + entry.radius_b) + point.slack;
    if (rolls) point.rolling_radius = rolling_radius(entry.radius_a, entry.radius_b);
    return;
  }
  for (std::uint32_t at = 0; at < ContactManifold::kPoints; ++at) {
    Point& point = entry.all_points[at];
    if (at >= entry.manifold->count()) {
      point = {};
      continue;
    }
    const auto [normal, gap, arm_a, arm_b] = entry.manifold->locate(at, a, b);
    point.normal = {normal, cross(arm_a, normal), cross(arm_b, normal)};
    point.tangent = {perpendicular(normal), dot(arm_a, normal), dot(arm_b, normal)};
    point.gap = gap + point.slack;
    if (rolls) point.rolling_radius = entry.manifold->rolling_radius_at(at);
  }
}

/// After a manifold has new features: a jump in a gap must not become one in a force.
void SoftSweep::carry_over(Entry& entry, const Transform& a, const Transform& b) {
  std::array gaps{kNever, kNever};
  for (std::uint32_t at = 0; at < entry.manifold->count(); ++at)
    gaps[at] = entry.manifold->locate(at, a, b).gap;
  auto& [first, second] = entry.all_points;
  if (ContactManifold::have_swapped({first.normal_force, second.normal_force}, gaps))
    std::swap(first, second);

  for (std::uint32_t at = 0; at < entry.manifold->count(); ++at) {
    Point& point = entry.all_points[at];
    const double compression = std::max(-point.gap, 0.0);
    point.slack = std::max(-gaps[at] - compression, std::min(point.slack, 0.0));
  }
}

/// The velocities hold the guess that its forces stay the same, which now turn with its normals.
inline void SoftSweep::prepare(const Interval& interval, const Kick& kick, Entry& entry,
                               Bodies& both, StruckContacts& struck) const {
  if (SolverBodies::is_abandoned(both.body_a) || SolverBodies::is_abandoned(both.body_b))
      [[unlikely]] {
    for (Point& point : entry.points()) both.push(std::exchange(point, {}), -kick.duration);
    return;
  }
  const MovingFrame a{{both.body_a.position, turns_[entry.a]}, both.a.linear, both.a.angular};
  const MovingFrame b{
      {both.body_b.position + entry.tiles, turns_[entry.b]}, both.b.linear, both.b.angular};
  const double drift = entry.manifold != nullptr ? entry.manifold->drift(a, b, kick.substep) : 0;
  auto& [first, second] = entry.all_points;
  entry.is_idle = entry.manifold != nullptr && drift < entry.manifold->separation() &&
                  first.normal_force + second.normal_force == 0;
  if (entry.is_idle) {
    first.gap = second.gap = kNever;
    return;
  }

  std::array last_gaps{first.gap, second.gap};
  for (const Point& point : entry.points()) both.push(point, -kick.duration);
  if (entry.manifold != nullptr && entry.manifold->is_stale(drift)) {
    locate(entry, a, b);
    entry.manifold->find_features(a, b, kick.substep);
    carry_over(entry, a, b);
    last_gaps = {kNever, kNever};
  }
  locate(entry, a, b);
  for (const Point& point : entry.points()) both.push(point, kick.duration);

  const double slow_release = kSlowRelease * kick.substep / interval.duration;
  const double* last_gap = last_gaps.data();
  for (Point& point : entry.points()) {
    const double opening = point.normal.speed(both.a, both.b);
    const bool parts =
        point.gap - *last_gap++ > entry.slow_parting + std::abs(point.gap) * slow_release;

    point.is_held = point.gap != kNever && (!parts || (point.gap >= 0 && opening <= 0));
    if (point.is_held && entry.is_one_way)
      point.is_held = Participants(interval, *entry.contact)
                          .may_push(interval, point.normal.direction, kick.time);
    if (point.is_held &&
        is_struck(point.normal_force, -opening, entry.bounce_speed, kick.substep, point.gap) &&
        entry.contact->can_bounce(interval, point.gap - point.slack)) {
      point.is_held = false;
      if (kick.drift > 0) list_once(entry.contact, struck);
    }
    point.inverse_mass = both.inverse_mass(point.normal);
    point.target = -std::max(point.gap, kSoftBaumgarte * point.gap) / kick.substep;
    point.friction = entry.material.friction;
  }
}

void SoftSweep::choose_friction(const Interval& interval, Entry& entry, const Bodies& guessed,
                                std::span<const Twist> incoming) {
  for (Point& point : entry.points()) {
    const Rubbing rubbing{
        point.normal_force, point.tangent_force,
        point.tangent.speed(incoming[entry.a], incoming[entry.b]) - entry.belt_speed,
        point.tangent.speed(guessed.a, guessed.b) - entry.belt_speed};
    point.friction = rubbing.friction(entry.material, kTrembling * entry.contact->fall_speed,
                                      entry.contact->sure_slip(interval));
  }
}

inline void SoftSweep::resist_rolling(const Kick& kick, const Entry& entry, Point& point,
                                      Bodies& both) {
  const double inverse_mass =
      (both.body_a.inverse_inertia + both.body_b.inverse_inertia) * square(point.rolling_radius);
  double force = 0;
  if (inverse_mass > 0) {
    const double limit = entry.material.rolling_resistance * point.normal_force;
    const double to_stop =
        point.rolling_force - point.rolling().speed(both.a, both.b) / (inverse_mass * kick.substep);
    force = std::clamp(to_stop, -limit, limit);
  }
  both.push(point.rolling(), (force - std::exchange(point.rolling_force, force)) * kick.duration);
}

/// A half kick changes a force no more than a whole one would, or the next guess would overshoot.
/// So the change in a force is that of a whole kick.
inline void SoftSweep::relax(const Kick& kick, Entry& entry, Bodies& both) {
  for (Point& point : entry.points()) {
    double force = 0;
    if (point.is_held) {
      const double shortfall = point.target - point.normal.speed(both.a, both.b);
      force = std::max(
          (point.normal_force + shortfall / (point.inverse_mass * kick.substep)) * (1 - kLeak),
          0.0);
    }
    if (force == 0 && point.normal_force == 0) continue;
    both.push(point.normal, (force - std::exchange(point.normal_force, force)) * kick.duration);
    if (entry.material.rolling_resistance > 0) resist_rolling(kick, entry, point, both);

    const double limit = point.friction * force;
    const double slip = point.tangent.speed(both.a, both.b) - entry.belt_speed;
    const double to_stick =
        point.tangent_force - slip / (both.inverse_mass(point.tangent) * kick.substep);
    const double friction = std::clamp(to_stick, -limit, limit);
    both.push(point.tangent,
              (friction - std::exchange(point.tangent_force, friction)) * kick.duration);
  }
}

void SoftSweep::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
                      StruckContacts& struck) {
  for (const std::uint32_t slot : shaped_)
    turns_[slot] = turned(first_turns_[slot], bodies.all[slot].angle);

  // A sweep in one direction is not symmetric, and pumps waves along faces that lie on each other.
  const std::size_t fewest = shaped_.empty() ? 1 : 2;
  const std::size_t sweeps =
      std::clamp(kSpareWork / (entries_.size() + 1) / fewest * fewest, fewest, kMostSoftSweeps);
  for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t at = 0; at < entries_.size(); ++at) {
      Entry& entry = entries_[sweep % 2 == 0 ? at : entries_.size() - 1 - at];
      Bodies both(entry, bodies, bodies.velocities);
      if (sweep == 0) prepare(interval, kick, entry, both, struck);
      if (entry.is_idle) continue;
      if (sweep == 0 && entry.material.static_friction > entry.material.friction)
        choose_friction(interval, entry, both, bodies.velocities_before);
      relax(kick, entry, both);
      both.store(entry, bodies.velocities);
    }
  }
}

void SoftSweep::note_contacts(const Interval& interval, const Kick& kick) {
  for (Entry& entry : entries_) {
    if (!is_measured(interval, *entry.contact)) continue;
    for (const Point& point : entry.points()) {
      const Vec2 normal = point.normal.direction;
      note_contact(interval, Contact::Kind::kBodies, entry.contact->pair,
                   {normal, point.normal_force * kick.duration, point.tangent_force * kick.duration,
                    arm_from(normal, point.normal.on_a, point.tangent.on_a),
                    arm_from(normal, point.normal.on_b, point.tangent.on_b)});
    }
  }
}

void SoftSweep::record(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  if (interval.state.free_bodies.any()) note_contacts(interval, kick);
  const Blend velocities = bodies.mean_velocities();
  Work work;
  double virial = 0;
  for (Entry& entry : entries_) {
    Contact* contact = entry.contact;
    for (const Point& point : entry.points()) {
      if (kick.drift == 0) {
        contact->load =
            ContactLoad::of(point.normal_force, point.tangent_force, -point.gap, kick.substep);
        (contact++)->load.rolling_force = point.rolling_force;
      }
      if (point.normal_force == 0) continue;
      const Twist a = velocities[entry.a];
      const Twist b = velocities[entry.b];
      const double impulse = point.normal_force * kick.duration;
      const double rub = point.tangent_force * kick.duration;
      if (entry.damps) work.lost.impacts -= impulse * point.normal.speed(a, b);
      work.lost.friction -= rub * (point.tangent.speed(a, b) - entry.belt_speed);
      virial += impulse * (point.tangent.on_b - point.tangent.on_a) / 2;

      const Twist driven_a = bodies.all[entry.a].is_free() ? Twist{} : a;
      const Twist driven_b = bodies.all[entry.b].is_free() ? Twist{} : b;
      work.by_drivers -= impulse * point.normal.speed(driven_a, driven_b) +
                         rub * (point.tangent.speed(driven_a, driven_b) - entry.belt_speed);
      if (rub * entry.belt_speed != 0) keep_awake(interval, entry.contact->pair.a);
      if (point.rolling_force == 0) continue;
      const double resistance = point.rolling_force * kick.duration;
      work.lost.friction -= resistance * point.rolling().speed(a, b);
      work.by_drivers -= resistance * point.rolling().speed(driven_a, driven_b);
    }
  }
  work.book(interval.state.tally);
  interval.state.tally.virial += virial;
}

}  // namespace carom
