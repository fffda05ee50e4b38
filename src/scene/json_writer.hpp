// Writes values as JSON, in the forms that values.hpp reads back.
#pragma once

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace carom {

/// Gathers the text, and lays it out with one record to a line.
class JsonWriter {
 public:
  enum class Style : std::uint8_t {
    kReport,      ///< Has every key.
    kFile,        ///< Leaves out the keys that have their defaults.
    kJavaScript,  ///< Has every key, in camelCase, and points and boxes as objects.
  };

  explicit JsonWriter(Style chosen) : style(chosen) {}

  void open_object() { open('{', depth_ < 2); }
  void open_list(bool has_lines) { open('[', has_lines); }
  /// These two come before each value in a list, or in an object.
  void next();
  void next(std::string_view key);
  void close(char bracket);

  Style style;
  std::string text;

 private:
  void open(char bracket, bool has_lines);
  void break_line();

  std::size_t depth_ = 0;
  std::size_t lined_depth_ = 0;  // So many of the outermost containers have a line for each entry.
};

void write(JsonWriter& json, bool flag);
/// JSON has nothing closer than null for what is not finite.
void write(JsonWriter& json, double number);
/// One that a double cannot hold goes in quotes.
void write(JsonWriter& json, std::uint64_t whole);
void write(JsonWriter& json, const std::string& text);
void write(JsonWriter& json, Vec2 point);
void write(JsonWriter& json, const Box& box);
void write(JsonWriter& json, Range range);
void write(JsonWriter& json, Color color);
void write(JsonWriter& json, Groups groups);

template <typename Number>
  requires std::is_arithmetic_v<Number>
void write(JsonWriter& json, Number number) {
  write(json, static_cast<double>(number));
}

template <typename Tag>
void write(JsonWriter& json, Id<Tag> id) {
  write(json, id.value);
}

template <typename Choice>
  requires std::is_enum_v<Choice>
void write(JsonWriter& json, Choice choice) {
  write(json, std::string(words_for(choice)[static_cast<std::size_t>(choice)]));
}

template <typename T>
void write(JsonWriter& json, const std::optional<T>& value) {
  if (value) return write(json, *value);
  json.text += "null";
}

template <typename T>
void write(JsonWriter& json, const std::vector<T>& items) {
  json.open_list(!requires(T id) { id.value; });
  for (const T& item : items) {
    json.next();
    write(json, item);
  }
  json.close(']');
}

template <std::size_t kCount>
void write(JsonWriter& json, const std::array<double, kCount>& numbers) {
  json.open_list(false);
  for (const double number : numbers) {
    json.next();
    write(json, number);
  }
  json.close(']');
}

/// As 16 hexadecimal digits.
std::string hexadecimal(std::uint64_t bits);

}  // namespace carom
