#pragma once

#include <carom/shapes.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "outline/grid.hpp"
#include "outline/triangulation.hpp"

namespace carom {

/// Why some rings do not simply bound an area. Points are counted through all of the rings, and an
/// edge goes by the point that it starts from.
struct Flaw {
  std::uint32_t edge = 0;
  /// The earlier edge that it crosses. With none, it bounds a place that the rings enclose twice,
  /// or in the wrong sense.
  std::optional<std::uint32_t> crossed{};
};

/// The triangles that some rings enclose.
class Tessellation {
 public:
  using Edge = Triangulation::Edge;
  using Vertex = Triangulation::Vertex;

  /// With a rule, the rings may cross and overlap at will. With none they may only touch, and holes
  /// run in the negative sense. An Error for going past a limit names `field`.
  Tessellation(std::span<const Ring> rings, const Grid& grid, std::optional<FillRule> rule,
               std::string_view field);

  /// There can be one only with no rule. Nothing else may then be asked.
  [[nodiscard]] const std::optional<Flaw>& flaw() const { return flaw_; }

  [[nodiscard]] const Triangulation& mesh() const { return mesh_; }
  /// Whether the triangle on its left is enclosed.
  [[nodiscard]] bool is_inside(Edge edge) const { return is_inside_[edge]; }
  /// Where it was before it was snapped to the grid.
  [[nodiscard]] Vec2 point(Vertex vertex) const { return origins_[vertex].point; }
  /// Its place among the points of the rings. Crossings come after them all.
  [[nodiscard]] std::uint32_t rank(Vertex vertex) const { return origins_[vertex].rank; }

 private:
  using Constraint = Triangulation::Constraint;
  struct Origin {
    Vec2 point;
    std::uint32_t rank = UINT32_MAX;
  };

  Vertex add_vertex(Origin origin);
  std::vector<Vertex> add_points(std::span<const Ring> rings);
  void add_edges(std::span<const Ring> rings, std::span<const Vertex> vertices);
  void lay_pending();
  void resolve(const Constraint& blocked, Edge blocker);
  void divide(const Constraint& whole, Vertex middle);
  bool close_hairlines();
  void fill();

  Grid grid_;
  std::optional<FillRule> rule_;
  std::string_view field_;
  Triangulation mesh_;
  std::vector<Origin> origins_;  // Of the vertices.
  std::vector<Constraint> pending_;
  std::vector<bool> is_inside_;
  std::optional<Flaw> flaw_;
};

}  // namespace carom
