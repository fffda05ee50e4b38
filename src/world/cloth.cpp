#include "world/cloth.hpp"

#include <carom/world.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "world/blueprint.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

constexpr double kRadiiPerSpacing = 16;
// Hertz. Among rods, braces this stiff shape the folds and still let the cloth drape.
constexpr double kBraceFrequency = 5;

/// Of the pairs of nodes that are so many columns and rows apart.
std::uint64_t count_pairs(const ClothDef& def, std::uint64_t across, std::uint64_t down) {
  return def.columns > across && def.rows > down ? (def.columns - across) * (def.rows - down) : 0;
}

/// Pins the nodes of `pin`, or returns false if the cloth has no such place.
bool pin_down(const ClothDef& def, const Pin& pin, std::vector<Blueprint::Node>& nodes) {
  const std::size_t right = def.columns - 1;
  const std::size_t bottom = def.rows - 1;
  const auto at = [&](std::size_t column, std::size_t row) {
    nodes[row * def.columns + column].pinned = true;
  };
  const auto across = [&](std::size_t row) {
    for (std::size_t column = 0; column <= right; ++column) at(column, row);
  };
  const auto down = [&](std::size_t column) {
    for (std::size_t row = 0; row <= bottom; ++row) at(column, row);
  };

  using Place = Pin::Place;
  const Place place = pin.place;
  if (place > Place::kCorners || pin.column > right || pin.row > bottom) return false;
  const bool edges = place == Place::kEdges;
  const bool corners = place == Place::kCorners;
  const bool top_corners = corners || place == Place::kTopCorners;
  if (place == Place::kNode) at(pin.column, pin.row);
  if (edges || place == Place::kTop) across(0);
  if (edges || place == Place::kBottom) across(bottom);
  if (edges || place == Place::kLeft) down(0);
  if (edges || place == Place::kRight) down(right);
  if (top_corners || place == Place::kTopLeft) at(0, 0);
  if (top_corners || place == Place::kTopRight) at(right, 0);
  if (corners || place == Place::kBottomLeft) at(0, bottom);
  if (corners || place == Place::kBottomRight) at(right, bottom);
  return true;
}

void lay_nodes(const ClothDef& def, Blueprint& plan) {
  for (std::size_t row = 0; row < def.rows; ++row) {
    for (std::size_t column = 0; column < def.columns; ++column) {
      const Vec2 cell{static_cast<double>(column), static_cast<double>(row)};
      plan.nodes.push_back({def.position + cell * def.spacing});
    }
  }
  for (std::size_t index = 0; index < def.pinned.size(); ++index) {
    if (pin_down(def, def.pinned[index], plan.nodes)) continue;
    throw Error("pinned[" + std::to_string(index) + "]",
                "must be a node from [0, 0] to [" + std::to_string(def.columns - 1) + ", " +
                    std::to_string(def.rows - 1) + "]");
  }
}

/// Joins each node to the ones `reach` places to its left and above it.
void weave(const ClothDef& def, std::size_t reach, Blueprint& plan) {
  const double length = def.spacing * static_cast<double>(reach);
  const bool is_brace = reach > 1;
  for (std::size_t node = 0; node < plan.nodes.size(); ++node) {
    if (node % def.columns >= reach) plan.joints.push_back({node - reach, node, length, is_brace});
    if (node / def.columns >= reach) {
      plan.joints.push_back({node - reach * def.columns, node, length, is_brace});
    }
  }
}

void cross_cells(const ClothDef& def, Blueprint& plan) {
  const double diagonal = def.spacing * std::numbers::sqrt2;
  for (std::size_t node = def.columns; node < plan.nodes.size(); ++node) {
    if (node % def.columns == 0) continue;
    const std::size_t above = node - def.columns;
    plan.joints.push_back({above - 1, node, diagonal, true});
    plan.joints.push_back({above, node - 1, diagonal, true});
  }
}

NewLink brace_of(const ClothDef& def, const Blueprint& plan, const WorldDef& world) {
  NewLink brace = plan.link;
  Link& link = brace.link;
  link.solid = false;
  if (link.type == LinkType::kRod) {
    link.type = LinkType::kSpring;
    tune(link, {.frequency = kBraceFrequency}, inverse_mass(plan, world));
  }
  if (def.brace_stiffness) {
    if (!def.shear && !def.bend) throw Error("brace_stiffness", "needs shear or bend");
    check_between("brace_stiffness", *def.brace_stiffness, 0, kMostForce);
    // It keeps the damping ratio.
    if (link.stiffness > 0) link.damping *= std::sqrt(*def.brace_stiffness / link.stiffness);
    link.stiffness = *def.brace_stiffness;
  }
  if (def.strength && link.stiffness > 0) {
    // Only across a tear can a brace stretch this far. A soft one would bridge it like rubber.
    const Link& main = plan.link.link;
    const double give = main.stiffness > 0 ? main.strength / main.stiffness : 0;
    link.strength = std::min(link.strength, link.stiffness * (def.spacing + 2 * give));
  }
  return brace;
}

}  // namespace

ClothSize size_of(const ClothDef& def) {
  check_count("columns", def.columns, 1);
  check_count("rows", def.rows, 1);
  std::uint64_t links = count_pairs(def, 1, 0) + count_pairs(def, 0, 1);
  if (def.shear) links += 2 * count_pairs(def, 1, 1);
  if (def.bend) links += count_pairs(def, 2, 0) + count_pairs(def, 0, 2);
  return {std::uint64_t{def.columns} * def.rows, links};
}

Parts World::add_cloth(const ClothDef& def) {
  State& state = data_->state;
  const ClothSize size = size_of(def);
  check_room("rows", state.bodies, size.nodes);
  check_room("rows", state.links, size.links);
  check_length("spacing", def.spacing);
  Blueprint plan = strands_of(def, def.spacing / kRadiiPerSpacing, state.settings);
  plan.brace = brace_of(def, plan, state.settings);
  if (!def.restitution && plan.link.link.type == LinkType::kRod) {  // Real cloth is dead.
    plan.link.link.material.restitution = 0;
    plan.link.identity.has_own_restitution = true;
  }
  plan.link.identity.is_woven = def.columns > 1 && def.rows > 1;

  lay_nodes(def, plan);
  weave(def, 1, plan);
  if (def.shear) cross_cells(def, plan);
  if (def.bend) weave(def, 2, plan);
  return assemble(state, data_->names, plan, "position");
}

}  // namespace carom
