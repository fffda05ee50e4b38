#include "joints/linkage_substeps.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "joints/hinged.hpp"
#include "joints/joint_load.hpp"
#include "joints/link_substeps.hpp"
#include "joints/reel.hpp"

namespace carom {
namespace {

// A rod's strain is tension × inverse mass × substep² / length. It is the square of the phase that
// its fastest sideways swing takes in a substep, and about four times the stretch of a rod in a
// cloth.
constexpr double kExactStrain = 5e-4;
constexpr double kMostStrain = 0.02;
constexpr double kMostStrainIfLarge = 0.04;
constexpr double kMostStrainIfDamped = 0.06;
// The same for a joint, over its size. At ten times this, one that is compliant would yield.
constexpr double kMostGive = 0.25;
// How far a blow may move a node in a substep, in lengths of its rods.
constexpr double kExactTravel = 0.03;
constexpr double kMostTravel = 0.5;
// Links × substeps that an articulation may cost in a step, for exactness. A cloth's are cheaper.
constexpr double kExactWork = 4096;
constexpr double kExactClothWork = 16384;
constexpr double kRodsPerJoint = 4;
// The same to be stable. Rods that are wedged among contacts get less again, since finer substeps
// only stiffen them, and raise their load further.
constexpr double kSoundWork = 2e5;
// What rests on it is solved along with it, at the cost of about this many rods for each pair.
constexpr double kRodsPerLoad = 4;
// Links × substeps to keep a cloth within kMostStrain, past which it counts as large.
constexpr double kTautClothWork = 3e5;
// And to hold it together. Its substeps are cheap, but a blow asks for them all over.
constexpr double kMostClothWork = 1e6;
// As far as Islands goes, a rod of a cloth counts as this many contacts.
constexpr double kContactsPerRod = 2;
constexpr double kLeastSubsteps = 8;
// A swing from the top pulls with five times the weight. Allowing for it in advance keeps the
// substeps the same throughout, and each change of substeps costs leapfrog a little energy.
constexpr double kSwingLoad = 5;
// A cloth that is let go unstretched soon pulls with twice its weight.
constexpr double kDropLoad = 2;

/// Of the bodies that will outrun their envelopes, the one with the most energy.
std::uint32_t fiercest_bullet(const Interval& interval) {
  std::uint32_t fiercest = Movers::kNone;
  if (!interval.neighbours.any_clamped()) return fiercest;
  double most = 0;
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    const Mover& body = interval.movers.mover[mover];
    const double speed_squared = length_squared(interval.movers.path[mover].arc.velocity);
    if (speed_squared <= square(interval.neighbours.envelope(mover).reach / interval.duration))
      continue;
    if (speed_squared * body.mass() > most && interval.state.bodies.matter[body.row].collides) {
      fiercest = mover;
      most = speed_squared * body.mass();
    }
  }
  return fiercest;
}

/// What is near an articulation.
struct Surroundings {
  double blow = 0;  // The most that one may bring: its speed squared times the ratio of the masses.
  double loads = 0;         // Pairs that it is in with a body that lately bore load.
  bool dissipates = false;  // A body of it that may be struck does.
};

/// What an articulation's bodies and links ask for.
class Demand {
 public:
  Demand(const Interval& interval, const Articulation& articulation, const BodyTotals& bodies,
         const Surroundings& near)
      : interval_(&interval),
        articulation_(&articulation),
        bodies_(bodies),
        least_load_((articulation.cloth == nullptr ? kSwingLoad : kDropLoad) * bodies.weight /
                    (articulation.anchors > 0 ? articulation.anchors : std::sqrt(size()))),
        loads_(near.loads),
        blow_(near.blow) {}

  void add(std::uint32_t link, const Tie& tie) {
    if (const auto& pulleys = interval_->state.links.all[link].through)
      return add_legs(link, *pulleys);
    const Movers& movers = interval_->movers;
    const Arc span = span_from(tie, movers, 0);
    const LinkLoad& load = interval_->state.links.load[link];
    const double rest_length =
        load.is_reeled_in ? load.reeled : interval_->state.links.all[link].length;
    const double lever = lever_of(tie, rest_length);
    const double inverse_mass = inverse_mass_of(movers, tie[0]) + inverse_mass_of(movers, tie[1]);
    const double peak = load.reeled == 0 ? first_load() : load.peak;
    const double pull = std::max(peak, least_load_) * inverse_mass;
    strain_ = std::max(strain_, std::max(pull, length_squared(span.velocity) / lever) / lever);
    shortest_ = std::min(shortest_, rest_length);

    // Ends that were set going apart strike the rod, and so does one that was moved.
    const double opening = dot(span.position, span.velocity) / rest_length;
    blow_ = std::max(blow_, square(opening) * bodies_.heaviest * inverse_mass);
    if (load.reeled == 0 || !was_placed(*interval_, link)) return;
    const double moved = std::min(std::abs(length(span.position) - load.reeled), rest_length);
    blow_ = std::max(blow_, square(moved / interval_->duration));
  }

