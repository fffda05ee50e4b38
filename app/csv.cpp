// Tables for a spreadsheet: the bodies' trace, the ledger and the speed histogram.
#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "draw/plots.hpp"
#include "recorder.hpp"
#include "scene/summary.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace carom::app {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// Those of discs that are yet to be emitted too.
bool names_are_ascii(const World& world) {
  return std::ranges::all_of(world.bodies(),
                             [&](BodyId body) { return is_ascii(world.name(body)); }) &&
         std::ranges::all_of(world.emitters(), [&](EmitterId emitter) {
           return is_ascii(world.emitter(emitter).name);
         });
}

/// Whether a spreadsheet would run the cell. Some trim spaces first, and East Asian ones take
/// full-width signs.
bool looks_like_formula(std::string_view text) {
  constexpr std::u32string_view kOpeners = U"=+-@\t\r\n＝＋－＠";
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         kOpeners.find(decode_utf8(text.substr(first)).value) != std::u32string_view::npos;
}

void append_text(std::string& row, std::string_view text) {
  // Where the comma is the decimal mark, spreadsheets split at semicolons or tabs.
  const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (needs_quotes) row += '"';
  if (looks_like_formula(text)) row += '\'';
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) row += '"';
}

/// Ends a row with these numbers, and writes it.
void write_row(PendingFile& file, std::string& row, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    append_number(row, number);
    row += ',';
  }
  row.back() = '\n';
  file.write(row);
}

class Trace : public Recorder {
 public:
  Trace(const Take& take, PendingFile& file) : Recorder(take, file) {
    // Excel needs a byte-order mark to read UTF-8, but it trips simpler tools: only where it
    // matters.
    if (!names_are_ascii(take.world)) file.write("\xEF\xBB\xBF");
    file.write("time,body,x,y,vx,vy,angle,spin\n");
  }

  void record() override {
    if (!take().is_table_row()) return;
    const World& world = take().world;
    std::string row;
    append_number(row, world.time());
    row += ',';
    const std::size_t after_time = row.size();

    for (const BodyId body : take().options.bodies.empty() ? world.bodies() : take().chosen) {
      row.resize(after_time);
      append_text(row, label(world, body));
      row += ',';
      const Vec2 position = world.position(body);
      const Vec2 velocity = world.velocity(body);
      write_row(
          file(), row,
          {position.x, position.y, velocity.x, velocity.y, world.angle(body), world.spin(body)});
    }
  }
};

class Ledger : public Recorder {
 public:
  Ledger(const Take& take, PendingFile& file) : Recorder(take, file) {
    file.write(
        "time,kinetic,potential,total,added,"
        "lost_impacts,lost_friction,lost_drag,lost_damping,lost_breaks,error\n");
  }

  void record() override {
    if (!take().is_table_row()) return;
    const Energy energy = take().world.energy();
    const Energy::Lost& lost = energy.lost;
    std::string row;
    write_row(file(), row,
              {take().world.time(), energy.kinetic, energy.potential,
               energy.kinetic + energy.potential, energy.added, lost.impacts, lost.friction,
               lost.drag, lost.damping, lost.breaks, energy.error});
  }
};

class Speeds : public Recorder {
 public:
  using Recorder::Recorder;

  void finish() override {
    file().write("speed_from,speed_to,bodies,maxwell_boltzmann\n");
    for (const draw::SpeedSpread::Bin& bin : draw::speed_spread(take().world).bins) {
      std::string row;
      write_row(file(), row, {bin.low, bin.high, bin.bodies, bin.expected});
    }
  }
};

}  // namespace

std::unique_ptr<Recorder> record_trace(const Take& take, PendingFile& file) {
  return std::make_unique<Trace>(take, file);
}

std::unique_ptr<Recorder> record_ledger(const Take& take, PendingFile& file) {
  return std::make_unique<Ledger>(take, file);
}

std::unique_ptr<Recorder> record_speeds(const Take& take, PendingFile& file) {
  return std::make_unique<Speeds>(take, file);
}

}  // namespace carom::app
