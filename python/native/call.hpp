// One call from Python: its arguments, and its reply. The other side is carom/_calls.py.
//
// Both cross as JSON, so that the readers of scenes check them, and so that no Python code runs
// while a scene is locked. Only arrays come back as raw numbers.
#pragma once

#include "records.hpp"
#include "scene/builders.hpp"
#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/forces.hpp"
#include "scene/joints.hpp"
#include "scene/links.hpp"
#include "scene/look.hpp"
#include "scene/reports.hpp"

#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace carom::python {

template <typename T>
concept AnyId = requires(T id) { id.value; } && std::is_trivially_copyable_v<T>;

template <typename T>
concept HasEnds = requires(T def) { read(std::declval<json5::Value>(), World{}, def); };

/// It takes all of a call's keys.
template <typename T>
concept Definition = Keyed<T> || HasEnds<T> || std::is_same_v<T, ClothDef>;

class Call {
 public:
  /// `ids` are those of the subject, and then of the bodies at two ends. Text has no word for a
  /// body without a name. `text` is an object, and must outlive the call.
  Call(Scene& scene, std::span<const std::uint64_t> ids, std::string_view text);

  [[nodiscard]] Scene& scene() const { return scene_; }
  [[nodiscard]] World& world() const { return scene_.world; }
  [[nodiscard]] json5::Value keys() const { return document_.root(); }
  /// With no places, which would be in text that the user never sees.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// The subject, a definition, or else the value of the next key.
  template <typename T>
  [[nodiscard]] T take() {
    T value{};
    if constexpr (AnyId<T>) {
      value.value = id(0);
    } else if constexpr (HasEnds<T>) {
      read(keys(), world(), value);
      attach(value.from, id(1));
      attach(value.to, id(2));
    } else if constexpr (Definition<T>) {
      read(keys(), value);
    } else {
      read(next_value(), value);
    }
    return value;
  }

  template <typename T>
  void reply(const T& value) {
    JsonWriter json(JsonWriter::Style::kReport);
    write(json, value);
    bytes = std::move(json.text);
  }
  template <typename T>
  void reply(std::span<const T> values) {
    reply(std::vector(values.begin(), values.end()));
  }
  void reply_object(std::span<const Field> fields);
  template <typename T>
  void reply_array(const std::vector<T>& values) {
    bytes.assign(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  }

  std::string bytes;  ///< The reply.

 private:
  [[nodiscard]] std::uint64_t id(std::size_t at) const { return at < ids_.size() ? ids_[at] : 0; }
  [[nodiscard]] json5::Value next_value();
  static void attach(BodyId& body, std::uint64_t id) { body.value = id != 0 ? id : body.value; }
  static void attach(LinkEnd& end, std::uint64_t id) { attach(end.body, id); }

  Scene& scene_;
  std::span<const std::uint64_t> ids_;
  json5::Document document_;
  json5::Children<json5::Member>::Iterator next_;
};

}  // namespace carom::python
