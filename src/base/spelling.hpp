// Keys and the words of a scene, as people type them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom {

/// Whether the two differ only in letter case and underscores.
bool same_word(std::string_view a, std::string_view b);

/// The known word that `typed` is most likely a slip for, if any is close.
std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> known);

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> words);

/// `did you mean "gravity"?` if a known word is close, and otherwise `use a, b or c`.
std::string advise(std::string_view typed, std::span<const std::string_view> known);

/// The same after "; ", or nothing if no name is close and there are too many to list.
std::string advise_on_name(std::string_view typed, std::span<const std::string_view> names);

}  // namespace carom
