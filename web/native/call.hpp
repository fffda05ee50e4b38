// One call from JavaScript: its arguments, and its reply. The other side is src/engine.ts.
#pragma once

#include <carom/clock.hpp>
#include <carom/quantity.hpp>
#include <carom/scene.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "scene/builders.hpp"
#include "scene/collision_table.hpp"
#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/forces.hpp"
#include "scene/links.hpp"
#include "scene/reports.hpp"

namespace carom::web {

/// What stands behind one World of JavaScript.
struct Session {
  SceneOptions options;
  ClockDef pace;
  Scene scene;
  Clock clock;
  std::vector<Quantity> quantities;            // Those that JavaScript has asked for.
  std::vector<Measurement> measurements;       // One for each of the scene's.
  std::shared_ptr<CollisionTable> collisions;  // Of this very world, once it has been begun.

  /// To be called at the start and after each step.
  void observe() {
    for (Measurement& measurement : measurements) measurement.observe(scene.world);
  }
};

/// What is needed in every frame crosses as plain numbers. All else crosses as JSON5, so that the
/// readers of scenes check it.
class Call {
 public:
  /// The id of the subject, if there is one, comes first.
  using Numbers = std::array<double, 6>;

  Call(Session* session, const Numbers& numbers) : session_(session), numbers_(numbers) {}

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] World& world() const { return session_->scene.world; }

  // Arguments

  [[nodiscard]] double number(std::size_t index = 1) const { return numbers_[index]; }
  [[nodiscard]] bool flag() const { return number() != 0; }
  [[nodiscard]] Vec2 point(std::size_t index = 1) const {
    return {number(index), number(index + 1)};
  }
  template <typename IdType>
  [[nodiscard]] IdType id(std::size_t index = 0) const {
    return {static_cast<std::uint64_t>(number(index))};
  }
  [[nodiscard]] BodyId body() const { return id<BodyId>(); }
  [[nodiscard]] LinkId link() const { return id<LinkId>(); }
  [[nodiscard]] JointId joint() const { return id<JointId>(); }
  [[nodiscard]] WallId wall() const { return id<WallId>(); }
  [[nodiscard]] ForceId force() const { return id<ForceId>(); }
  [[nodiscard]] EmitterId emitter() const { return id<EmitterId>(); }

  /// JavaScript writes here before the call.
  static std::string& text();
  /// Its numbers may be formulas in the session's parameters.
  [[nodiscard]] json5::Value json();

  /// The text, as `{key: value}`.
  template <typename T>
  [[nodiscard]] T value(const char* key) {
    T out{};
    read_object(json(), {{key, out}});
    return out;
  }

  template <typename Def>
  [[nodiscard]] Def definition() {
    Def def;
    if constexpr (requires { def.from; }) {
      read(json(), world(), def);
      attach(def.from, def.to);
    } else {
      read(json(), def);
    }
    keep_warnings();
    return def;
  }

  /// Text has no word for a body without a name, so its id comes as a number, and the text has
  /// only the point on it.
  void attach(LinkEnd& from, LinkEnd& to) const;

  // The reply: its size in bytes as a double, negative for a failure, and then those bytes.

  /// Makes the reply `count` values, to be filled in.
  template <typename T>
  static std::span<T> reply_room(std::size_t count) {
    return {static_cast<T*>(reply_bytes(count * sizeof(T))), count};
  }
  /// Each of these appends doubles.
  static void reply(double number);
  static void reply(Vec2 point);
  static void reply(const Target& target);
  static void reply(const LinkEnd& end);
  static void reply(const LinkEnds& ends);
  static void reply(const Segment& segment);
  template <typename Tag>
  static void reply(Id<Tag> id) {
    reply(id.value);
  }
  template <typename Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  static void reply(Whole whole) {
    reply(static_cast<double>(whole));
  }
  template <typename T>
  static void reply(const std::vector<T>& items) {
    for (const T& item : items) reply(item);
  }
  template <typename... Values>
  static void reply_all(const Values&... values) {
    (reply(values), ...);
  }

  /// Those that are unset become the text's `fallback`.
  void reply_colors(std::span<const std::optional<Color>> colors);
  static void reply_text(std::string_view text);
  template <typename T>
  static void reply_json(const T& value) {
    JsonWriter json(JsonWriter::Style::kJavaScript);
    write(json, value);
    reply_text(json.text);
  }
  static void reply_object(std::span<const Field> fields);

  static void start_reply();
  static void fail(std::initializer_list<Field> problem);
  [[nodiscard]] static const double* finished_reply();

 private:
  /// Adds those about the text to the scene's.
  void keep_warnings() const;
  static void* reply_bytes(std::size_t count);

  Session* session_;
  Numbers numbers_;
  std::optional<json5::Document> document_;
};

struct Operation {
  const char* name;
  void (*run)(Call& call);
};

std::span<const Operation> world_operations();
std::span<const Operation> body_operations();
std::span<const Operation> link_operations();
std::span<const Operation> joint_operations();
std::span<const Operation> fixture_operations();
std::span<const Operation> lesson_operations();
std::span<const Operation> table_operations();

}  // namespace carom::web
