#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/random.hpp"

namespace carom {

/// A constrained Delaunay triangulation of points of a Grid: of all that have the given edges, the
/// one with the fattest triangles. It lies within one huge triangle, whose vertices and edges come
/// first. An edge has a direction and a triangle on its left, and its twin runs the other way.
class Triangulation {
 public:
  using Vertex = std::uint32_t;
  using Edge = std::uint32_t;

  struct Constraint {
    Vertex from = 0;
    Vertex to = 0;
    int winding = 1;           // How much greater the winding number is on its left.
    std::uint32_t source = 0;  // The caller's.
  };

  /// `field` is named in the Error if the work gets out of all proportion to the vertices.
  explicit Triangulation(std::string_view field);

  /// Returns the vertex that the place touches, or a new one. It is quick near the last.
  Vertex add_vertex(Vec2 place);
  /// Lays the constraint from its start up to the next vertex on it, and moves its start there.
  /// If another is across its way, it returns that one's edge instead.
  std::optional<Edge> advance(Constraint& rest);
  /// Takes an edge's constraint away. The edge may then be flipped.
  Constraint release(Edge edge);

  [[nodiscard]] std::size_t vertices() const { return points_.size(); }
  [[nodiscard]] std::size_t edges() const { return edges_.size(); }
  [[nodiscard]] Vec2 point(Vertex vertex) const { return points_[vertex]; }

  [[nodiscard]] static Edge twin(Edge edge) { return edge ^ 1U; }
  [[nodiscard]] Edge next(Edge edge) const { return edges_[edge].next; }
  [[nodiscard]] Edge previous(Edge edge) const { return next(next(edge)); }
  [[nodiscard]] Vertex tail(Edge edge) const { return edges_[edge].tail; }
  [[nodiscard]] Vertex head(Edge edge) const { return tail(twin(edge)); }
  /// The third corner of its triangle.
  [[nodiscard]] Vertex apex(Edge edge) const { return head(next(edge)); }
  /// Constraints on one edge add up. With a winding of 0, it is free.
  [[nodiscard]] Constraint constraint(Edge edge) const {
    return {tail(edge), head(edge), edges_[edge].winding, edges_[edge].source};
  }

 private:
  struct HalfEdge {
    Vertex tail = 0;
    Edge next = 0;
    int winding = 0;
    std::uint32_t source = 0;
  };
  /// Of the cavity that is left when the edges across a constraint are taken out.
  struct Side {
    Edge edge = 0;
    std::size_t span = 1;  // How many of the cavity's first sides it stands for.
  };

  Edge add_edge(Vertex from, Vertex to);
  void set_ends(Edge edge, Vertex from, Vertex to);
  void link(Edge a, Edge b, Edge c);
  void add_winding(Edge edge, int winding, std::uint32_t source);
  [[nodiscard]] double side_of(Edge edge, Vec2 place) const;
  void spend();

  Edge locate(Vec2 place);
  void flip(Edge edge);
  void restore_delaunay();

  Edge edge_toward(Vertex from, Vertex to);
  std::optional<Edge> trace_cavity(Edge first, Vertex to);
  Edge refill_cavity();
  void fill_side(std::vector<Side>& chain, Edge base);

  std::string_view field_;
  std::vector<Vec2> points_;
  std::vector<Edge> leaving_;  // One from each vertex.
  std::vector<HalfEdge> edges_;
  Edge last_ = 0;
  std::uint64_t work_ = 0;
  Random random_;
  // Scratch.
  std::vector<Edge> suspects_;  // They may not be Delaunay.
  std::vector<Edge> crossed_;
  std::vector<Side> left_;
  std::vector<Side> right_;
};

}  // namespace carom
