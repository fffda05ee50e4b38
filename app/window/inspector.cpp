// The selected body or joint: its numbers, and those of them that can be changed.
#include "base/vec2.hpp"
#include "draw/roles.hpp"
#include "scene/joints.hpp"
#include "scene/labels.hpp"
#include "scene/summary.hpp"
#include "scene/units.hpp"
#include "window/panels.hpp"
#include "window/rows.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <string>

namespace carom::app {
namespace {

using draw::brief;

constexpr std::size_t kMostJointsListed = 6;
constexpr double kInspectorRounding =
    1e-12;  // A part of a vector that is less than this share is 0.

class Inspector {
 public:
  Inspector(Canvas& canvas, Player& player, NumberFields& fields)
      : canvas_(canvas),
        player_(player),
        world_(player.world()),
        units_(player.look().units),
        fields_(fields) {}

  void show(BodyId body) {
    const bool is_disc = world_.outlines(body).empty();
    const double speed = length(world_.velocity(body));
    show_value("position", world_.position(body), units_.length);
    if (!is_disc) show_value("centre", world_.center(body), units_.length);
    show_value("velocity", world_.velocity(body), unit_for(dimension::kSpeed));
    show_value("speed", speed, unit_for(dimension::kSpeed));
    if (!is_disc) show_angle(world_.angle(body));
    show_value("spin", world_.spin(body), spin_unit(units_));
    show_value(
        "kinetic",
        (world_.mass(body) * square(speed) + world_.inertia(body) * square(world_.spin(body))) / 2,
        unit_for(dimension::kEnergy));
    if (const std::vector<LinkId> links = world_.links(body); !links.empty()) {
      std::string tensions = brief(world_.tension(links[0]));
      if (links.size() > 1) tensions += ",  " + brief(world_.tension(links[1]));
      row(canvas_, "tension",
          draw::amount_text(links.size() > 2 ? tensions + " …" : tensions,
                            unit_for(dimension::kForce)));
    }
    edit(body, "mass", world_.mass(body), units_.mass, &World::set_mass);
    if (const double scale = charge_scale(body); scale > 0) {
      edit_number(
          "charge", body.value, world_.charge(body), unit_for(dimension::kForce) == "N" ? "C" : "",
          scale, [body](double charge) {
            return Change{
                [charge](World& world, BodyId& edited) { world.set_charge(edited, charge); }, body};
          });
    }
    if (is_disc) {
      edit(body, "radius", world_.radius(body), units_.length, &World::set_radius);
    } else {
      edit(body, "inertia", world_.inertia(body), unit_for(dimension::kInertia),
           &World::set_inertia);
    }
    const std::vector<JointId> joints = world_.joints(body);
    for (std::size_t index = 0; index < std::min(joints.size(), kMostJointsListed); ++index) {
      show_choice(index == 0 ? "joints" : "", joints[index]);
    }
    if (joints.size() > kMostJointsListed) {
      row(canvas_, "", "and " + std::to_string(joints.size() - kMostJointsListed) + " more");
    }
  }

  void show(JointId joint) {
    const auto [from, to] = world_.ends(joint);
    const JointType type = world_.type(joint);
    if (from.body) {
      show_choice("from", from.body);
    } else {
      row(canvas_, "from", "the ground");
    }
    show_choice("to", to.body);
    if (type != JointType::kSlider) show_angle(world_.angle(joint));
    if (draw::slides(world_, joint)) show_value("offset", world_.offset(joint), units_.length);
    if (const std::optional<Range> limits = world_.limits(joint)) {
      show_value("limits", Vec2{limits->low, limits->high},
                 draw::slides(world_, joint) ? units_.length : "rad");
    }
    if (type != JointType::kGear)
      show_value("force", world_.force(joint), unit_for(dimension::kForce));
    show_value("torque", world_.torque(joint), torque_unit(units_));

    show_motor(joint);
    if (type == JointType::kGear) edit(joint, "ratio", world_.ratio(joint), "", &World::set_ratio);
    // By the scene's own, so that a field does not vanish as it is set to 0.
    if (player_.start().stiffness(joint) > 0 || player_.start().damping(joint) > 0) {
      const int length = draw::slides(world_, joint) ? 0 : 2;
      const std::string per_angle = length == 0 ? "" : "/rad";
      const auto spring_unit = [&](int time) {
        const std::string base = unit_for({.mass = 1, .length = length, .time = time});
        return base.empty() ? base : base + per_angle;
      };
      edit(joint, "stiffness", world_.stiffness(joint), spring_unit(-2), &World::set_stiffness);
      edit(joint, "damping", world_.damping(joint), spring_unit(-1), &World::set_damping);
    }
    if (const std::optional<double> strength = world_.strength(joint)) {
      edit(joint, "strength", *strength, unit_for(dimension::kForce),
           [](World& world, JointId id, double value) { world.set_strength(id, value); });
    }
  }

 private:
  [[nodiscard]] std::string unit_for(Dimension dimension) const {
    return unit_of(dimension, units_);
  }

  void show_value(const char* name, double value, const std::string& unit) {
    row(canvas_, name, draw::amount_text(brief(value), unit));
  }

  /// With powers of ten it takes two lines, whatever its digits, so that the rows below keep still.
  void show_value(const char* name, Vec2 value, const std::string& unit) {
    const auto part = [&](double at) {
      return brief(std::abs(at) < kInspectorRounding * length(value) ? 0 : at);
    };
    const bool is_long = brief(length(value)).find("×") != std::string::npos;
    name_row(canvas_, name);
    ImGui::TextUnformatted(
        draw::amount_text(part(value.x) + (is_long ? ",\n" : ",  ") + part(value.y), unit).c_str());
  }

