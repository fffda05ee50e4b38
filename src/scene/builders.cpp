#include "scene/builders.hpp"

#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/links.hpp"
#include "scene/spelling.hpp"
#include "scene/values.hpp"

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

/// Reads the keys that cloths, chains and blobs share, and those that are its `own`.
template <typename Def, typename... Fields>
void read_assembly_keys(Value value, Def& def, const Fields&... own) {
  read_object(value, {own...,
                      {"radius", def.radius},
                      {"mass", def.mass},
                      {"density", def.density},
                      {"velocity", def.velocity},
                      {"name", def.name},
                      {"damping_ratio", def.damping_ratio},
                      {"strength", def.strength},
                      {"thickness", def.thickness},
                      {"restitution", def.restitution},
                      {"friction", def.friction},
                      {"color", def.color},
                      {"group", def.group},
                      {"ignores", def.ignores}});
}

/// Likewise for cloths and chains.
template <typename Def, typename... Fields>
void read_strand_keys(Value value, Def& out, const Fields&... own) {
  read_assembly_keys(value, out, own..., Field("solid", out.solid),
                     Field("self_collides", out.self_collides), Field("pin_color", out.pin_color),
                     Field("stiffness", out.stiffness), Field("damping", out.damping),
                     Field("frequency", out.frequency));
}

/// A list of pins, or one of them by itself.
void read_pins(Value value, std::vector<Pin>& out) {
  if (value.kind() == Kind::kString && same_word(value.string(), "none")) return;
  const bool is_list =
      value.kind() == Kind::kList &&
      (value.items().count() == 0 || (*value.items().begin()).kind() != Kind::kNumber);
  if (is_list) {
    read(value, out);
  } else {
    read(value, out.emplace_back());
  }
}

}  // namespace

void read(Value value, RowStep& out) {
  read_object(value, {{"position", out.position},
                      {"velocity", out.velocity},
                      {"radius", out.radius},
                      {"omega", out.omega},
                      {"phase", out.phase},
                      {"pulse_phase", out.pulse_phase}});
}

void read(Value value, RowDef& out) {
  read_object(value,
              {{"first", out.first}, {"count", out.count}, {"step", out.step}, {"ramp", out.ramp}});
}

void read(Value value, Pin& out) {
  if (value.kind() == Kind::kString) {
    // In the order of Pin::Place, after kNode.
    out.place = static_cast<Pin::Place>(
        1 + read_choice(value, {"top", "bottom", "left", "right", "edges", "top_left", "top_right",
                                "bottom_left", "bottom_right", "top_corners", "corners"}));
    return;
  }
  if (value.kind() != Kind::kList || value.items().count() != 2) {
    value.must_be(R"(a place such as "top", or [column, row])");
  }
  auto item = value.items().begin();
  read(*item, out.column);
  ++item;
  read(*item, out.row);
}

void read(Value value, ClothDef& out) {
  std::optional<Value> pinned;
  read_strand_keys(value, out, Field("position", out.position), Field("columns", out.columns),
                   Field("rows", out.rows), Field("spacing", out.spacing), Field("pinned", pinned),
                   Field("shear", out.shear), Field("bend", out.bend),
                   Field("brace_stiffness", out.brace_stiffness));
  if (pinned) read_pins(*pinned, out.pinned);
}

void read(Value value, PinnedEnds& out) {
  out = static_cast<PinnedEnds>(read_choice(value, {"both", "from", "to", "none"}));
}

void read(Value value, const World& world, ChainDef& out) {
  std::optional<Value> from;
  std::optional<Value> to;
  read_strand_keys(value, out, required("from", from), required("to", to),
                   Field("count", out.count), Field("length", out.length),
                   Field("pinned", out.pinned));
  out.from = read_end(from.value(), world);
  out.to = read_end(to.value(), world);
}

void read(Value value, BlobDef& out) {
  read_assembly_keys(value, out, Field("position", out.position), Field("count", out.count),
                     Field("firmness", out.firmness));
}

}  // namespace carom
