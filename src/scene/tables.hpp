// Tables for a spreadsheet, as CSV: the traces of bodies and of joints, and the ledger.
#pragma once

#include <carom/ids.hpp>
#include <carom/world.hpp>

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace carom {

bool is_ascii(std::string_view text);
/// Those of the bodies, and of those that are yet to be emitted.
bool names_are_ascii(const World& world);
/// `is_all_ascii` is of the rows to come.
std::string header_of(std::string_view columns, bool is_all_ascii);

/// Appends a cell that a spreadsheet takes as text.
void append_text(std::string& row, std::string_view text);
/// Appends the last cells, and ends the line.
void end_row(std::string& row, std::initializer_list<double> numbers);
/// A whole line.
std::string row_of(std::initializer_list<double> numbers);

std::string trace_header(const World& world);
/// Hands over a line for each body, one at a time, since they may be millions.
void write_trace_rows(const World& world, std::span<const BodyId> bodies,
                      const std::function<void(std::string_view)>& write);

std::string joint_trace_header(const World& world);
void write_trace_rows(const World& world, std::span<const JointId> joints,
                      const std::function<void(std::string_view)>& write);

std::string ledger_header();
std::string ledger_row(const World& world);

}  // namespace carom