  /// 0 if charge plays no part, for this body or in the scene's forces.
  [[nodiscard]] double charge_scale(BodyId body) const {
    const World& start = player_.start();
    const double own = std::max(std::abs(world_.charge(body)),
                                start.contains(body) ? std::abs(start.charge(body)) : 0);
    if (own > 0) return own;
    const bool is_felt = std::ranges::any_of(world_.forces(), [&](ForceId force) {
      const ForceType type = world_.type(force);
      return type == ForceType::kElectric || type == ForceType::kMagnetic ||
             type == ForceType::kCoulomb;
    });
    return is_felt ? 1 : 0;
  }

  void show_angle(double angle) {
    row(canvas_, "angle", brief(angle) + " rad,  " + brief(angle * 360 / draw::kFullTurn) + "°");
  }

  /// A row that names something else, and selects it on a click.
  template <typename IdType>
  void show_choice(const char* name, IdType id) {
    name_row(canvas_, name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (ImGui::Selectable(("##" + std::to_string(id.value)).c_str())) player_.select(id);
    ImGui::SetCursorScreenPos(corner);
    canvas_.text(draw::elided(title_of(world_, id), 11), canvas_.colors().accent, width, 13);
  }

  void show_motor(JointId joint) {
    const std::optional<Motor> motor = world_.motor(joint);
    if (!motor) return;
    const auto show_field = [&](const char* name, std::optional<double> Motor::* field,
                                const std::string& unit, double least_scale) {
      const std::optional<double> now = (*motor).*field;
      if (!now) return;
      const auto set = [field](World& world, JointId id, double value) {
        Motor changed = world.motor(id).value_or(Motor{});
        changed.*field = value;
        world.set_motor(id, changed);
      };
      edit(joint, name, *now, unit, set, least_scale);
    };
    // These two may be dragged through zero.
    const bool slides = world_.type(joint) == JointType::kSlider;
    const double size = slides ? world_.radius(world_.ends(joint).to.body) : 1;
    show_field("motor speed", &Motor::speed,
               slides ? unit_for(dimension::kSpeed) : spin_unit(units_), size);
    show_field("target", &Motor::target, slides ? units_.length : "rad", size);
    show_field("most torque", &Motor::torque, torque_unit(units_), 0);
    show_field("most force", &Motor::force, unit_for(dimension::kForce), 0);
  }

  void edit(BodyId body, const char* name, double value, const std::string& unit,
            void (World::*set)(BodyId, double)) {
    edit_number(name, body.value, value, unit, std::abs(value), [=](double number) {
      return Change{[=](World& world, BodyId& edited) { (world.*set)(edited, number); }, body};
    });
  }

  void edit(JointId joint, const char* name, double value, const std::string& unit,
            void (World::*set)(JointId, double)) {
    edit(
        joint, name, value, unit,
        [set](World& world, JointId id, double number) { (world.*set)(id, number); }, 0);
  }

  void edit(JointId joint, const char* name, double value, const std::string& unit,
            const std::function<void(World&, JointId, double)>& set, double least_scale = 0) {
    edit_number(name, joint.value, value, unit, std::max(std::abs(value), least_scale),
                [=](double number) {
                  return Change{[=](World& world, BodyId&) { set(world, joint, number); }};
                });
  }

  /// A drag changes it by a hundredth of `scale` for each pixel.
  void edit_number(const char* name, std::uint64_t owner, double value, const std::string& unit,
                   double scale, const std::function<Change(double)>& change_to) {
    // What is being typed for one thing must not pass to the next.
    ImGui::PushID((name + std::to_string(owner)).c_str());
    name_row(canvas_, name, true);
    const NumberFields::Entry entry = fields_.show(value, true);
    if (!entry.is_open &&
        ImGui::DragScalar("", ImGuiDataType_Double, &value, static_cast<float>(scale / 100),
                          nullptr, nullptr,
                          as_format(draw::amount_text(brief(value), unit)).c_str(), kSliderFlags)) {
      player_.timeline().change(change_to(value));
    }
    if (entry.finished) player_.enter(name, *entry.finished, change_to);
    ImGui::PopID();
  }

  Canvas& canvas_;
  Player& player_;
  const World& world_;
  const Units& units_;
  NumberFields& fields_;
};

}  // namespace

std::string title_of(const World& world, BodyId body) {
  return (world.name(body).empty() ? "Body " : "") + label(world, body);
}

std::string title_of(const World& world, JointId joint) {
  const JointType type = world.type(joint);
  std::string title(words_for(type)[static_cast<std::size_t>(type)]);
  title[0] = static_cast<char>(std::toupper(title[0]));
  return title + ' ' + Labels(world).of(joint);
}

void show_inspector(Canvas& canvas, Player& player, NumberFields& fields) {
  const World& world = player.world();
  if (const JointId joint = player.selected_joint()) {
    heading(canvas, title_of(world, joint));
    if (button_beside("Cut")) cut_joint(player.timeline(), joint);
  } else if (const BodyId body = player.selected()) {
    heading(canvas, title_of(world, body));
    if (button_beside(world.fixed(body) ? "Free" : "Pin")) toggle_pin(player.timeline(), body);
  } else {
    heading(canvas, world.joint_count() > 0 ? "Body or joint" : "Body");
    ImGui::TextDisabled("Click one to inspect it.");
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, canvas.points(3)});
  Inspector inspector(canvas, player, fields);
  if (const JointId joint = player.selected_joint()) {
    inspector.show(joint);
  } else if (const BodyId body = player.selected()) {
    inspector.show(body);
  }
  ImGui::PopStyleVar();
}

}  // namespace carom::app