  /// What falls freely has no weight to bear.
  void add_joint(std::uint32_t tie) {
    const Movers& movers = interval_->movers;
    const Joint& joint = joint_at(*interval_, tie);
    const Tie& ends = interval_->graph[tie];
    const double load =
        std::max(joint_load_at(*interval_, tie).peak, articulation_->anchors > 0 ? least_load_ : 0);
    strain_ = std::max(strain_, load * swing_of(*interval_, tie));
    const Arc span = span_from(ends, movers, 0);
    double spins = 0;
    for (const End& end : ends) {
      if (!end.moves()) continue;
      const double spin = movers.mover[end.mover].rotation.spin;
      const bool is_first = &end == ends.data();
      spins += is_first ? -spin : spin;
      if (joint.type != JointType::kGear && (end.arm != Vec2{} || (is_first && joint.slides())))
        strain_ = std::max(strain_, square(spin));
    }
    const double size = size_of(movers, ends);
    shortest_ = std::min(shortest_, size);
    give_ = std::max(
        give_, load * (inverse_mass_of(movers, ends[0]) + inverse_mass_of(movers, ends[1])) / size);
    // Ends that were moved or set going apart strike the joint, and so does a motor that gains its
    // speed at once.
    if (!joint.slides() && joint.type != JointType::kGear) {
      const double moved = std::min(length(span.position), size) / interval_->duration;
      blow_ = std::max({blow_, length_squared(span.velocity), square(moved)});
    }
    if (has_unlimited_motor(joint) && drive_of(joint) == Freedom::kTurn && joint.motor &&
        !joint.motor->target)
      strain_ = std::max(strain_, square(joint.motor->speed.value_or(0) - spins));
  }

  /// The same for all of a cloth's threads.
  void add_threads(Cloth& cloth) {
    const ThreadSurvey survey = cloth.survey_threads(*interval_, least_load_);
    if (survey.are_reeled_in && !cloth.nodes().any_placed()) {
      strain_ = std::max(strain_, survey.strain);
      shortest_ = std::min(shortest_, survey.shortest);
      blow_ = std::max(blow_, survey.blow * bodies_.heaviest);
    } else {
      for (const SimdLayout::Thread& thread : cloth.threads())
        add(thread.link, interval_->graph.peek(thread.link));
    }
  }

  [[nodiscard]] double substeps() const {
    // A light node may come to carry all of the energy of a heavy body that strikes it.
    const double travel = std::sqrt(blow_) / shortest_;
    const auto substeps_for = [&](double most_strain, double most_travel) {
      return std::max(std::sqrt(strain_ / most_strain), travel / most_travel) * interval_->duration;
    };
    const double share = size() / (size() + kRodsPerLoad * loads_);  // Of the work, for the rods.
    const double cost =
        size() + (kRodsPerJoint - 1) * static_cast<double>(articulation_->joints.size());
    const bool is_damped = articulation_->is_damped;
    SubstepWish wish{
        .exact = is_damped ? 0 : substeps_for(kExactStrain, kExactTravel),
        .sound = std::max(substeps_for(is_damped ? kMostStrainIfDamped : kMostStrain, kMostTravel),
                          std::sqrt(give_ / kMostGive) * interval_->duration),
        .exact_work = kExactWork * share * (size() / cost),
        .sound_work = kSoundWork * square(share)};

    if (articulation_->cloth != nullptr) {
      wish.sound = std::max(std::min(wish.sound, kTautClothWork / size()),
                            substeps_for(kMostStrainIfLarge, kMostTravel));
      wish.exact_work = kExactClothWork;
      wish.sound_work = kMostClothWork;
    }
    return std::min(std::max(afford(*interval_, wish, size()), kLeastSubsteps),
                    most_substeps(*interval_));
  }

