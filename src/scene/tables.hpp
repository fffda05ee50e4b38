// Tables for a spreadsheet, as CSV: the traces of bodies and of joints, the bodies' momenta and
// energies, and the ledger.
#pragma once

#include <carom/ids.hpp>
#include <carom/lessons.hpp>
#include <carom/world.hpp>

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "scene/units.hpp"

namespace carom {

bool is_ascii(std::string_view text);
/// Those of the bodies, and of those that are yet to be emitted.
bool names_are_ascii(const World& world);
/// `is_all_ascii` is of the rows to come.
std::string header_of(std::string_view columns, bool is_all_ascii);

/// The first line of a table. Its columns have units only if the scene names any.
class Header {
 public:
  explicit Header(Units units) : units_(std::move(units)) {}

  Header& add(std::initializer_list<std::string_view> names, std::string_view unit = "");
  Header& add(std::initializer_list<std::string_view> names, Dimension dimension) {
    return add(names, unit_of(dimension, units_));
  }
  /// `are_rows_ascii` is of the rows to come.
  [[nodiscard]] std::string line(bool are_rows_ascii) const;

 private:
  Units units_;
  std::string cells_;
};

/// Appends a cell that a spreadsheet takes as text.
void append_text(std::string& row, std::string_view text);
/// Appends the last cells, and ends the line.
void end_row(std::string& row, std::initializer_list<double> numbers);
/// A whole line.
std::string row_of(std::initializer_list<double> numbers);

std::string trace_header(const World& world, const Units& units = {});
/// Hands over a line for each body, one at a time, since they may be millions.
void write_trace_rows(const World& world, std::span<const BodyId> bodies,
                      const std::function<void(std::string_view)>& write);

/// As the trace, with each body's mass, momentum and energies.
std::string body_table_header(const World& world, const Units& units = {});
void write_body_table_rows(const World& world, std::span<const BodyId> bodies,
                           const std::function<void(std::string_view)>& write);

std::string joint_trace_header(const World& world, const Units& units = {});
void write_trace_rows(const World& world, std::span<const JointId> joints,
                      const std::function<void(std::string_view)>& write);

std::string ledger_header(const Units& units = {});
std::string ledger_row(const World& world);

}  // namespace carom
