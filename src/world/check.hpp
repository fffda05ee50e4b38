// The limits on single values. Each check throws an Error that names `field`.
#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace carom {

// A time of impact squares the product of a distance and a speed, and a step multiplies an
// acceleration by its duration twice. Within these limits all of that stays far inside a double,
// and SI units still reach from a proton to the visible universe.
constexpr double kSmallest = 1e-30;  // Length.
constexpr double kLargest = 1e30;    // Length, angle, their rates, and any coefficient.
constexpr double kLeastMass = 1e-50;
constexpr double kMostMass = 1e50;
constexpr double kLowestRate = 1e-20;
constexpr double kHighestRate = 1e20;
constexpr double kMostForce = kMostMass * kLargest;  // Also stiffness and damping.
constexpr std::size_t kMostBodies = 5'000'000;
constexpr std::size_t kMostLinks = 5'000'000;

[[noreturn]] void refuse(std::string_view field, std::string_view rule, double got);
[[noreturn]] void refuse(std::string_view field, std::string_view rule, Vec2 got);

void check_finite(std::string_view field, double value);
void check_finite(std::string_view field, Vec2 value);
void check_between(std::string_view field, double value, double low, double high);
void check_positive(std::string_view field, double value, double low, double high);
void check_not_negative(std::string_view field, double value);

/// Of either sign, and no larger than kLargest.
void check_magnitude(std::string_view field, double value);
void check_magnitude(std::string_view field, Vec2 value);
void check_length(std::string_view field, double length);
void check_box(std::string_view field, const Box& box);
/// From `least` up to as many bodies as a world can hold.
void check_count(std::string_view field, std::size_t count, std::size_t least);
void check_order(std::string_view field, Range range);
void check_mass(double mass);
void check_rate(double rate);
void check_restitution(std::optional<double> restitution, std::string_view field = "restitution");
void check_friction(std::optional<double> friction, std::string_view field = "friction");

/// Throws if there is no such group.
std::uint32_t group_bit(int group);

}  // namespace carom
