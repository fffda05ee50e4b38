#include "trial.hpp"

#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "any_def.hpp"
#include "lab.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t kEnoughBodies = 25;  // More would only take time.
constexpr double kMostSurplus = 0.02;

bool are_finite(std::initializer_list<double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

double largest_entry(const World& world) {
  const Energy energy = world.energy();
  return std::max({std::abs(energy.start), energy.kinetic, std::abs(energy.potential),
                   std::abs(energy.added), total_lost(world)});
}

/// What is held beyond what was there, or was put in.
double surplus(const Energy& energy) {
  return energy.kinetic + energy.potential - energy.start - energy.added;
}

/// Whether the scene asks for what no motion could satisfy.
bool has_no_solution(const World& world) {
  return warns(world, "off its length") || warns(world, "out of place") || warns(world, "no room");
}

/// Returns the message of a refusal.
std::string attempt(const Call& call, World& world, Dice dice) {
  try {
    call.make(world, dice);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

bool warns(const World& world, std::string_view words) {
  return std::ranges::any_of(world.warnings(), [&](const Warning& warning) {
    return warning.message.find(words) != std::string::npos;
  });
}

std::string flaw_in(const World& world) {
  const WorldDef settings = world.settings();
  for (const BodyId body : world.bodies()) {
    const auto [x, y] = world.position(body);
    const auto [u, v] = world.velocity(body);
    if (!are_finite({x, y, u, v, world.angle(body), world.spin(body)}))
      return "a body is not finite";
    const bool is_confined =
        settings.bounds.type == BoundsType::kWalls && !world.fixed(body) && !world.driven(body);
    if (is_confined && (x < 0 || y < 0 || x > settings.size.x || y > settings.size.y)) {
      return "a body left the box";
    }
  }
  for (const LinkId link : world.links()) {
    if (!are_finite({world.present_length(link), world.tension(link)}))
      return "a link is not finite";
  }
  for (const JointId joint : world.joints()) {
    const auto [x, y] = world.force(joint);
    if (!are_finite({world.angle(joint), world.offset(joint), x, y, world.torque(joint)}))
      return "a joint is not finite";
  }
  for (const Impact& impact : world.impacts()) {
    if (!are_finite({impact.time, impact.point.x, impact.point.y, impact.normal.x, impact.normal.y,
                     impact.impulse, impact.speed})) {
      return "an impact is not finite";
    }
  }
  const Vec2 momentum = world.momentum();
  if (!are_finite({world.energy().error, world.pressure(), momentum.x, momentum.y})) {
    return "a total is not finite";
  }
  return "";
}

Trial::Trial(std::uint64_t seed, Odds odds) : odds_(odds) {
  const Call begin{"World", [](World& world, Dice& dice) { world = World(any_settings(dice)); }};
  while (!attempt(begin, world_, Dice(seed, odds, world_, seen_)).empty()) ++seed;
  twin_ = world_;
}

std::string Trial::add(std::uint64_t seed) {
  return make(additions()[seed % additions().size()], seed);
}

std::string Trial::act(std::uint64_t seed) {
  Dice dice(seed, {}, world_, seen_);
  if (dice.chance(0.25) && world_.body_count() < kEnoughBodies) return add(dice.bits());
  if (dice.chance(0.6)) {
    const Call& call = other_calls()[dice.below(other_calls().size())];
    return make(call, dice.bits());
  }
  if (dice.chance(0.2)) {
    const bool saves = dice.chance(0.5);
    log_ += saves ? "save and reopen\n" : "copy\n";
    twin_ = saves ? read_scene(save_run(twin_)).world : World(twin_);
    return compare();
  }
  std::string flaw;
  for (std::size_t steps = 1 + dice.below(4); steps > 0 && flaw.empty(); --steps) flaw = step();
  return flaw;
}

std::string Trial::make(const Call& call, std::uint64_t seed) {
  const std::string before = summary_json(world_);
  const double error = world_.energy().error;
  const std::string refusal = attempt(call, world_, Dice(seed, odds_, world_, seen_));
  log_ += std::string(call.name) + (refusal.empty() ? "" : " threw " + refusal) + '\n';
  if (attempt(call, twin_, Dice(seed, odds_, twin_, seen_)) != refusal)
    return "the twin answered otherwise";
  if (!refusal.empty()) return summary_json(world_) == before ? "" : "a refusal changed the world";

  note_ids();
  const Energy energy = world_.energy();
  scale_ = std::max(scale_, largest_entry(world_));
  if (odds_.extreme == 0 && std::abs(energy.error - error) > 1e-9 * scale_) {
    return "the ledger missed a change";
  }
  return flaw_in(world_);
}

std::string Trial::step() {
  log_ += "step\n";
  world_.step();
  twin_.step();
  note_ids();
  if (twin_.hash() != world_.hash()) return "the twin went another way";
  if (odds_.extreme > 0) return flaw_in(world_);

  // The last resort must not be what keeps an ordinary scene in its box.
  if (warns(world_, "was stopped")) return "a body ran away";
  const Energy after = world_.energy();
  scale_ = std::max(scale_, largest_entry(world_));
  if (surplus(after) > kMostSurplus * scale_ && !has_no_solution(world_))
    return "the energy rose unexplained";
  return flaw_in(world_);
}

std::string Trial::compare() const {
  return summary_json(twin_) == summary_json(world_) ? "" : "the twin's summary differs";
}

void Trial::note_ids() {
  const auto note_last = [&](const auto& ids) {
    if (!ids.empty() && std::ranges::count(seen_, ids.back().value) == 0) {
      seen_.push_back(ids.back().value);
    }
  };
  note_last(world_.bodies());
  note_last(world_.links());
  note_last(world_.joints());
  note_last(world_.walls());
  note_last(world_.forces());
  note_last(world_.emitters());
}

}  // namespace carom::lab