  /// How far the rods may well take a body from its free path in an interval. More than half a rod
  /// would cost more in neighbours than it saves in envelopes.
  [[nodiscard]] double leeway() const {
    return std::min((std::sqrt(blow_) + bodies_.fastest) * interval_->duration, shortest_ / 2);
  }

 private:
  [[nodiscard]] double size() const { return static_cast<double>(articulation_->size()); }

  /// A load on an arm swings the body about its centre.
  [[nodiscard]] double lever_of(const Tie& tie, double lever) const {
    for (const End& end : tie) {
      if (end.arm == Vec2{}) continue;
      const double unit_inertia = interval_->state.bodies.matter[end.row].unit_inertia;
      lever = std::min(lever, 2 * unit_inertia / length(end.arm));
    }
    return lever;
  }

  /// Each end of a rope swings from its own pulley.
  void add_legs(std::uint32_t rope, const std::vector<Vec2>& pulleys) {
    const Movers& movers = interval_->movers;
    const double load = std::max(interval_->state.links.load[rope].peak, least_load_);
    for (const Tie& leg : legs_of(interval_->graph[rope], pulleys)) {
      if (!leg[0].moves()) continue;
      const Arc span = span_from(leg, movers, 0);
      const double reach = std::max(length(span.position), movers.thickness(leg[0].mover));
      const double lever = lever_of(leg, reach);
      strain_ = std::max(strain_, std::max(load * inverse_mass_of(movers, leg[0]),
                                           length_squared(span.velocity) / lever) /
                                      lever);
      shortest_ = std::min(shortest_, reach);
    }
  }

  /// Before any is known: that at the root of a cantilever, which is one cell deep.
  [[nodiscard]] double first_load() const {
    if (articulation_->cloth != nullptr) return 0;
    return bodies_.weight * static_cast<double>(articulation_->triangles) / 4;
  }

