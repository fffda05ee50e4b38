// A world with a past. Since a copy runs on bit for bit, the past is kept as a copy every half
// second and a list of what the user did; any step between is found by running on from a copy.
#pragma once

#include "window/plot_record.hpp"
#include "window/setup.hpp"

#include <carom/quantity.hpp>
#include <carom/world.hpp>

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// Something that the user does to a world. It may be done again, to a copy at the same step.
struct Edit {
  /// If the future is dropped in the middle of a drag, its end is brought forward.
  enum class Role : std::uint8_t { kAlone, kBeginsDrag, kEndsDrag };

  std::function<void(World&)> apply;
  Role role = Role::kAlone;
};

/// What the live plots need of one moment.
struct Reading {
  struct Place {
    BodyId body;
    Vec2 center;  ///< Of mass.
  };

  struct Joint {
    JointId id;
    double travel = 0;  ///< Its offset if it slides, or else its angle.
    double force = 0;   ///< The size of it.
    double torque = 0;
  };

  double time = 0;
  Energy energy{};
  std::vector<Place> places{};  ///< Of the watched body and a few leading ones.
  std::vector<Joint> joints{};  ///< The same.
};

/// What a scene asks to have watched as it runs.
struct Study {
  double speed = 1;  ///< The scene's time in a second of watching.
  std::optional<Quantity> until{};
  std::vector<Measurement> measurements{};
  std::vector<PlotRecord> plots{};
  std::optional<PlotRecord> own_plot{};  ///< The user's.
};

/// At least as many bytes as a copy of the world takes.
std::size_t footprint(const World& world);

class Timeline {
 public:
  /// The plots keep so many readings, however small the budget.
  static constexpr std::size_t kFewestReadings = 900;

  /// The oldest of the past is forgotten to keep it within `budget` bytes. The `setup` is what has
  /// been changed of the start already.
  Timeline(World start, std::size_t budget, Setup setup = {}, Study study = {});

  [[nodiscard]] const World& world() const { return world_; }
  /// A copy in which the drag that it is in the middle of, if it was rewound to one, has ended.
  [[nodiscard]] World world_let_go() const;
  /// The steps that `seek` can reach.
  [[nodiscard]] std::uint64_t first_step() const;
  [[nodiscard]] std::uint64_t last_step() const { return last_step_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] const std::deque<Reading>& readings() const { return readings_; }

  /// Its measurements are those of the present step.
  [[nodiscard]] const Study& study() const { return study_; }

  /// In the past, it repeats what happened then. Returns whether the study's condition turned true,
  /// at which moment the step ends.
  bool step();
  /// Its points are found by running over no more than the last `steps` again.
  void set_own_plot(std::optional<PlotRecord> plot, std::uint64_t steps);
  /// Goes to the nearest step that is kept.
  void seek(std::uint64_t step);
  /// In the past, this drops the future. Returns the reason if the world refused.
  std::optional<std::string> edit(Edit edit);
  /// An edit that goes into the setup too. One that is refused leaves the future as it is.
  std::optional<std::string> change(Change change);

  /// Unlike the edits, it is never forgotten for want of room.
  [[nodiscard]] const Setup& setup() const { return setup_; }
  Setup& setup() { return setup_; }

  void watch(BodyId body) { watched_ = body; }
  void watch(JointId joint) { watched_joint_ = joint; }

 private:
  struct Copy {
    World world;  // Before the edits at its step.
    std::vector<Measurement> measurements;
    std::size_t bytes;
  };
  struct Entry {
    std::uint64_t step;
    Edit edit;
  };

  void go_back_to(const Copy& copy);
  [[nodiscard]] const Copy& copy_before(std::uint64_t step) const;
  void measure(bool is_notable);
  void record();
  void take_reading();
  void drop_last_reading();
  void make_room(std::size_t wanted);
  void drop_future();
  void repeat_edits();

  World world_;
  Setup setup_;
  Study study_;
  std::size_t budget_;
  std::uint64_t last_step_;
  std::uint64_t steps_between_copies_;
  std::uint64_t steps_between_readings_;
  std::uint64_t steps_between_points_;
  std::size_t bytes_ = 0;
  std::deque<Copy> copies_;
  std::deque<Entry> edits_;
  std::deque<Reading> readings_;
  std::vector<BodyId> leading_;
  BodyId watched_;
  std::vector<JointId> leading_joints_;
  JointId watched_joint_;
};

}  // namespace carom::app
