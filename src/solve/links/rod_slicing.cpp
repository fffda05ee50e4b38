#include "solve/links/rod_slicing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "solve/links/link_slices.hpp"
#include "solve/links/rod.hpp"

namespace carom {
namespace {

// A rod's strain is tension × lightness × slice² / length. It is the square of the phase that its
// fastest sideways swing takes in a slice, and about four times the stretch of a rod in a mesh.
constexpr double kExactStrain = 5e-4;
constexpr double kMostStrain = 0.02;
constexpr double kMostStrainIfLarge = 0.04;
// How far a blow may move a node in a slice, in lengths of its rods.
constexpr double kExactTravel = 0.03;
constexpr double kMostTravel = 0.5;
// Links × slices that an assembly may cost in a step, for exactness.
constexpr double kExactWork = 16384;
// The same to keep a mesh within kMostStrain, past which it counts as large.
constexpr double kTautMeshWork = 3e5;
// And to hold it together. Its slices are cheap, but a blow asks for them all over.
constexpr double kMostMeshWork = 1e6;
// As far as Slicing goes, a rod of a mesh counts as this many contacts.
constexpr double kContactsPerRod = 2;
constexpr double kLeastSlices = 8;
// A swing from the top pulls with five times the weight. Allowing for it in advance keeps the
// slices the same throughout, and each change of slices costs leapfrog a little energy.
constexpr double kSwingLoad = 5;
// A mesh that is let go unstretched soon pulls with twice its weight.
constexpr double kDropLoad = 2;

/// Of the bodies that will outrun their envelopes, the one with the most energy.
std::uint32_t fiercest_bullet(const Leg& leg) {
  std::uint32_t fiercest = Movers::kNone;
  if (!leg.neighbours.any_cramped()) return fiercest;
  double most = 0;
  for (std::uint32_t mover = 0; mover < leg.movers.count(); ++mover) {
    const Mover& body = leg.movers.mover[mover];
    const double speed_squared = length_squared(leg.movers.path[mover].arc.velocity);
    if (speed_squared <= square(leg.neighbours.envelope(mover).reach / leg.duration)) continue;
    if (speed_squared * body.mass() > most && leg.state.bodies.matter[body.row].collides) {
      fiercest = mover;
      most = speed_squared * body.mass();
    }
  }
  return fiercest;
}

/// What an assembly's bodies and links ask for.
class Demand {
 public:
  Demand(const Leg& leg, const Assembly& assembly, const Bulk& bulk, double blow)
      : leg_(&leg),
        assembly_(&assembly),
        bulk_(bulk),
        least_load_((assembly.is_frame() ? kSwingLoad : kDropLoad) * bulk.weight /
                    (assembly.anchors > 0 ? assembly.anchors : std::sqrt(size()))),
        jolt_squared_(blow) {}

  /// These two also add the link's force to the paths that the contact plan will look at.
  void add_loose(std::uint32_t link) {
    const Movers& movers = leg_->movers;
    const Tie& tie = leg_->rigging[link];
    const Arc span = span_from(tie, movers, 0);
    // A load on an arm swings the body about its centre.
    double lever = kNever;
    for (const End& end : tie) {
      if (end.arm == Vec2{}) continue;
      lever = std::min(lever, square(movers.path[end.mover].radius) / length(end.arm));
    }
    add(link, span, lightness_of(movers, tie[0]) + lightness_of(movers, tie[1]), lever);
    if (was_placed(*leg_, link)) add_placing(link, span.position);
    foresee_pull(link);
  }

