// The limits on single values. Each check throws an Error that names `field`.
#pragma once

#include <carom/error.hpp>
#include <carom/limits.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom {

constexpr std::size_t kMostBodies = limits::kMaxBodies;
constexpr std::size_t kMostLinks = limits::kMaxLinks;
constexpr double kLeastMass = limits::kMinMass;
constexpr double kMostMass = limits::kMaxMass;
constexpr double kMostForce = limits::kMaxForce;
constexpr double kSmallest = limits::kMinLength;
constexpr double kLargest = limits::kMaxMagnitude;

[[noreturn]] void refuse(std::string_view field, std::string_view rule, double got);
[[noreturn]] void refuse(std::string_view field, std::string_view rule, Vec2 got);

void check_finite(std::string_view field, double value);
void check_finite(std::string_view field, Vec2 value);
void check_between(std::string_view field, double value, double low, double high);
void check_positive(std::string_view field, double value, double low, double high);
void check_not_negative(std::string_view field, double value);

/// Of either sign, and no larger than `most`.
void check_magnitude(std::string_view field, double value, double most = kLargest);
void check_magnitude(std::string_view field, Vec2 value, double most = kLargest);
void check_points(std::string_view field, std::span<const Vec2> points);
void check_length(std::string_view field, double length);
void check_box(std::string_view field, const Box& box);
/// From `least` up to as many bodies as a world can hold.
void check_count(std::string_view field, std::size_t count, std::size_t least);
/// Throws if `more` of some `things` would take the world from its `count` to beyond the `most`.
void check_room(std::string_view field, std::size_t count, std::uint64_t more, std::size_t most,
                std::string_view things);
/// For the length of a list or a text.
void check_at_most(std::string_view field, std::size_t size, std::size_t most,
                   std::string_view items);
void check_name(std::string_view name);
void check_order(std::string_view field, Range range);
void check_mass(double mass);
void check_density(double density);
/// Its radius of gyration must be a length like any other.
void check_inertia(double inertia, double mass);
void check_rate(double rate);
void check_restitution(std::optional<double> restitution, std::string_view field = "restitution");
void check_friction(std::optional<double> friction, std::string_view field = "friction");

/// For any definition with all four.
void check_material(const auto& def) {
  check_restitution(def.restitution);
  check_friction(def.friction);
  check_friction(def.static_friction, "static_friction");
  check_friction(def.rolling_resistance, "rolling_resistance");
}

/// Of unit length. One that is so already keeps its bits. Throws if it is zero.
Vec2 direction_of(std::string_view field, Vec2 vector);

/// To follow a reason: `, in the body "bob"`, or nothing without a name.
std::string in_the(std::string_view noun, std::string_view name);

/// Returns `attempt()`. Its errors get the name of the thing that they are about.
auto naming_in_errors(std::string_view noun, std::string_view name, const auto& attempt) {
  try {
    return attempt();
  } catch (const Error& error) {
    throw Error(error.field(), error.reason() + in_the(noun, name));
  }
}

/// Throws if there is no such group.
std::uint32_t group_bit(int group);

}  // namespace carom
