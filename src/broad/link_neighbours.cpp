#include "broad/link_neighbours.hpp"

#include <algorithm>

#include "broad/probe.hpp"

namespace carom {
namespace {

using Surroundings = LinkNeighbours::Surroundings;

/// Where the point itself may go.
Envelope range_of(const Surroundings& around, const End& end) {
  if (!end.moves()) return {end.offset, 0};
  const Envelope& envelope = around.neighbours.envelope(end.mover);
  return {envelope.center + end.offset, envelope.reach - around.movers.path[end.mover].radius +
                                            (end.arm == Vec2{} ? 0 : length(end.arm))};
}

Envelope envelope_of(const Surroundings& around, std::uint32_t link) {
  const Envelope first = range_of(around, around.rigging[link][0]);
  const Envelope second = range_of(around, around.rigging[link][1]);
  return {(first.center + second.center) / 2,
          (length(first.center - second.center) + around.state.links.link[link].thickness) / 2 +
              std::max(first.reach, second.reach)};
}

/// A wall's end may be a mere point, so a link keeps this far from it. That is just under the
/// radius of a chain's nodes, so that it slides over an edge without catching.
double least_clearance(const Surroundings& around, std::uint32_t link) {
  double radius = kNever;
  for (const End& end : around.rigging[link]) {
    if (end.moves()) radius = std::min(radius, around.movers.path[end.mover].radius);
  }
  const double size = around.state.links.link[link].length;
  return 0.98 * std::min(radius, size > 0 ? size / 8 : radius);
}

/// Whether the disc is an end of the link, or is bound to cover one.
bool belongs_to(const Surroundings& around, const Tie& tie, const End& disc, double clearance) {
  const auto covers = [&](Vec2 a, Vec2 b) { return length(a - b) < 1.01 * clearance; };
  const std::vector<Motion>& motions = around.state.bodies.motion;
  return std::any_of(tie.begin(), tie.end(), [&](const End& end) {
    if (!disc.moves() && !end.moves()) return covers(disc.offset, end.offset);
    if (disc.row == Movers::kNone) return false;
    return end.row == disc.row || (around.neighbours.exclusions().contains(disc.row, end.row) &&
                                   covers(motions[disc.row].position, motions[end.row].position));
  });
}

}  // namespace

void LinkNeighbours::find(const Surroundings& around) {
  pairs_.clear();
  pairs_by_mover_.clear();
  solids_by_end_.clear();
  links_.assign(around.rigging.solids().begin(), around.rigging.solids().end());
  if (links_.empty()) return;

  envelopes_.resize(around.rigging.count());
  sole_family_ = around.state.links.link[links_[0]].filter.family;
  for (const std::uint32_t link : links_) {
    envelopes_[link] = envelope_of(around, link);
    if (around.state.links.link[link].filter.family != sole_family_) sole_family_ = 0;
  }
  index_.build(envelopes_, links_);
  renewed_.reset(links_.size(), index_.typical_reach());

  const std::vector<Matter>& matters = around.state.bodies.matter;
  const bool any_pegs = !around.state.walls.entries().empty() ||
                        std::any_of(matters.begin(), matters.end(), [&](const Matter& matter) {
                          return matter.fixed && matter.collides &&
                                 (sole_family_ == 0 || matter.filter.family != sole_family_);
                        });
  for (std::uint32_t solid = 0; solid < links_.size(); ++solid) {
    for (const End& end : around.rigging[links_[solid]]) {
      if (end.moves()) solids_by_end_.add(end.mover, solid);
    }
    if (any_pegs) find_pegs_near(around, solid);
  }
  for (std::uint32_t mover = 0; mover < around.movers.count(); ++mover) {
    find_links_near(around, mover);
  }
}

void LinkNeighbours::renew(const Surroundings& around, std::uint32_t mover) {
  if (links_.empty()) return;
  solids_by_end_.for_each(mover, [&](std::uint32_t solid) {
    const std::uint32_t link = links_[solid];
    envelopes_[link] = envelope_of(around, link);
    renewed_.insert(solid, envelopes_[link]);
    find_pegs_near(around, solid);
    around.neighbours.find_movers(envelopes_[link], solid, found_);
    for (const Pair& pair : found_) {
      consider_mover(around, link, pair.b, pair.image);
    }
  });
  find_links_near(around, mover);
}

void LinkNeighbours::find_links_near(const Surroundings& around, std::uint32_t mover) {
  const std::uint32_t row = around.movers.mover[mover].row;
  const Matter& matter = around.state.bodies.matter[row];
  if (!matter.collides || (sole_family_ != 0 && matter.filter.family == sole_family_)) return;
  probe_both(index_, renewed_, Wrapping(around.state.settings), around.neighbours.envelope(mover),
             mover, found_);
  for (const Pair& pair : found_) {
    consider_mover(around, links_[pair.b], mover, -pair.image);
  }
}

void LinkNeighbours::find_pegs_near(const Surroundings& around, std::uint32_t solid) {
  const std::uint32_t link = links_[solid];
  if (any_mover(around.rigging[link]) == Movers::kNone) return;
  for (const Scenery::Candidate& candidate : around.neighbours.search_scenery(
           {envelopes_[link].center, envelopes_[link].reach + least_clearance(around, link)})) {
    const Surface& surface = around.neighbours.surface(candidate.surface);
    if (surface.shape.kind != Shape::Kind::kPost) continue;
    const auto row = around.state.bodies.find(surface.target.body);
    const double radius = std::max(surface.shape.padding, row ? 0 : least_clearance(around, link));
    const End peg{.row = row.value_or(Movers::kNone), .arm = {}, .offset = surface.shape.origin};
    consider(around, {link, peg, candidate.image, radius, candidate.surface}, surface.filter);
  }
}

void LinkNeighbours::consider_mover(const Surroundings& around, std::uint32_t link,
                                    std::uint32_t mover, Image image) {
  const std::uint32_t row = around.movers.mover[mover].row;
  const Matter& matter = around.state.bodies.matter[row];
  consider(around, {link, {row, mover, {}, {}}, image, matter.radius}, matter.filter);
}

/// The pair's image is that of its disc, whose offset does not yet include it.
void LinkNeighbours::consider(const Surroundings& around, LinkPair pair, Filter filter) {
  const Link& link = around.state.links.link[pair.link];
  if (!can_meet(link.filter, filter)) return;
  End& disc = pair.disc;
  const Tie& tie = around.rigging[pair.link];
  const Movers& movers = around.movers;
  if (!disc.is_free(movers) && !tie[0].is_free(movers) && !tie[1].is_free(movers)) return;

  disc.offset += Wrapping(around.state.settings).offset(pair.image);
  const Envelope range = range_of(around, disc);
  const Envelope first = range_of(around, tie[0]);
  const Envelope second = range_of(around, tie[1]);
  const double clearance = pair.radius + link.thickness / 2;
  const double reach = clearance + range.reach + std::max(first.reach, second.reach);
  if (nearest_on(first.center - range.center, second.center - range.center).distance > reach ||
      belongs_to(around, tie, disc, clearance)) {
    return;
  }

  const auto is_this_pair = [&](std::uint32_t place) {
    const LinkPair& other = pairs_[place];
    return other.link == pair.link && other.disc.mover == disc.mover &&
           other.surface == pair.surface && other.image == pair.image;
  };
  if (pairs_by_mover_.any_of(disc.moves() ? disc.mover : any_mover(tie), is_this_pair)) return;
  for (const End& party : {disc, tie[0], tie[1]}) {
    if (party.moves()) pairs_by_mover_.add(party.mover, static_cast<std::uint32_t>(pairs_.size()));
  }
  pairs_.push_back(pair);
}

}  // namespace carom