  void add_threads(Mesh& mesh) {
    MeshNodes& nodes = mesh.nodes();
    const ThreadSurvey& survey = mesh.survey_threads(*leg_, least_load_);
    for (const MeshNodes::Borrowed& node : nodes.borrowed()) {
      leg_->movers.path[nodes[node.place].mover].arc.acceleration += nodes.first_pull_on(node);
    }
    if (survey.are_reeled_in && !nodes.any_placed()) {
      strain_ = std::max(strain_, survey.extremes.strain);
      shortest_ = std::min(shortest_, 1 / survey.extremes.per_length);
      jolt_squared_ = std::max(jolt_squared_, survey.extremes.jolt * bulk_.heaviest);
      return;
    }
    for (const Weave::Thread& thread : mesh.threads()) {
      const auto across = [&](const Points& points) {
        return points.at(thread.b) - points.at(thread.a);
      };
      const Arc span{across(nodes.positions()), across(nodes.first_velocities()), {}};
      add(thread.link, span, nodes.inverse_masses()[thread.a] + nodes.inverse_masses()[thread.b],
          kNever);
      if (nodes[thread.a].was_placed || nodes[thread.b].was_placed) {
        add_placing(thread.link, span.position);
      }
    }
  }

  [[nodiscard]] double slices() const {
    // A light node may come to carry all of the energy of a heavy body that strikes it.
    const double travel = std::sqrt(jolt_squared_) / shortest_;
    const auto slices_for = [&](double most_strain, double most_travel) {
      return std::max(std::sqrt(strain_ / most_strain), travel / most_travel) * leg_->duration;
    };
    SliceWish wish{.exact = slices_for(kExactStrain, kExactTravel),
                   .sound = slices_for(kMostStrain, kMostTravel),
                   .exact_work = kExactWork};
    if (!assembly_->is_frame()) {
      wish.sound = std::max(std::min(wish.sound, kTautMeshWork / size()),
                            slices_for(kMostStrainIfLarge, kMostTravel));
      wish.sound_work = kMostMeshWork;
    }
    return std::min(std::max(afford(*leg_, wish, size()), kLeastSlices), finest_slicing(*leg_));
  }

  /// How far the rods may well take a body from its free path in a leg. More than half a rod would
  /// cost more in neighbours than it saves in envelopes.
  [[nodiscard]] double leeway() const {
    return std::min((std::sqrt(jolt_squared_) + bulk_.fastest) * leg_->duration, shortest_ / 2);
  }

 private:
  [[nodiscard]] double size() const { return static_cast<double>(assembly_->links.size()); }

  [[gnu::always_inline]] void add(std::uint32_t link, const Arc& span, double lightness,
                                  double lever) {
    const LinkLoad& load = leg_->state.links.load[link];
    const double rest_length =
        load.is_reeled_in ? load.reeled : leg_->state.links.link[link].length;
    const double per_length = 1 / rest_length;
    const double per_lever = lever < rest_length ? 1 / lever : per_length;
    const double pull = std::max(load.peak, least_load_) * lightness;
    strain_ =
        std::max(strain_, std::max(pull, length_squared(span.velocity) * per_lever) * per_lever);
    shortest_ = std::min(shortest_, rest_length);
    // Ends that were set going apart strike the rod.
    const double opening = dot(span.position, span.velocity) * per_length;
    jolt_squared_ = std::max(jolt_squared_, square(opening) * bulk_.heaviest * lightness);
  }

  void add_placing(std::uint32_t link, Vec2 span) {
    const double reeled = leg_->state.links.load[link].reeled;
    if (reeled == 0) return;
    const double moved =
        std::min(std::abs(length(span) - reeled), leg_->state.links.link[link].length);
    jolt_squared_ = std::max(jolt_squared_, square(moved / leg_->duration));
  }

  void foresee_pull(std::uint32_t link) const {
    const Tie& tie = leg_->rigging[link];
    const Vec2 span = span_from(tie, leg_->movers, 0).position;
    if (span == Vec2{}) return;
    foresee(leg_->movers, tie, span * (leg_->state.links.load[link].force / length(span)));
  }

