#include "scene/source.hpp"

#include "base/unicode.hpp"

#include <optional>
#include <utility>

namespace carom {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Without a byte-order mark, UTF-16 shows in the zero half of its first character, which is ASCII.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return std::endian::little;
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return std::endian::big;
  return std::nullopt;
}

}  // namespace

Source::Source(std::string name, std::string_view bytes, bool has_lines)
    : name_(std::move(name)), has_lines_(has_lines) {
  if (bytes.size() > limits::kMaxSceneBytes) fail(0, "", "a scene may be at most 2 GiB");
  if (const auto order = utf16_order(bytes)) {
    converted_ = utf16_to_utf8(bytes, *order);
    if (converted_.starts_with(kByteOrderMark)) converted_.erase(0, kByteOrderMark.size());
  } else {
    bytes_ = bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  }
}

SceneError Source::error(std::size_t offset, std::string_view field,
                         std::string_view reason) const {
  if (!has_lines_) return {name_, 0, 0, field, reason};
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::string_view before = text().substr(0, offset); !before.empty();) {
    const CodePoint code = decode_utf8(before);
    before.remove_prefix(before.starts_with("\r\n") ? 2 : code.length);
    if (is_line_end(code.value)) {
      ++line;
      column = 1;
    } else {
      ++column;
    }
  }
  return {name_, line, column, field, reason};
}

void Source::fail(std::size_t offset, std::string_view field, std::string_view reason) const {
  throw error(offset, field, reason);
}

}  // namespace carom
