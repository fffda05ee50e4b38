#include "outline/triangulation.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/vec2.hpp"
#include "outline/grid.hpp"

namespace carom {
namespace {

using Edge = Triangulation::Edge;
using Vertex = Triangulation::Vertex;

constexpr Edge kHullEdges = 6;  // The huge triangle's, and their twins.
// Looks at an edge. It is many times what drawings take, and bounds the time of any input.
constexpr std::uint64_t kWorkForAVertex = 1000;
constexpr std::uint64_t kWorkForAny = 1'000'000;

}  // namespace

Triangulation::Triangulation(std::string_view field)
    : field_(field),
      points_{Vec2{-4, -2} * Grid::kReach, Vec2{4, -2} * Grid::kReach, Vec2{0, 6} * Grid::kReach},
      leaving_(3) {
  const Edge a = add_edge(0, 1);
  const Edge b = add_edge(1, 2);
  const Edge c = add_edge(2, 0);
  link(twin(c), twin(b), twin(a));
  link(a, b, c);
}

Edge Triangulation::add_edge(Vertex from, Vertex to) {
  edges_.push_back({from});
  edges_.push_back({to});
  return static_cast<Edge>(edges_.size() - 2);
}

void Triangulation::set_ends(Edge edge, Vertex from, Vertex to) {
  edges_[edge].tail = from;
  edges_[twin(edge)].tail = to;
}

void Triangulation::link(Edge a, Edge b, Edge c) {
  edges_[a].next = b;
  edges_[b].next = c;
  edges_[c].next = a;
  for (const Edge edge : {a, b, c}) leaving_[tail(edge)] = edge;
}

void Triangulation::add_winding(Edge edge, int winding, std::uint32_t source) {
  edges_[edge].winding += winding;
  edges_[twin(edge)].winding -= winding;
  edges_[edge].source = edges_[twin(edge)].source = source;
}

double Triangulation::side_of(Edge edge, Vec2 place) const {
  return orientation(point(tail(edge)), point(head(edge)), place);
}

void Triangulation::spend() {
  if (++work_ > kWorkForAny + kWorkForAVertex * vertices()) {
    throw Error(field_, "has too many lines that run over each other");
  }
}

// Walks toward the place. A walk that always tried the same edge first could go round in circles.
Edge Triangulation::locate(Vec2 place) {
  Edge edge = last_;
  for (int passed = 0; passed < 3;) {
    spend();
    if (side_of(edge, place) >= 0) {
      edge = next(edge);
      ++passed;
    } else {
      edge = random_.bits() % 2 == 0 ? next(twin(edge)) : previous(twin(edge));
      passed = 0;
    }
  }
  return edge;
}

Vertex Triangulation::add_vertex(Vec2 place) {
  last_ = locate(place);
  const std::array sides{last_, next(last_), previous(last_)};
  for (const Edge side : sides) {
    for (const Vertex near : {tail(side), apex(twin(side))}) {
      if (largest_component(point(near) - place) <= Grid::kTouching) return near;
    }
  }

  const auto vertex = static_cast<Vertex>(points_.size());
  points_.push_back(place);
  leaving_.emplace_back();
  std::array<Edge, 3> spokes{};
  for (std::size_t at = 0; at < 3; ++at) spokes[at] = add_edge(vertex, tail(sides[at]));
  for (std::size_t at = 0; at < 3; ++at) link(spokes[at], sides[at], twin(spokes[(at + 1) % 3]));

  for (std::size_t at = 0; at < 3; ++at) {
    suspects_.push_back(sides[at]);
    if (side_of(sides[at], place) != 0) continue;
    // The vertex is on this side, so two spokes take its place.
    const Constraint split = constraint(sides[at]);
    add_winding(sides[at], -split.winding, split.source);
    add_winding(twin(spokes[at]), split.winding, split.source);
    add_winding(spokes[(at + 1) % 3], split.winding, split.source);
    flip(sides[at]);
  }
  restore_delaunay();
  last_ = leaving_[vertex];
  return vertex;
}

// To the other diagonal of its two triangles.
void Triangulation::flip(Edge edge) {
  const Edge other = twin(edge);
  const std::array around{previous(edge), next(other), previous(other), next(edge)};
  set_ends(edge, apex(other), apex(edge));
  link(edge, around[0], around[1]);
  link(other, around[2], around[3]);
  suspects_.insert(suspects_.end(), around.begin(), around.end());
}

// Lawson's flips.
void Triangulation::restore_delaunay() {
  while (!suspects_.empty()) {
    spend();
    const Edge edge = suspects_.back();
    suspects_.pop_back();
    if (edge >= kHullEdges && edges_[edge].winding == 0 &&
        is_in_circle(point(apex(twin(edge))), point(tail(edge)), point(head(edge)),
                     point(apex(edge)))) {
      flip(edge);
    }
  }
}

Triangulation::Constraint Triangulation::release(Edge edge) {
  const Constraint released = constraint(edge);
  add_winding(edge, -released.winding, released.source);
  last_ = edge;
  suspects_.push_back(edge);
  restore_delaunay();
  return released;
}

std::optional<Edge> Triangulation::advance(Constraint& rest) {
  Edge edge = edge_toward(rest.from, rest.to);
  if (side_of(edge, point(rest.to)) != 0) {
    if (const auto blocker = trace_cavity(edge, rest.to)) return blocker;
    edge = refill_cavity();
  }
  add_winding(edge, rest.winding, rest.source);
  rest.from = head(edge);
  suspects_.push_back(edge);  // Its windings may have cancelled.
  restore_delaunay();
  return std::nullopt;
}

// The edge from `from` that points at `to`, or whose triangle the way there leads into.
Edge Triangulation::edge_toward(Vertex from, Vertex to) {
  Edge edge = leaving_[from];
  while (side_of(edge, point(to)) < 0 || side_of(previous(edge), point(to)) <= 0) {
    spend();
    edge = twin(previous(edge));
  }
  return edge;
}

// Lists the edges across the way, and those on its two sides. Stops at a constraint, and returns
// it.
std::optional<Edge> Triangulation::trace_cavity(Edge first, Vertex to) {
  crossed_.clear();
  right_ = {{first}};
  left_ = {{previous(first)}};
  for (Edge across = next(first);;) {
    spend();
    if (edges_[across].winding != 0) return across;
    crossed_.push_back(across);
    const Edge beyond = twin(across);
    const double side = orientation(point(tail(first)), point(to), point(apex(beyond)));
    if (side <= 0) right_.push_back({next(beyond)});
    if (side >= 0) left_.push_back({previous(beyond)});
    if (side == 0) return std::nullopt;
    across = side < 0 ? previous(beyond) : next(beyond);
  }
}

// Puts the crossed edges to new use, and returns the one that runs along the way.
Edge Triangulation::refill_cavity() {
  const Edge base = crossed_.back();
  crossed_.pop_back();
  set_ends(base, tail(right_.front().edge), head(right_.back().edge));
  std::reverse(left_.begin(), left_.end());
  fill_side(right_, twin(base));
  fill_side(left_, base);
  CAROM_ASSERT(crossed_.empty());
  return base;
}

// Every corner of the chain can see the base, so any convex one may be cut off. Small ears go
// first: a fan of them would take a quadratic number of flips to mend.
void Triangulation::fill_side(std::vector<Side>& chain, Edge base) {
  for (std::size_t widest = 2; chain.size() > 1; widest *= 2) {
    std::size_t kept = 0;
    for (Side side : chain) {
      while (kept > 0 && chain[kept - 1].span + side.span <= widest &&
             side_of(chain[kept - 1].edge, point(head(side.edge))) > 0) {
        const Side before = chain[--kept];
        Edge cut = base;
        if (tail(before.edge) != head(base) || head(side.edge) != tail(base)) {
          cut = crossed_.back();
          crossed_.pop_back();
          set_ends(cut, head(side.edge), tail(before.edge));
        }
        link(before.edge, side.edge, cut);
        suspects_.insert(suspects_.end(), {before.edge, side.edge});
        side = {twin(cut), before.span + side.span};
      }
      chain[kept++] = side;
    }
    chain.resize(kept);
  }
}

}  // namespace carom
