#include "world/sleep.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "base/fingerprint.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

constexpr double kCreepingTravel = 0.01;  // Radii in a step.

/// The awake bodies, taken together.
struct Commotion {
  double mass = 0;
  double twice_kinetic = 0;
  double lightest = Extent::kFar;
  bool any_driven = false;

  void add(const State& state, std::size_t row) {
    const Matter& matter = state.bodies.matter[row];
    mass += matter.mass;
    twice_kinetic += 2 * kinetic_energy(state, row);
    lightest = std::min(lightest, matter.mass);
    any_driven = any_driven || matter.driven;
  }

  /// The speed of the lightest if it had all of their energy.
  [[nodiscard]] double fastest() const { return std::sqrt(twice_kinetic / lightest); }
  /// How far it would get in a step with that, and with all that they can gain by falling.
  [[nodiscard]] double reach(const WorldDef& settings) const {
    const double fall = length(settings.gravity) / settings.rate;
    return (fastest() + fall * std::sqrt(mass / lightest)) / settings.rate;
  }
};

/// The awake bodies that creep within the extent of a heap. They are held against each of its
/// bodies, where all others need only come near that extent.
class Creepers {
 public:
  Creepers(const State& state, const Extent& heap) : extent_(heap) {
    const Bodies& bodies = state.bodies;
    for (std::uint32_t row = 0; row < bodies.rows() && count_ < kMostCreepers; ++row) {
      if (!bodies.is_awake(row) || !creeps(state, row)) continue;
      const Extent own = Extent::around(bodies.motion[row].position, bodies.matter[row].radius);
      if (!own.meets(heap)) continue;
      rows_[count_++] = row;
      extent_.include(own);
      commotion_.add(state, row);
    }
  }

  /// Of them and the heap.
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] bool has(std::size_t row) const { return std::ranges::count(rows(), row) > 0; }

  [[nodiscard]] bool may_touch(const State& state, std::uint8_t heap_number) const {
    if (count_ == 0) return false;
    const Bodies& bodies = state.bodies;
    // From rest, all straight slopes take a body to a circle whose diameter is its free fall.
    const Vec2 half_fall = state.settings.gravity / (4 * square(state.settings.rate));
    const double reach = length(half_fall) + commotion_.fastest() / state.settings.rate;
    const auto reach_of = [&](std::size_t row) { return bodies.matter[row].radius + reach; };
    const auto center_of = [&](std::size_t row) { return bodies.motion[row].position + half_fall; };
    Extent reached;
    for (const std::uint32_t row : rows())
      reached.include(Extent::around(center_of(row), reach_of(row)));

    for (std::size_t sleeper = 0; sleeper < bodies.rows(); ++sleeper) {
      const Vec2 position = bodies.motion[sleeper].position;
      const double radius = bodies.matter[sleeper].radius;
      if (!reached.meets(Extent::around(position, radius)) ||
          bodies.history[sleeper].sleeps_in != heap_number) {
        continue;
      }
      const auto touches = [&](std::uint32_t row) {
        return length_squared(center_of(row) - position) <= square(reach_of(row) + radius);
      };
      if (std::ranges::any_of(rows(), touches)) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return {rows_.data(), count_}; }

  std::array<std::uint32_t, kMostCreepers> rows_{};
  std::size_t count_ = 0;
  Extent extent_;
  Commotion commotion_;
};

/// Whether an awake body may get to a heap in the step, if none goes farther than `reach`.
bool may_be_reached(const State& state, std::size_t heap, double reach) {
  const Bodies& bodies = state.bodies;
  const Creepers creepers(state, state.sleeping[heap].extent);
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (!bodies.is_awake(row)) continue;
    // Parting an overlap may move a body by half of its radius as well.
    const Extent reached =
        Extent::around(bodies.motion[row].position, 1.5 * bodies.matter[row].radius + reach);
    if (reached.meets(creepers.extent()) && !creepers.has(row)) return true;
  }
  return creepers.may_touch(state, static_cast<std::uint8_t>(heap + 1));
}

using WideSet = std::array<bool, State::kMostSleepingHeaps>;