  const Interval* interval_;
  const Articulation* articulation_;
  BodyTotals bodies_;
  double least_load_;
  double strain_ = 0;  // For a substep of one second.
  double give_ = 0;    // Likewise.
  double shortest_ = kNever;
  double loads_;
  double blow_;  // As in Surroundings.
};

void enrol_links(const Interval& interval, std::span<const std::uint32_t> links, Demand& demand) {
  for (const std::uint32_t link : links) {
    const Tie& tie = interval.graph[link];
    demand.add(link, tie);
    const double tension = interval.state.links.load[link].force;
    if (const auto& pulleys = interval.state.links.all[link].through) {
      for (const Tie& leg : legs_of(tie, *pulleys))
        add_to_paths(interval.movers, leg, span_from(leg, interval.movers, 0).position, tension);
    } else {
      add_to_paths(interval.movers, tie, span_from(tie, interval.movers, 0).position, tension);
    }
  }
}

void enrol_joints(const Interval& interval, std::span<const std::uint32_t> joints, Demand& demand) {
  for (const std::uint32_t tie : joints) {
    demand.add_joint(tie);
    const Joint& joint = joint_at(interval, tie);
    const Vec2 axis = joint.slides() ? axis_of(interval.state, joint) : Vec2{1, 0};
    const Vec2 force = rotated(last_force(joint, joint_load_at(interval, tie)), axis);
    add_to_paths(interval.movers, interval.graph[tie], force, -length(force));
  }
}

void enrol_rows(const Interval& interval, const Articulation& articulation,
                const Surroundings& near, Islands& islands) {
  BodyTotals bodies;
  for (const std::uint32_t mover : articulation.members) {
    const Arc& arc = interval.movers.path[mover].arc;
    const double mass = interval.movers.mover[mover].mass();
    bodies.heaviest = std::max(bodies.heaviest, mass);
    bodies.weight += largest_component(arc.acceleration) * mass;
  }
  Demand demand(interval, articulation, bodies, near);
  enrol_links(interval, articulation.links, demand);
  enrol_joints(interval, articulation.joints, demand);
  for (const std::uint32_t tie : articulation.ordered)
    islands.tether(interval, interval.graph[tie], 0);
  islands.tether(interval, articulation.members[0], demand.substeps());
}

/// A cloth moves its own bodies, and leaves to a batch only those that something else may act on.
void enrol_cloth(const Interval& interval, const Articulation& articulation,
                 const Surroundings& near, Islands& islands) {
  Cloth& cloth = *articulation.cloth;
  const std::uint32_t first = articulation.members[0];
  const std::span<const std::uint32_t> scalar_links = cloth.find_scalar_links(interval);
  for (const std::uint32_t link : scalar_links) islands.tether(interval, interval.graph[link], 0);
  interval.movers.mover[first].tethered = true;
  const bool hangs = articulation.anchors > 0 && articulation.restitution > 0;
  const BodyTotals bodies = cloth.gather_nodes(interval, hangs ? 1.0 / articulation.anchors : 0);
  Demand demand(interval, articulation, bodies, near);
  enrol_links(interval, scalar_links, demand);
  demand.add_threads(cloth);
  for (const ClothNodes::Shared& node : cloth.nodes().shared()) {
    islands.join(first, node.mover);
    islands.tether(interval, node.mover, 0);
    interval.movers.path[node.mover].arc.acceleration += cloth.nodes().first_pull_on(node);
  }
  islands.tether(interval, first, demand.substeps());
  islands.burden(first, kContactsPerRod * static_cast<double>(articulation.links.size()));
  // Wide envelopes would make neighbours of all the nodes of a cloth that collides with itself.
  const Matter& node = interval.state.bodies.matter[articulation.rows[0]];
  const bool meets_itself = node.collides && can_meet(node.filter, node.filter);
  const auto leeway = static_cast<float>(meets_itself ? 0 : demand.leeway());
  for (const std::uint32_t row : articulation.rows)
    interval.state.bodies.history[row].leeway = leeway;
}

/// Also marks the articulated bodies that have neighbours as tethered.
void weigh_blows(const Interval& interval, const Articulations& articulations,
                 std::span<Surroundings> by_articulation) {
  const auto weigh = [&](std::uint32_t struck, std::uint32_t striker, bool may_load = true) {
    if (struck == Movers::kNone || !interval.movers.mover[struck].articulated) return;
    interval.movers.mover[struck].tethered = true;
    Vec2 velocity = interval.movers.path[struck].arc.velocity;
    double swing = 0;  // Of the striker's corners.
    double mass_ratio = 1;
    if (striker != Movers::kNone) {
      velocity -= interval.movers.path[striker].arc.velocity;
      if (interval.movers.is_shaped(striker)) {
        swing = std::abs(interval.movers.mover[striker].rotation.spin) *
                interval.movers.path[striker].radius;
      }
      mass_ratio = std::max(
          interval.movers.mover[striker].mass() / interval.movers.mover[struck].mass(), 1.0);
    }
    Surroundings& near = by_articulation[articulations.place_of(interval.movers.mover[struck])];
    near.dissipates |= interval.dissipates(interval.movers.mover[struck].material);
    near.blow = std::max(near.blow, (length_squared(velocity) + square(swing)) * mass_ratio);
    if (may_load && striker != Movers::kNone && interval.movers.mover[striker].crowded)
      ++near.loads;
  };
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    // Their island weighs those blows.
    if (interval.movers.mover[pair.a].hinged && interval.movers.mover[pair.b].hinged) continue;
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
  // A bullet has yet to find its neighbours, so it may strike anything.
  if (const std::uint32_t bullet = fiercest_bullet(interval); bullet != Movers::kNone) {
    for (const Articulation& articulation : articulations.all())
      weigh(articulation.members[0], bullet);
  }
  for (const Pair& pair : interval.neighbours.surface_pairs()) weigh(pair.a, Movers::kNone);
  for (const LinkPair& pair : interval.link_neighbours.pairs()) {
    // Most of a body's corners are far from touching.
    const bool may_load = !pair.other().moves() || !interval.movers.is_shaped(pair.other().mover);
    for (const End& end : pair.segment) weigh(end.mover, pair.disc.mover, may_load);
    weigh(pair.disc.mover, any_mover(pair.segment), may_load);
  }
}

}  // namespace

void enrol_linkages(const Interval& interval, Articulations& articulations, Islands& islands) {
  if (articulations.all().empty()) return;
  ArenaList<Surroundings> near;
  near.restart(interval.arena, articulations.all().size(), {});
  find_hinged(interval, articulations);
  weigh_blows(interval, articulations, near);
  // Cloths come last, to know which of their nodes have joints.
  for (std::size_t place = near.size(); place-- > 0;) {
    Articulation& articulation = articulations.all()[place];
    articulation.is_damped = near[place].dissipates && !articulation.joints.empty();
    if (articulation.is_hinged) {
      enrol_hinged(interval, articulation, near[place].blow, islands);
      continue;
    }
    const auto enrol = articulation.cloth == nullptr ? enrol_rows : enrol_cloth;
    enrol(interval, articulation, near[place], islands);
  }
}

}  // namespace carom
