#include "dynamics/free_body_notes.hpp"

namespace carom {
namespace {

/// A link has no mass, so what touches it is taken to touch the bodies at its ends, by the law of
/// the lever.
void note_on_link(const Interval& interval, const LinkPair& pair, const PairImpulse& impulse) {
  FreeBodies& free_bodies = interval.state.free_bodies;
  const Vec2 normal = impulse.normal;
  const std::uint64_t link = interval.state.links.identity[pair.link].id.value << 8U;
  const auto note = [&](const End& end, double side, double share, Vec2 arm) {
    if (!end.moves()) return;
    free_bodies.add_contact(
        end.row, {link, normal * side, impulse.along * share, impulse.across * share, arm});
  };
  const auto& [first, second] = pair.segment;
  if (pair.kind == LinkPair::Kind::kAlong) {
    note(pair.disc, 1, 1, pair.disc.arm - normal * pair.radius);
    note(first, -1, 1 - impulse.share, first.arm);
    note(second, -1, impulse.share, second.arm);
  } else {
    note(pair.disc, 1, 1, pair.disc.arm);
    note(first, -1, 1, first.arm + (second.arm - first.arm) * impulse.share + normal * pair.radius);
  }
}

}  // namespace

void note_contact(const Interval& interval, Contact::Kind kind, const Pair& pair,
                  const PairImpulse& impulse) {
  if (impulse.along == 0) return;
  if (kind == Contact::Kind::kLink)
    return note_on_link(interval, interval.link_neighbours.pairs()[pair.b], impulse);

  const Movers& movers = interval.movers;
  const auto note = [&](std::uint32_t mover, std::uint64_t other, double side, Vec2 arm) {
    if (!is_measured(interval, mover)) return;
    const Vec2 normal = impulse.normal * side;
    if (!movers.is_shaped(mover)) arm = normal * -movers.path[mover].radius;
    interval.state.free_bodies.add_contact(movers.mover[mover].row,
                                           {other, normal, impulse.along, impulse.across, arm});
  };
  if (kind == Contact::Kind::kSurface)
    return note(pair.a, interval.neighbours.surface(pair.b).obstacle(), 1, impulse.arm_a);
  note(pair.a, movers.id[pair.b].value, 1, impulse.arm_a);
  note(pair.b, movers.id[pair.a].value, -1, impulse.arm_b);
}

}  // namespace carom
