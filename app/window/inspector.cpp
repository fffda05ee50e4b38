// The selected body or joint: its numbers, and those of them that can be changed.
#include "base/vec2.hpp"
#include "draw/roles.hpp"
#include "scene/joints.hpp"
#include "scene/labels.hpp"
#include "scene/summary.hpp"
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

std::string pair_text(Vec2 value) { return brief(value.x) + ",  " + brief(value.y); }

class Inspector {
 public:
  Inspector(Canvas& canvas, Player& player, NumberFields& fields)
      : canvas_(canvas), player_(player), world_(player.world()), fields_(fields) {}

  void show(BodyId body) {
    const bool is_disc = world_.outlines(body).empty();
    const double speed = length(world_.velocity(body));
    row(canvas_, "position", pair_text(world_.position(body)));
    if (!is_disc) row(canvas_, "centre", pair_text(world_.center(body)));
    row(canvas_, "velocity", pair_text(world_.velocity(body)));
    row(canvas_, "speed", brief(speed));
    if (!is_disc) row(canvas_, "angle", brief(world_.angle(body)));
    row(canvas_, "spin", brief(world_.spin(body)));
    row(canvas_, "kinetic",
        brief(
            (world_.mass(body) * square(speed) + world_.inertia(body) * square(world_.spin(body))) /
            2));
    if (const std::vector<LinkId> links = world_.links(body); !links.empty()) {
      std::string tensions = brief(world_.tension(links[0]));
      if (links.size() > 1) tensions += ",  " + brief(world_.tension(links[1]));
      row(canvas_, "tension", links.size() > 2 ? tensions + " …" : tensions);
    }
    edit(body, "mass", world_.mass(body), &World::set_mass);
    if (is_disc) {
      edit(body, "radius", world_.radius(body), &World::set_radius);
    } else {
      edit(body, "inertia", world_.inertia(body), &World::set_inertia);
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
    if (type != JointType::kSlider) row(canvas_, "angle", brief(world_.angle(joint)));
    if (draw::slides(world_, joint)) row(canvas_, "offset", brief(world_.offset(joint)));
    if (const std::optional<Range> limits = world_.limits(joint)) {
      row(canvas_, "limits", pair_text({limits->low, limits->high}));
    }
    if (type != JointType::kGear) row(canvas_, "force", pair_text(world_.force(joint)));
    row(canvas_, "torque", brief(world_.torque(joint)));

    show_motor(joint);
    if (type == JointType::kGear) edit(joint, "ratio", world_.ratio(joint), &World::set_ratio);
    // By the scene's own, so that a field does not vanish as it is set to 0.
    if (player_.start().stiffness(joint) > 0 || player_.start().damping(joint) > 0) {
      edit(joint, "stiffness", world_.stiffness(joint), &World::set_stiffness);
      edit(joint, "damping", world_.damping(joint), &World::set_damping);
    }
    if (const std::optional<double> strength = world_.strength(joint)) {
      edit(joint, "strength", *strength,
           [](World& world, JointId id, double value) { world.set_strength(id, value); });
    }
  }

 private:
  /// A row that names something else, and selects it on a click.
  template <typename IdType>
  void show_choice(const char* name, IdType id) {
    name_row(canvas_, name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (ImGui::Selectable(("##" + std::to_string(id.value)).c_str())) player_.select(id);
    ImGui::SetCursorScreenPos(corner);
    canvas_.text(draw::elided(title_of(world_, id), 11), kAccent, width, 13);
  }

  void show_motor(JointId joint) {
    const std::optional<Motor> motor = world_.motor(joint);
    if (!motor) return;
    const auto show_field = [&](const char* name, std::optional<double> Motor::* field,
                                double least_scale) {
      const std::optional<double> now = (*motor).*field;
      if (!now) return;
      const auto set = [field](World& world, JointId id, double value) {
        Motor changed = world.motor(id).value_or(Motor{});
        changed.*field = value;
        world.set_motor(id, changed);
      };
      edit(joint, name, *now, set, least_scale);
    };
    // These two may be dragged through zero.
    const double unit =
        world_.type(joint) == JointType::kSlider ? world_.radius(world_.ends(joint).to.body) : 1;
    show_field("motor speed", &Motor::speed, unit);
    show_field("target", &Motor::target, unit);
    show_field("most torque", &Motor::torque, 0);
    show_field("most force", &Motor::force, 0);
  }

  void edit(BodyId body, const char* name, double value, void (World::*set)(BodyId, double)) {
    edit_number(name, body.value, value, value, [=](double number) {
      return Change{[=](World& world, BodyId& edited) { (world.*set)(edited, number); }, body};
    });
  }

  void edit(JointId joint, const char* name, double value, void (World::*set)(JointId, double)) {
    edit(
        joint, name, value,
        [set](World& world, JointId id, double number) { (world.*set)(id, number); }, 0);
  }

  void edit(JointId joint, const char* name, double value,
            const std::function<void(World&, JointId, double)>& set, double least_scale = 0) {
    edit_number(name, joint.value, value, std::max(std::abs(value), least_scale),
                [=](double number) {
                  return Change{[=](World& world, BodyId&) { set(world, joint, number); }};
                });
  }

  /// A drag changes it by a hundredth of `scale` for each pixel.
  void edit_number(const char* name, std::uint64_t owner, double value, double scale,
                   const std::function<Change(double)>& change_to) {
    // What is being typed for one thing must not pass to the next.
    ImGui::PushID((name + std::to_string(owner)).c_str());
    name_row(canvas_, name, true);
    const NumberFields::Entry entry = fields_.show(value, true);
    if (!entry.is_open &&
        ImGui::DragScalar("", ImGuiDataType_Double, &value, static_cast<float>(scale / 100),
                          nullptr, nullptr, "%.4g", kSliderFlags)) {
      player_.timeline().change(change_to(value));
    }
    if (entry.finished) player_.enter(name, *entry.finished, change_to);
    ImGui::PopID();
  }

  Canvas& canvas_;
  Player& player_;
  const World& world_;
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
