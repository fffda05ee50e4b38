// How each kind of value is written in a scene. Only its form is checked here; whether it makes
// physical sense is for the world to say.
#pragma once

#include "scene/json5.hpp"

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace carom {

void read(json5::Value value, bool& out);
/// Any number may be a formula.
void read(json5::Value value, double& out);
void read(json5::Value value, float& out);
/// One that a double cannot hold comes as digits in quotes.
void read(json5::Value value, std::uint64_t& out);
void read(json5::Value value, std::string& out);
void read(json5::Value value, Vec2& out);
void read(json5::Value value, Box& out);
void read(json5::Value value, Range& out);
void read(json5::Value value, Color& out);
void read(json5::Value value, Groups& out);

/// A formula that is evaluated later. It may be a plain number.
std::string formula_text(json5::Value value);

/// A whole number from `low` to `high`, and no larger than a double holds exactly.
double read_whole(json5::Value value, double low, double high);

using Words = std::span<const std::string_view>;

/// Which of `words` the text is, whatever its letter case.
std::size_t read_choice(json5::Value value, Words words);

/// `words_for` gives one word for each of its values, in their order.
template <typename Choice>
  requires std::is_enum_v<Choice>
void read(json5::Value value, Choice& out) {
  out = static_cast<Choice>(read_choice(value, words_for(out)));
}

template <typename Tag>
void read(json5::Value value, Id<Tag>& out) {
  out.value = static_cast<std::uint64_t>(read_whole(value, 0, 0x1p53));
}

template <std::integral Whole>
void read(json5::Value value, Whole& out) {
  using Limits = std::numeric_limits<Whole>;
  out = static_cast<Whole>(
      read_whole(value, static_cast<double>(Limits::min()), static_cast<double>(Limits::max())));
}

template <typename T>
void read(json5::Value value, std::vector<T>& out) {
  for (const json5::Value item : value.items()) read(item, out.emplace_back());
}

template <std::size_t kCount>
void read(json5::Value value, std::array<double, kCount>& out) {
  if (value.items().count() != kCount)
    value.must_be("a list of " + std::to_string(kCount) + " numbers");
  std::size_t at = 0;
  for (const json5::Value item : value.items()) read(item, out[at++]);
}

/// `null` leaves it unset.
template <typename T>
void read(json5::Value value, std::optional<T>& out) {
  if (value.kind() != json5::Kind::kNull) read(value, out.emplace());
}

/// Keeps a value to be read later.
inline void read(json5::Value value, std::optional<json5::Value>& out) { out = value; }

}  // namespace carom
