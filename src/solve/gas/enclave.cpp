#include "solve/gas/enclave.hpp"

#include <algorithm>
#include <utility>

#include "base/room.hpp"
#include "solve/thresholds.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

// With more than one member in this many bodies, stepping them twice saves no time.
constexpr std::size_t kBodiesPerMember = 4;
// Each pass over the impacts takes in the discs that members met. In a dense gas that never ends.
constexpr int kMostPasses = 12;
// In radii. The two solvers round differently, and a few impacts magnify that.
constexpr double kSamePath = 1e-9;

}  // namespace

bool Enclave::find(const State& state, double margin, std::vector<std::uint32_t>& others) {
  const Bodies& bodies = state.bodies;
  const std::size_t most = bodies.rows() / kBodiesPerMember;
  if (state.links.rows() + state.contacts.size() > most) return false;
  refill(fence_.standings, bodies.rows(), Fence::Standing::kLeftOut);
  members_.clear();
  make_room(members_, most / 4);

  Extent extent;
  overhang_ = 0;
  const auto admit_body = [&](BodyId body) {
    if (const auto row = bodies.find(body)) admit(bodies, *row);
  };
  for (const Grab& grab : state.grabs) admit_body(grab.body);
  for (const Link& link : state.links.link) {
    for (const LinkEnd* end : {&link.from, &link.to}) {
      admit_body(end->body);
      if (!link.solid) continue;
      extent.include(Extent::around(position_of(state, *end), 0));
      overhang_ = std::max(overhang_, link.thickness / 2 + (end->body ? length(end->at) : 0));
    }
  }
  refit(others, bodies.rows());
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (!flies_freely(bodies.matter[row], bodies.history[row])) admit(bodies, row);
    if (fence_.leaves_out(row)) others[count++] = row;
  }
  others.resize(count);

  oddities_ = members_.size();
  for (const Member& member : members_) {
    const double travel = 2 * length(member.motion.velocity) / state.settings.rate;
    extent.include(
        Extent::around(member.motion.position, bodies.matter[member.row].radius + travel));
  }
  fence_.extent = extent.widened_by(margin);
  return oddities_ > 0 && oddities_ <= most;
}

void Enclave::admit(const Bodies& bodies, std::uint32_t row) {
  if (!fence_.leaves_out(row) || bodies.matter[row].fixed) return;
  fence_.standings[row] = Fence::Standing::kInside;
  members_.push_back({row, bodies.motion[row], bodies.history[row]});
}

bool Enclave::has(const Bodies& bodies, const Target& target) const {
  const auto row = bodies.find(target.body);
  return row && !fence_.leaves_out(*row);
}

bool Enclave::take_in(const State& state, double reach) {
  const Bodies& bodies = state.bodies;
  const std::size_t most = bodies.rows() / kBodiesPerMember;
  const double fall = length(state.settings.gravity) / (2 * square(state.settings.rate));
  const Extent near = fence_.extent.widened_by(overhang_ + reach + fall);
  for (std::uint32_t row = 0; row < bodies.rows() && members_.size() <= most; ++row) {
    if (near.depth_of(bodies.motion[row].position) >= 0) admit(bodies, row);
  }
  for (int pass = 0; pass < kMostPasses && members_.size() <= most; ++pass) {
    const std::size_t before = members_.size();
    for (const Impact& impact : state.impacts.list) {
      if (!impact.b.body || has(bodies, impact.a) == has(bodies, impact.b)) continue;
      for (const BodyId body : {impact.a.body, impact.b.body})
        admit(bodies, bodies.find(body).value());
    }
    if (members_.size() == before) return true;
  }
  return false;
}

GasTally Enclave::drop_impacts(State& state, std::span<const GasTally> tallies) {
  GasTally sum;
  gas_impacts_ = 0;
  for (std::size_t at = 0; at < tallies.size(); ++at) {
    if (has(state.bodies, state.impacts.list[at].a)) continue;
    state.impacts.list[gas_impacts_++] = state.impacts.list[at];
    sum += tallies[at];
  }
  state.impacts.list.resize(gas_impacts_);
  return sum;
}

Fence& Enclave::open(State& state) {
  for (const Member& member : members_) {
    state.bodies.previous[member.row] = {member.motion.position, member.motion.angle};
  }
  loads_ = state.links.load;
  make_room(contacts_, state.contacts.size() + 1);
  contacts_ = state.contacts;
  tally_ = state.tally;
  parting_spawns_ = state.parting_spawns;
  return fence_;
}

/// Outside the fence, a disc must have gone as it did in the gas, where it met no other.
bool Enclave::agrees(const State& state, std::span<const Motion> ends) const {
  for (std::size_t at = 0; at < members_.size(); ++at) {
    const std::uint32_t row = members_[at].row;
    if (fence_.standings[row] == Fence::Standing::kInside) continue;
    if (at < oddities_) return false;
    const Motion& motion = state.bodies.motion[row];
    const double radius = state.bodies.matter[row].radius;
    const double apart =
        largest_component(motion.position - ends[row].position) +
        largest_component(motion.velocity - ends[row].velocity) / state.settings.rate;
    if (apart > kSamePath * radius + touch_tolerance(radius, motion.position)) return false;
  }
  return true;
}

bool Enclave::close(State& state, std::vector<Motion>& ends) {
  if (!agrees(state, ends)) {
    undo(state);
    return false;
  }
  for (const Member& member : members_) ends[member.row] = state.bodies.motion[member.row];
  state.bodies.motion.swap(ends);
  state.tally.impacts += gas_impacts_;
  merge_impacts(state.impacts.list);
  return true;
}

void Enclave::merge_impacts(std::vector<Impact>& impacts) {
  refit(own_impacts_, impacts.size() - gas_impacts_);
  std::copy(impacts.data() + gas_impacts_, impacts.data() + impacts.size(), own_impacts_.begin());
  for (std::size_t own = own_impacts_.size(), gas = gas_impacts_; own > 0;) {
    Impact& last = impacts[own + gas - 1];
    const bool is_of_gas = gas > 0 && impacts[gas - 1].time > own_impacts_[own - 1].time;
    last = is_of_gas ? impacts[--gas] : own_impacts_[--own];
  }
}

void Enclave::undo(State& state) {
  for (const Member& member : members_) {
    state.bodies.motion[member.row] = member.motion;
    state.bodies.history[member.row] = member.history;
  }
  state.links.load = loads_;
  state.contacts = contacts_;
  state.tally = tally_;
  state.parting_spawns = parting_spawns_;
}

}  // namespace carom
