#include "base/vec2.hpp"
#include "draw/captions.hpp"
#include "draw/ruler.hpp"
#include "window/panels.hpp"
#include "window/theme.hpp"

#include <cmath>
#include <utility>

namespace carom::app {
namespace {

// In points.
constexpr double kReach = 8;
constexpr double kCutReach = 2;
constexpr double kSmallestNewDisc = 10;
// A press only selects, and so changes nothing, until it has moved this far or lasted this long.
constexpr double kClickSlack = 3;
constexpr float kClickSeconds = 0.25F;

constexpr double kZoomForANotch = 1.2;
constexpr std::size_t kCutPointsShown = 16;

void show_banner(Canvas& canvas, const std::string& news, const char* advice, Color color,
                 ImVec2 corner, float width) {
  const float margin = canvas.points(12);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);  // The box lies under the text, but its size is known only after.
  list.ChannelsSetCurrent(1);
  ImGui::SetCursorScreenPos({corner.x + 2 * margin, corner.y + 2 * margin});
  ImGui::BeginGroup();
  canvas.text(news, draw::kPaper, width - 4 * margin);
  ImGui::TextColored(ImColor(im(draw::kPaper)), "%s", advice);
  ImGui::EndGroup();
  list.ChannelsSetCurrent(0);
  list.AddRectFilled({corner.x + margin, corner.y + margin},
                     {corner.x + width - margin, ImGui::GetItemRectMax().y + margin}, im(color),
                     canvas.points(6));
  list.ChannelsMerge();
}

void show_news(Canvas& canvas, const Player& player, ImVec2 corner, float width) {
  if (const Notice& notice = player.notice(); notice.seconds_left > 0) {
    show_banner(canvas, notice.text, notice.advice, notice.is_failure ? kMistake : kSuccess, corner,
                width);
  } else if (!player.mistake().empty()) {
    show_banner(canvas, player.mistake(),
                "The last good scene keeps running. Save the file again to reload it.", kMistake,
                corner, width);
  }
}

}  // namespace

