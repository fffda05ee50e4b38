#include "scene/tables.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "scene/labels.hpp"

#include <algorithm>
#include <cstddef>

namespace carom {
namespace {

/// Whether a spreadsheet would run the cell. Some trim spaces first, and East Asian ones take
/// full-width signs.
bool looks_like_formula(std::string_view text) {
  constexpr std::u32string_view kOpeners = U"=+-@\t\r\n＝＋－＠";
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         kOpeners.find(decode_utf8(text.substr(first)).value) != std::u32string_view::npos;
}

/// Starts each line with the time and the label, and leaves the rest to `finish(row, id)`.
void write_rows(const World& world, const auto& ids, const auto& write, const auto& finish) {
  const Labels labels(world);
  std::string row;
  append_number(row, world.time());
  row += ',';
  const std::size_t after_time = row.size();

  for (const auto id : ids) {
    row.resize(after_time);
    append_text(row, labels.of(id));
    row += ',';
    finish(row, id);
    write(row);
  }
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

bool names_are_ascii(const World& world) {
  return std::ranges::all_of(world.bodies(),
                             [&](BodyId body) { return is_ascii(world.name(body)); }) &&
         std::ranges::all_of(world.emitters(), [&](EmitterId emitter) {
           return is_ascii(world.emitter(emitter).name);
         });
}

void append_text(std::string& row, std::string_view text) {
  // Where the comma is the decimal mark, spreadsheets split at semicolons or tabs.
  const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (needs_quotes) row += '"';
  if (looks_like_formula(text)) row += '\'';
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) row += '"';
}

void end_row(std::string& row, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    append_number(row, number);
    row += ',';
  }
  row.back() = '\n';
}

std::string row_of(std::initializer_list<double> numbers) {
  std::string row;
  end_row(row, numbers);
  return row;
}

std::string header_of(std::string_view columns, bool is_all_ascii) {
  // Excel needs a byte-order mark to read UTF-8, but it trips simpler tools: only where it matters.
  return std::string(is_all_ascii ? "" : "\xEF\xBB\xBF").append(columns).append("\n");
}

std::string trace_header(const World& world) {
  return header_of("time,body,x,y,vx,vy,angle,spin", names_are_ascii(world));
}

void write_trace_rows(const World& world, std::span<const BodyId> bodies,
                      const std::function<void(std::string_view)>& write) {
  write_rows(world, bodies, write, [&](std::string& row, BodyId body) {
    const Vec2 position = world.position(body);
    const Vec2 velocity = world.velocity(body);
    end_row(row,
            {position.x, position.y, velocity.x, velocity.y, world.angle(body), world.spin(body)});
  });
}

std::string joint_trace_header(const World& world) {
  const auto has_ascii_name = [&](JointId joint) { return is_ascii(world.name(joint)); };
  return header_of("time,joint,angle,offset,fx,fy,torque",
                   std::ranges::all_of(world.joints(), has_ascii_name));
}

void write_trace_rows(const World& world, std::span<const JointId> joints,
                      const std::function<void(std::string_view)>& write) {
  write_rows(world, joints, write, [&](std::string& row, JointId joint) {
    const Vec2 force = world.force(joint);
    end_row(row, {world.angle(joint), world.offset(joint), force.x, force.y, world.torque(joint)});
  });
}

std::string ledger_header() {
  return "time,kinetic,potential,total,added,"
         "lost_impacts,lost_friction,lost_drag,lost_damping,lost_breaks,error\n";
}

std::string ledger_row(const World& world) {
  const Energy energy = world.energy();
  const Energy::Lost& lost = energy.lost;
  return row_of({world.time(), energy.kinetic, energy.potential, energy.kinetic + energy.potential,
                 energy.added, lost.impacts, lost.friction, lost.drag, lost.damping, lost.breaks,
                 energy.error});
}

}  // namespace carom
