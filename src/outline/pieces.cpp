#include "outline/pieces.hpp"

#include <algorithm>
#include <utility>

#include "base/vec2.hpp"
#include "collide/polygon.hpp"

namespace carom {
namespace {

using Edge = Triangulation::Edge;
using Vertex = Triangulation::Vertex;

/// Whether it is so clearly convex that it is convex off the grid too.
bool is_corner(const Triangulation& mesh, Vertex before, Vertex vertex, Vertex after) {
  return orientation(mesh.point(before), mesh.point(vertex), mesh.point(after)) >
         Grid::kTouching * length(mesh.point(after) - mesh.point(before));
}

/// The faces of a triangulation, as edges between them are taken out.
class Faces {
 public:
  explicit Faces(const Triangulation& mesh) : mesh_(&mesh), is_used_(mesh.edges()) {
    for (Edge edge = 0; edge < mesh.edges(); ++edge) {
      next_.push_back(mesh.next(edge));
      previous_.push_back(mesh.previous(edge));
    }
  }

  void join_if_convex(Edge edge) {
    const Edge twin = Triangulation::twin(edge);
    if (!is_convex(previous_[edge], next_[twin]) || !is_convex(previous_[twin], next_[edge]) ||
        corners(edge) + corners(twin) - 2 > Polygon::kMostCorners) {
      return;
    }
    connect(previous_[edge], next_[twin]);
    connect(previous_[twin], next_[edge]);
    is_used_[edge] = is_used_[twin] = true;
  }

  /// The edges of the face on the left of this one, unless it has been taken.
  std::vector<Edge> take(Edge edge) {
    std::vector<Edge> face;
    for (; !is_used_[edge]; edge = next_[edge]) {
      is_used_[edge] = true;
      face.push_back(edge);
    }
    return face;
  }

 private:
  [[nodiscard]] bool is_convex(Edge in, Edge out) const {
    return is_corner(*mesh_, mesh_->tail(in), mesh_->head(in), mesh_->head(out));
  }

  [[nodiscard]] std::size_t corners(Edge first) const {
    std::size_t count = 1;
    for (Edge edge = next_[first]; edge != first; edge = next_[edge]) ++count;
    return count;
  }

  void connect(Edge in, Edge out) {
    next_[in] = out;
    previous_[out] = in;
  }

  const Triangulation* mesh_;
  std::vector<Edge> next_;
  std::vector<Edge> previous_;
  std::vector<bool> is_used_;
};

/// The height of the edge's triangle, over the edge's length.
double steepness(const Triangulation& mesh, Edge edge) {
  const Vec2 from = mesh.point(mesh.tail(edge));
  const Vec2 to = mesh.point(mesh.head(edge));
  return orientation(from, to, mesh.point(mesh.apex(edge))) / length_squared(to - from);
}

/// Points that all but touch can leave a triangle as thin as a hair, whose flat corner has to go.
/// Of such a triangle by itself, nothing is left.
Piece piece_of(const Tessellation& tessellation, std::vector<Edge> face) {
  const Triangulation& mesh = tessellation.mesh();
  Piece piece;
  for (const Edge edge : face) {
    piece.push_back(
        {tessellation.point(mesh.tail(edge)), tessellation.is_inside(Triangulation::twin(edge))});
  }
  for (std::size_t at = 0; at < face.size();) {
    if (face.size() < 3) return {};
    const std::size_t before = (at + face.size() - 1) % face.size();
    const Edge after = face[(at + 1) % face.size()];
    if (is_corner(mesh, mesh.tail(face[before]), mesh.tail(face[at]), mesh.tail(after))) {
      ++at;
      continue;
    }
    piece[before].is_inner = piece[before].is_inner && piece[at].is_inner;
    piece.erase(piece.begin() + static_cast<std::ptrdiff_t>(at));
    face.erase(face.begin() + static_cast<std::ptrdiff_t>(at));
    at = 0;
  }
  return piece;
}

}  // namespace

std::vector<Piece> pieces_of(const Tessellation& tessellation) {
  const Triangulation& mesh = tessellation.mesh();
  // Slivers get the first choice of a neighbour to join.
  std::vector<std::pair<double, Edge>> cuts;
  for (Edge edge = 0; edge < mesh.edges(); edge += 2) {
    const Edge twin = Triangulation::twin(edge);
    if (!tessellation.is_inside(edge) || !tessellation.is_inside(twin)) continue;
    cuts.emplace_back(std::min(steepness(mesh, edge), steepness(mesh, twin)), edge);
  }
  std::sort(cuts.begin(), cuts.end());

  Faces faces(mesh);
  for (const auto& cut : cuts) faces.join_if_convex(cut.second);

  std::vector<Piece> pieces;
  for (Edge edge = 0; edge < mesh.edges(); ++edge) {
    if (!tessellation.is_inside(edge)) continue;
    Piece piece = piece_of(tessellation, faces.take(edge));
    if (!piece.empty()) pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace carom
