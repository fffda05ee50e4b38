#include "scene/builders.hpp"

#include "base/spelling.hpp"
#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/links.hpp"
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
  bool is_list = value.kind() == Kind::kList;
  if (is_list) {
    for (const Value item : value.items()) is_list = is_list && item.kind() != Kind::kNumber;
  }
  if (is_list) {
    read(value, out);
  } else {
    read(value, out.emplace_back());
  }
}

/// Words such as "top" follow the picture, and the engine's top is the side of least y.
std::vector<Pin> flipped(const std::vector<Pin>& pins) {
  using enum Pin::Place;
  constexpr std::pair<Pin::Place, Pin::Place> kOpposites[]{
      {kTop, kBottom}, {kTopLeft, kBottomLeft}, {kTopRight, kBottomRight}};
  std::vector<Pin> result = pins;
  for (std::size_t at = 0; at < pins.size(); ++at) {
    for (const auto& [upper, lower] : kOpposites) {
      if (pins[at].place == upper) result[at] = lower;
      if (pins[at].place == lower) result[at] = upper;
    }
    if (pins[at].place == kTopCorners) {
      result[at] = kBottomLeft;
      result.emplace_back(kBottomRight);
    }
  }
  return result;
}

}  // namespace

Fields fields_of(RowStep& step) {
  return {{"position", step.position},      {"velocity", step.velocity},
          {"radius", step.radius},          {"omega", step.omega},
          angle_field("phase", step.phase), angle_field("pulse_phase", step.pulse_phase),
          angle_field("angle", step.angle), {"size", step.size},
          {"charge", step.charge}};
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
  if (value.context().y == YAxis::kUp) out.pinned = flipped(out.pinned);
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
