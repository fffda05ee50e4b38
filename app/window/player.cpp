#include "window/player.hpp"

#include "base/unicode.hpp"
#include "draw/extent.hpp"
#include "draw/framing.hpp"
#include "draw/roles.hpp"
#include "draw/typography.hpp"
#include "files.hpp"
#include "window/saving.hpp"
#include "window/typed_number.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace carom::app {
namespace {

// In seconds.
constexpr double kLongestFrame = 0.25;  // A longer one is a stall, not time to make up.
// Past this much stepping in one frame, the scene runs slow so that the window still answers.
constexpr double kMostStepping = 0.05;
constexpr double kUsualTrails = 2;
constexpr double kUsualStrobe = 0.1;
constexpr double kMostReplaying = 1;  // For a new plot.
constexpr double kNoticeShown = 6;

constexpr double kMostStepsInAFrame = 1e8;

/// Whether the old frame holds all that the new one is around, and is not far too large for it.
bool still_frames(const Box& old, const Box& fresh) {
  const Vec2 margin = Vec2{fresh.width, fresh.height} / 16;
  const draw::Extent held{{old.x, old.y}, {old.x + old.width, old.y + old.height}};
  return held.contains(Vec2{fresh.x, fresh.y} + margin) &&
         held.contains(Vec2{fresh.x + fresh.width, fresh.y + fresh.height} - margin) &&
         old.width < 4 * fresh.width;
}

bool has_same_things(const World& a, const World& b) {
  return a.bodies() == b.bodies() && a.links() == b.links() && a.joints() == b.joints();
}

}  // namespace

Player::Player(ViewOptions options) : options_(std::move(options)), paused_(options_.paused) {
  // Watching begins first, so that no save can slip between.
  const std::optional<std::string> path = options_.scene.file();
  if (path && std::filesystem::is_regular_file(*path)) file_.emplace(*path);
  adopt(parameters_.load(
      options_.scene,
      path ? read_scene_file(*path) : std::string(built_in_scene(options_.scene.name).text)));
  begin(start(), {});
}

/// What the user has changed of the look stays, unless the scene changes it too.
void Player::adopt_look(draw::Look look) {
  look.overlays.title = false;  // The window has its own place for that.
  const draw::Look before = std::exchange(loaded_look_, look);
  const draw::Look& shown = this->look();
  if (look.overlays == before.overlays) look.overlays = shown.overlays;
  if (look.trails.seconds == before.trails.seconds) look.trails.seconds = shown.trails.seconds;
  if (look.strobe == before.strobe) look.strobe = shown.strobe;
  if (look.speed != before.speed) speed_ = look.speed;
  if (look.view != before.view) camera_ = {};
  look.ruler = shown.ruler;
  look.stopwatch = shown.stopwatch;
  illustrator_ = draw::Illustrator(look);
}

void Player::adopt(Scene scene) {
  draw::Look look = options_.look.look_of(scene);
  // A frame that followed every move of a slider would hide what that does.
  if (draw::frames_itself(scene) && still_frames(loaded_look_.view, look.view)) {
    look.view = loaded_look_.view;
  }
  adopt_look(std::move(look));
  title_ = scene.title.empty() ? options_.scene.name : scene.title;

  const std::string selected_name = selected() ? world().name(selected()) : "";
  const std::string joint_name = selected_joint() ? world().name(selected_joint()) : "";
  scene_ = std::move(scene);
  // The pointer that held a body when a run was saved is gone.
  for (const BodyId body : start().grabbed()) scene_.world.release(body);
  const std::vector<BodyId> leading = draw::leading_bodies(start(), 1);
  selected_ = leading.empty() || start().name(leading[0]).empty() ? BodyId{} : leading[0];
  if (!selected_name.empty()) selected_ = start().find_body(selected_name).value_or(selected_);
  selected_joint_ =
      joint_name.empty() ? JointId{} : start().find_joint(joint_name).value_or(JointId{});
  if (selected_joint_) selected_ = {};
}

Study Player::study() const {
  Study study{.speed = look().speed};
  if (!scene_.until.empty()) study.until.emplace(scene_.until, scene_);
  for (const MeasurementDef& def : scene_.measurements)
    study.measurements.emplace_back(def, scene_);
  for (const PlotDef& def : scene_.plots) study.plots.emplace_back(draw::QuantityPlot(def, scene_));
  if (own_plot_.y.empty()) return study;
  try {
    study.own_plot.emplace(draw::QuantityPlot(own_plot_, scene_));
  } catch (const Error&) {
    study.own_plot.reset();  // What it named has gone from the file.
  }
  return study;
}

