// Small values that the rest of the API is written in.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace carom {

/// A point or a vector. y points down, and a positive angle turns x toward y.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr Vec2 operator*(double factor, Vec2 a) { return a * factor; }
constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

/// An upright rectangle, from its top left corner.
struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

struct Segment {
  Vec2 from{};
  Vec2 to{};

  friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

/// One number, or `{low, high}` for a uniform draw.
struct Range {
  double low = 0;
  double high = 0;

  constexpr Range() = default;
  constexpr Range(double value) : low(value), high(value) {}  // NOLINT(*-explicit-*)
  constexpr Range(double from, double to) : low(from), high(to) {}
};

/// sRGB, with straight alpha.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend constexpr bool operator==(Color, Color) = default;
};

/// A set of collision groups, such as `{1, 4}`.
class Groups {
 public:
  /// Groups are numbered from 0 up to one less than this.
  static constexpr int kCount = 32;

  constexpr Groups() = default;
  Groups(std::initializer_list<int> groups);

  void insert(int group);
  [[nodiscard]] bool contains(int group) const;
  /// Bit n is set if group n is in the set.
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

  friend constexpr bool operator==(Groups, Groups) = default;

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace carom
