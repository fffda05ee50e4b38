// One scene in the window: everything about it that is not pixels or input devices.
#pragma once

#include "draw/illustrator.hpp"
#include "view.hpp"
#include "window/camera.hpp"
#include "window/hand.hpp"
#include "window/knobs.hpp"
#include "window/parameters.hpp"
#include "window/setup.hpp"
#include "window/timeline.hpp"
#include "window/watched_file.hpp"

#include <carom/clock.hpp>
#include <carom/scene.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom::app {

/// What came of something that the user did.
struct Notice {
  std::string text{};
  const char* advice = "";
  bool is_failure = false;
  double seconds_left = 0;  ///< For which it is shown.
};

class Player {
 public:
  /// Throws if the scene cannot be loaded. Later mistakes in its file only set `mistake`.
  explicit Player(ViewOptions options);

  /// Lets so many seconds of watching pass: it steps the world, and reloads a changed file.
  void advance(double seconds);

  [[nodiscard]] const World& world() const { return timeline_.world(); }
  /// As it was loaded.
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const World& start() const { return scene_.world; }
  [[nodiscard]] draw::Frame frame(const draw::Viewport& viewport) const;
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const ViewOptions& options() const { return options_; }
  /// In the file as it was last saved, or empty.
  [[nodiscard]] const std::string& mistake() const { return mistake_; }

  [[nodiscard]] bool paused() const { return paused_; }
  void set_paused(bool paused);
  /// Whether it paused by itself, at the scene's `duration` or `until`, and is still there.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// With the scene's unit.
  [[nodiscard]] std::string time_text(double time) const;
  [[nodiscard]] double speed() const { return speed_; }
  void set_speed(double speed);
  /// The share of that speed that the machine has lately kept up.
  [[nodiscard]] double pace() const { return pace_; }

  /// Pauses, and moves by so many steps.
  void step_by(std::int64_t steps);
  /// Pauses at the nearest step that the timeline holds.
  void seek(std::uint64_t step);
  /// Back to the start, with all that the user has changed but its motion.
  void restart();
  /// Beside the knobs.
  [[nodiscard]] bool has_changes() const { return timeline_.setup().has_more_than_turns(); }
  /// Restarts without those.
  void discard_changes();

  /// Writes the run as it is shown to a new file. It never throws: `notice` tells how it went.
  void save();
  [[nodiscard]] const Notice& notice() const { return notice_; }

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  /// Restarts with this value, or else gives notice of why not.
  void set_parameter(const std::string& name, double value);
  void restore_parameters();

  [[nodiscard]] std::span<const Measurement> measurements() const {
    return timeline_.study().measurements;
  }
  /// The user's own plot, from as far back as is quick. One with no `y` removes it. Returns what is
  /// wrong with a formula, if anything is, and then nothing changes.
  std::optional<std::string> set_own_plot(const PlotDef& def);

  /// What was typed for the thing of that name, or else it gives notice of why that is no number.
  std::optional<double> read_number(std::string_view name, std::string_view typed);
  void turn(const Knob& knob, double value);
  /// Makes the change that the typed number stands for, or else gives notice of why not.
  void enter(const char* name, std::string_view typed,
             const std::function<Change(double)>& change_to);
  [[nodiscard]] bool has_turned_knobs() const;
  /// Gives them the scene's own values.
  void restore_knobs();

  /// Null if there is none, or it is gone.
  [[nodiscard]] BodyId selected() const {
    return world().contains(selected_) ? selected_ : BodyId{};
  }
  [[nodiscard]] JointId selected_joint() const {
    return world().contains(selected_joint_) ? selected_joint_ : JointId{};
  }
  /// One thing is selected at a time.
  void select(BodyId body);
  void select(JointId joint);

  [[nodiscard]] const draw::Look& look() const { return illustrator_.look(); }
  void set_overlays(const Overlays& overlays);
  void toggle(bool Overlays::* overlay);
  void toggle_trails();
  void toggle_strobe();
  void set_strobe(double interval);
  /// Its options then have the choice, which outlasts a reload.
  void toggle_theme();
  /// The ruler then stays there in the scene, until it is switched off.
  void set_ruler(const Segment& ruler) { illustrator_.look().ruler = ruler; }
  void start_or_stop_stopwatch() { illustrator_.look().stopwatch.start_or_stop(world().time()); }
  void reset_stopwatch() { illustrator_.look().stopwatch.reset(); }

  Timeline& timeline() { return timeline_; }
  Hand& hand() { return hand_; }
  Camera& camera() { return camera_; }

 private:
  void adopt(Scene scene);
  void adopt_look(draw::Look look);
  void rebuild(const std::function<Scene()>& read);
  void start_with(Setup setup);
  [[nodiscard]] Study study() const;
  void begin(World world, Setup setup);
  void reload();
  void refuse(const std::string& reason);
  void retrace(std::uint64_t step);
  void end();
  void play(double seconds);
  /// Returns whether it reached the scene's end.
  bool step();

  ViewOptions options_;
  std::optional<WatchedFile> file_;
  std::string title_;
  std::string mistake_;
  Notice notice_;
  Parameters parameters_;
  PlotDef own_plot_;
  Scene scene_;  // As it was loaded.
  draw::Look loaded_look_;
  Timeline timeline_{World(), 0};
  draw::Illustrator illustrator_;
  Hand hand_;
  Camera camera_;
  BodyId selected_;
  JointId selected_joint_;
  Clock clock_;
  bool paused_;
  bool has_ended_ = false;
  bool owes_step_ = true;  // The picture is at the end of a step, where the clock is at the start.
  double speed_ = 1;
  double pace_ = 1;
  double step_cost_ = 0;  // In seconds, lately.
};

}  // namespace carom::app
