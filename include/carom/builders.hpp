// Many bodies and links at once. Like all definitions, these only ever gain fields at the end.
#pragma once

#include <carom/definitions.hpp>
#include <carom/ids.hpp>
#include <carom/links.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// What a builder made, in order of creation. They are bodies and links like any others.
struct Parts {
  std::vector<BodyId> bodies{};
  std::vector<LinkId> links{};
};

/// What each body of a row adds to the one before it.
struct RowStep {
  Vec2 position{};
  Vec2 velocity{};
  double radius = 0;
  double omega = 0;  ///< This and `phase` go to every term of its motion.
  double phase = 0;
  double pulse_phase = 0;
  double angle = 0;
  Vec2 size{};
  double charge = 0;
};

/// Bodies that differ by even steps.
struct RowDef {
  BodyDef first{};  ///< If it has a name, "peg" names them "peg0", "peg1", ...
  std::size_t count = 1;
  RowStep step{};
  std::vector<Color> ramp{};  ///< Blended from the first body to the last, in place of `color`.
};

/// Some of a cloth's nodes: an edge, corners, or the one at `{column, row}`, counted from 0.
struct Pin {
  enum class Place : std::uint8_t {
    kNode,
    kTop,
    kBottom,
    kLeft,
    kRight,
    kEdges,
    kTopLeft,
    kTopRight,
    kBottomLeft,
    kBottomRight,
    kTopCorners,
    kCorners,
  };

  Place place = Place::kNode;
  std::size_t column = 0;
  std::size_t row = 0;

  constexpr Pin() = default;
  constexpr Pin(Place where) : place(where) {}  // NOLINT(*-explicit-*)
  constexpr Pin(std::size_t x, std::size_t y) : column(x), row(y) {}
};

/// Nodes, row by row, with a link from each to its neighbours on the left and above. Those are rods
/// unless there is a `stiffness` or a `frequency`.
struct ClothDef {
  Vec2 position{};  ///< Of the top left node.
  std::size_t columns = 10;
  std::size_t rows = 10;
  double spacing = 20;
  std::vector<Pin> pinned{};       ///< These nodes are fixed.
  std::optional<double> radius{};  ///< Of each node; a sixteenth of the spacing if unset.
  std::optional<double> mass{};    ///< Of each node.
  std::optional<double> density{};
  Vec2 velocity{};
  bool shear = false;  ///< Adds springs along both diagonals of each cell.
  bool bend = false;   ///< Adds springs that skip a node, across and down.
  /// Of those two kinds. If unset it is the cloth's own, or for rods that of a 5 Hz spring.
  std::optional<double> brace_stiffness{};
  bool solid = true;  ///< Whether other bodies collide with its nodes and its main links.
  bool self_collides = false;
  std::optional<Color> pin_color{};
  std::string name{};  ///< If set, "net" names the nodes "net0", "net1", ... and the links too.
  // As in SpringDef, for each link. The nodes share all from `restitution` on.
  std::optional<double> stiffness{};
  std::optional<double> damping{};
  std::optional<double> frequency{};
  std::optional<double> damping_ratio{};
  std::optional<double> strength{};
  double thickness = 0;
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
};

enum class PinnedEnds : std::uint8_t { kBoth, kFrom, kTo, kNone };

/// Equal links in a line. An end that is a point gets a node, and one on a body hangs on that body.
struct ChainDef {
  LinkEnd from{};
  LinkEnd to{};
  std::size_t count = 10;  ///< Of links.
  /// Of the whole; the distance between the ends if unset. A longer chain starts as an arc that
  /// bulges downward.
  std::optional<double> length{};
  PinnedEnds pinned = PinnedEnds::kBoth;  ///< Which of the end nodes are fixed.
  std::optional<double> radius{};         ///< Of each node; an eighth of a link if unset.
  // The rest are as in ClothDef.
  std::optional<double> mass{};
  std::optional<double> density{};
  Vec2 velocity{};
  bool solid = true;
  bool self_collides = false;
  std::optional<Color> pin_color{};
  std::string name{};
  std::optional<double> stiffness{};
  std::optional<double> damping{};
  std::optional<double> frequency{};
  std::optional<double> damping_ratio{};
  std::optional<double> strength{};
  double thickness = 0;
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
};

/// A soft ball: a ring of nodes, joined by solid springs, with gas inside. It goes limp for good if
/// any of them is cut, broken or removed.
struct BlobDef {
  Vec2 position{};  ///< Of its centre.
  Vec2 velocity{};
  double radius = 50;
  std::size_t count = 24;           ///< Of nodes.
  std::optional<double> mass{};     ///< Of the whole, which its nodes share.
  std::optional<double> density{};  ///< As for a disc of its radius.
  /// Scales the pressure. At 1, the blob rests on a patch half as wide as its radius under the
  /// world's present gravity, or is firmer if it would then wobble more slowly than 3 Hz.
  double firmness = 1;
  double damping_ratio = 0.15;  ///< Of its slowest wobble.
  // The rest are as in ClothDef.
  std::string name{};
  std::optional<double> strength{};
  double thickness = 0;
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<Color> color{};
  int group = 0;
  Groups ignores{};
};

}  // namespace carom
