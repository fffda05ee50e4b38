#include "base/unicode.hpp"

#include <carom/scene.hpp>

namespace carom {
namespace {

std::string compose(std::string_view source, std::size_t line, std::size_t column,
                    std::string_view field, std::string_view reason) {
  std::string message(source);
  if (line > 0) message += ':' + std::to_string(line) + ':' + std::to_string(column);
  message += ": ";
  // Both may quote the scene at any length, and they go to a terminal.
  constexpr std::size_t kLongestField = 300;
  constexpr std::size_t kLongestReason = 600;
  if (!field.empty()) message.append(field.substr(0, kLongestField)).append(": ");
  return printable(message.append(reason.substr(0, kLongestReason)));
}

}  // namespace

SceneError::SceneError(std::string_view source, std::size_t line, std::size_t column,
                       std::string_view field, std::string_view reason)
    : Error(compose(source, line, column, field, reason), field, reason),
      line_(line),
      column_(column) {}

std::size_t SceneError::line() const { return line_; }
std::size_t SceneError::column() const { return column_; }

}  // namespace carom
