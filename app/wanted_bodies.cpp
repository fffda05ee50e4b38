#include "wanted_bodies.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "usage_error.hpp"
#include "world/internals.hpp"
#include "world/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace carom::app {
namespace {

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

/// The number that a label stands for. Outputs put a tail on one that is also a name.
std::optional<std::uint64_t> number_in(std::string_view label) {
  constexpr std::string_view kTail = "-unnamed";
  while (label.ends_with(kTail)) label.remove_suffix(kTail.size());
  return whole_number(label);
}

/// By what outputs call it: its name, or else its number. Null if there is none.
BodyId find_labelled(const World& world, const std::string& label) {
  if (const auto named = world.find_body(label)) return *named;
  const std::optional<std::uint64_t> number = number_in(label);
  if (!number) return {};
  const std::vector<BodyId> bodies = world.bodies();
  const auto found = std::ranges::lower_bound(bodies, *number, {},
                                              [&](BodyId body) { return world.number(body); });
  return found != bodies.end() && world.number(*found) == number ? *found : BodyId{};
}

/// The discs that one emitter may yet make: `count` at most, from the one at `first`.
struct Brood {
  std::string stem;
  std::uint64_t first;
  double count;

  [[nodiscard]] bool has(std::string_view name) const {
    if (stem.empty() || !name.starts_with(stem)) return false;
    const std::optional<std::uint64_t> index = whole_number(name.substr(stem.size()));
    return index && numbered(stem, *index) == name && *index >= first &&
           static_cast<double>(*index - first) < count;
  }
};

std::vector<Brood> broods_of(const World& world, std::uint64_t steps) {
  const double seconds = static_cast<double>(steps) / world.settings().rate;
  std::vector<Brood> broods;
  for (const EmitterId emitter : world.emitters()) {
    const EmitterDef def = world.emitter(emitter);
    const std::uint64_t made = world.emitted(emitter);
    // Rounding may bring one more birth within the run.
    double count = def.rate * seconds > 0 ? std::ceil(def.rate * seconds) + 1 : 0;
    if (def.count)
      count = std::min(count, static_cast<double>(*def.count) - static_cast<double>(made));
    if (count > 0) broods.push_back({def.name, made, count});
  }
  return broods;
}

bool may_appear(const std::string& label, const World& world, const std::vector<Brood>& broods) {
  double births = 0;
  for (const Brood& brood : broods) {
    if (brood.has(label)) return true;
    births += brood.count;
  }
  const std::optional<std::uint64_t> number = number_in(label);
  const std::uint64_t next = Internals::state(world).bodies.ever_made();
  return number && *number >= next && static_cast<double>(*number - next) < births;
}

[[noreturn]] void refuse_body(const std::string& label, const World& world,
                              const std::vector<Brood>& broods) {
  std::vector<std::string> names;
  for (const BodyId body : world.bodies()) {
    if (std::string name = world.name(body); !name.empty()) names.push_back(std::move(name));
  }
  for (const Brood& brood : broods) {
    if (!brood.stem.empty()) names.push_back(numbered(brood.stem, brood.first));
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw UsageError(
      fmt::format("--body: the scene has no body {}{}{}", quote(label),
                  world.emitters().empty() ? "" : ", and no emitter makes it in this run",
                  advise_on_name(label, known)));
}

}  // namespace

WantedBodies::WantedBodies(const std::vector<std::string>& labels, const World& world,
                           std::uint64_t steps) {
  const std::vector<Brood> broods = broods_of(world, steps);
  for (const std::string& label : labels) {
    const BodyId body = find_labelled(world, label);
    if (!body && !may_appear(label, world, broods)) refuse_body(label, world, broods);
    wanted_.push_back({label, body});
  }
}

std::vector<BodyId> WantedBodies::find_in(const World& world) {
  std::vector<BodyId> present;
  for (auto& [label, body] : wanted_) {
    if (!body) body = find_labelled(world, label);
    if (world.contains(body) && std::ranges::count(present, body) == 0) present.push_back(body);
  }
  return present;
}

std::vector<std::string> WantedBodies::missed() const {
  std::vector<std::string> labels;
  for (const auto& [label, body] : wanted_) {
    if (!body) labels.push_back(label);
  }
  return labels;
}

}  // namespace carom::app
