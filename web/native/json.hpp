// Writes values as JSON, in the forms that the readers of scenes take back.
#pragma once

#include <carom/scene.hpp>

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace carom::web {

struct Entry;
using Object = std::initializer_list<Entry>;

void write(std::string& out, Object object);
void write(std::string& out, bool flag);
void write(std::string& out, double number);
void write(std::string& out, const std::string& text);
void write(std::string& out, Vec2 point);
void write(std::string& out, const Box& box);
void write(std::string& out, Range range);
void write(std::string& out, Color color);
void write(std::string& out, Groups groups);
void write(std::string& out, BodyId body);
void write(std::string& out, const Harmonic& harmonic);
void write(std::string& out, const Pulse& pulse);
void write(std::string& out, const WorldDef& def);
void write(std::string& out, const WallDef& def);
void write(std::string& out, const EmitterDef& def);
void write(std::string& out, const DragDef& def);
void write(std::string& out, const FluidDef& def);
void write(std::string& out, const WindDef& def);
void write(std::string& out, const AttractorDef& def);
void write(std::string& out, const GravitationDef& def);
void write(std::string& out, const Energy& energy);
void write(std::string& out, const Warning& warning);
/// All but its world.
void write(std::string& out, const Scene& scene);

template <std::integral Whole>
void write(std::string& out, Whole whole) {
  write(out, static_cast<double>(whole));
}

template <typename T>
void write(std::string& out, const std::optional<T>& value) {
  if (value) return write(out, *value);
  out += "null";
}

template <typename T>
void write(std::string& out, const std::vector<T>& items) {
  out += '[';
  for (const T& item : items) {
    if (&item != items.data()) out += ',';
    write(out, item);
  }
  out += ']';
}

/// Ties a key to a value, which must outlive it.
struct Entry {
  template <typename T>
  Entry(const char* name, const T& variable)
      : key(name), value(&variable), put([](std::string& out, const void* erased) {
          write(out, *static_cast<const T*>(erased));
        }) {}

  const char* key;
  const void* value;
  void (*put)(std::string& out, const void* value);
};

}  // namespace carom::web
