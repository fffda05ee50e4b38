#include "outline/tessellation.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "base/random.hpp"
#include "base/vec2.hpp"

namespace carom {

Tessellation::Tessellation(std::span<const Ring> rings, const Grid& grid,
                           std::optional<FillRule> rule, std::string_view field)
    : grid_(grid), rule_(rule), field_(field), mesh_(field) {
  add_edges(rings, add_points(rings));
  lay_pending();
  while (!flaw_ && close_hairlines()) {
  }
  if (!flaw_) fill();
}

Tessellation::Vertex Tessellation::add_vertex(Origin origin) {
  const Vertex vertex = mesh_.add_vertex(grid_.snap(origin.point));
  origins_.resize(mesh_.vertices(), origin);
  origins_[vertex].rank = std::min(origins_[vertex].rank, origin.rank);
  return vertex;
}

// In random rounds that double in size, which keeps the flips few, and along a curve within each,
// which keeps the walks short: the biased randomized insertion order of Amenta, Choi and Rote.
std::vector<Tessellation::Vertex> Tessellation::add_points(std::span<const Ring> rings) {
  struct Entry {
    int round = 0;
    Vec2 snapped;
    Origin origin;
  };
  Random random;
  std::vector<Entry> entries;
  for (const Ring& ring : rings) {
    for (const Vec2 place : ring) {
      const auto count = static_cast<std::uint32_t>(entries.size());
      entries.push_back({-std::countr_zero(random.bits()), grid_.snap(place), {place, count}});
    }
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    if (a.round != b.round) return a.round < b.round;
    if (a.snapped != b.snapped) return is_before_in_z_order(a.snapped, b.snapped);
    return a.origin.rank < b.origin.rank;
  });
  std::vector<Vertex> vertices(entries.size());
  for (const Entry& entry : entries) vertices[entry.origin.rank] = add_vertex(entry.origin);
  return vertices;
}

// Shuffled, so that each long edge shields many of the later ones.
void Tessellation::add_edges(std::span<const Ring> rings, std::span<const Vertex> vertices) {
  Random random;
  std::uint32_t first = 0;
  for (const Ring& ring : rings) {
    const auto count = static_cast<std::uint32_t>(ring.size());
    for (std::uint32_t at = 0; at < count; ++at) {
      pending_.push_back({vertices[first + at], vertices[first + (at + 1) % count], 1, first + at});
      std::swap(pending_.back(),
                pending_[static_cast<std::size_t>(random.bits() % pending_.size())]);
    }
    first += count;
  }
}

void Tessellation::lay_pending() {
  while (!pending_.empty() && !flaw_) {
    Constraint rest = pending_.back();
    pending_.pop_back();
    std::optional<Edge> blocker;
    while (rest.from != rest.to && !blocker) blocker = mesh_.advance(rest);
    if (blocker) resolve(rest, *blocker);
  }
}

// Makes two constraints that cross meet at a vertex.
void Tessellation::resolve(const Constraint& blocked, Edge blocker) {
  const Constraint other = mesh_.constraint(blocker);
  const auto touches = [&](Vertex end, const Constraint& line) {
    return is_on_segment(mesh_.point(end), mesh_.point(line.from), mesh_.point(line.to));
  };
  for (const Vertex end : {other.from, other.to}) {
    if (touches(end, blocked)) return divide(blocked, end);
  }
  for (const Vertex end : {blocked.from, blocked.to}) {
    if (!touches(end, other)) continue;
    pending_.push_back(blocked);
    return divide(mesh_.release(blocker), end);
  }
  if (!rule_) {
    flaw_ = {std::max(blocked.source, other.source), std::min(blocked.source, other.source)};
    return;
  }

  if (mesh_.vertices() > 2 * limits::kMaxCorners) {
    throw Error(field_, "must have at most " + std::to_string(2 * limits::kMaxCorners) +
                            " corners and crossings");
  }
  const auto distance = [&](Vertex end) {
    const Vec2 start = mesh_.point(other.from);
    return std::abs(cross(mesh_.point(other.to) - start, mesh_.point(end) - start));
  };
  const double share = distance(blocked.from) / (distance(blocked.from) + distance(blocked.to));
  mesh_.release(blocker);
  const Vertex crossing =
      add_vertex({point(blocked.from) + (point(blocked.to) - point(blocked.from)) * share});
  divide(blocked, crossing);
  divide(other, crossing);
}

void Tessellation::divide(const Constraint& whole, Vertex middle) {
  pending_.push_back({middle, whole.to, whole.winding, whole.source});
  pending_.push_back({whole.from, middle, whole.winding, whole.source});
}

// Leads constraints through the vertices that they touch, so that no gap or sliver is left between
// lines that differ only by rounding. Returns whether there were any.
bool Tessellation::close_hairlines() {
  bool found = false;
  for (Edge edge = 0; edge < mesh_.edges() && !flaw_; ++edge) {
    const Constraint line = mesh_.constraint(edge);
    const Vertex apex = mesh_.apex(edge);
    if (line.winding == 0 ||
        !is_on_segment(mesh_.point(apex), mesh_.point(line.from), mesh_.point(line.to))) {
      continue;
    }
    divide(mesh_.release(edge), apex);
    lay_pending();
    found = true;
  }
  return found;
}

// Spreads the winding number inward from the huge triangle.
void Tessellation::fill() {
  is_inside_.resize(mesh_.edges());
  std::vector<bool> is_seen(mesh_.edges());
  std::vector<std::pair<Edge, int>> stack{{0, 0}};
  while (!stack.empty()) {
    const auto [entry, winding] = stack.back();
    stack.pop_back();
    if (is_seen[entry]) continue;
    if (!rule_ && winding != 0 && winding != 1) {
      flaw_ = {mesh_.constraint(entry).source};
      return;
    }
    for (const Edge edge : {entry, mesh_.next(entry), mesh_.previous(entry)}) {
      is_seen[edge] = true;
      is_inside_[edge] = rule_ == FillRule::kEvenOdd ? winding % 2 != 0 : winding != 0;
      stack.emplace_back(Triangulation::twin(edge), winding - mesh_.constraint(edge).winding);
    }
  }
}

}  // namespace carom
