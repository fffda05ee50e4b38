#include "broad/link_neighbours.hpp"

#include <carom/limits.hpp>

#include <algorithm>

#include "broad/link_features.hpp"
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
          (length(first.center - second.center) + around.state.links.all[link].thickness) / 2 +
              std::max(first.reach, second.reach)};
}

/// A wall's end may be a mere point, so a link keeps this far from it. That is just under the
/// radius of a chain's nodes, so that it slides over an edge without catching.
double least_clearance(const Surroundings& around, std::uint32_t link) {
  double radius = kNever;
  for (const End& end : around.graph[link]) {
    if (end.moves()) radius = std::min(radius, around.movers.thickness(end.mover));
  }
  const double size = around.state.links.all[link].length;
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
bool is_fended_off(const Surroundings& around, const LinkPair& pair) {
  // These allow for a link that stretches, and for a contact that gives.
  constexpr double kLongest = 1.1;
  constexpr double kFirmShare = 0.5;
  const Link& link = around.state.links.all[pair.link];
  const Movers& movers = around.movers;
  if (link.type == LinkType::kSpring || pair.kind != LinkPair::Kind::kAlong || !pair.disc.moves() ||
      movers.is_shaped(pair.disc.mover)) {
    return false;
  }
  const Filter filter = around.state.bodies.matter[pair.disc.row].filter;
  double guard = kNever;
  for (const End& end : around.graph[pair.link]) {
    if (!end.is_free(movers) || end.arm != Vec2{} || movers.is_shaped(end.mover)) return false;
    const Matter& matter = around.state.bodies.matter[end.row];
    if (!around.state.bodies.collides(end.row) || !can_meet(matter.filter, filter) ||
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

/// Whether the other thing is an end of the link, is bound to cover one, or passes through their
/// net.
bool belongs_to(const Surroundings& around, const LinkPair& pair) {
  const double half_thickness = around.state.links.all[pair.link].thickness / 2;
  const auto covers = [&](Vec2 a, Vec2 b, double radius) {
    return length(a - b) < 1.01 * (radius + half_thickness);
  };
  const Bodies& bodies = around.state.bodies;
  const Exclusions& exclusions = around.neighbours.exclusions();
  const End& other = pair.other();
  return std::ranges::any_of(around.graph[pair.link], [&](const End& end) {
    if (other.row != Movers::kNone && end.row == other.row) return true;
    if (!other.moves() && !end.moves())
      return pair.kind == LinkPair::Kind::kAlong && covers(other.offset, end.offset, pair.radius);
    if (other.row == Movers::kNone) return false;
    return exclusions.passes_through(other.row, end.row) ||
           (exclusions.contains(other.row, end.row) &&
            covers(bodies.motion[other.row].position, bodies.motion[end.row].position,
                   bodies.matter[other.row].radius));
  });
}

/// How near a point may come to a segment. Inside a ring, it is minus how far.
double least_distance(const Surroundings& around, const End& point, const Tie& segment,
                      bool is_in_ring = false) {
  const Envelope range = range_of(around, point);
  const Envelope first = range_of(around, segment[0]);
  const Envelope second = range_of(around, segment[1]);
  const double distance =
      nearest_on(first.center - range.center, second.center - range.center).distance;
  return (is_in_ring ? -distance : distance) - range.reach - std::max(first.reach, second.reach);
}

/// Two links of one thickness that end at one point have one end between them.
bool are_same(const Links& links, const LinkPair& a, const LinkPair& b) {
  if (a.kind != b.kind || a.feature != b.feature || a.surface != b.surface || a.image != b.image ||
      a.other().mover != b.other().mover) {
    return false;
  }
  if (a.kind == LinkPair::Kind::kAlong) return a.link == b.link;
  return a.disc.mover == b.disc.mover && a.disc.arm == b.disc.arm &&
         a.disc.offset == b.disc.offset &&
         links.all[a.link].thickness == links.all[b.link].thickness;
}

}  // namespace

inline bool LinkNeighbours::may_meet_links(const Bodies& bodies, std::uint32_t row) const {
  return bodies.collides(row) && !are_kin(clusters_.family(), bodies.matter[row].filter.family);
}

void LinkNeighbours::find(const Surroundings& around, Arena& arena) {
  restart_all(arena, pairs_, crossings_, moved_links_, features_);
  is_renewing_ = false;
  pairs_by_mover_.restart(arena);
  if (around.graph.solids().empty()) return;

  clusters_.refresh(around.state, around.graph);
  cluster_envelopes_.clear();
  for (const LinkClusters::Cluster& cluster : clusters_.all()) {
    cluster_envelopes_.push_back(envelope_of(around, cluster));
    find_surfaces_near(around, cluster_envelopes_.back(), cluster.links);
  }
  is_open_.assign(cluster_envelopes_.size(), false);
  envelopes_.resize(around.graph.count());

  index_.reset(cluster_envelopes_.size(),
               std::max(cluster_envelopes_[0].reach, limits::kMinLength));
  for (std::uint32_t cluster = 0; cluster < cluster_envelopes_.size(); ++cluster)
    index_.insert(cluster, cluster_envelopes_[cluster]);

  const std::span<const std::uint32_t> movers_by_row = around.neighbours.movers_by_row();
  for (std::uint32_t row = 0; row < movers_by_row.size(); ++row) {
    if (movers_by_row[row] != Movers::kNone && may_meet_links(around.state.bodies, row)) {
      find_links_near(around, movers_by_row[row]);
    }
  }
}

void LinkNeighbours::renew(const Surroundings& around, std::uint32_t mover) {
  if (around.graph.solids().empty()) return;
  is_renewing_ = true;
  moved_links_.clear();
  Extent extent;
  clusters_.links_by_row().for_each(around.movers.mover[mover].row, [&](std::uint32_t link) {
    envelopes_[link] = envelope_of(around, link);
    widen(clusters_.cluster_of(link), envelopes_[link]);
    extent.include(extent_of(around, link));
    moved_links_.push_back(link);
  });
  if (!moved_links_.empty()) {
    find_surfaces_near(around, circle_around(extent), moved_links_);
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
  const std::uint32_t row = around.movers.mover[mover].row;
  if (!may_meet_links(around.state.bodies, row)) return;
  const Matter& matter = around.state.bodies.matter[row];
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
void LinkNeighbours::find_surfaces_near(const Surroundings& around, const Envelope& envelope,
                                        std::span<const std::uint32_t> links) {
  for (const Scenery::Candidate& candidate : around.neighbours.search_scenery(envelope)) {
    if (are_kin(clusters_.family(), around.neighbours.surface(candidate.surface).filter.family))
      continue;
    for (const std::uint32_t link : links) consider_surface(around, link, candidate);
  }
}

void LinkNeighbours::consider_surface(const Surroundings& around, std::uint32_t link,
                                      const Scenery::Candidate& candidate) {
  const Surface& surface = around.neighbours.surface(candidate.surface);
  const Tie& tie = around.graph[link];
  const auto is_snagged = [&](const End& end) {
    return around.neighbours.exclusions().is_snagged(end.row, surface.obstacle());
  };
  if (any_mover(tie) == Movers::kNone || std::ranges::any_of(tie, is_snagged) ||
      !can_meet(around.state.links.all[link].filter, surface.filter)) {
    return;
  }
  if (surface.shape.kind != Shape::Kind::kPost) {
    around.budget.spend(1);
    if (surface.shape.kind == Shape::Kind::kPolygon &&
        !extent_of(around, link).meets(candidate.extent)) {
      return;
    }
    LinkFeatures(around, link, features_, crossings_)
        .add_surface(candidate.surface, candidate.image);
    consider_features(around);
    return;
  }
  const auto row = around.state.bodies.find(surface.target.body);
  const End peg{
      .row = row.value_or(Movers::kNone),
      .arm = {},
      .offset = surface.shape.origin + Wrapping(around.state.settings).offset(candidate.image)};
  const double radius = std::max(surface.shape.padding, row ? 0 : least_clearance(around, link));
  consider(around,
           {link, peg, tie, candidate.image, radius, radius, surface.material, candidate.surface});
}

void LinkNeighbours::consider_mover(const Surroundings& around, std::uint32_t link,
                                    std::uint32_t mover, Image image) {
  const Mover& body = around.movers.mover[mover];
  const Matter& matter = around.state.bodies.matter[body.row];
  const Link& given = around.state.links.all[link];
  if (!can_meet(given.filter, matter.filter)) return;
  const Tie& tie = around.graph[link];
  const End center{body.row, mover, {}, Wrapping(around.state.settings).offset(image)};
  const Geometry* const geometry = around.movers.geometry_of(mover);
  if (geometry == nullptr) {
    consider(around, {link, center, tie, image, matter.radius, matter.radius, body.material});
    return;
  }
  if (tie[0].mover == mover || tie[1].mover == mover) return;

  // A blow may set it turning any way, so a part may be anywhere at its distance from the centre.
  const double distance = least_distance(around, center, tie) - given.thickness / 2;
  if (distance > matter.radius) return;
  around.budget.spend(geometry->parts.size());
  for (std::uint32_t part = 0; part < geometry->parts.size(); ++part) {
    const Polygon& polygon = geometry->parts[part].polygon;
    if (length(polygon.center) + polygon.reach < distance) continue;
    LinkFeatures(around, link, features_, crossings_).add_part(mover, part, image);
    consider_features(around);
  }
}

void LinkNeighbours::consider_features(const Surroundings& around) {
  for (const LinkPair& pair : features_) consider(around, pair);
  features_.clear();
}

void LinkNeighbours::consider(const Surroundings& around, const LinkPair& pair) {
  around.budget.spend(kWorkOfLook);
  const Movers& movers = around.movers;
  const auto& [first, second] = pair.segment;
  if (!pair.disc.is_free(movers) && !first.is_free(movers) && !second.is_free(movers)) return;
  const double clearance = pair.radius + around.state.links.all[pair.link].thickness / 2;
  const bool is_in_ring = pair.kind == LinkPair::Kind::kEndInRing;
  if (least_distance(around, pair.disc, pair.segment, is_in_ring) > clearance ||
      belongs_to(around, pair) || is_fended_off(around, pair) || has(around, pair)) {
    return;
  }
  pair.for_each_mover([&](std::uint32_t mover) {
    pairs_by_mover_.add(mover, static_cast<std::uint32_t>(pairs_.size()));
  });
  pairs_.push_back(pair);
  around.budget.spend(kWorkOfLinkPair);
}

bool LinkNeighbours::has(const Surroundings& around, const LinkPair& pair) const {
  // A body may have thousands of corners. The first search comes to each only once, and later ones
  // look among the pairs of the link's end, which are fewer.
  const bool is_corner = pair.kind == LinkPair::Kind::kAlong && pair.disc.arm != Vec2{};
  if (is_corner && !is_renewing_) return false;
  const std::uint32_t end = any_mover(pair.segment);
  const bool asks_end = !pair.disc.moves() || (is_corner && end != Movers::kNone);
  return pairs_by_mover_.any_of(asks_end ? end : pair.disc.mover, [&](std::uint32_t place) {
    around.budget.spend(2);
    return are_same(around.state.links, pairs_[place], pair);
  });
}

}  // namespace carom