  const Leg* leg_;
  const Assembly* assembly_;
  Bulk bulk_;
  double least_load_;
  double strain_ = 0;  // For a slice of one second.
  double shortest_ = kNever;
  double jolt_squared_;
};

void enrol_frame(const Leg& leg, const Assembly& assembly, double blow, Slicing& slicing) {
  Bulk bulk;
  for (const std::uint32_t mover : assembly.members) {
    bulk.add(leg.movers.path[mover].arc, leg.movers.mover[mover].mass(), leg.duration);
  }
  Demand demand(leg, assembly, bulk, blow);
  for (const std::uint32_t link : assembly.links) {
    demand.add_loose(link);
    slicing.tether(leg, leg.rigging[link], 0);
  }
  slicing.tether(leg, assembly.members[0], demand.slices());
}

/// A mesh moves its own bodies, and leaves to a batch only those that something else may act on.
void enrol_mesh(const Leg& leg, const Assembly& assembly, double blow, Slicing& slicing) {
  Mesh& mesh = *assembly.mesh;
  const std::uint32_t first = assembly.members[0];
  const std::span<const std::uint32_t> loose_links = mesh.find_loose_links(leg);
  for (const std::uint32_t link : loose_links) slicing.tether(leg, leg.rigging[link], 0);
  leg.movers.mover[first].tethered = true;
  Demand demand(leg, assembly, mesh.gather_nodes(leg), blow);
  for (const MeshNodes::Borrowed& borrowed : mesh.nodes().borrowed()) {
    slicing.join(first, mesh.nodes()[borrowed.place].mover);
    slicing.tether(leg, mesh.nodes()[borrowed.place].mover, 0);
  }

  for (const std::uint32_t link : loose_links) demand.add_loose(link);
  demand.add_threads(mesh);
  slicing.tether(leg, first, demand.slices());
  slicing.burden(first, kContactsPerRod * static_cast<double>(assembly.links.size()));
  // Wide envelopes would make neighbours of all the nodes of a mesh that collides with itself.
  const Matter& node = leg.state.bodies.matter[assembly.rows[0]];
  const bool meets_itself = node.collides && can_meet(node.filter, node.filter);
  const auto leeway = static_cast<float>(meets_itself ? 0 : demand.leeway());
  for (const std::uint32_t row : assembly.rows) leg.state.bodies.history[row].leeway = leeway;
}

}  // namespace

void RodSlicing::enrol(const Leg& leg, const Assemblies& assemblies, Slicing& slicing) {
  if (assemblies.all().empty()) return;
  weigh_blows(leg, assemblies);
  for (std::size_t place = 0; place < blows_.size(); ++place) {
    const Assembly& assembly = assemblies.all()[place];
    const auto enrol_assembly = assembly.is_frame() ? enrol_frame : enrol_mesh;
    enrol_assembly(leg, assembly, blows_[place], slicing);
  }
}

/// Also marks the rigged bodies that have neighbours as tethered.
void RodSlicing::weigh_blows(const Leg& leg, const Assemblies& assemblies) {
  blows_.restart(leg.arena, assemblies.all().size(), 0);
  const auto weigh = [&](std::uint32_t struck, std::uint32_t striker) {
    if (struck == Movers::kNone || !leg.movers.mover[struck].rigged) return;
    leg.movers.mover[struck].tethered = true;
    Vec2 velocity = leg.movers.path[struck].arc.velocity;
    double mass_ratio = 1;
    if (striker != Movers::kNone) {
      velocity -= leg.movers.path[striker].arc.velocity;
      mass_ratio =
          std::max(leg.movers.mover[striker].mass() / leg.movers.mover[struck].mass(), 1.0);
    }
    double& worst = blows_[assemblies.place_of(leg.movers.mover[struck])];
    worst = std::max(worst, length_squared(velocity) * mass_ratio);
  };
  for (const Pair& pair : leg.neighbours.body_pairs()) {
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
  // A bullet has yet to find its neighbours, so it may strike anything.
  if (const std::uint32_t bullet = fiercest_bullet(leg); bullet != Movers::kNone) {
    for (const Assembly& assembly : assemblies.all()) weigh(assembly.members[0], bullet);
  }
  for (const Pair& pair : leg.neighbours.surface_pairs()) weigh(pair.a, Movers::kNone);
  for (const LinkPair& pair : leg.link_neighbours.pairs()) {
    for (const End& end : leg.rigging[pair.link]) weigh(end.mover, pair.disc.mover);
    weigh(pair.disc.mover, any_mover(leg.rigging[pair.link]));
  }
}

}  // namespace carom
