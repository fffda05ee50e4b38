// Ties the keys of JSON objects to variables, for reading and writing alike, and leads the world's
// complaints back to the text.
#pragma once

#include "scene/json5.hpp"
#include "scene/json_writer.hpp"
#include "scene/values.hpp"

#include <carom/error.hpp>

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace carom {

/// A struct for which `fields_of` gives the keys. That is all that it takes to read and write it.
template <typename T>
concept Keyed = requires(T& object) { fields_of(object); };

/// A value that is kept to be read later is never written.
inline void write(JsonWriter& /*json*/, json5::Value /*kept*/) {}

/// The `read` and `write` of one type.
struct Form {
  void (*read)(json5::Value value, void* target);
  void (*write)(JsonWriter& json, const void* target);
};

template <typename T>
void read_erased(json5::Value value, void* target) {
  read(value, *static_cast<T*>(target));
}

template <typename T>
void write_erased(JsonWriter& json, const void* target) {
  write(json, *static_cast<const T*>(target));
}

template <typename T>
inline constexpr Form kFormOf{read_erased<T>, write_erased<T>};
template <typename T>
inline constexpr Form kFormOf<const T>{nullptr, write_erased<T>};

/// Ties a key to a variable, which must outlive it. A constant or a temporary can only be written.
struct Field {
  template <typename T>
  Field(const char* name, T& variable) : key(name), target(&variable), form(&kFormOf<T>) {}
  template <typename T>
  Field(const char* name, const T& value)  // NOLINTNEXTLINE(*-const-cast)
      : key(name), target(const_cast<T*>(&value)), form(&kFormOf<const T>) {}
  /// For a variable that has a form of its own.
  Field(const char* name, void* variable, const Form& own)
      : key(name), target(variable), form(&own) {}

  const char* key;
  void* target;
  const Form* form;
  bool is_required = false;
  bool is_sparse = false;  // Its default means "unset", and is read and written as null.
  bool is_angle = false;
};

using Fields = std::vector<Field>;

Fields operator+(Fields first, const Fields& second);

template <typename T>
Field required(const char* key, T& variable) {
  Field field(key, variable);
  field.is_required = true;
  return field;
}

template <typename T>
Field sparse(const char* key, T& variable) {
  Field field(key, variable);
  field.is_sparse = true;
  return field;
}

/// One in radians, which warns of what looks like degrees.
template <typename T>
Field angle_field(const char* key, T& variable) {
  Field field(key, variable);
  field.is_angle = true;
  return field;
}

/// The text of a formula that is evaluated later.
Field formula_field(const char* key, std::string& text);

/// Fills the fields that `object` has keys for, of at most 64. Keys ignore letter case and
/// underscores. One that is unknown, repeated, or required and missing throws `SceneError`.
void read_object(json5::Value object, std::span<const Field> fields);
inline void read_object(json5::Value object, std::initializer_list<Field> fields) {
  read_object(object, std::span(fields));
}

/// A file leaves out the fields that are not required and equal their twins in `defaults`.
void write_object(JsonWriter& json, std::span<const Field> fields,
                  std::span<const Field> defaults = {});
inline void write_object(JsonWriter& json, std::initializer_list<Field> fields) {
  write_object(json, std::span(fields));
}

template <Keyed T>
void read(json5::Value value, T& out) {
  read_object(value, fields_of(out));
}

template <Keyed T>
void write(JsonWriter& json, const T& object) {
  T blank{};
  // The fields are only read from. NOLINTNEXTLINE(*-const-cast)
  write_object(json, fields_of(const_cast<T&>(object)), fields_of(blank));
}

std::optional<json5::Value> find_key(json5::Value object, std::string_view key);

/// Throws `error`, which the world raised about what `definition` says, as a `SceneError` at the
/// very value that it names.
[[noreturn]] void blame(json5::Value definition, const Error& error);

}  // namespace carom
