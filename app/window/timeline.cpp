#include "window/timeline.hpp"

#include "base/vec2.hpp"
#include "draw/roles.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace carom::app {
namespace {

constexpr std::size_t kEditBytes = 256;  // With what its function holds.
constexpr std::size_t kMostLeading = 16;
constexpr double kMostReadingsInASecond = 60;
constexpr double kMostPointsInASecond = 600;

std::size_t bytes_of(const Reading& reading) {
  constexpr std::size_t kAllocatorsShare = 48;
  return sizeof reading + reading.places.capacity() * sizeof(Reading::Place) +
         reading.joints.capacity() * sizeof(Reading::Joint) + kAllocatorsShare;
}

std::optional<std::string> attempt(const Edit& edit, World& world) {
  try {
    edit.apply(world);
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

// A body's share covers a name and its contacts in a heap. A test holds these against the
// allocator.
std::size_t footprint(const World& world) {
  std::size_t bytes =
      65536 + 640 * world.body_count() + 480 * world.link_count() + 800 * world.joint_count();
  if (world.settings().events) bytes += 128 * world.body_count() + world.events().size_bytes();
  for (const WallId wall : world.walls()) bytes += 512 + 32 * world.wall(wall).points.size();
  return bytes;
}

Timeline::Timeline(World start, std::size_t budget, Setup setup, Study study)
    : world_(std::move(start)),
      setup_(std::move(setup)),
      study_(std::move(study)),
      budget_(budget),
      last_step_(world_.steps()) {
  const double rate = world_.settings().rate * study_.speed;
  steps_between_copies_ = std::llround(std::clamp(rate / 2, 30.0, 1e4));
  steps_between_readings_ = std::llround(std::clamp(rate / kMostReadingsInASecond, 1.0, 1e4));
  steps_between_points_ = std::llround(std::clamp(rate / kMostPointsInASecond, 1.0, 1e4));
  measure(true);
  record();
}

std::uint64_t Timeline::first_step() const {
  return copies_.empty() ? last_step_ : copies_.front().world.steps();
}

World Timeline::world_let_go() const {
  World world = world_;
  const auto next = std::ranges::find_if(edits_, [&](const Entry& entry) {
    return entry.step > world.steps() && entry.edit.role != Edit::Role::kAlone;
  });
  if (next != edits_.end() && next->edit.role == Edit::Role::kEndsDrag) attempt(next->edit, world);
  return world;
}

bool Timeline::step() {
  bool has_turned = false;
  if (study_.until) {
    has_turned = step_until(world_, *study_.until);
  } else {
    world_.step();
  }
  measure(has_turned);
  if (world_.steps() <= last_step_) {
    repeat_edits();
  } else {
    last_step_ = world_.steps();
    record();
  }
  return has_turned;
}

void Timeline::seek(std::uint64_t step) {
  step = std::clamp(step, first_step(), last_step_);
  if (step == world_.steps()) return;
  const Copy& copy = copy_before(step);
  if (world_.steps() > step || world_.steps() < copy.world.steps()) go_back_to(copy);
  while (world_.steps() < step) this->step();
}

void Timeline::set_own_plot(std::optional<PlotRecord> plot, std::uint64_t steps) {
  study_.own_plot = std::move(plot);
  if (!study_.own_plot) return;
  const std::uint64_t now = world_.steps();
  if (!copies_.empty()) {
    go_back_to(copy_before(last_step_ - std::min(steps, last_step_ - first_step())));
  }
  study_.own_plot->add(world_);
  while (world_.steps() < last_step_) step();
  seek(now);
}

const Timeline::Copy& Timeline::copy_before(std::uint64_t step) const {
  return *std::prev(std::ranges::partition_point(
      copies_, [step](const Copy& each) { return each.world.steps() <= step; }));
}

void Timeline::go_back_to(const Copy& copy) {
  world_ = copy.world;
  study_.measurements = copy.measurements;
  repeat_edits();
}

void Timeline::measure(bool is_notable) {
  for (Measurement& measurement : study_.measurements) measurement.observe(world_);
  if (!is_notable && world_.steps() % steps_between_points_ != 0) return;
  for (PlotRecord& plot : study_.plots) plot.add(world_);
  if (study_.own_plot) study_.own_plot->add(world_);
}

std::optional<std::string> Timeline::edit(Edit edit) {
  if (world_.steps() < last_step_) drop_future();
  std::optional<std::string> refusal = attempt(edit, world_);
  // Even a refused edit is kept, since it may have been done in part.
  edits_.push_back({last_step_, std::move(edit)});
  bytes_ += kEditBytes;
  make_room(0);
  return refusal;
}

std::optional<std::string> Timeline::change(Change change) {
  const auto about = std::make_shared<BodyId>();
  Edit now{[change, about](World& world) { change.apply(world, *about = change.body); }};
  if (world_.steps() < last_step_) {
    World trial = world_let_go();
    if (std::optional<std::string> refusal = attempt(now, trial)) return refusal;
  }
  if (std::optional<std::string> refusal = edit(std::move(now))) return refusal;
  change.body = *about;
  setup_.add(std::move(change), last_step_);
  // The plots end at the present, which has just changed.
  if (!readings_.empty() && readings_.back().time == world_.time()) {
    drop_last_reading();
    take_reading();
    make_room(0);
  }
  return std::nullopt;
}

void Timeline::record() {
  const bool copy_is_due = readings_.empty() || last_step_ % steps_between_copies_ == 0;
  if (copy_is_due) {
    leading_ = draw::leading_bodies(world_, kMostLeading);
    leading_joints_ = draw::leading_joints(world_, kMostLeading);
  }
  if (copy_is_due || last_step_ % steps_between_readings_ == 0) take_reading();

  const std::size_t wanted = copy_is_due ? footprint(world_) : 0;
  make_room(wanted);
  if (!copy_is_due || bytes_ + wanted > budget_) return;
  copies_.push_back({world_, study_.measurements, wanted});
  bytes_ += wanted;
}

void Timeline::take_reading() {
  Reading reading{.time = world_.time(), .energy = world_.energy()};
  reading.places.reserve(leading_.size() + 1);
  const auto note = [&](BodyId body) {
    if (world_.contains(body)) reading.places.push_back({body, world_.center(body)});
  };
  note(watched_);
  std::ranges::for_each(leading_, note);
  const auto note_joint = [&](JointId joint) {
    if (!world_.contains(joint)) return;
    reading.joints.push_back(
        {joint, draw::slides(world_, joint) ? world_.offset(joint) : world_.angle(joint),
         length(world_.force(joint)), world_.torque(joint)});
  };
  if (!leading_joints_.empty()) reading.joints.reserve(leading_joints_.size() + 1);
  note_joint(watched_joint_);
  std::ranges::for_each(leading_joints_, note_joint);
  bytes_ += bytes_of(reading);
  readings_.push_back(std::move(reading));
}

void Timeline::drop_last_reading() {
  bytes_ -= bytes_of(readings_.back());
  readings_.pop_back();
}

void Timeline::make_room(std::size_t wanted) {
  for (;;) {
    const double first_time = copies_.empty() ? world_.time() : copies_.front().world.time();
    while (readings_.size() > kFewestReadings && readings_.front().time < first_time) {
      bytes_ -= bytes_of(readings_.front());
      readings_.pop_front();
    }
    while (!edits_.empty() && (copies_.empty() || edits_.front().step < first_step())) {
      bytes_ -= kEditBytes;
      edits_.pop_front();
    }
    if (copies_.empty() || bytes_ + wanted <= budget_) return;
    bytes_ -= copies_.front().bytes;
    copies_.pop_front();
  }
}

void Timeline::drop_future() {
  last_step_ = world_.steps();
  setup_.forget_after(last_step_);
  for (PlotRecord& plot : study_.plots) plot.forget_after(last_step_);
  if (study_.own_plot) study_.own_plot->forget_after(last_step_);
  for (; copies_.back().world.steps() > last_step_; copies_.pop_back()) {
    bytes_ -= copies_.back().bytes;
  }
  while (!readings_.empty() && readings_.back().time > world_.time()) drop_last_reading();
  std::optional<Edit> end_of_drag;
  for (; !edits_.empty() && edits_.back().step > last_step_; edits_.pop_back()) {
    bytes_ -= kEditBytes;
    Edit& dropped = edits_.back().edit;
    if (dropped.role == Edit::Role::kBeginsDrag) {
      end_of_drag.reset();
    } else if (dropped.role == Edit::Role::kEndsDrag) {
      end_of_drag = std::move(dropped);
    }
  }
  if (end_of_drag) edit(std::move(*end_of_drag));
}

void Timeline::repeat_edits() {
  for (const Entry& entry : std::ranges::equal_range(edits_, world_.steps(), {}, &Entry::step)) {
    attempt(entry.edit, world_);
  }
}

}  // namespace carom::app
