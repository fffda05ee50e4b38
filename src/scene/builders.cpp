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

/// Those that cloths, chains and blobs share.
Fields assembly_fields(auto& def) {
  return {{"radius", def.radius},     {"mass", def.mass},
          {"density", def.density},   {"velocity", def.velocity},
          {"name", def.name},         {"damping_ratio", def.damping_ratio},
          {"strength", def.strength}, {"thickness", def.thickness}};
}

/// Those that cloths and chains share.
Fields strand_fields(auto& def) {
  return assembly_fields(def) + surface_fields(def) +
         Fields{{"solid", def.solid},         {"self_collides", def.self_collides},
                {"pin_color", def.pin_color}, {"stiffness", def.stiffness},
                {"damping", def.damping},     {"frequency", def.frequency}};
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

Fields fields_of(RowStep& step) {
  return {{"position", step.position}, {"velocity", step.velocity},
          {"radius", step.radius},     {"omega", step.omega},
          {"phase", step.phase},       {"pulse_phase", step.pulse_phase},
          {"angle", step.angle},       {"size", step.size}};
}

Fields fields_of(RowDef& def) {
  return {{"first", def.first}, {"count", def.count}, {"step", def.step}, {"ramp", def.ramp}};
}

void read(Value value, Pin& out) {
  if (value.kind() == Kind::kString) {
    // In the order of Pin::Place, after kNode.
    static constexpr std::string_view kPlaces[]{
        "top",       "bottom",      "left",         "right",       "edges",  "top_left",
        "top_right", "bottom_left", "bottom_right", "top_corners", "corners"};
    out.place = static_cast<Pin::Place>(1 + read_choice(value, kPlaces));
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
  read_object(value, Fields{{"position", out.position},
                            {"columns", out.columns},
                            {"rows", out.rows},
                            {"spacing", out.spacing},
                            {"pinned", pinned},
                            {"shear", out.shear},
                            {"bend", out.bend},
                            {"brace_stiffness", out.brace_stiffness}} +
                         strand_fields(out));
  if (pinned) read_pins(*pinned, out.pinned);
}

Words words_for(PinnedEnds /*type*/) {
  static constexpr std::string_view kWords[]{"both", "from", "to", "none"};
  return kWords;
}

void read(Value value, const World& world, ChainDef& out) {
  std::optional<Value> from;
  std::optional<Value> to;
  read_object(value, Fields{required("from", from),
                            required("to", to),
                            {"count", out.count},
                            {"length", out.length},
                            {"pinned", out.pinned}} +
                         strand_fields(out));
  out.from = read_end(from.value(), world);
  out.to = read_end(to.value(), world);
}

Fields fields_of(BlobDef& def) {
  return Fields{{"position", def.position}, {"count", def.count}, {"firmness", def.firmness}} +
         assembly_fields(def) + surface_fields(def);
}

}  // namespace carom
