#include "world/check.hpp"

#include <carom/error.hpp>

#include <cmath>
#include <limits>
#include <string>

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "base/vec2.hpp"

namespace carom {

void refuse(std::string_view field, std::string_view rule, double got) {
  throw Error(field, std::string(rule) + ", got " + to_text(got));
}

void refuse(std::string_view field, std::string_view rule, Vec2 got) {
  throw Error(field, std::string(rule) + ", got " + to_text(got));
}

void check_finite(std::string_view field, double value) {
  if (!std::isfinite(value)) refuse(field, "must be finite", value);
}

void check_finite(std::string_view field, Vec2 value) {
  if (!std::isfinite(value.x) || !std::isfinite(value.y)) refuse(field, "must be finite", value);
}

void check_between(std::string_view field, double value, double low, double high) {
  check_finite(field, value);
  if (value < low) refuse(field, "must be at least " + to_text(low), value);
  if (value > high) refuse(field, "must be at most " + to_text(high), value);
}

void check_positive(std::string_view field, double value, double low, double high) {
  if (value <= 0) refuse(field, "must be above 0", value);
  check_between(field, value, low, high);
}

void check_not_negative(std::string_view field, double value) {
  check_between(field, value, 0, kLargest);
}

void check_magnitude(std::string_view field, double value, double most) {
  check_between(field, value, -most, most);
}

void check_magnitude(std::string_view field, Vec2 value, double most) {
  check_finite(field, value);
  if (largest_component(value) > most) {
    refuse(field, "must be within " + to_text(most) + " of 0", value);
  }
}

void check_points(std::string_view field, std::span<const Vec2> points) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    check_magnitude(std::string(field) + '[' + std::to_string(index) + ']', points[index]);
  }
}

void check_length(std::string_view field, double length) {
  check_positive(field, length, kSmallest, kLargest);
}

void check_box(std::string_view field, const Box& box) {
  const Vec2 size{box.width, box.height};
  check_magnitude(field, Vec2{box.x, box.y});
  check_magnitude(field, size);
  if (size.x < 0 || size.y < 0) refuse(field, "must have a width and height of at least 0", size);
}

void check_count(std::string_view field, std::size_t count, std::size_t least) {
  check_between(field, static_cast<double>(count), static_cast<double>(least), kMostBodies);
}

void check_room(std::string_view field, std::size_t count, std::uint64_t more, std::size_t most,
                std::string_view things) {
  if (count <= most && more <= most - count) return;
  refuse(field, "must keep the world within " + std::to_string(most) + ' ' + std::string(things),
         static_cast<double>(count) + static_cast<double>(more));
}

void check_at_most(std::string_view field, std::size_t size, std::size_t most,
                   std::string_view items) {
  if (size <= most) return;
  refuse(field, "must have at most " + std::to_string(most) + ' ' + std::string(items),
         static_cast<double>(size));
}

void check_name(std::string_view name) {
  check_at_most("name", name.size(), limits::kMaxNameBytes, "bytes");
  // Anything else could not be saved.
  while (!name.empty()) {
    const CodePoint code = decode_utf8(name);
    if (!code.valid) throw Error("name", "must be UTF-8");
    name.remove_prefix(code.length);
  }
}

void check_order(std::string_view field, Range range) {
  if (range.low > range.high) {
    refuse(field, "must run from low to high", Vec2{range.low, range.high});
  }
}

void check_mass(double mass) { check_positive("mass", mass, kLeastMass, kMostMass); }

void check_density(double density) { check_positive("density", density, kLeastMass, kMostMass); }

void check_inertia(double inertia, double mass) {
  check_positive("inertia", inertia, mass * square(kSmallest) / 2, mass * square(kLargest));
}

void check_rate(double rate) { check_positive("rate", rate, limits::kMinRate, limits::kMaxRate); }

void check_restitution(std::optional<double> restitution, std::string_view field) {
  if (restitution) check_between(field, *restitution, 0, 1);
}

void check_friction(std::optional<double> friction, std::string_view field) {
  if (friction) check_not_negative(field, *friction);
}

Vec2 direction_of(std::string_view field, Vec2 vector) {
  constexpr double kRounding = 8 * std::numeric_limits<double>::epsilon();
  check_magnitude(field, vector);
  if (vector == Vec2{}) refuse(field, "must have a direction", vector);
  if (std::abs(length_squared(vector) - 1) <= kRounding) return vector;
  const Vec2 scaled = vector / largest_component(vector);  // Or its square might underflow.
  return scaled / length(scaled);
}

std::string in_the(std::string_view noun, std::string_view name) {
  return name.empty() ? "" : ", in the " + std::string(noun) + ' ' + quote(name);
}

std::uint32_t group_bit(int group) {
  check_between("group", group, 0, Groups::kCount - 1);
  return 1U << static_cast<unsigned>(group);
}

}  // namespace carom
