#include "scene/tables.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "base/vec2.hpp"
#include "scene/labels.hpp"
#include "world/area.hpp"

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

Header trace_columns(const Units& units) {
  Header header(units);
  return header.add({"time"}, dimension::kTime)
      .add({"body"})
      .add({"x", "y"}, dimension::kLength)
      .add({"vx", "vy"}, dimension::kSpeed)
      .add({"angle"}, "rad")
      .add({"spin"}, spin_unit(units));
}

void append_motion(std::string& row, const World& world, BodyId body) {
  const Vec2 position = world.position(body);
  const Vec2 velocity = world.velocity(body);
  end_row(row,
          {position.x, position.y, velocity.x, velocity.y, world.angle(body), world.spin(body)});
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

Header& Header::add(std::initializer_list<std::string_view> names, std::string_view unit) {
  for (const std::string_view name : names) {
    if (!cells_.empty()) cells_ += ',';
    append_text(cells_, with_unit(name, units_ == Units{} ? "" : unit));
  }
  return *this;
}

std::string Header::line(bool are_rows_ascii) const {
  return header_of(cells_, are_rows_ascii && is_ascii(cells_));
}

std::string trace_header(const World& world, const Units& units) {
  return trace_columns(units).line(names_are_ascii(world));
}

void write_trace_rows(const World& world, std::span<const BodyId> bodies,
                      const std::function<void(std::string_view)>& write) {
  write_rows(world, bodies, write,
             [&](std::string& row, BodyId body) { append_motion(row, world, body); });
}

std::string body_table_header(const World& world, const Units& units) {
  return trace_columns(units)
      .add({"speed"}, dimension::kSpeed)
      .add({"mass"}, dimension::kMass)
      .add({"px", "py"}, dimension::kMomentum)
      .add({"kinetic", "rotational", "potential"}, dimension::kEnergy)
      .line(names_are_ascii(world));
}

/// As in the ledger, a fixed or a driven body has no momentum and no energy.
void write_body_table_rows(const World& world, std::span<const BodyId> bodies,
                           const std::function<void(std::string_view)>& write) {
  const WorldDef settings = world.settings();
  write_rows(world, bodies, write, [&](std::string& row, BodyId body) {
    append_motion(row, world, body);
    row.back() = ',';
    const double counts = world.fixed(body) || world.driven(body) ? 0 : 1;
    const double mass = counts * world.mass(body);
    const Vec2 velocity = world.velocity(body);
    const double rotational = counts * world.inertia(body) * square(world.spin(body)) / 2;
    const double potential = mass * world.gravity_scale(body) *
                             dot(settings.gravity, datum_of(settings) - world.center(body));
    // The sums take the sign off a zero.
    end_row(row,
            {length(velocity), world.mass(body), mass * velocity.x + 0.0, mass * velocity.y + 0.0,
             mass * length_squared(velocity) / 2 + rotational, rotational, potential + 0.0});
  });
}

std::string joint_trace_header(const World& world, const Units& units) {
  const auto has_ascii_name = [&](JointId joint) { return is_ascii(world.name(joint)); };
  return Header(units)
      .add({"time"}, dimension::kTime)
      .add({"joint"})
      .add({"angle"}, "rad")
      .add({"offset"}, dimension::kLength)
      .add({"fx", "fy"}, dimension::kForce)
      .add({"torque"}, torque_unit(units))
      .line(std::ranges::all_of(world.joints(), has_ascii_name));
}

void write_trace_rows(const World& world, std::span<const JointId> joints,
                      const std::function<void(std::string_view)>& write) {
  write_rows(world, joints, write, [&](std::string& row, JointId joint) {
    const Vec2 force = world.force(joint);
    end_row(row, {world.angle(joint), world.offset(joint), force.x, force.y, world.torque(joint)});
  });
}

std::string ledger_header(const Units& units) {
  return Header(units)
      .add({"time"}, dimension::kTime)
      .add({"kinetic", "potential", "total", "added", "lost_impacts", "lost_friction", "lost_drag",
            "lost_damping", "lost_breaks", "error"},
           dimension::kEnergy)
      .line(true);
}

std::string ledger_row(const World& world) {
  const Energy energy = world.energy();
  const Energy::Lost& lost = energy.lost;
  return row_of({world.time(), energy.kinetic, energy.potential, energy.kinetic + energy.potential,
                 energy.added, lost.impacts, lost.friction, lost.drag, lost.damping, lost.breaks,
                 energy.error});
}

}  // namespace carom
