#pragma once

#include <carom/scene.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace carom {

/// A named text, as UTF-8 with no byte-order mark, that knows how to point at a mistake in itself.
class Source {
 public:
  /// `bytes` are UTF-8 or UTF-16. They are not copied, so they must outlive the source. A text
  /// that nobody wrote as such has no lines to point at.
  Source(std::string name, std::string_view bytes, bool has_lines = true);

  [[nodiscard]] std::string_view text() const { return converted_.empty() ? bytes_ : converted_; }

  /// Lines are counted only now, so a sound scene pays nothing for them.
  [[nodiscard]] SceneError error(std::size_t offset, std::string_view field,
                                 std::string_view reason) const;
  [[noreturn]] void fail(std::size_t offset, std::string_view field, std::string_view reason) const;

 private:
  std::string name_;
  bool has_lines_;
  std::string_view bytes_;
  std::string converted_;  // From UTF-16.
};

}  // namespace carom