void Stage::show(Canvas& canvas, Player& player, Tool tool) {
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  const auto aim = [&] {
    viewport_ = player.camera().viewport(player.look(), static_cast<int>(size.x),
                                         static_cast<int>(size.y), canvas.scale());
  };
  aim();
  if (player.look().overlays.ruler && !player.look().ruler) {
    player.set_ruler(draw::usual_ruler(viewport_));
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::InvisibleButton("stage", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  hovered_ = ImGui::IsItemHovered();
  last_pixel_ = pixel_;
  if (ImGui::IsMousePosValid()) pixel_ = vec(ImGui::GetMousePos()) - vec(corner);

  if (std::exchange(wants_disc_, false)) add_disc_at_pointer(player);
  if (ImGui::IsItemActivated()) begin_gesture(player, tool);
  if (ImGui::IsItemActive()) {
    continue_gesture(player);
  } else if (gesture_ != Gesture::kNone) {
    const bool clicked_nothing =
        gesture_ == Gesture::kPan && length(pixel_ - pressed_at_) < kClickSlack * viewport_.pen;
    if (clicked_nothing) player.select(BodyId{});
    player.hand().let_go(player.timeline());
    gesture_ = Gesture::kNone;
    cut_.clear();
  }
  if (const float notches = ImGui::GetIO().MouseWheel; hovered_ && notches != 0) {
    player.camera().zoom(viewport_, pixel_, std::pow(kZoomForANotch, notches));
  }

  aim();
  draw::Frame frame = player.frame(viewport_);
  if (!cut_.empty()) {
    frame.add(draw::Line{cut_, viewport_.points(2), draw::ink_color(frame.background)});
  }
  canvas.show(frame, corner);
  show_news(canvas, player, corner, size.x);
}

void Stage::add_disc_at_pointer(Player& player) const {
  const Vec2 pixel = hovered_ ? pixel_ : Vec2{viewport_.width / 2.0, viewport_.height / 4.0};
  player.select(
      add_disc(player.timeline(), viewport_.to_scene(pixel), viewport_.points(kSmallestNewDisc)));
}

bool Stage::take_instrument(Player& player) {
  const draw::Look& look = player.look();
  if (look.overlays.stopwatch && draw::is_on_stopwatch(viewport_, pixel_)) {
    player.start_or_stop_stopwatch();
    gesture_ = Gesture::kNone;
    return true;
  }
  if (!look.ruler) return false;
  const Vec2 place = viewport_.to_scene(pixel_);
  const auto is_near = [&](Vec2 end) { return length(end - place) <= viewport_.points(kReach); };
  if (is_near(look.ruler->to)) {
    gesture_ = Gesture::kRulerEnd;
  } else if (is_near(look.ruler->from)) {
    gesture_ = Gesture::kRulerStart;
  } else if (draw::is_on_ruler(*look.ruler, viewport_, place) &&
             !body_at(player.world(), place, 0)) {
    gesture_ = Gesture::kRuler;
  }
  return gesture_ != Gesture::kPan;
}

/// An end snaps to the centre of mass of a body.
void Stage::move_ruler(Player& player, Segment ruler) const {
  Vec2 place = viewport_.to_scene(pixel_);
  if (gesture_ == Gesture::kRuler) {
    const Vec2 move = place - viewport_.to_scene(last_pixel_);
    return player.set_ruler({ruler.from + move, ruler.to + move});
  }
  const double reach = viewport_.points(kReach);
  const BodyId body = body_at(player.world(), place, reach);
  if (body && length(player.world().center(body) - place) <= reach) {
    place = player.world().center(body);
  }
  (gesture_ == Gesture::kRulerStart ? ruler.from : ruler.to) = place;
  player.set_ruler(ruler);
}

void Stage::begin_gesture(Player& player, Tool tool) {
  last_pixel_ = pressed_at_ = pixel_;
  gesture_ = Gesture::kPan;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Middle)) return;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && take_instrument(player)) return;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Right) || tool == Tool::kCut) {
    gesture_ = Gesture::kCut;
    return;
  }

  const Vec2 place = viewport_.to_scene(pixel_);
  const double reach = viewport_.points(kReach);
  const World& world = player.world();
  if (tool == Tool::kAdd) {
    add_disc_at_pointer(player);
    pressed_ = player.selected();
  } else if (const JointId joint = joint_at(world, place, viewport_)) {
    player.select(joint);
    pressed_ = body_at(world, place, 0);
    if (!pressed_) pressed_ = world.ends(joint).to.body;
  } else if (const BodyId body = body_at(world, place, reach)) {
    player.select(body);
    pressed_ = body;
  } else {
    if (const std::optional<Vec2> anchor = anchor_at(world, place, reach)) {
      player.hand().take_anchor(*anchor);
      gesture_ = Gesture::kHold;
    }
    return;
  }
  if (!pressed_) return;
  gesture_ = Gesture::kPress;
  press_ = Press(world, pressed_, place);
}

void Stage::continue_gesture(Player& player) {
  const Vec2 place = viewport_.to_scene(pixel_);
  if (gesture_ == Gesture::kPress && player.world().contains(pressed_)) {
    const bool lasted = !player.paused() && ImGui::GetIO().MouseDownDuration[0] > kClickSeconds;
    if (!lasted && length(pixel_ - pressed_at_) < kClickSlack * viewport_.pen) return;
    player.hand().take_body(player.timeline(), pressed_, press_.offset(player.world(), pressed_),
                            !player.paused());
    gesture_ = Gesture::kHold;
  }
  if (gesture_ == Gesture::kHold) {
    player.hand().aim_at(place);
    if (player.paused()) player.hand().move(player.timeline(), 1);
  } else if (gesture_ == Gesture::kPan) {
    player.camera().pan(viewport_, pixel_ - last_pixel_);
  } else if (gesture_ == Gesture::kCut) {
    if (cut_.empty()) cut_.push_back(place);
    cut_links(player.timeline(), cut_.back(), place, viewport_.points(kCutReach));
    cut_joints(player.timeline(), cut_.back(), place, viewport_);
    if (cut_.size() == kCutPointsShown) cut_.erase(cut_.begin());
    cut_.push_back(place);
  } else if (const auto ruler = player.look().ruler; ruler && gesture_ >= Gesture::kRuler) {
    move_ruler(player, *ruler);
  }
}

}  // namespace carom::app