void Player::begin(World world, Setup setup) {
  hand_ = {};
  timeline_ = Timeline(std::move(world), static_cast<std::size_t>(options_.memory * 1e6),
                       std::move(setup), study());
  if (std::exchange(has_ended_, false)) paused_ = false;
  illustrator_.look().stopwatch.restart();
  timeline_.watch(selected_);
  timeline_.watch(selected_joint_);
  owes_step_ = true;
  illustrator_ = draw::Illustrator(look());
  illustrator_.observe(this->world());
}

void Player::reload() {
  if (!notice_.is_failure) notice_ = {};
  try {
    const bool was_changed = !timeline_.setup().is_empty();
    adopt(parameters_.load(options_.scene, read_scene_file(file_->path())));
    begin(start(), {});
    mistake_.clear();
    if (was_changed) {
      notice_ = {"Reloaded as the file has it.", "What you changed in the window no longer holds.",
                 false, kNoticeShown};
    }
  } catch (const std::exception& error) {
    mistake_ = error.what();
  }
}

void Player::advance(double seconds) {
  if (file_ && file_->was_saved(seconds)) reload();
  if (!paused_) play(seconds);
  notice_.seconds_left -= std::min(seconds, kLongestFrame);
}

void Player::play(double seconds) {
  if (std::exchange(owes_step_, false)) {
    // Drawing lags by up to a step. Starting with a whole one keeps the picture from jumping back.
    const double rate = world().settings().rate;
    clock_ = Clock({.rate = rate, .catch_up = kMostStepsInAFrame / rate});
    if (step()) return end();
  }
  const double kept = std::min(seconds, kLongestFrame);
  const int due = clock_.advance(kept * speed_);
  const std::chrono::steady_clock::time_point begun = std::chrono::steady_clock::now();
  double spent = 0;
  int done = 0;
  for (; done < due && spent < kMostStepping; ++done) {
    hand_.move(timeline_, 1.0 / (due - done));
    if (step()) return end();
    spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count();
  }
  if (due == 0) return;
  step_cost_ = spent / done;
  pace_ = std::lerp(pace_, (seconds > kept ? kept / seconds : 1) * done / due, 0.1);
}

bool Player::step() {
  const bool has_turned = timeline_.step();
  illustrator_.observe(world());
  const double rate = world().settings().rate;
  return has_turned || (scene_.duration && static_cast<double>(world().steps()) ==
                                               std::round(*scene_.duration * rate));
}

void Player::end() {
  set_paused(true);
  has_ended_ = true;
}

std::string Player::time_text(double time) const {
  return draw::clock_text(time, world().settings().rate, printable(look().units.time));
}

draw::Frame Player::frame(const draw::Viewport& viewport) const {
  return illustrator_.frame(world(), viewport, owes_step_ ? 1 : std::min(clock_.blend(), 1.0),
                            {selected(), selected_joint()});
}

void Player::set_paused(bool paused) {
  if (paused == paused_) return;
  hand_.let_go(timeline_);
  paused_ = paused;
  has_ended_ = false;
  owes_step_ = true;
}

void Player::set_speed(double speed) {
  speed_ = std::clamp(speed, look().speed / 64, look().speed * 16);
}

void Player::step_by(std::int64_t steps) {
  const std::uint64_t now = world().steps();
  const auto count = static_cast<std::uint64_t>(std::abs(steps));
  seek(steps < 0 ? now - std::min(now, count) : now + count);
  while (steps > 0 && world().steps() < now + count) step();
}

void Player::seek(std::uint64_t step) {
  set_paused(true);
  has_ended_ = false;
  hand_.let_go(timeline_);
  step = std::clamp(step, timeline_.first_step(), timeline_.last_step());
  const std::uint64_t now = world().steps();
  if (step != now && step != now + 1) retrace(step);
  while (world().steps() < step) this->step();
}

/// Trails and strobe images are laid again by running up to the step, from as far back as is quick.
void Player::retrace(std::uint64_t step) {
  const auto all = static_cast<double>(step);
  const double wanted = look().strobe > 0 ? all : look().trails.seconds * world().settings().rate;
  const double run_up = std::min({wanted, kMostStepping / 2 / (step_cost_ + 1e-5), all});
  timeline_.seek(step - static_cast<std::uint64_t>(run_up));
  illustrator_.observe(world(), {});
  illustrator_.observe(world());
  while (world().steps() < step) this->step();
}

void Player::set_parameter(const std::string& name, double value) {
  rebuild([&] { return parameters_.set(options_.scene, name, value); });
}

void Player::restore_parameters() {
  rebuild([&] { return parameters_.restore(options_.scene); });
}

void Player::rebuild(const std::function<Scene()>& read) {
  try {
    Scene scene = read();
    notice_ = {};
    hand_.let_go(timeline_);
    Setup setup = timeline_.setup();
    if (!has_same_things(scene.world, start()) && setup.has_more_than_turns()) {
      setup.keep_only_turns();
      notice_ = {"The scene has other bodies now.", "What you changed of the old ones is gone.",
                 false, kNoticeShown};
    }
    adopt(std::move(scene));
    start_with(std::move(setup));
  } catch (const Error& error) {
    refuse(error.what());
  }
}

