// Reads JSON5 objects into structs, and leads the world's complaints back to the text.
#pragma once

#include "scene/json5.hpp"
#include "scene/values.hpp"

#include <carom/error.hpp>

#include <initializer_list>
#include <optional>
#include <string_view>

namespace carom {

/// Ties a key to a variable, which the `read` for its type fills.
struct Field {
  template <typename T>
  Field(std::string_view name, T& variable)
      : key(name),
        target(&variable),
        fill([](json5::Value value, void* erased) { read(value, *static_cast<T*>(erased)); }) {}

  std::string_view key;
  void* target;
  void (*fill)(json5::Value value, void* target);
  bool is_required = false;
};

template <typename T>
Field required(std::string_view key, T& variable) {
  Field field(key, variable);
  field.is_required = true;
  return field;
}

/// Fills the fields that `object` has keys for, of at most 64. Keys ignore letter case and
/// underscores. One that is unknown, repeated, or required and missing throws `SceneError`.
void read_object(json5::Value object, std::initializer_list<Field> fields);

std::optional<json5::Value> find_key(json5::Value object, std::string_view key);

/// Throws `error`, which the world raised about what `definition` says, as a `SceneError` at the
/// very value that it names.
[[noreturn]] void blame(json5::Value definition, const Error& error);

}  // namespace carom
