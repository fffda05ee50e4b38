#include "broad/link_neighbours.hpp"

#include <carom/limits.hpp>

#include <algorithm>

#include "state/link_geometry.hpp"

namespace carom {
namespace {

using Surroundings = LinkNeighbours::Surroundings;

constexpr std::uint64_t kWorkOfLook = 8;
constexpr std::uint64_t kWorkOfLinkPair = 30;

/// Where the point itself may go.
Envelope range_of(const Surroundings& around, const End& end) {
  if (!end.moves()) return {end.offset, 0};
  const Envelope& envelope = around.neighbours.envelope(end.mover);
  return {envelope.center + end.offset, envelope.reach - around.movers.path[end.mover].radius +
                                            (end.arm == Vec2{} ? 0 : length(end.arm))};
}

Envelope envelope_of(const Surroundings& around, std::uint32_t link) {
  const Envelope first = range_of(around, around.graph[link][0]);
  const Envelope second = range_of(around, around.graph[link][1]);
  return {(first.center + second.center) / 2,
          (length(first.center - second.center) + around.state.links.link[link].thickness) / 2 +
              std::max(first.reach, second.reach)};
}

/// A wall's end may be a mere point, so a link keeps this far from it. That is just under the
/// radius of a chain's nodes, so that it slides over an edge without catching.
double least_clearance(const Surroundings& around, std::uint32_t link) {
  double radius = kNever;
  for (const End& end : around.graph[link]) {
    if (end.moves()) radius = std::min(radius, around.movers.path[end.mover].radius);
  }
  const double size = around.state.links.link[link].length;
  return 0.98 * std::min(radius, size > 0 ? size / 8 : radius);
}

/// With room for a peg.
Extent extent_of(const Surroundings& around, std::uint32_t link) {
  const Envelope envelope = envelope_of(around, link);
  const bool moves = any_mover(around.graph[link]) != Movers::kNone;
  return Extent::around(envelope.center,
                        envelope.reach + (moves ? least_clearance(around, link) : 0));
}

Envelope circle_around(const Extent& extent) {
  return {(extent.low + extent.high) / 2, length(extent.high - extent.low) / 2};
}

Envelope envelope_of(const Surroundings& around, const LinkClusters::Cluster& cluster) {
  const std::span<const std::uint32_t> movers_by_row = around.neighbours.movers_by_row();
  Extent extent;
  for (const std::uint32_t row : cluster.rows) {
    extent.include(around.neighbours.envelope(movers_by_row[row]).extent());
  }
  for (const std::uint32_t link : cluster.unsteady_links) extent.include(extent_of(around, link));
  Envelope envelope = circle_around(extent);
  envelope.reach += cluster.thickness / 2;
  return envelope;
}

bool are_kin(std::uint32_t family, std::uint32_t other) { return family != 0 && family == other; }

/// Whether a moving disc is too large to reach between the bodies at a rod's or a rope's ends.
bool is_fended_off(const Surroundings& around, const LinkPair& pair, Filter filter) {
  // These allow for a link that stretches, and for a contact that gives.
  constexpr double kLongest = 1.1;
  constexpr double kFirmShare = 0.5;
  const Link& link = around.state.links.link[pair.link];
  if (link.type == LinkType::kSpring || !pair.disc.moves()) return false;
  double guard = kNever;
  for (const End& end : around.graph[pair.link]) {
    if (!end.is_free(around.movers) || end.arm != Vec2{}) return false;
    const Matter& matter = around.state.bodies.matter[end.row];
    if (!matter.collides || !can_meet(matter.filter, filter) ||
        around.neighbours.exclusions().contains(end.row, pair.disc.row)) {
      return false;
    }
    guard = std::min(guard, kFirmShare * matter.radius);
  }
  const double gap_squared =
      std::max(square(link.length), length_squared(span_of(around.state, link)));
  return square(pair.radius + guard) - square(kLongest / 2) * gap_squared >
         square(pair.radius + link.thickness / 2);
}

/// Whether the disc is an end of the link, is bound to cover one, or passes through their net.
bool belongs_to(const Surroundings& around, const Tie& tie, const End& disc, double clearance) {
  const auto covers = [&](Vec2 a, Vec2 b) { return length(a - b) < 1.01 * clearance; };
  const std::vector<Motion>& motions = around.state.bodies.motion;
  return std::any_of(tie.begin(), tie.end(), [&](const End& end) {
    if (!disc.moves() && !end.moves()) return covers(disc.offset, end.offset);
    if (disc.row == Movers::kNone) return false;
    return end.row == disc.row ||
           around.neighbours.exclusions().passes_through(disc.row, end.row) ||
           (around.neighbours.exclusions().contains(disc.row, end.row) &&
            covers(motions[disc.row].position, motions[end.row].position));
  });
}

}  // namespace

inline bool LinkNeighbours::may_meet_links(const Matter& matter) const {
  return matter.collides && !are_kin(clusters_.family(), matter.filter.family);
}

void LinkNeighbours::find(const Surroundings& around, Arena& arena) {
  restart_all(arena, pairs_, moved_links_);
  pairs_by_mover_.restart(arena);
  if (around.graph.solids().empty()) return;

  clusters_.refresh(around.state, around.graph);
  cluster_envelopes_.clear();
  for (const LinkClusters::Cluster& cluster : clusters_.all()) {
    cluster_envelopes_.push_back(envelope_of(around, cluster));
    find_pegs_near(around, cluster_envelopes_.back(), cluster.links);
  }
  is_open_.assign(cluster_envelopes_.size(), false);
  envelopes_.resize(around.graph.count());

  index_.reset(cluster_envelopes_.size(),
               std::max(cluster_envelopes_[0].reach, limits::kMinLength));
  for (std::uint32_t cluster = 0; cluster < cluster_envelopes_.size(); ++cluster)
    index_.insert(cluster, cluster_envelopes_[cluster]);

  const std::span<const std::uint32_t> movers_by_row = around.neighbours.movers_by_row();
  for (std::uint32_t row = 0; row < movers_by_row.size(); ++row) {
    if (movers_by_row[row] != Movers::kNone && may_meet_links(around.state.bodies.matter[row])) {
      find_links_near(around, movers_by_row[row]);
    }
  }
}

void LinkNeighbours::renew(const Surroundings& around, std::uint32_t mover) {
  if (around.graph.solids().empty()) return;
  moved_links_.clear();
  Extent extent;
  clusters_.links_by_row().for_each(around.movers.mover[mover].row, [&](std::uint32_t link) {
    envelopes_[link] = envelope_of(around, link);
    widen(clusters_.cluster_of(link), envelopes_[link]);
    extent.include(extent_of(around, link));
    moved_links_.push_back(link);
  });
  if (!moved_links_.empty()) {
    find_pegs_near(around, circle_around(extent), moved_links_);
    around.neighbours.find_movers(circle_around(extent), mover, found_);
    for (const Pair& pair : found_) {
      const Matter& matter = around.state.bodies.matter[around.movers.mover[pair.b].row];
      if (are_kin(clusters_.family(), matter.filter.family)) continue;
      for (const std::uint32_t link : moved_links_)
        consider_mover(around, link, pair.b, pair.image);
    }
  }
  find_links_near(around, mover);
}

void LinkNeighbours::widen(std::uint32_t cluster, const Envelope& envelope) {
  Envelope& whole = cluster_envelopes_[cluster];
  const double reach = length(envelope.center - whole.center) + envelope.reach;
  if (reach <= whole.reach) return;
  whole.reach = reach;
  index_.insert(cluster, whole);
}

void LinkNeighbours::open(const Surroundings& around, std::uint32_t cluster) {
  if (is_open_[cluster]) return;
  is_open_[cluster] = true;
  for (const std::uint32_t link : clusters_.all()[cluster].links) {
    envelopes_[link] = envelope_of(around, link);
  }
}

void LinkNeighbours::find_links_near(const Surroundings& around, std::uint32_t mover) {
  const Matter& matter = around.state.bodies.matter[around.movers.mover[mover].row];
  if (!may_meet_links(matter)) return;
  const Wrapping wrapping(around.state.settings);
  const Envelope& envelope = around.neighbours.envelope(mover);
  wrapping.for_each_image(index_.extent(), envelope.extent(), [&](Image image) {
    const Envelope seen = envelope.moved_by(-wrapping.offset(image));
    found_.clear();
    around.budget.spend(index_.probe(seen, mover, found_));
    for (const Pair& pair : found_) {
      const LinkClusters::Cluster& cluster = clusters_.all()[pair.b];
      if (are_kin(cluster.family, matter.filter.family)) continue;
      open(around, pair.b);
      around.budget.spend(cluster.links.size() / 4);
      for (const std::uint32_t link : cluster.links) {
        if (envelopes_[link].meets(seen)) consider_mover(around, link, mover, -image);
      }
    }
  });
}

/// The envelope holds the links.
void LinkNeighbours::find_pegs_near(const Surroundings& around, const Envelope& envelope,
                                    std::span<const std::uint32_t> links) {
  for (const Scenery::Candidate& candidate : around.neighbours.search_scenery(envelope)) {
    const Surface& surface = around.neighbours.surface(candidate.surface);
    if (surface.shape.kind != Shape::Kind::kPost ||
        are_kin(clusters_.family(), surface.filter.family))
      continue;
    const auto row = around.state.bodies.find(surface.target.body);
    const End peg{.row = row.value_or(Movers::kNone), .arm = {}, .offset = surface.shape.origin};
    for (const std::uint32_t link : links) {
      const Tie& tie = around.graph[link];
      const auto is_snagged = [&](const End& end) {
        return around.neighbours.exclusions().is_snagged(end.row, surface.obstacle());
      };
      if (any_mover(tie) == Movers::kNone || std::ranges::any_of(tie, is_snagged)) continue;
      const double radius =
          std::max(surface.shape.padding, row ? 0 : least_clearance(around, link));
      consider(around, {link, peg, candidate.image, radius, candidate.surface}, surface.filter);
    }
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
  around.budget.spend(kWorkOfLook);
  const Link& link = around.state.links.link[pair.link];
  if (!can_meet(link.filter, filter)) return;
  End& disc = pair.disc;
  const Tie& tie = around.graph[pair.link];
  const Movers& movers = around.movers;
  if (!disc.is_free(movers) && !tie[0].is_free(movers) && !tie[1].is_free(movers)) return;

  disc.offset += Wrapping(around.state.settings).offset(pair.image);
  const Envelope range = range_of(around, disc);
  const Envelope first = range_of(around, tie[0]);
  const Envelope second = range_of(around, tie[1]);
  const double clearance = pair.radius + link.thickness / 2;
  const double reach = clearance + range.reach + std::max(first.reach, second.reach);
  if (nearest_on(first.center - range.center, second.center - range.center).distance > reach ||
      belongs_to(around, tie, disc, clearance) || is_fended_off(around, pair, filter)) {
    return;
  }

  const auto is_this_pair = [&](std::uint32_t place) {
    around.budget.spend(2);
    const LinkPair& other = pairs_[place];
    return other.link == pair.link && other.disc.mover == disc.mover &&
           other.surface == pair.surface && other.image == pair.image;
  };
  if (pairs_by_mover_.any_of(disc.moves() ? disc.mover : any_mover(tie), is_this_pair)) return;
  for (const End& party : {disc, tie[0], tie[1]}) {
    if (party.moves()) pairs_by_mover_.add(party.mover, static_cast<std::uint32_t>(pairs_.size()));
  }
  pairs_.push_back(pair);
  around.budget.spend(kWorkOfLinkPair);
}

}  // namespace carom
