#include "window/player.hpp"

#include "draw/roles.hpp"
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
constexpr double kNoticeShown = 6;

constexpr double kMostStepsInAFrame = 1e8;

}  // namespace

Player::Player(ViewOptions options) : options_(std::move(options)), paused_(options_.paused) {
  // Watching begins first, so that no save can slip between.
  const std::optional<std::string> path = options_.scene.file();
  if (path && std::filesystem::is_regular_file(*path)) file_.emplace(*path);
  adopt(options_.scene.load());
  speed_ = look().speed;
}

/// What the user has changed of the look stays, unless the scene changes it too.
void Player::adopt(Scene scene) {
  draw::Look look = options_.look.look_of(scene);
  look.overlays.title = false;  // The window has its own place for that.
  const draw::Look before = std::exchange(loaded_look_, look);
  if (look.overlays == before.overlays) look.overlays = this->look().overlays;
  if (look.trails.seconds == before.trails.seconds)
    look.trails.seconds = this->look().trails.seconds;
  if (look.view != before.view) camera_ = {};
  illustrator_ = draw::Illustrator(look);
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
  begin(start(), {});
}

void Player::begin(World world, Setup setup) {
  hand_ = {};
  timeline_ =
      Timeline(std::move(world), static_cast<std::size_t>(options_.memory * 1e6), std::move(setup));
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
    adopt(options_.scene.load(read_scene_file(file_->path())));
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
    step();
  }
  const double kept = std::min(seconds, kLongestFrame);
  const int due = clock_.advance(kept * speed_);
  const std::chrono::steady_clock::time_point begun = std::chrono::steady_clock::now();
  double spent = 0;
  int done = 0;
  for (; done < due && spent < kMostStepping; ++done) {
    hand_.move(timeline_, 1.0 / (due - done));
    step();
    spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count();
  }
  if (due == 0) return;
  step_cost_ = spent / done;
  pace_ = std::lerp(pace_, (seconds > kept ? kept / seconds : 1) * done / due, 0.1);
}

void Player::step() {
  timeline_.step();
  illustrator_.observe(world());
}

draw::Frame Player::frame(const draw::Viewport& viewport) const {
  return illustrator_.frame(world(), viewport, owes_step_ ? 1 : std::min(clock_.blend(), 1.0),
                            {selected(), selected_joint()});
}

void Player::set_paused(bool paused) {
  if (paused == paused_) return;
  hand_.let_go(timeline_);
  paused_ = paused;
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
  hand_.let_go(timeline_);
  step = std::clamp(step, timeline_.first_step(), timeline_.last_step());
  const std::uint64_t now = world().steps();
  if (step != now && step != now + 1) {
    // The trails are laid again by running up to the step, from as far back as is quick.
    const double run_up =
        std::min({look().trails.seconds * world().settings().rate,
                  kMostStepping / 2 / (step_cost_ + 1e-5), static_cast<double>(step)});
    timeline_.seek(step - static_cast<std::uint64_t>(run_up));
    illustrator_.observe(world(), {});
    illustrator_.observe(world());
  }
  while (world().steps() < step) this->step();
}

void Player::turn(const Knob& knob, double value) { timeline_.change(turn_of(knob, value)); }

void Player::enter(const char* name, std::string_view typed,
                   const std::function<Change(double)>& change_to) {
  std::optional<std::string> refusal;
  try {
    refusal = timeline_.change(change_to(read_typed_number(typed)));
  } catch (const Error& error) {
    refusal = std::string(name) + ": " + error.reason();
  }
  notice_ = refusal ? Notice{*refusal, "Nothing was changed.", true, 2 * kNoticeShown} : Notice{};
}

void Player::restart() {
  hand_.let_go(timeline_);
  World world = start();
  Setup setup = timeline_.setup();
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
    Scene shown{.world = timeline_.world_let_go(),
                .title = scene_.title,
                .background = scene_.background,
                .view = scene_.view,
                .overlays = look().overlays,
                .trails = look().trails};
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
  illustrator_.observe(world());
}

void Player::toggle_trails() {
  const double own = loaded_look_.trails.seconds;
  double& seconds = illustrator_.look().trails.seconds;
  seconds = seconds > 0 ? 0 : (own > 0 ? own : kUsualTrails * look().speed);
  illustrator_.observe(world());
}

}  // namespace carom::app