std::optional<std::string> Player::set_own_plot(const PlotDef& def) {
  std::optional<PlotRecord> plot;
  try {
    if (!def.y.empty()) plot.emplace(draw::QuantityPlot(def, scene_));
  } catch (const Error& error) {
    return error.reason();
  }
  own_plot_ = def;
  hand_.let_go(timeline_);
  timeline_.set_own_plot(std::move(plot), std::llround(kMostReplaying / (step_cost_ + 1e-5)));
  return std::nullopt;
}

std::optional<double> Player::read_number(std::string_view name, std::string_view typed) {
  try {
    return read_typed_number(typed);
  } catch (const Error& error) {
    refuse(std::string(name) + ": " + error.reason());
    return std::nullopt;
  }
}

void Player::refuse(const std::string& reason) {
  notice_ = {reason, "Nothing was changed.", true, 2 * kNoticeShown};
}

void Player::turn(const Knob& knob, double value) { timeline_.change(turn_of(knob, value)); }

void Player::enter(const char* name, std::string_view typed,
                   const std::function<Change(double)>& change_to) {
  const std::optional<double> number = read_number(name, typed);
  if (!number) return;
  notice_ = {};
  if (const auto refusal = timeline_.change(change_to(*number))) refuse(*refusal);
}

void Player::restart() {
  hand_.let_go(timeline_);
  start_with(timeline_.setup());
}

void Player::start_with(Setup setup) {
  World world = start();
  const Setup::Replay replay = setup.replay(world, start());
  if (const auto found = replay.new_ids.find(selected_); found != replay.new_ids.end()) {
    selected_ = found->second;
  } else if (!start().contains(selected_)) {
    selected_ = {};
  }
  if (replay.loss) {
    notice_ = {"A change could not be kept: " + *replay.loss, "The rest are kept.", true,
               kNoticeShown};
  }
  begin(std::move(world), std::move(setup));
}

void Player::discard_changes() {
  hand_.let_go(timeline_);
  timeline_.setup().keep_only_turns();
  restart();
}

void Player::save() {
  hand_.let_go(timeline_);
  try {
    Scene shown = scene_;
    shown.world = timeline_.world_let_go();
    if (scene_.background) shown.background = look().background;
    shown.overlays = look().overlays;
    shown.trails = look().trails;
    shown.theme = look().theme;
    shown.strobe = look().strobe;
    shown.overlays.title = scene_.overlays.title;
    notice_ = {"Saved " + save_beside(options_.scene, shown), "Open it to go on from this moment.",
               false, kNoticeShown};
  } catch (const std::exception& error) {
    notice_ = {error.what(), "The run was not saved.", true, 2 * kNoticeShown};
  }
}

bool Player::has_turned_knobs() const {
  return std::ranges::any_of(knobs(),
                             [&](const Knob& knob) { return timeline_.setup().has_turn_of(knob); });
}

void Player::restore_knobs() {
  for (const Knob& knob : knobs()) {
    if (timeline_.setup().has_turn_of(knob)) turn(knob, knob.get(start()).value_or(0));
  }
  timeline_.setup().forget_turns();
}

void Player::select(BodyId body) {
  selected_ = body;
  selected_joint_ = {};
  timeline_.watch(body);
}

void Player::select(JointId joint) {
  selected_ = {};
  selected_joint_ = joint;
  timeline_.watch(joint);
}

void Player::set_overlays(const Overlays& overlays) {
  illustrator_.look().overlays = overlays;
  if (!overlays.ruler) illustrator_.look().ruler.reset();
  illustrator_.observe(world());
}

void Player::toggle(bool Overlays::* overlay) {
  Overlays overlays = look().overlays;
  overlays.*overlay = !(overlays.*overlay);
  set_overlays(overlays);
}

void Player::toggle_trails() {
  const double own = loaded_look_.trails.seconds;
  double& seconds = illustrator_.look().trails.seconds;
  seconds = seconds > 0 ? 0 : (own > 0 ? own : kUsualTrails * look().speed);
  illustrator_.observe(world());
}

void Player::toggle_strobe() {
  const double own = loaded_look_.strobe;
  set_strobe(look().strobe > 0 ? 0 : (own > 0 ? own : draw::round_up(kUsualStrobe * look().speed)));
}

void Player::set_strobe(double interval) {
  illustrator_.look().strobe = interval;
  illustrator_.observe(world());
  if (paused_ && !hand_.holds()) retrace(world().steps());
}

void Player::toggle_theme() {
  const Theme theme = look().theme == Theme::kLight ? Theme::kDark : Theme::kLight;
  options_.look.theme = theme;
  illustrator_.look().background = scene_.background.value_or(draw::kBackground);
  illustrator_.look().set_theme(theme);
}

}  // namespace carom::app
