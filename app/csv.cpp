#include "csv.hpp"

#include "base/numbers.hpp"
#include "scene/summary.hpp"

#include <string>
#include <string_view>

namespace carom::app {
namespace {

bool names_are_ascii(const World& world) {
  for (const BodyId body : world.bodies()) {
    for (const char c : world.name(body)) {
      if (static_cast<unsigned char>(c) >= 0x80) return false;
    }
  }
  return true;
}

/// Whether a spreadsheet would run the cell. Some trim spaces first.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == first;
}

void append_text(std::string& row, std::string_view text) {
  // Where the comma is the decimal mark, spreadsheets split at semicolons or tabs.
  const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (needs_quotes) row += '"';
  if (looks_like_formula(text)) row += '\'';
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) row += '"';
}

}  // namespace

void write_csv_header(const Scene& scene, PendingFile& file) {
  // Excel needs a byte-order mark to read UTF-8, but it trips simpler tools: only where it matters.
  if (!names_are_ascii(scene.world)) file.write("\xEF\xBB\xBF");
  file.write("time,body,x,y,vx,vy,angle,spin\n");
}

void write_csv_rows(const Scene& scene, PendingFile& file) {
  const World& world = scene.world;
  std::string row;
  append_number(row, world.time());
  row += ',';
  const std::size_t after_time = row.size();

  for (const BodyId body : world.bodies()) {
    row.resize(after_time);
    append_text(row, label(world, body));
    const Vec2 position = world.position(body);
    const Vec2 velocity = world.velocity(body);
    for (const double number :
         {position.x, position.y, velocity.x, velocity.y, world.angle(body), world.spin(body)}) {
      row += ',';
      append_number(row, number);
    }
    row += '\n';
    file.write(row);
  }
}

}  // namespace carom::app
