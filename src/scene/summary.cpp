#include "scene/summary.hpp"

#include "base/numbers.hpp"
#include "scene/unicode.hpp"

#include <carom/scene.hpp>

#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

namespace carom {
namespace {

/// Gathers JSON like a stream. Strings go in as they are, so text needs `quote`.
class Json {
 public:
  Json& operator<<(std::string_view raw) {
    text_ += raw;
    return *this;
  }
  Json& operator<<(std::uint64_t count) { return *this << std::to_string(count); }
  Json& operator<<(Vec2 vector) { return *this << "[" << vector.x << ", " << vector.y << "]"; }
  Json& operator<<(double number) {
    if (!std::isfinite(number)) return *this << "null";  // JSON has nothing closer.
    append_number(text_, number);
    return *this;
  }

  /// Writes a list with each item on a line of its own.
  template <typename Item, typename Write>
  void list(const std::vector<Item>& items, const Write& write) {
    *this << "[";
    for (const Item& item : items) {
      *this << (&item == items.data() ? "\n    " : ",\n    ");
      write(item);
    }
    *this << (items.empty() ? "]" : "\n  ]");
  }

  std::string take() && { return std::move(text_); }

 private:
  std::string text_;
};

std::string hexadecimal(std::uint64_t bits) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text(16, '0');
  for (auto digit = text.rbegin(); bits != 0; bits /= 16) *digit++ = kDigits[bits % 16];
  return text;
}

void write_energy(Json& json, const Energy& energy) {
  json << "{\n    \"start\": " << energy.start;
  json << ",\n    \"kinetic\": " << energy.kinetic;
  json << ",\n    \"potential\": " << energy.potential;
  json << ",\n    \"added\": " << energy.added;
  json << ",\n    \"lost\": {\"impacts\": " << energy.lost.impacts;
  json << ", \"friction\": " << energy.lost.friction << ", \"drag\": " << energy.lost.drag;
  json << ", \"damping\": " << energy.lost.damping << ", \"breaks\": " << energy.lost.breaks << "}";
  json << ",\n    \"error\": " << energy.error << "\n  }";
}

void write_body(Json& json, const World& world, BodyId body) {
  json << "{\"name\": " << quote(label(world, body));
  json << ", \"position\": " << world.position(body) << ", \"velocity\": " << world.velocity(body);
  json << ", \"angle\": " << world.angle(body) << ", \"spin\": " << world.spin(body);
  json << ", \"radius\": " << world.radius(body) << ", \"mass\": " << world.mass(body) << "}";
}

void write_link(Json& json, const World& world, LinkId link) {
  json << "{\"name\": " << quote(label(world, link));
  json << ", \"length\": " << world.present_length(link);
  json << ", \"tension\": " << world.tension(link) << "}";
}

}  // namespace

std::string label(const World& world, BodyId body) {
  const std::string name = world.name(body);
  return name.empty() ? std::to_string(world.number(body)) : name;
}

std::string label(const World& world, LinkId link) {
  const std::string name = world.name(link);
  return name.empty() ? std::to_string(world.number(link)) : name;
}

std::string describe(const Warning& warning) {
  std::string text = warning.message + " (in " + std::to_string(warning.steps);
  text += warning.steps == 1 ? " step, at " : " steps, from ";
  append_number(text, std::round(warning.time * 1e3) / 1e3);
  return text += " s)";
}

std::string summary_json(const World& world) {
  Json json;
  json << "{\n  \"time\": " << world.time();
  json << ",\n  \"steps\": " << world.steps();
  json << ",\n  \"impacts\": " << world.impact_count();
  json << ",\n  \"hash\": " << quote(hexadecimal(world.hash()));
  json << ",\n  \"momentum\": " << world.momentum();
  json << ",\n  \"pressure\": " << world.pressure();
  json << ",\n  \"energy\": ";
  write_energy(json, world.energy());
  json << ",\n  \"bodies\": ";
  json.list(world.bodies(), [&](BodyId body) { write_body(json, world, body); });
  json << ",\n  \"links\": ";
  json.list(world.links(), [&](LinkId link) { write_link(json, world, link); });
  json << ",\n  \"warnings\": ";
  json.list(world.warnings(), [&](const Warning& warning) { json << quote(describe(warning)); });
  json << "\n}\n";
  return std::move(json).take();
}

}  // namespace carom