void wake(State& state, const WideSet& heaps) {
  for (History& history : state.bodies.history) {
    if (history.sleeps_in != 0 && heaps[history.sleeps_in - 1]) {
      history.sleeps_in = history.still_checks = 0;
      history.first_contact = kNoContact;
    }
  }
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
    if (!heaps[heap]) continue;
    for (RememberedContact contact : state.sleeping[heap].contacts) {
      const auto row = state.bodies.find(contact.owner);
      if (!row) continue;
      contact.next = std::exchange(state.bodies.history[*row].first_contact,
                                   static_cast<std::uint32_t>(state.contacts.size()));
      state.contacts.push_back(contact);
    }
    state.sleeping[heap].contacts.clear();
  }
}

WideSet find_disturbed(const State& state) {
  const Bodies& bodies = state.bodies;
  std::array<std::uint64_t, State::kMostSleepingHeaps> fingerprints{};
  fingerprints.fill(fingerprint_of_world(state));
  Commotion commotion;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (const std::uint8_t number = bodies.history[row].sleeps_in; number != 0) {
      fingerprints[number - 1] += fingerprint_of_body(bodies, row);
    } else if (!bodies.matter[row].fixed) {
      commotion.add(state, row);
    }
  }

  WideSet disturbed{};
  const bool may_sleep = allows_sleep(state) && !commotion.any_driven;
  const double reach = commotion.reach(state.settings);
  for (std::size_t index = 0; index < disturbed.size(); ++index) {
    const SleepingHeap& heap = state.sleeping[index];
    if (!heap.exists()) continue;
    disturbed[index] = !may_sleep || fingerprints[index] != heap.fingerprint ||
                       (commotion.mass > 0 && may_be_reached(state, index, reach));
  }
  return disturbed;
}

}  // namespace

/// Constant drag can hold a body up, so changing it would be a loss of support.
bool allows_sleep(const State& state) {
  return state.settings.sleep && state.settings.bounds.type != BoundsType::kWrap &&
         state.links.rows() == 0 && state.grabs.empty() && state.drives.empty() &&
         !state.bodies.any_pushed && !state.forces.has_flows() && !state.forces.has_attraction() &&
         std::none_of(state.forces.drags.entries().begin(), state.forces.drags.entries().end(),
                      [](const auto& drag) { return drag.def.constant > 0; });
}

bool creeps(const State& state, std::size_t row) {
  const Motion& motion = state.bodies.motion[row];
  const double radius = state.bodies.matter[row].radius;
  const double speed = std::max(largest_component(motion.velocity), std::abs(motion.spin) * radius);
  return speed < kCreepingTravel * radius * state.settings.rate && !state.parting_spawns;
}

std::uint64_t fingerprint_of_world(const State& state) {
  return fingerprint_of(state.scenery_version, bits_in(state.settings.gravity.x),
                        bits_in(state.settings.gravity.y));
}

std::uint64_t fingerprint_of_body(const Bodies& bodies, std::size_t row) {
  const Motion& motion = bodies.motion[row];
  const Matter& matter = bodies.matter[row];
  const std::uint64_t flags = (matter.fixed ? 1U : 0U) | (matter.rotates ? 2U : 0U) |
                              (matter.collides ? 4U : 0U) | (matter.driven ? 8U : 0U);
  return fingerprint_of(bits_in(motion.position.x), bits_in(motion.position.y),
                        bits_in(motion.velocity.x), bits_in(motion.velocity.y),
                        bits_in(motion.spin), bits_in(matter.radius), bits_in(matter.mass),
                        bits_in(matter.material.friction), flags,
                        std::uint64_t{matter.filter.group_bit} << 32U | matter.filter.ignored_bits);
}

bool all_sleep(const State& state) {
  if (!state.contacts.empty() || !state.any_asleep()) return false;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    if (state.bodies.history[row].sleeps_in == 0 && !state.bodies.matter[row].fixed) return false;
  }
  return true;
}

void wake_heaps(State& state) {
  // Those that wake may reach others.
  while (state.any_asleep()) {
    const WideSet disturbed = find_disturbed(state);
    if (disturbed == WideSet{}) break;
    wake(state, disturbed);
  }
  for (const SleepingHeap& heap : state.sleeping) {
    if (heap.exists()) state.tally.bounds_impulse += heap.bounds_force / state.settings.rate;
  }
}

}  // namespace carom
